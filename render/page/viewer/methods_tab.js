// The table of methods, beside the callers and the callees of the selected one.
import { element } from './dom.js';
import { Flame } from './flame.js';
import { Graph } from './graph.js';
import { Memo } from './memo.js';
import { MethodTable } from './method_table.js';
import { KIND } from './profile.js';
import { Scene } from './scene.js';

export class MethodsTab {
  /** @type {Memo<Graph>} */
  whole = new Memo();
  /** @type {Memo<Graph[]>} */
  graphs = new Memo();
  /** @type {Scene | undefined} */
  scene;
  title = element('h2');

  /**
   * @param {import('./state.js').Store} store
   * @param {import('./tooltip.js').Tooltip} tooltip
   */
  constructor(store, tooltip) {
    this.profile = store.profile;
    this.table = new MethodTable(store);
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
   * @param {import('./state.js').State} state
   * @param {Measure} measure
   * @param {Theme} theme
   * @param {Uint8Array | null} matchedNames
   */
  show(state, measure, theme, matchedNames) {
    const { profile } = this;
    const { idle } = state;
    const whole = this.whole.get([measure, idle], () => new Graph(profile, { measure, idle }));
    this.scene = new Scene(whole, state, theme, matchedNames, this.scene);
    const name = this.table.show(this.scene);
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
