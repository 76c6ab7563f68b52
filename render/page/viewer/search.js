// Which frames a pattern matches, how much weight they cover, and where they are.
import { KIND, TRAIT } from './profile.js';

/** @typedef {import('./graph.js').Vertex} Vertex */

/**
 * A flag for each name. Case matters only if the pattern has a capital. Throws a SyntaxError for a bad pattern.
 * @param {import('./profile.js').Profile} profile
 * @param {string} pattern
 */
export function matchNames(profile, pattern) {
  // --highlight is in PCRE's syntax, so jflame has matched it already.
  if (pattern === profile.manifest.opening.search) return profile.traits.map((traits) => traits & TRAIT.highlighted);
  const expression = new RegExp(pattern, /\p{Lu}/u.test(pattern.replace(/\\./g, '')) ? '' : 'i');
  return Uint8Array.from(profile.names, (name) => Number(expression.test(name)));
}

export const MOST_MATCHES = 500;

export class Search {
  /**
   * @param {import('./graph.js').Graph} graph
   * @param {Uint8Array} names from matchNames
   */
  constructor(graph, names) {
    this.graph = graph;
    this.names = names;
    const { count, parent, faces, faceNumbers } = graph.profile;
    const faceMatches = Uint8Array.from(faces, (face) => Number(this.matches(face)));
    /** By side and node: the weight of the stacks that match at the node or above it. */
    this.covered = graph.counters.map(({ total }) => {
      const covered = new Float64Array(count);
      for (let node = count - 1; node > 0; node--) {
        if (faceMatches[faceNumbers[node]]) covered[node] = total[node];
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
    return face.kind >= KIND.thread && this.graph.showsKind[face.kind] && this.names[face.name] > 0;
  }

  /**
   * The weight of the samples that match at a vertex or beyond it, each counted once.
   * @param {Vertex} vertex
   * @param {number} side
   */
  weight(vertex, side) {
    const { nodes, tips } = vertex;
    if (!tips) return nodes.reduce((sum, node) => sum + this.covered[side][node], 0);
    const weights = this.graph.weightsBehind(vertex, this.graph.counters[side]);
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
