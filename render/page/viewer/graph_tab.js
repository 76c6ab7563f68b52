// The flame graph of the whole profile, with its zoom.
import { Breadcrumb } from './breadcrumb.js';
import { Flame } from './flame.js';
import { Graph } from './graph.js';
import { Memo } from './memo.js';
import { KIND, TRAIT } from './profile.js';
import { Scene } from './scene.js';

/** @typedef {import('./graph.js').Vertex} Vertex */

/**
 * A thread that --focus matched stands for its frames.
 * @param {import('./profile.js').Profile} profile
 */
function focusedFrames(profile) {
  const frames = [];
  for (const node of profile.outermost(({ kind, name }) => kind >= KIND.thread && profile.traits[name] & TRAIT.focused))
    for (
      let at = profile.face(node).kind === KIND.frame ? node : node + 1;
      at < profile.end[node];
      at = profile.end[at]
    )
      frames.push(at);
  return frames;
}

export class GraphTab {
  /** @type {Memo<Graph>} */
  graph = new Memo();
  /** @type {Scene | undefined} */
  scene;

  /**
   * @param {import('./state.js').Store} store
   * @param {import('./tooltip.js').Tooltip} tooltip
   */
  constructor(store, tooltip) {
    this.store = store;
    this.flame = new Flame('Flame graph', tooltip, ({ box, row }) => (row ? this.zoom(box.named) : this.zoomOut()));
    this.breadcrumb = new Breadcrumb((vertex) => this.zoom(vertex));
  }

  /** @param {Vertex} vertex */
  zoom(vertex) {
    this.store.change({ zoom: vertex.address() });
  }

  zoomOut() {
    if (this.breadcrumb.outer) this.zoom(this.breadcrumb.outer);
  }

  /** @param {Vertex} vertex */
  reveal(vertex) {
    const { shown } = this.flame;
    if (shown) this.flame.show(shown.scene, shown.top, { revealed: vertex });
  }

  /** @param {import('./scene.js').View} view */
  compose({ state, scope: { profile }, measure, theme, matched }) {
    const { idle, roles, threads, reversed, focus } = state;
    const graph = this.graph.get(
      [profile, measure, idle, roles, threads, reversed, focus],
      () =>
        new Graph(profile, {
          measure,
          idle,
          reversed,
          ...(focus ? { starts: focusedFrames(profile) } : { roles, threads }),
        }),
    );
    const scene = (this.scene = new Scene(graph, state, theme, matched, this.scene));
    let top = graph.locate(state.zoom);
    while (top.parent && !scene.size(top)) top = top.parent;
    this.breadcrumb.show(scene, top);
    return { scene, top };
  }
}
