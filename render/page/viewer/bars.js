// Makes the bars of the static page answer: a role's bar hides the role, and any part gives its figures to a tap.
import { Counter } from './counter.js';
import { KIND } from './profile.js';
import { writeHidden } from './scope.js';

const ADVICE = 'Click to hide or show it; double-click, or hold Shift, to show it alone';

export class Bars {
  /** @type {{ part: SVGElement, node: number }[]} */
  ofRoles = [];
  /** @type {number[]} */
  hidden = [];

  /**
   * @param {import('./state.js').Store} store
   * @param {import('./tooltip.js').Tooltip} tooltip
   */
  constructor(store, tooltip) {
    this.store = store;
    const { profile } = store;
    this.roles = profile.manifest.headings.filter(({ node }) => profile.face(node).kind === KIND.role);
    for (const part of /** @type {NodeListOf<SVGElement>} */ (document.querySelectorAll('.bars g'))) {
      const text = part.querySelector('title')?.textContent ?? '';
      const role = this.roles.find(({ label }) => text.startsWith(label) && /^ \d/.test(text.slice(label.length)));
      const explain = () => tooltip.say([...text.split('\n'), ...(role ? [ADVICE] : [])], part.getBoundingClientRect());
      part.querySelector('title')?.remove();
      Object.assign(part, { ariaLabel: text, role: role ? 'button' : 'img' });
      part.addEventListener('pointerenter', explain);
      part.addEventListener('pointerleave', (event) => event.pointerType !== 'touch' && tooltip.hide());
      if (role) this.linkRole(part, role.node);
    }
    for (const picture of document.querySelectorAll('.bars svg')) {
      Object.assign(picture, { role: 'group', ariaLabel: 'Totals' });
      picture.querySelector('title')?.remove();
    }
  }

  /**
   * @param {SVGElement} part
   * @param {number} node
   */
  linkRole(part, node) {
    this.ofRoles.push({ part, node });
    part.tabIndex = 0;
    part.addEventListener('click', (event) => this.choose(node, event.shiftKey || event.detail > 1));
    part.addEventListener('keydown', (event) => event.key === 'Enter' && this.choose(node, event.shiftKey));
  }

  /**
   * @param {number} node
   * @param {boolean} alone
   */
  choose(node, alone) {
    const { store, hidden } = this;
    const { profile, state } = store;
    const others = (alone ? this.roles.map((role) => role.node) : hidden).filter((other) => other !== node);
    // The path has only the startup thread, so the choice would not show there.
    const measure = profile.manifest.measures.find(
      (each) =>
        (state.measure !== 'path' ? each.key === state.measure : each.key !== 'path') &&
        each.columns.some((_, side) => Counter.of(profile, each, side, ~0).total[node]),
    );
    store.change({
      hidden: writeHidden(alone || hidden.includes(node) ? others : [...others, node]),
      measure: measure?.key ?? state.measure,
    });
  }

  /** @param {import('./scope.js').Scope} scope */
  show({ hidden }) {
    this.hidden = hidden;
    for (const { part, node } of this.ofRoles) part.classList.toggle('left-out', hidden.includes(node));
  }
}
