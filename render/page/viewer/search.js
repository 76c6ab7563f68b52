// Which frames a pattern matches, how much weight they cover, and where they are.
import { KIND, TRAIT } from './profile.js';

/** @typedef {import('./graph.js').Vertex} Vertex */

/**
 * Flags by face and by name.
 * @typedef {{ faces: Uint8Array, names: Uint8Array, isActivity: boolean }} Matched
 */

/**
 * A text that is part of a name is taken as it is, and any other as a pattern. Case matters only if it has a capital.
 * @param {import('./profile.js').Profile} profile
 * @param {string} text
 */
function matchNames(profile, text) {
  // --highlight is in PCRE's syntax, so jflame has matched it already.
  if (text === profile.manifest.opening.search) return profile.traits.map((traits) => traits & TRAIT.highlighted);
  const flags = /\p{Lu}/u.test(text.replace(/\\./g, '')) ? '' : 'i';
  const matching = (/** @type {string} */ pattern) => {
    const expression = new RegExp(pattern, flags);
    const names = Uint8Array.from(profile.names, (name) => Number(expression.test(name)));
    for (const { node, label } of profile.manifest.headings) if (label === text) names[profile.face(node).name] = 1;
    return names;
  };
  const literal = matching(text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  return literal.includes(1) ? literal : matching(text);
}

/**
 * The whole name of an activity finds its frames. Throws a SyntaxError for a bad pattern.
 * @param {import('./profile.js').Profile} profile
 * @param {string} text
 * @returns {Matched}
 */
export function match(profile, text) {
  const { activities, jvm, opening } = profile.manifest;
  const activity = activities.findIndex((label) => label.toLowerCase() === text.trim().toLowerCase());
  const doing = Uint8Array.from(profile.faces, (face) =>
    Number(face.kind === KIND.frame && face.activity === activity),
  );
  const isActivity = jvm && text !== opening.search && doing.includes(1);
  const names = isActivity ? new Uint8Array(profile.names.length) : matchNames(profile, text);
  for (const { number, name } of profile.faces) if (isActivity && doing[number]) names[name] = 1;
  return { faces: isActivity ? doing : Uint8Array.from(profile.faces, ({ name }) => names[name]), names, isActivity };
}

export const MOST_MATCHES = 500;

export class Search {
  /**
   * @param {import('./graph.js').Graph} graph
   * @param {Matched} matched
   */
  constructor(graph, matched) {
    this.graph = graph;
    this.matched = matched;
    const { count, parent, faces, faceNumbers } = graph.profile;
    const faceMatches = Uint8Array.from(faces, (face) => Number(this.matches(face)));
    // A sample has one activity, that of the frame that it ends in, and only if the thread was awake.
    /** By side. */
    this.awake = graph.counters.map((counter, side) =>
      matched.isActivity ? graph.counter(side, graph.measure, graph.profile.manifest.states.awake) : counter,
    );
    /** By side and node: the weight of the stacks that match at the node or above it. */
    this.covered = this.awake.map(({ total, self }) => {
      const covered = new Float64Array(count);
      for (let node = count - 1; node > 0; node--) {
        if (faceMatches[faceNumbers[node]])
          covered[node] = matched.isActivity ? covered[node] + self[node] : total[node];
        covered[parent[node]] += covered[node];
      }
      return covered;
    });
    /** By node: whether the frames match at the node or below it. */
    this.below = new Uint8Array(count);
    if (graph.options.reversed || graph.options.callers)
      for (let node = 1; node < count; node++)
        this.below[node] = faceMatches[faceNumbers[node]] || (graph.isBottom(node) ? 0 : this.below[parent[node]]);
  }

  /** @param {import('./profile.js').Face} face */
  matches(face) {
    return face.kind >= KIND.thread && this.graph.showsKind[face.kind] && this.matched.faces[face.number] > 0;
  }

  /**
   * The weight of the samples that match at a vertex or beyond it, each counted once.
   * @param {Vertex} vertex
   * @param {number} side
   */
  weight(vertex, side) {
    const { nodes, tips } = vertex;
    if (!tips) return nodes.reduce((sum, node) => sum + this.covered[side][node], 0);
    const weights = this.graph.weightsBehind(vertex, this.awake[side]);
    if (this.matched.isActivity)
      return tips.reduce((sum, tip) => (this.matches(this.graph.profile.face(tip)) ? sum + weights[tip] : sum), 0);
    return nodes.reduce((sum, node, i) => sum + this.below[node] * weights[tips[i]], 0);
  }

  /**
   * The outermost matches from a vertex on, heaviest first, up to MOST_MATCHES.
   * @param {Vertex} top
   * @param {number[]} sides
   */
  list(top, sides) {
    const found = [];
    const lightestFirst = [{ vertex: top, weight: 0 }];
    for (let next; found.length < MOST_MATCHES && (next = lightestFirst.pop());) {
      if (this.matches(next.vertex.face)) {
        found.push(next.vertex);
        continue;
      }
      for (const vertex of this.graph.children(next.vertex)) {
        const weight = Math.max(...sides.map((side) => this.weight(vertex, side)));
        let low = 0;
        for (let high = lightestFirst.length; low < high;) {
          const middle = (low + high) >> 1;
          if (lightestFirst[middle].weight <= weight) low = middle + 1;
          else high = middle;
        }
        if (weight > 0) lightestFirst.splice(low, 0, { vertex, weight });
      }
    }
    return found;
  }
}
