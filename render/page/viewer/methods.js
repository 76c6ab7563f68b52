// The weights of each method, wherever it was called from.
import { KIND } from './profile.js';

/**
 * Weights are by side, and a total counts a recursive method once a sample. Tiers are of its self weight. Marks
 * are of growth, then shrinkage.
 * @typedef {{ name: number, self: number[], total: number[], tiers: number[][], strongestMarks: number[] }} Method
 */

/**
 * @param {import('./scene.js').Scene} scene
 * @param {Uint8Array | null} inside by node: whether it is in the zoom
 * @returns {Method[]}
 */
export function listMethods({ profile, graph, marks, search }, inside) {
  /** @type {(Method | undefined)[]} */
  const methods = new Array(profile.names.length);
  const insideUntil = new Uint32Array(profile.names.length);
  const { counters } = graph;
  for (let node = 0; node < profile.count; node++) {
    const { name, kind, number } = profile.face(node);
    if (kind !== KIND.frame || inside?.[node] === 0) continue;
    // A method that serves several activities counts only in the one that is searched for.
    if (search?.matched.isActivity && !search.matched.faces[number]) continue;
    const method = (methods[name] ??= {
      name,
      self: [0, 0],
      total: [0, 0],
      tiers: counters.map(() => profile.manifest.tiers.map(() => 0)),
      strongestMarks: [0, 0],
    });
    const isOutermost = node >= insideUntil[name];
    if (isOutermost) insideUntil[name] = profile.end[node];
    for (let side = 0; side < counters.length; side++) {
      method.self[side] += counters[side].self[node];
      counters[side].addTallies(method.tiers[side], profile.stacks, node, node + 1, 1);
      if (isOutermost) method.total[side] += counters[side].total[node];
    }
    const mark = marks.ofNode[node];
    if (mark)
      method.strongestMarks[Number(mark < 0)] = Math.max(method.strongestMarks[Number(mark < 0)], Math.abs(mark));
  }
  return methods.filter((method) => method !== undefined);
}
