// The search field, the share that it matches, and the steps between matches.
import { button, element } from './dom.js';
import { amount, percent } from './figures.js';
import { Memo } from './memo.js';
import { SIDE_NAMES } from './scene.js';
import { match, MOST_MATCHES } from './search.js';

/** @typedef {import('./graph.js').Vertex} Vertex */

export class SearchBar {
  input = element('input', {
    type: 'search',
    placeholder: 'Search: a name, a pattern or an activity',
    'aria-label': 'Search',
    spellcheck: 'false',
    autocapitalize: 'off',
  });
  status = element('output');
  /** @type {Memo<{ matched: import('./search.js').Matched | null, error: string }>} */
  compiled = new Memo();
  /** @type {{ scene: import('./scene.js').Scene, top: Vertex, matches?: Vertex[], at?: number } | null} */
  scope = null;

  /**
   * @param {import('./state.js').Store} store
   * @param {(match: Vertex) => void} reveal
   * @param {() => void} leave
   */
  constructor(store, reveal, leave) {
    this.profile = store.profile;
    this.reveal = reveal;
    this.steps = element(
      'div',
      { class: 'segments' },
      button('‹', 'Previous match (N)', () => this.step(-1)),
      button('›', 'Next match (n)', () => this.step(1)),
    );
    for (const step of this.steps.children) step.ariaLabel = step.getAttribute('title');
    this.element = element('div', { class: 'search', role: 'search' }, this.status, this.input, this.steps);
    // Back undoes a whole search, not each letter.
    this.input.addEventListener('input', () =>
      store.change({ search: this.input.value }, store.state.search && this.input.value ? 'replaceState' : 'pushState'),
    );
    this.input.addEventListener('keydown', (event) => {
      if (event.key === 'Enter') this.step(event.shiftKey ? -1 : 1);
      if (event.key !== 'Escape') return;
      event.preventDefault();
      leave();
    });
  }

  /**
   * Show a pattern, and return what it matches; null if it is empty or bad.
   * @param {string} pattern
   */
  apply(pattern) {
    const { matched, error } = this.compiled.get([pattern], () => {
      try {
        return { matched: pattern ? match(this.profile, pattern) : null, error: '' };
      } catch (thrown) {
        return { matched: null, error: `Bad pattern: ${String(thrown).split(': ').at(-1)}` };
      }
    });
    if (this.input.value !== pattern) this.input.value = pattern;
    this.input.ariaInvalid = String(Boolean(error));
    this.status.className = error ? 'grew' : '';
    this.status.value = error;
    this.steps.hidden = true;
    this.scope = null;
    return matched;
  }

  /**
   * @param {import('./scene.js').Scene} scene
   * @param {Vertex} top
   */
  searchWithin(scene, top) {
    if (!scene.search) return;
    this.scope = { scene, top };
    this.steps.hidden = scene.state.tab !== 'graph';
    this.describe();
  }

  describe() {
    const search = this.scope?.scene.search;
    if (!this.scope || !search) return;
    const { scene, top, matches, at } = this.scope;
    const weights = scene.sides.map((side) => search.weight(top, side));
    const parts = scene.sides.map(
      (side, i) =>
        `${scene.sides.length > 1 ? `${SIDE_NAMES[side]} ` : ''}${percent(weights[i], top.weights[side])} (${amount(weights[i], scene.unit)})`,
    );
    const position =
      matches && at !== undefined
        ? ` · ${at + 1} of ${matches.length}${matches.length === MOST_MATCHES ? '+' : ''}`
        : '';
    this.status.value = weights.some(Boolean)
      ? `${search.matched.isActivity ? 'This activity:' : 'Matched'} ${parts.join(', ')}${position}`
      : 'No match';
  }

  /** @param {1 | -1} direction */
  step(direction) {
    const { scope } = this;
    if (!scope?.scene.search || this.steps.hidden) return;
    const matches = (scope.matches ??= scope.scene.search.list(scope.top, scope.scene.sides));
    if (!matches.length) return;
    scope.at = ((scope.at ?? (direction > 0 ? -1 : 0)) + direction + matches.length) % matches.length;
    this.describe();
    this.reveal(matches[scope.at]);
  }
}
