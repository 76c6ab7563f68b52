// The table of methods, beside the callers and the callees of the selected one.
import { element } from './dom.js';
import { Flame } from './flame.js';
import { Graph } from './graph.js';
import { Memo } from './memo.js';
import { MethodTable } from './method_table.js';
import { KIND } from './profile.js';
import { Scene } from './scene.js';
import { withinZoom } from './scope.js';

export class MethodsTab {
  /** @type {Memo<{ whole: Graph, inside: Uint8Array | null }>} */
  zoomed = new Memo();
  /** @type {Memo<Graph[]>} */
  graphs = new Memo();
  /** @type {Scene | undefined} */
  scene;
  title = element('h2');

  /**
   * @param {import('./state.js').Store} store
   * @param {import('./tooltip.js').Tooltip} tooltip
   * @param {() => void} open shows the selected method in the graph
   */
  constructor(store, tooltip, open) {
    this.profile = store.profile;
    this.table = new MethodTable(store, open);
    this.flames = ['Callers', 'Callees'].map(
      (label) =>
        new Flame(label, tooltip, ({ box }) => store.change({ method: this.profile.names[box.named.face.name] })),
    );
    const [callers, callees] = this.flames.map((flame) => flame.element);
    const caption = (/** @type {string} */ text) => element('p', { class: 'muted' }, text);
    this.neighbours = element(
      'div',
      { class: 'neighbours' },
      this.title,
      caption('Callers'),
      callers,
      callees,
      caption('Callees'),
    );
    this.element = element('div', { class: 'methods' }, this.table.element, this.neighbours);
  }

  /**
   * @param {import('./scene.js').View} view
   * @param {Graph} zoomedGraph
   * @param {import('./graph.js').Vertex} top of its zoom
   */
  show({ state, measure, theme, matched }, zoomedGraph, top) {
    const { idle } = state;
    const { whole, inside } = this.zoomed.get([top], () => {
      const { profile, inside } = withinZoom(zoomedGraph, top);
      return { whole: new Graph(profile, { measure, idle }), inside };
    });
    const { profile } = whole;
    this.scene = new Scene(whole, state, theme, matched, this.scene);
    const name = this.table.show(this.scene, inside);
    this.title.textContent = name === undefined ? '' : profile.names[name];
    const graphs = this.graphs.get([whole, name], () => {
      const starts = profile.outermost((face) => face.kind === KIND.frame && face.name === name);
      return [true, false].map((callers) => new Graph(profile, { measure, idle, starts, callers }));
    });
    graphs.forEach((graph, i) => {
      const flame = this.flames[i];
      const scene = new Scene(graph, { ...state, icicle: !graph.options.callers }, theme, null, flame.shown?.scene);
      flame.show(scene, graph.children(graph.root)[0] ?? graph.root);
    });
  }
}
