// A graph, and how it is shown.
import { MARK, Marks } from './marks.js';
import { AFTER, BEFORE } from './profile.js';
import { Search } from './search.js';

/** @typedef {import('./graph.js').Vertex} Vertex */

/** Stands for a side where a box shows both, as a diff. */
export const BOTH_SIDES = -1;

/** @type {Record<string, number[]>} */
const PANELS = { diff: [BOTH_SIDES], before: [BEFORE], after: [AFTER], both: [BEFORE, AFTER] };

export const SIDE_NAMES = ['before', 'after'];

/** @param {number} panel */
export const sidesOfPanel = (panel) => (panel === BOTH_SIDES ? [BEFORE, AFTER] : [panel]);

/** @param {string} view */
export const sidesOfView = (view) => PANELS[view].flatMap(sidesOfPanel);

/**
 * What every tab is shown with.
 * @typedef {object} View
 * @property {import('./state.js').State} state
 * @property {import('./scope.js').Scope} scope
 * @property {Measure} measure
 * @property {Theme} theme
 * @property {import('./search.js').Matched | null} matched
 */

export class Scene {
  /**
   * @param {import('./graph.js').Graph} graph
   * @param {import('./state.js').State} state
   * @param {Theme} theme
   * @param {import('./search.js').Matched | null} matched
   * @param {Scene} [previous] lends what still holds
   */
  constructor(graph, state, theme, matched, previous) {
    this.graph = graph;
    this.profile = graph.profile;
    this.state = state;
    this.theme = theme;
    this.panels = PANELS[state.view];
    this.sides = sidesOfView(state.view);
    const same = previous?.graph === graph ? previous : undefined;
    /** @type {Marks} */
    this.marks = same?.marks ?? new Marks(graph);
    /** @type {Search | null} */
    this.search = matched && (same?.search?.matched === matched ? same.search : new Search(graph, matched));
    /** @type {Map<Vertex, number>} the number of the finding that a vertex shows */
    this.findings = same?.findings ?? this.locateFindings();
  }

  locateFindings() {
    const { graph } = this;
    const located = new Map();
    if (graph.options.starts) return located;
    this.profile.manifest.findings.forEach(({ anchor, measure }, index) => {
      const vertex = graph.locate(String(anchor));
      if (anchor && measure === graph.measure.key && vertex.nodes.includes(anchor) && !located.has(vertex))
        located.set(vertex, index + 1);
    });
    return located;
  }

  /**
   * The weight of the larger of the sides that are shown.
   * @param {Vertex} vertex
   */
  size(vertex) {
    return this.sides.length > 1 ? vertex.size : vertex.weights[this.sides[0]];
  }

  /** @param {Vertex} vertex */
  mark(vertex) {
    if (!this.state.raw) return this.marks.of(vertex);
    return Math.sign(vertex.weights[AFTER] - vertex.weights[BEFORE]) * MARK.beyondNoise;
  }

  /** @param {Vertex} vertex */
  matches(vertex) {
    return Boolean(this.search?.matches(vertex.face));
  }

  /** @param {Vertex} vertex */
  label(vertex) {
    return this.profile.label(vertex.parent ? vertex.nodes[0] : 0);
  }

  get unit() {
    return this.graph.measure.columns[this.sides[0]]?.unit ?? '';
  }
}
