// The keys of the whole page, and the help that lists them.
import { button, element } from './dom.js';

/**
 * A command applies while its control, if it has one, is shown.
 * @typedef {{ key: string, help: string, act: () => void, control?: HTMLElement }} Command
 */

const ADVICE =
  'Click a box to zoom to it, and the base to zoom out. A thin strip stands for boxes too narrow to draw. ' +
  'The address holds the view: share it, or go Back.';

const KEYS_OF_THE_GRAPH = [
  { key: '← ↑ → ↓', help: 'Move between boxes' },
  { key: 'Enter', help: 'Zoom to the box' },
  { key: '1 … 9', help: 'Zoom to a finding' },
];

const KEYS_OF_THE_LANES = [
  { key: '↑ ↓', help: 'In the lanes: choose one to chart' },
  { key: '← →', help: 'Move the range; with Shift, its end' },
  { key: '+ -', help: 'Narrow or widen the range' },
  { key: '[ ]', help: 'Previous or next phase' },
];

export class Keys {
  dialog = element('dialog', { 'aria-label': 'Help' });
  /** @type {Command[]} */
  commands = [];

  /**
   * @param {Command[]} commands
   * @param {HTMLElement[]} findings
   */
  bind(commands, findings) {
    this.commands = commands;
    addEventListener('keydown', (event) => {
      if (
        event.target instanceof HTMLInputElement ||
        this.dialog.open ||
        event.ctrlKey ||
        event.metaKey ||
        event.altKey
      )
        return;
      const command = this.applicable().find(({ key }) => key === event.key);
      if (command) event.preventDefault();
      command?.act();
      findings[Number(event.key) - 1]?.click();
    });
  }

  applicable() {
    return this.commands.filter(({ control }) => !control?.hidden);
  }

  /** @param {boolean} hasTimeline */
  showHelp(hasTimeline) {
    const rows = [...KEYS_OF_THE_GRAPH, ...this.applicable(), ...(hasTimeline ? KEYS_OF_THE_LANES : [])].map(
      ({ key, help }) => element('div', {}, element('kbd', {}, key), help),
    );
    this.dialog.replaceChildren(
      element(
        'div',
        { class: 'title' },
        element('h2', {}, 'Keys'),
        button('Close', 'Close (Escape)', () => this.dialog.close()),
      ),
      element('p', {}, ADVICE),
      element('div', { class: 'keys' }, ...rows),
    );
    this.dialog.showModal();
  }
}
