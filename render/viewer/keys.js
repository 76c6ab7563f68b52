// The keys of the whole page, and the help that lists them.
import { button, element } from './dom.js';

/** @typedef {{ key: string, help: string, act: () => void }} Command */

const KEYS_OF_THE_GRAPH = [
  { key: '← ↑ → ↓', help: 'Move between boxes' },
  { key: 'Enter', help: 'Zoom to the box' },
  { key: '1 … 9', help: 'Zoom to a finding' },
];

export class Keys {
  dialog = element('dialog', { 'aria-label': 'Help' });

  /**
   * @param {Command[]} commands
   * @param {HTMLElement[]} findings
   */
  bind(commands, findings) {
    const all = [...commands, ...findings.map((finding, index) => ({ key: String(index + 1), act: () => finding.click() }))];
    const rows = [...KEYS_OF_THE_GRAPH, ...commands].map(({ key, help }) => element('div', {}, element('kbd', {}, key), help));
    this.dialog.append(
      element('div', { class: 'title' }, element('h2', {}, 'Keys'), button('Close', 'Close (Escape)', () => this.dialog.close())),
      element('p', {}, 'Click a box to zoom to it, and the base to zoom out. A thin strip stands for boxes too narrow to draw. The address holds the view: share it, or go Back.'),
      element('div', { class: 'keys' }, ...rows),
    );
    addEventListener('keydown', (event) => {
      const isTyping = event.target instanceof HTMLInputElement;
      const command = all.find(({ key }) => key === event.key);
      if (!command || isTyping || this.dialog.open || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      command.act();
    });
  }
}
