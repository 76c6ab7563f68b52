// What can be done with the box that was last meant, which the bar names.
import { button, element } from './dom.js';
import { KIND } from './profile.js';
import { writeHidden } from './scope.js';

/** @typedef {{ vertex: import('./graph.js').Vertex, scene: import('./scene.js').Scene }} Subject */

export class BoxActions {
  notice = element('output', { class: 'subject' });

  /**
   * @param {import('./state.js').Store} store
   * @param {() => Subject | undefined} findSubject
   */
  constructor(store, findSubject) {
    this.store = store;
    this.findSubject = findSubject;
    /** @type {[string, string, string, (subject: Subject) => void][]} */
    const rows = [
      ['c', 'Copy name', 'Copy the name of the box', ({ vertex, scene }) => this.copy('name', scene.label(vertex))],
      ['C', 'Copy stack', 'Copy the stack of the box', (subject) => this.copyStack(subject)],
      ['h', 'Hide thread', "Hide the box's thread or role", (subject) => this.hide(subject)],
      ['a', 'Callers', 'Show the callers and callees of the box', (subject) => this.showNeighbours(subject)],
      ['s', 'Show in graph', 'Zoom the graph to where it weighs most', (subject) => this.showInGraph(subject)],
    ];
    this.commands = rows.map(([key, label, help, actOn]) => {
      const act = () => {
        const subject = findSubject();
        if (subject) actOn(subject);
      };
      return { key, help, act, control: button(label, `${help} (${key})`, act) };
    });
    this.element = element('div', { class: 'end' }, this.notice, ...this.commands.map(({ control }) => control));
  }

  /** @param {string} key */
  command(key) {
    return this.commands[this.commands.findIndex((command) => command.key === key)];
  }

  show() {
    const { state, profile } = this.store;
    const vertex = this.findSubject()?.vertex;
    this.notice.value = vertex?.parent ? profile.shortLabel(vertex.nodes[0]) : '';
    this.command('h').control.hidden = profile.headings.size < 2;
    this.command('s').control.hidden = state.tab === 'graph';
  }

  /**
   * @param {string} what
   * @param {string} text
   */
  async copy(what, text) {
    try {
      await navigator.clipboard.writeText(text);
      this.notice.value = `Copied the ${what}`;
    } catch {
      this.notice.value = 'The browser refused to copy; open the page from a file or over HTTPS';
    }
  }

  /**
   * Innermost first, as in a Java stack trace. A box that merges stacks gives its heaviest; a reversed one, its part.
   * @param {Subject} subject
   */
  copyStack({ vertex, scene: { graph, profile } }) {
    const isReversed = graph.options.reversed && vertex.tips;
    const nodes = isReversed ? vertex.path().map(({ nodes }) => nodes[0]) : profile.stackOf(graph.heaviestNode(vertex));
    const frames = nodes.filter((node) => profile.face(node).kind === KIND.frame);
    if (frames.length) this.copy('stack', frames.map((node) => profile.label(node)).join('\n'));
    else this.notice.value = 'Choose a frame first';
  }

  /** @param {Subject} subject */
  hide({ vertex, scene: { graph, profile } }) {
    const { store } = this;
    const node = profile.stackOf(graph.heaviestNode(vertex)).find((each) => profile.headings.has(each));
    const hidden = store.state.hidden.split('.').filter(Boolean).map(Number);
    if (node && vertex.parent) store.change({ hidden: writeHidden([...hidden, node]), zoom: '' });
    else this.notice.value = 'Choose a thread first';
  }

  /** @param {Subject} subject */
  showNeighbours({ vertex: { face }, scene: { graph, profile } }) {
    const { store } = this;
    if (face.kind !== KIND.frame) this.notice.value = 'Choose a frame first';
    else store.change({ tab: 'methods', measure: graph.measure.key, method: profile.names[face.name] });
  }

  /** @param {Subject} subject */
  showInGraph({ vertex, scene: { graph } }) {
    const heaviest = graph.heaviestNode(vertex);
    const node = vertex.nodes[(vertex.tips ?? vertex.nodes).indexOf(heaviest)];
    this.store.change({ tab: 'graph', measure: graph.measure.key, zoom: String(node), reversed: false, focus: false });
  }
}
