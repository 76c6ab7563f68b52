// Adds up the weights of one column: a measure on a side, in some states of a thread.
import { SHAPE } from './profile.js';

/** @typedef {{ self: Float64Array, total: Float64Array }} Weights by node */

export class Counter {
  /** @type {WeakMap<import('./profile.js').Profile, Map<string, Counter>>} */
  static #made = new WeakMap();

  /**
   * @param {import('./profile.js').Profile} profile
   * @param {Measure} measure
   * @param {number} side
   * @param {number} states a bit for each
   */
  static of(profile, measure, side, states) {
    const made = Counter.#made.get(profile) ?? new Map();
    const key = `${measure.key} ${side} ${states}`;
    if (!made.has(key)) made.set(key, new Counter(profile, measure, side, states));
    Counter.#made.set(profile, made);
    return /** @type {Counter} */ (made.get(key));
  }

  /**
   * @param {import('./profile.js').Profile} profile
   * @param {Measure} measure
   * @param {number} side
   * @param {number} states a bit for each
   */
  constructor(profile, measure, side, states) {
    this.profile = profile;
    this.countsKey = Uint8Array.from(profile.keys, (key) =>
      key.measure === measure && key.side === side ? (states >> key.state) & 1 : 0,
    );
    const self = (this.self = new Float64Array(profile.count));
    const total = (this.total = new Float64Array(profile.count));
    const { first, keys, weights } = profile.stacks;
    for (let node = profile.count - 1; node >= 0; node--) {
      for (let i = first[node]; i < first[node + 1]; i++) if (this.countsKey[keys[i]]) self[node] += weights[i];
      total[node] += self[node];
      if (node) total[profile.parent[node]] += total[node];
    }
  }

  /**
   * @param {number[]} sums by type or tier; those past its end are dropped
   * @param {import('./profile.js').Tallies} tallies
   * @param {number} from a node
   * @param {number} to the node after the last
   * @param {number} factor
   */
  addTallies(sums, { first, keys, weights }, from, to, factor) {
    for (let i = first[from]; i < first[to]; i++) {
      const { typeOrTier } = this.profile.keys[keys[i]];
      if (this.countsKey[keys[i]] && typeOrTier < sums.length) sums[typeOrTier] += weights[i] * factor;
    }
  }

  /**
   * Share some of a node's weight out among its frame types.
   * @param {number[]} types
   * @param {number} node
   * @param {number} weight
   */
  addTypes(types, node, weight) {
    const shape = this.profile.shapes[node];
    if (!(shape & SHAPE.mixed)) types[shape & SHAPE.type] += weight;
    if (!(shape & SHAPE.mixed) || !weight) return;
    const { mixes } = this.profile;
    let all = 0;
    for (let i = mixes.first[node]; i < mixes.first[node + 1]; i++)
      all += this.countsKey[mixes.keys[i]] * mixes.weights[i];
    this.addTallies(types, mixes, node, node + 1, weight / all);
  }
}

/**
 * Of a thread's time awake.
 * @param {number} awake
 * @param {number} cpu
 */
export const shareWithoutCpu = (awake, cpu) => (awake > cpu ? (awake - cpu) / awake : 0);

/**
 * The running time that another measure shows to have had no CPU. A thread's frames share it in proportion, as in
 * render/picture/time_parts.h.
 * @param {import('./profile.js').Profile} profile
 * @param {Measure} measure
 * @param {Measure} bound
 * @param {number} side
 * @returns {Weights}
 */
export function withoutCpu(profile, measure, bound, side) {
  const { whole, manifest, count, end, parent } = profile;
  const [{ states }] = measure.parts;
  const awake = Counter.of(whole, measure, side, states).total;
  const cpu = Counter.of(whole, bound, side, ~manifest.states.idle).total;
  const running = Counter.of(profile, measure, side, states).self;
  const self = new Float64Array(count);
  for (const { node } of manifest.headings) self.fill(shareWithoutCpu(awake[node], cpu[node]), node, end[node]);
  const total = new Float64Array(count);
  for (let node = count - 1; node >= 0; node--) {
    total[node] += self[node] *= running[node];
    if (node) total[parent[node]] += total[node];
  }
  return { self, total };
}

/** @param {number[]} numbers */
export const sumOf = (numbers) => numbers.reduce((a, b) => a + b, 0);
