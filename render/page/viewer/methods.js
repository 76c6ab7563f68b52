// The weights of each method, wherever it was called from.
import { KIND } from './profile.js';

/**
 * Weights are by side, and a total counts a recursive method once a sample. Marks are of growth, then shrinkage.
 * @typedef {{ name: number, self: number[], total: number[], types: number[][], strongestMarks: number[] }} Method
 */

/**
 * @param {import('./scene.js').Scene} scene
 * @returns {Method[]}
 */
export function listMethods({ profile, graph, marks }) {
  /** @type {(Method | undefined)[]} */
  const methods = new Array(profile.names.length);
  const insideUntil = new Uint32Array(profile.names.length);
  const { counters } = graph;
  for (let node = 0; node < profile.count; node++) {
    const { name, kind } = profile.face(node);
    if (kind !== KIND.frame) continue;
    const method = (methods[name] ??= {
      name,
      self: [0, 0],
      total: [0, 0],
      types: counters.map(() => profile.manifest.types.map(() => 0)),
      strongestMarks: [0, 0],
    });
    const isOutermost = node >= insideUntil[name];
    if (isOutermost) insideUntil[name] = profile.end[node];
    for (let side = 0; side < counters.length; side++) {
      method.self[side] += counters[side].self[node];
      if (!isOutermost) continue;
      method.total[side] += counters[side].total[node];
      counters[side].addTypes(method.types[side], node, counters[side].total[node]);
    }
    const mark = marks.ofNode[node];
    if (mark)
      method.strongestMarks[Number(mark < 0)] = Math.max(method.strongestMarks[Number(mark < 0)], Math.abs(mark));
  }
  return methods.filter((method) => method !== undefined);
}
