// Limits a profile to a range of time, to the threads that are not hidden, or to a zoom. The result is a profile with
// the same tree and other weights, so that the graph and the table need not know.
import { Courses } from './courses.js';
import { KIND, SHAPE } from './profile.js';
import { readRange, timedMeasures } from './range.js';

/** @typedef {import('./profile.js').Profile} Profile */
/** @typedef {import('./profile.js').Tallies} Tallies */
/** @typedef {(node: number, key: number, weight: number) => void} AddTally */

/**
 * @param {number} count of nodes
 * @param {(add: AddTally) => void} list is called twice: to count, and to fill in
 * @returns {Tallies}
 */
function gatherTallies(count, list) {
  const first = new Uint32Array(count + 2);
  list((node) => first[node + 2]++);
  for (let node = 2; node < first.length; node++) first[node] += first[node - 1];
  const keys = new Uint32Array(first[count + 1]);
  const weights = new Float64Array(keys.length);
  list((node, key, weight) => {
    keys[first[node + 1]] = key;
    weights[first[node + 1]++] = weight;
  });
  return { first, keys, weights };
}

/**
 * A sample that the range cuts counts in part.
 * @param {Profile} profile
 * @param {Span[]} spans
 * @param {(step: number, firstKey: number, tier: number, weight: number) => void} add the key is of type 0
 */
function listMoments(profile, spans, add) {
  const { measures, types } = profile.manifest;
  Courses.of(profile).moments.forEach((ofSide, side) =>
    ofSide.forEach(({ starts, ends, weights, steps, states, tiers }, index) => {
      const { scale = 0, runs = 0 } = measures[index].columns[side] ?? {};
      const firstKey = profile.keys.findIndex((key) => key.measure === measures[index] && key.side === side);
      const [from, to] = spans[side];
      for (let i = 0; i < starts.length; i++) {
        if (starts[i] >= to || ends[i] <= from) continue;
        const share = (Math.min(ends[i], to) - Math.max(starts[i], from)) / (ends[i] - starts[i]);
        if (share > 0) add(steps[i], firstKey + states[i] * types.length, tiers[i], weights[i] * share * scale * runs);
      }
    }),
  );
}

/**
 * @param {Profile} profile
 * @param {Span[]} spans
 */
function mixesWithin(profile, spans) {
  const { parents, nodes, types } = Courses.of(profile);
  /** @type {Float64Array[]} by key and step */
  const sums = [];
  listMoments(
    profile,
    spans,
    (step, key, _, weight) => ((sums[key] ??= new Float64Array(nodes.length))[step] += weight),
  );
  sums.forEach((weights) => {
    for (let step = nodes.length - 1; step > 0; step--) weights[parents[step]] += weights[step];
  });
  return gatherTallies(profile.count, (add) =>
    sums.forEach((weights, key) => {
      for (let step = 1; step < nodes.length; step++)
        if (weights[step] && profile.shapes[nodes[step]] & SHAPE.mixed)
          add(nodes[step], key + types[step], weights[step]);
    }),
  );
}

/**
 * @param {Profile} profile
 * @param {Span[]} spans
 * @returns {Profile}
 */
function withinRange(profile, spans) {
  const { nodes } = Courses.of(profile);
  const stacks = gatherTallies(profile.count, (add) =>
    listMoments(profile, spans, (step, key, tier, weight) => add(nodes[step], key + tier, weight)),
  );
  /** @type {Tallies | undefined} */
  let mixes;
  return Object.create(profile, {
    isRanged: { value: true },
    stacks: { value: stacks },
    mixes: { get: () => (mixes ??= mixesWithin(profile, spans)) },
  });
}

/**
 * @param {Profile} profile
 * @param {Uint8Array} kept by node: whether the stacks that end there count
 * @returns {Profile}
 */
function withOnly(profile, kept) {
  const { first, keys } = profile.stacks;
  const weights = profile.stacks.weights.slice();
  for (let node = 0; node < profile.count; node++)
    if (!kept[node]) for (let i = first[node]; i < first[node + 1]; i++) weights[i] = 0;
  return Object.create(profile, { stacks: { value: { first, keys, weights } } });
}

/**
 * The samples of a box. Frames that the box stands on are outside it, unless the graph is reversed.
 * @param {import('./graph.js').Graph} graph
 * @param {import('./graph.js').Vertex} top
 * @returns {{ profile: Profile, inside: Uint8Array | null }}
 */
export function withinZoom({ profile, options }, top) {
  if (!top.parent && !options.starts) return { profile, inside: null };
  const kept = new Uint8Array(profile.count);
  for (const node of top.tips ?? top.nodes) kept.fill(1, node, top.tips ? node + 1 : profile.end[node]);
  return { profile: withOnly(profile, kept), inside: top.tips ? null : kept };
}

/** @param {number[]} nodes */
export const writeHidden = (nodes) => [...new Set(nodes)].sort((a, b) => a - b).join('.');

export class Scope {
  /**
   * @param {Profile} whole
   * @param {import('./state.js').State} state
   */
  constructor(whole, state) {
    /** Roles and threads. */
    this.hidden = state.hidden
      .split('.')
      .map(Number)
      .filter((node) => whole.headings.has(node) && whole.face(node).kind !== KIND.root);
    this.spans = whole.manifest.timeline && readRange(state.range);
    /** If not, the range only zooms the timeline's charts. */
    this.limitsTime = Boolean(this.spans && timedMeasures(whole.manifest).length);
    this.profile = this.spans && this.limitsTime ? withinRange(whole, this.spans) : whole;
    if (!this.hidden.length) return;
    const kept = new Uint8Array(whole.count).fill(1);
    for (const node of this.hidden) kept.fill(0, node, whole.end[node]);
    this.profile = withOnly(this.profile, kept);
  }

  /** @param {number} node */
  hides(node) {
    return this.hidden.some((hidden) => node >= hidden && node < this.profile.end[hidden]);
  }
}
