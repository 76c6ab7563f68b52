// The controls that change the state, each with its key.
import { button, element } from './dom.js';
import { choicesOf, DEFAULT_STATE, switchesOf } from './state.js';

/** @typedef {import('./keys.js').Command} Command */
/** @typedef {import('./state.js').State} State */

/** @typedef {{ field: import('./state.js').ChoiceKey, key: string, name: string, isMenu?: boolean, labels: Record<string, string> }} Choice */

/**
 * @param {Manifest} manifest
 * @returns {Choice[]}
 */
const listChoices = ({ measures }) => [
  {
    field: 'tab',
    key: 'm',
    name: 'Graph, table of methods or timeline',
    labels: { graph: 'Graph', methods: 'Methods', timeline: 'Timeline' },
  },
  {
    field: 'view',
    key: 'v',
    name: 'View',
    labels: { diff: 'Diff', before: 'Before', after: 'After', both: 'Side by side' },
  },
  {
    field: 'measure',
    key: 'w',
    name: 'Measure',
    labels: Object.fromEntries(measures.map(({ key, label }) => [key, label])),
  },
  {
    field: 'color',
    key: 'k',
    name: 'Colour',
    isMenu: true,
    labels: {
      change: 'Colour: change',
      type: 'Colour: frame type',
      package: 'Colour: package',
      activity: 'Colour: activity',
    },
  },
  {
    field: 'theme',
    key: 'd',
    name: 'Theme',
    isMenu: true,
    labels: { '': 'System theme', light: 'Light', dark: 'Dark' },
  },
];

/** @type {{ field: keyof State, key: string, label: string, help: string }[]} */
const SWITCHES = [
  { field: 'full', key: 'f', label: 'Full', help: 'Give every frame its own box' },
  { field: 'icicle', key: 'i', label: 'Icicle', help: 'Draw from the top down' },
  { field: 'reversed', key: 'r', label: 'Reversed', help: 'Merge stacks from their leaves' },
  { field: 'roles', key: 'o', label: 'Roles', help: 'Group threads by role' },
  { field: 'threads', key: 't', label: 'Threads', help: 'Keep threads apart' },
  { field: 'idle', key: 'e', label: 'Idle', help: 'Show idle threads' },
  { field: 'raw', key: 'x', label: 'Noise', help: 'Colour every difference, noise included' },
  { field: 'focus', key: 'u', label: 'Focus', help: 'Start at the frames that --focus matched' },
  { field: 'quiet', key: 'q', label: 'Quiet threads', help: 'Give every thread a lane' },
  { field: 'large', key: 'l', label: 'Large', help: 'Fill the window' },
];

export class Toolbar {
  /** @type {((state: State) => void)[]} */
  updates = [];
  /** @type {Command[]} */
  commands = [];

  /**
   * @param {import('./state.js').Store} store
   * @param {HTMLElement[]} actions go at the far end
   */
  constructor(store, actions) {
    this.store = store;
    const choices = listChoices(store.profile.manifest).map((choice) => this.addChoice(choice));
    const switches = element('div', { class: 'switches' }, ...SWITCHES.map((row) => this.addSwitch(row)));
    const end = element('div', { class: 'end' }, choices.pop(), ...actions);
    this.element = element('div', { class: 'toolbar' }, ...choices, switches, end);
  }

  /** @param {Choice} choice */
  addChoice({ field, key, name, isMenu, labels }) {
    const { store } = this;
    const possible = (state = store.state) =>
      Object.keys(labels).filter((value) => choicesOf(store.profile, state)[field].includes(value));
    const title = `${name} (${key})`;
    const options = Object.entries(labels).map(([value, label]) =>
      Object.assign(
        isMenu ? element('option', {}, label) : button(label, title, () => store.change({ [field]: value })),
        { value },
      ),
    );
    const control = isMenu
      ? element('select', { title }, ...options)
      : element('div', { class: 'segments', role: 'group' }, ...options);
    control.ariaLabel = name;
    if (control instanceof HTMLSelectElement)
      control.addEventListener('change', () => store.change({ [field]: control.value }));
    this.updates.push((state) => {
      // The views stay in place for a measure that only one side has, so that the side is named.
      control.hidden = field === 'view' ? store.profile.manifest.sides.length < 2 : possible(state).length < 2;
      control.hidden ||= state.tab === 'timeline' && (field === 'measure' || field === 'color');
      for (const option of options) {
        option.disabled = !possible(state).includes(option.value);
        option.hidden = option.disabled && field !== 'view';
        if (option instanceof HTMLOptionElement) option.selected = option.value === state[field];
        else option.ariaPressed = String(option.value === state[field]);
      }
    });
    const act = () =>
      store.change({ [field]: possible()[(possible().indexOf(store.state[field]) + 1) % possible().length] });
    this.commands.push({ key, help: field === 'tab' ? name : `Next ${name.toLowerCase()}`, act, control });
    return control;
  }

  /** @param {(typeof SWITCHES)[number]} row */
  addSwitch({ field, key, label, help }) {
    const { store } = this;
    const control = button(label, `${help} (${key})`, () => store.change({ [field]: !store.state[field] }));
    this.updates.push((state) => {
      control.hidden = !switchesOf(store.profile, state)[field];
      control.ariaPressed = String(state[field]);
    });
    this.commands.push({ key, help, act: () => control.click(), control });
    return control;
  }

  /**
   * The switches that are not as they usually are, in words.
   * @param {State} state
   */
  describeSwitches(state) {
    const possible = switchesOf(this.store.profile, state);
    return SWITCHES.filter(
      ({ field }) => field !== 'large' && possible[field] && state[field] !== DEFAULT_STATE[field],
    ).map(({ field, label }) => `${label} ${state[field] ? 'on' : 'off'}`);
  }

  /** @param {State} state */
  show(state) {
    for (const update of this.updates) update(state);
  }
}
