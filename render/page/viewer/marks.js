// Carries the marks that diff/judge/marks.h gave to nodes over to the vertices that merge them. It tests nothing.
import { AFTER, BEFORE } from './profile.js';

export const MARK = { noise: 0, holdsChange: 1, beyondNoise: 2 };

export class Marks {
  /** @param {import('./graph.js').Graph} graph */
  constructor(graph) {
    this.graph = graph;
    const { count, end } = graph.profile;
    this.ofNode = new Int8Array(count);
    /** The direction of the innermost change beyond noise that a node's stack passes through. */
    this.ofStack = new Int8Array(count);
    for (const [node, mark] of graph.measure.marks) this.ofNode[node] = mark;
    for (const [node, mark] of graph.measure.marks)
      if (Math.abs(mark) === MARK.beyondNoise && this.ofStack[node] !== Math.sign(mark))
        this.ofStack.fill(Math.sign(mark), node, end[node]);
  }

  /**
   * Positive for growth. A vertex has the strongest of its nodes' marks that agrees with its own change.
   * @param {import('./graph.js').Vertex} vertex
   */
  of(vertex) {
    const { nodes, tips, weights } = vertex;
    if (!tips && nodes.length === 1 && (!this.ofNode[nodes[0]] || this.graph.isAsTested(vertex)))
      return this.ofNode[nodes[0]];
    const change = weights[AFTER] - weights[BEFORE];
    const sign = Math.sign(change);
    if (!sign || !this.graph.measure.marks.length) return MARK.noise;
    if (!tips) return sign * nodes.reduce((most, node) => Math.max(most, sign * this.ofNode[node]), 0);
    // Reversed, it depends on where most of its change is: at tips that are beyond noise, or above nodes that are.
    const [before, after] = this.graph.counters.map((counter) => this.graph.weightsBehind(vertex, counter));
    const isMostlyIn = (/** @type {Int8Array} */ flags, /** @type {number} */ flag) =>
      tips.reduce((sum, tip) => (flags[tip] === flag ? sum + after[tip] - before[tip] : sum), 0) / change >= 0.5;
    if (isMostlyIn(this.ofNode, sign * MARK.beyondNoise)) return sign * MARK.beyondNoise;
    return isMostlyIn(this.ofStack, sign) ? sign * MARK.holdsChange : MARK.noise;
  }
}
