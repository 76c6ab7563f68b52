// One way of looking at the tree: with or without roles and threads, reversed, or from chosen frames on.
// A vertex merges the nodes that then share a path. Its children are worked out when first asked for, so a
// view costs what is on the screen, not what is in the profile.
import { Counter, sumOf, withoutCpu } from './counter.js';
import { changeOf } from './figures.js';
import { AFTER, BEFORE, KIND } from './profile.js';

/** @typedef {import('./counter.js').Weights} Weights */

export class Vertex {
  /**
   * @param {Vertex | null} parent
   * @param {import('./profile.js').Face} face
   * @param {number[]} nodes
   * @param {number[] | null} tips in a reversed graph: for each node, where its walk down the stack began
   */
  constructor(parent, face, nodes, tips) {
    this.parent = parent;
    this.face = face;
    this.nodes = nodes;
    this.tips = tips;
    this.weights = [0, 0];
    this.size = 0;
    /** @type {Vertex[] | null} */
    this.children = null;
  }

  /** From the root up to this vertex. */
  path() {
    const path = [];
    for (let /** @type {Vertex | null} */ at = this; at; at = at.parent) path.push(at);
    return path.reverse();
  }

  /** Names this vertex for Graph.locate, in this graph and in others. */
  address() {
    return this.tips ? `${this.nodes[0]}.${this.tips[0]}` : this.parent ? String(this.nodes[0]) : '';
  }
}

/**
 * @typedef {object} GraphOptions
 * @property {Measure} measure
 * @property {boolean} idle
 * @property {boolean} [roles]
 * @property {boolean} [threads]
 * @property {boolean} [reversed]
 * @property {number[]} [starts] the nodes at which stacks begin; none is inside another
 * @property {boolean} [callers] walk down from the starts instead
 */

/** @param {import('./profile.js').Face} face */
const identityOf = (face) => face.name * 4 + face.kind;

export class Graph {
  /** @type {Weights[]} by side, made when first needed */
  unrun = [];
  /**
   * @param {import('./profile.js').Profile} profile
   * @param {GraphOptions} options
   */
  constructor(profile, options) {
    this.profile = profile;
    this.options = options;
    this.measure = options.measure;
    this.states = ~(options.idle ? 0 : profile.manifest.states.idle);
    this.counters = profile.manifest.sides.map((_, side) => this.counter(side));
    this.showsKind = [false, Boolean(options.roles), Boolean(options.threads), true];
    this.floor = new Set(options.callers ? [] : options.starts);
    this.root = this.weighed(new Vertex(null, profile.face(0), options.starts ?? [0], null));
  }

  /** @param {number} side */
  counter(side, measure = this.measure, states = this.states) {
    return Counter.of(this.profile, measure, side, states);
  }

  /**
   * What the `tips` of a vertex weigh, or else its nodes.
   * @param {Vertex} vertex
   * @param {Weights} counter
   */
  weightsBehind(vertex, counter) {
    return vertex.tips && !this.options.callers ? counter.self : counter.total;
  }

  /**
   * @param {Vertex} vertex
   * @param {Weights} counter
   */
  total(vertex, counter) {
    const weights = this.weightsBehind(vertex, counter);
    let total = 0;
    for (const node of vertex.tips ?? vertex.nodes) total += weights[node];
    return total;
  }

  /**
   * @param {Vertex} vertex
   * @param {number} side
   */
  self({ nodes, tips }, side) {
    return nodes.reduce((sum, node, i) => (!tips || tips[i] === node ? sum + this.counters[side].self[node] : sum), 0);
  }

  /**
   * Add the vertex's weight by the type of its frame.
   * @param {number[]} types
   * @param {Vertex} vertex
   * @param {number} side
   */
  addTypes(types, vertex, side) {
    const counter = this.counters[side];
    const weights = this.weightsBehind(vertex, counter);
    const { nodes, tips } = vertex;
    for (let i = 0; i < nodes.length; i++) counter.addTypes(types, nodes[i], weights[(tips ?? nodes)[i]]);
  }

  /**
   * The vertex's samples by tier.
   * @param {Vertex} vertex
   * @param {number} side
   */
  tiers(vertex, side) {
    const { stacks, end, manifest } = this.profile;
    const counter = this.counters[side];
    const tiers = manifest.tiers.map(() => 0);
    const wholeSubtrees = this.weightsBehind(vertex, counter) === counter.total;
    for (const node of vertex.tips ?? vertex.nodes)
      counter.addTallies(tiers, stacks, node, wholeSubtrees ? end[node] : node + 1, 1);
    return tiers;
  }

  /**
   * The vertex's weight in each of the measure's parts.
   * @param {Vertex} vertex
   * @param {number} side
   */
  timeSpent(vertex, side) {
    const { measure } = this;
    const seen = measure.parts.map(({ states }) =>
      states & this.states ? this.total(vertex, this.counter(side, measure, states & this.states)) : 0,
    );
    const bound = this.profile.manifest.measures[measure.columns[side]?.ranBound ?? -1];
    if (!bound) return seen;
    const [running, runnable, ...others] = seen;
    const unrun = this.total(vertex, (this.unrun[side] ??= withoutCpu(this.profile, measure, bound, side)));
    return [running - unrun, runnable + unrun, ...others];
  }

  /**
   * Whether a vertex has the samples that jflame tested, which a range, hidden threads or idle time can change.
   * @param {Vertex} vertex
   */
  isAsTested(vertex) {
    const { whole, manifest } = this.profile;
    const states = ~(manifest.opening.idle ? 0 : manifest.states.idle);
    if (whole === this.profile && states === this.states) return true;
    return this.counters.every(
      (_, side) => !changeOf([vertex.weights[side], this.total(vertex, Counter.of(whole, this.measure, side, states))]),
    );
  }

  /**
   * The node at which a vertex has most of its weight.
   * @param {Vertex} vertex
   */
  heaviestNode(vertex) {
    const weigh = (/** @type {number} */ node) =>
      sumOf(this.counters.map((counter) => this.weightsBehind(vertex, counter)[node]));
    return (vertex.tips ?? vertex.nodes).reduce((best, node) => (weigh(node) > weigh(best) ? node : best));
  }

  /** @param {Vertex} vertex */
  weighed(vertex) {
    for (let side = 0; side < this.counters.length; side++)
      vertex.weights[side] = this.total(vertex, this.counters[side]);
    vertex.size = Math.max(vertex.weights[BEFORE], vertex.weights[AFTER]);
    return vertex;
  }

  /**
   * Whether a reversed stack ends at this frame.
   * @param {number} node
   */
  isBottom(node) {
    return this.floor.has(node) || this.profile.face(this.profile.parent[node]).kind !== KIND.frame;
  }

  /**
   * The nodes that come next above a vertex, past any hidden roles and threads.
   * @param {Vertex} vertex
   */
  nodesAbove(vertex) {
    if (!vertex.parent && this.options.starts) return this.options.starts;
    const { profile } = this;
    const above = [];
    for (const node of vertex.nodes) {
      for (let at = node + 1; at < profile.end[node];) {
        const shown = this.showsKind[profile.face(at).kind];
        if (shown) above.push(at);
        at = shown ? profile.end[at] : at + 1;
      }
    }
    return above;
  }

  /**
   * @param {Vertex} vertex
   * @param {(node: number, tip: number) => void} add `tip` is 0 on the way up
   */
  listSteps(vertex, add) {
    const { profile, options } = this;
    if (vertex.tips) {
      for (let i = 0; i < vertex.nodes.length; i++)
        if (!this.isBottom(vertex.nodes[i])) add(profile.parent[vertex.nodes[i]], vertex.tips[i]);
      return;
    }
    const { first } = profile.stacks;
    for (const node of this.nodesAbove(vertex)) {
      if (!options.reversed || profile.face(node).kind !== KIND.frame) add(node, options.callers ? node : 0);
      else for (let tip = node; tip < profile.end[node]; tip++) if (first[tip] < first[tip + 1]) add(tip, tip);
    }
  }

  /**
   * Roles in their own order, as in the bars; all else widest first.
   * @param {Vertex} a
   * @param {Vertex} b
   */
  compare(a, b) {
    const { headings, names } = this.profile;
    if (a.face.kind === KIND.role)
      return Number(headings.get(a.nodes[0])?.role) - Number(headings.get(b.nodes[0])?.role);
    return b.size - a.size || (names[a.face.name] < names[b.face.name] ? -1 : 1);
  }

  /** @param {Vertex} vertex */
  children(vertex) {
    if (vertex.children) return vertex.children;
    /** @type {Map<number, Vertex>} */
    const merged = new Map();
    this.listSteps(vertex, (node, tip) => {
      const face = this.profile.face(node);
      const child = merged.get(identityOf(face));
      child?.nodes.push(node);
      child?.tips?.push(tip);
      if (!child) merged.set(identityOf(face), new Vertex(vertex, face, [node], tip ? [tip] : null));
    });
    vertex.children = [];
    for (const child of merged.values()) if (this.weighed(child).size > 0) vertex.children.push(child);
    return vertex.children.sort((a, b) => this.compare(a, b));
  }

  /**
   * The nodes that lead to an address, in this graph's order. Frames count only if the address is from a graph
   * of the same direction.
   * @param {string} address
   */
  routeTo(address) {
    const { profile, options } = this;
    const [node, tip] = address
      .split('.')
      .map((part) => (/^\d+$/.test(part) && Number(part) < profile.count ? Number(part) : 0));
    const headings = [];
    const frames = [];
    for (let at = tip ?? node; at; at = this.floor.has(at) ? 0 : profile.parent[at]) {
      const { kind } = profile.face(at);
      if (kind === KIND.frame) frames.push(at);
      else if (this.showsKind[kind]) headings.unshift(at);
    }
    if (Boolean(tip) !== Boolean(options.reversed)) return headings;
    return headings.concat(tip ? frames.slice(0, frames.indexOf(node) + 1) : frames.reverse());
  }

  /**
   * The vertex at an address, or as near to it as this graph has.
   * @param {string} address
   */
  locate(address) {
    let vertex = this.root;
    for (const node of this.routeTo(address)) {
      const wanted = identityOf(this.profile.face(node));
      const next = this.children(vertex).find((child) => identityOf(child.face) === wanted);
      if (!next) break;
      vertex = next;
    }
    return vertex;
  }
}
