// Puts the parts together, and shows the state in them.
import { button, element, existing } from './dom.js';
import { linkFindings } from './findings.js';
import { GraphTab } from './graph_tab.js';
import { Keys } from './keys.js';
import { Legend } from './legend.js';
import { MethodsTab } from './methods_tab.js';
import { legendOf } from './paint.js';
import { KIND } from './profile.js';
import { SIDE_NAMES } from './scene.js';
import { SearchBar } from './search_bar.js';
import { saveSnapshot } from './snapshot.js';
import { Store } from './state.js';
import { Toolbar } from './toolbar.js';
import { Tooltip } from './tooltip.js';

export class Explorer {
  tooltip = new Tooltip();
  keys = new Keys();
  legend = new Legend();
  notice = element('output');
  prefersDark = matchMedia('(prefers-color-scheme: dark)');

  /** @param {import('./profile.js').Profile} profile */
  constructor(profile) {
    this.profile = profile;
    this.store = new Store(profile);
    this.graphTab = new GraphTab(this.store, this.tooltip);
    this.methodsTab = new MethodsTab(this.store, this.tooltip);
    this.searchBar = new SearchBar(
      this.store,
      (match) => this.graphTab.reveal(match),
      () => this.flames[0].element.focus(),
    );

    const boxActions = [
      { key: 'c', label: 'Copy name', help: 'Copy the name of the box', act: () => this.copy('name') },
      { key: 'C', label: 'Copy stack', help: 'Copy the stack of the box', act: () => this.copy('stack') },
      { key: 'a', label: 'Callers', help: 'Show the callers and callees of the box', act: () => this.showNeighbours() },
    ];
    const save = { key: 'p', label: 'PNG', help: 'Save the view as a PNG', act: () => this.save() };
    const help = { key: '?', label: '?', help: 'Help', act: () => this.keys.showHelp() };
    const buttonOf = (/** @type {typeof save} */ action) =>
      button(action.label, `${action.help} (${action.key})`, action.act);
    this.toolbar = new Toolbar(this.store, [save, help].map(buttonOf));
    this.element = element(
      'section',
      { class: 'explorer', 'aria-label': 'Explorer' },
      this.toolbar.element,
      element(
        'div',
        { class: 'bar' },
        this.graphTab.breadcrumb.element,
        this.methodsTab.table.legend.element,
        this.searchBar.element,
      ),
      this.graphTab.flame.element,
      this.methodsTab.element,
      element(
        'div',
        { class: 'bar' },
        this.legend.element,
        element('div', { class: 'end' }, this.notice, ...boxActions.map(buttonOf)),
      ),
    );
    const findings = linkFindings(this.store, this.element);
    this.keys.bind([...this.movingCommands(), ...boxActions, ...this.toolbar.commands, save, help], findings);

    for (const flame of [this.graphTab.flame, ...this.methodsTab.flames]) flame.onDraw = () => this.showLegend();
    this.store.onChange = () => this.show();
    this.prefersDark.addEventListener('change', () => this.show());
    existing('main').append(this.element);
    document.body.append(this.tooltip.element, this.keys.dialog);
  }

  /** @returns {import('./keys.js').Command[]} */
  movingCommands() {
    const { store, searchBar } = this;
    const step = (/** @type {1 | -1} */ direction) => () => {
      this.flames[0].element.focus();
      searchBar.step(direction);
    };
    return [
      { key: 'g', help: 'Go to the graph', act: () => this.flames[0].element.focus() },
      { key: 'Backspace', help: 'Zoom out a step', act: () => this.graphTab.zoomOut() },
      {
        key: 'Escape',
        help: 'Clear the search, or else the zoom',
        act: () => store.change(store.state.search ? { search: '' } : { zoom: '' }),
      },
      { key: '/', help: 'Search', act: () => searchBar.input.select() },
      { key: 'n', help: 'Next match', act: step(1) },
      { key: 'N', help: 'Previous match', act: step(-1) },
    ];
  }

  get flames() {
    return this.methodsTab.element.hidden ? [this.graphTab.flame] : this.methodsTab.flames;
  }

  get drawings() {
    return this.flames.flatMap(({ drawing }) => drawing ?? []);
  }

  /** The selected box, or else the base of the graph. */
  get current() {
    const flame = this.flames.find(({ selected }) => selected) ?? this.flames[0];
    const place = flame.selected ?? flame.drawing?.rows[0]?.[0];
    return place && flame.shown && { vertex: place.box.named, scene: flame.shown.scene };
  }

  /** @param {'name' | 'stack'} what */
  async copy(what) {
    if (!this.current) return;
    const { vertex, scene } = this.current;
    // Innermost first, as in a Java stack trace, whichever way the graph runs.
    const path = vertex.path().filter(({ face }) => face.kind === KIND.frame);
    const copied = what === 'name' || !path.length ? [vertex] : vertex.tips ? path : path.reverse();
    try {
      await navigator.clipboard.writeText(copied.map((each) => scene.label(each)).join('\n'));
      this.notice.value = `Copied the ${what}`;
    } catch {
      this.notice.value = 'The browser refused to copy; open the page from a file or over HTTPS';
    }
  }

  showNeighbours() {
    const face = this.current?.vertex.face;
    if (face?.kind === KIND.frame) this.store.change({ tab: 'methods', method: this.profile.names[face.name] });
    else this.notice.value = 'Zoom to a frame first';
  }

  save() {
    const { drawings } = this;
    const { graph, sides } = drawings[0].scene;
    const labels = this.profile.manifest.sides;
    const caption = [
      ...sides.map((side) => (labels.length > 1 ? `${SIDE_NAMES[side]}: ${labels[side]}` : labels[side])),
      this.profile.manifest.jvm && `width: ${graph.measure.noun}`,
      graph.options.reversed && 'stacks reversed',
      graph.options.callers && 'callers above, callees below',
    ];
    saveSnapshot(drawings, caption.filter(Boolean).join('  ·  '), legendOf(drawings.map(({ painter }) => painter)));
  }

  showLegend() {
    const { drawings } = this;
    const isFolded = drawings.some(
      ({ rows, scene }) => !scene.state.full && rows.flat().some(({ box }) => box.frames > 1),
    );
    this.legend.show(
      drawings.map(({ painter }) => painter),
      isFolded ? [this.profile.manifest.words.folded] : [],
    );
  }

  show() {
    const { state } = this.store;
    const { manifest } = this.profile;
    const { graphTab, methodsTab, searchBar } = this;
    const themeName = state.theme === 'dark' || (!state.theme && this.prefersDark.matches) ? 'dark' : 'light';
    const measure = /** @type {Measure} */ (manifest.measures.find(({ key }) => key === state.measure));
    document.documentElement.dataset.theme = themeName;
    document.body.classList.toggle('large', state.large);
    this.toolbar.show(state);
    this.tooltip.hide();
    this.notice.value = '';
    methodsTab.element.hidden = methodsTab.table.legend.element.hidden = state.tab !== 'methods';
    graphTab.flame.element.hidden = graphTab.breadcrumb.element.hidden = state.tab !== 'graph';
    const matchedNames = searchBar.apply(state.search);
    if (state.tab === 'methods') {
      methodsTab.show(state, measure, manifest.themes[themeName], matchedNames);
      return;
    }
    const { scene, top } = graphTab.compose(state, measure, manifest.themes[themeName], matchedNames);
    searchBar.searchWithin(scene, top);
    graphTab.draw(scene, top);
  }
}
