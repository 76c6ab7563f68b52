// What the page shows. It lives in the URL's fragment, as its differences from how the page opens.
import { KIND } from './profile.js';
import { readRange, timedMeasures } from './range.js';

export const DEFAULT_STATE = {
  tab: 'graph',
  view: 'diff',
  measure: '',
  color: '',
  full: false,
  icicle: false,
  reversed: false,
  roles: true,
  threads: true,
  idle: false,
  raw: false,
  focus: false,
  quiet: false,
  large: false,
  theme: '',
  search: '',
  zoom: '',
  range: '',
  hidden: '',
  lane: '',
  method: '',
  sort: '',
};

/** @typedef {typeof DEFAULT_STATE} State */
/** @typedef {'tab' | 'view' | 'measure' | 'color' | 'theme'} ChoiceKey */

/**
 * The values that make sense for this profile, and for views, its measure. The first is the default.
 * @param {import('./profile.js').Profile} profile
 * @param {State} state
 * @returns {Record<ChoiceKey, string[]>}
 */
export function choicesOf({ manifest }, state) {
  const timed = readRange(state.range) ? timedMeasures(manifest) : [];
  const measures = timed.length ? timed : manifest.measures.filter(({ columns }) => columns.some(Boolean));
  const [before, after] = measures.find(({ key }) => key === state.measure)?.columns ?? [];
  const colors = manifest.jvm ? ['type', 'package', 'activity'] : ['type'];
  return {
    tab: ['graph', 'methods', ...(manifest.timeline ? ['timeline'] : [])],
    measure: measures.map(({ key }) => key),
    view: before && after ? ['diff', 'before', 'after', 'both'] : [after ? 'after' : 'before'],
    color: !before || !after ? colors : state.view === 'diff' ? ['change', ...colors] : [...colors, 'change'],
    theme: ['', 'light', 'dark'],
  };
}

/**
 * Which switches would change anything.
 * @param {import('./profile.js').Profile} profile
 * @param {State} state
 * @returns {Record<string, boolean>}
 */
export function switchesOf(profile, state) {
  const has = (/** @type {number} */ kind) =>
    profile.manifest.headings.some(({ node }) => profile.face(node).kind === kind);
  const inGraph = state.tab === 'graph';
  const inTimeline = state.tab === 'timeline';
  return {
    full: true,
    large: true,
    quiet: inTimeline,
    icicle: inGraph,
    reversed: inGraph,
    roles: inGraph && !state.focus && has(KIND.role),
    threads: inGraph && !state.focus && has(KIND.thread),
    focus: inGraph && Boolean(profile.manifest.focus),
    idle: !inTimeline && profile.manifest.measures.some(({ key, parts }) => key === state.measure && parts.length > 0),
    raw: !inTimeline && state.color === 'change',
  };
}

export class Store {
  onChange = () => {};

  /** @param {import('./profile.js').Profile} profile */
  constructor(profile) {
    this.profile = profile;
    /** @type {State} */
    this.opening = { ...DEFAULT_STATE, ...profile.manifest.opening };
    /** What the user chose. A choice that the current measure rules out comes back with another measure. */
    this.wanted = this.readFragment();
    addEventListener('popstate', () => {
      this.wanted = this.readFragment();
      this.onChange();
    });
  }

  /** @returns {State} */
  readFragment() {
    const given = new URLSearchParams(location.hash.slice(1));
    const entries = Object.entries(this.opening).map(([key, value]) => [
      key,
      !given.has(key) ? value : typeof value === 'boolean' ? given.get(key) === '1' : given.get(key),
    ]);
    return Object.fromEntries(entries);
  }

  /** What is wanted, with the default in place of whatever cannot be had. */
  get state() {
    const state = { ...this.wanted };
    for (const key of /** @type {ChoiceKey[]} */ (['tab', 'theme', 'measure', 'view', 'color'])) {
      const choices = choicesOf(this.profile, state)[key];
      if (!choices.includes(state[key]))
        state[key] = key === 'measure' && choices.includes(this.opening.measure) ? this.opening.measure : choices[0];
    }
    state.focus &&= Boolean(this.profile.manifest.focus);
    return state;
  }

  /**
   * @param {Partial<State>} changes
   * @param {'pushState' | 'replaceState'} how whether Back undoes it
   */
  change(changes, how = 'pushState') {
    const fragmentOf = (/** @type {State} */ state) => {
      const changed = Object.entries(state).filter(
        ([key, value]) => value !== this.opening[/** @type {keyof State} */ (key)],
      );
      return `#${new URLSearchParams(changed.map(([key, value]) => [key, typeof value === 'boolean' ? String(Number(value)) : value]))}`;
    };
    const before = fragmentOf(this.wanted);
    this.wanted = { ...this.wanted, ...changes };
    this.onChange();
    if (fragmentOf(this.wanted) !== before) history[how](null, '', fragmentOf(this.wanted));
  }
}
