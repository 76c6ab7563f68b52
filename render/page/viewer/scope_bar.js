// Says what limits the view besides the zoom and the search. A click lifts a limit.
import { button, element } from './dom.js';
import { describeSpan } from './range.js';
import { SIDE_NAMES } from './scene.js';
import { writeHidden } from './scope.js';

/** @param {import('./scope.js').Scope} scope */
function describeRange({ spans, limitsTime, profile: { manifest } }) {
  const texts = spans?.map(describeSpan) ?? [];
  const times = texts[0] === texts[1] ? texts[0] : texts.map((text, side) => `${SIDE_NAMES[side]} ${text}`).join(', ');
  if (!limitsTime) return `${times}, in the timeline only`;
  return manifest.timeline?.courses.some(({ runs }) => runs > 1) ? `${times}, of the median run` : times;
}

export class ScopeBar {
  element = element('div', { class: 'scope', role: 'group', 'aria-label': 'Scope' });
  /** @type {{ text: string, lift: Partial<import('./state.js').State> }[]} */
  limits = [];

  /** @param {import('./state.js').Store} store */
  constructor(store) {
    this.store = store;
  }

  /** @param {import('./scope.js').Scope} scope */
  show(scope) {
    const { spans, hidden, profile } = scope;
    this.limits = hidden.map((node) => ({
      text: `without ${profile.label(node)}`,
      lift: { hidden: writeHidden(hidden.filter((other) => other !== node)) },
    }));
    if (spans) this.limits.unshift({ text: describeRange(scope), lift: { range: '' } });
    this.element.replaceChildren(
      ...this.limits.map(({ text, lift }) => button(text, 'Lift this limit', () => this.store.change(lift))),
    );
    this.element.hidden = !this.limits.length;
  }
}
