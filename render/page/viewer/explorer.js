// Puts the parts together, and shows the state in them.
import { Bars } from './bars.js';
import { BoxActions } from './box_actions.js';
import { button, element, existing } from './dom.js';
import { linkFindings } from './findings.js';
import { GraphTab } from './graph_tab.js';
import { Keys } from './keys.js';
import { Legend } from './legend.js';
import { Memo } from './memo.js';
import { MethodsTab } from './methods_tab.js';
import { legendOf } from './paint.js';
import { SIDE_NAMES, sidesOfView } from './scene.js';
import { Scope } from './scope.js';
import { ScopeBar } from './scope_bar.js';
import { SearchBar } from './search_bar.js';
import { saveSnapshot } from './snapshot.js';
import { Store } from './state.js';
import { TimelineTab } from './timeline_tab.js';
import { Toolbar } from './toolbar.js';
import { Tooltip } from './tooltip.js';

export class Explorer {
  tooltip = new Tooltip();
  keys = new Keys();
  legend = new Legend();
  prefersDark = matchMedia('(prefers-color-scheme: dark)');
  /** @type {Memo<Scope>} */
  scope = new Memo();
  /** @type {import('./flame.js').Flame | undefined} the one in which a box was last meant */
  lastUsed;

  /** @param {import('./profile.js').Profile} profile */
  constructor(profile) {
    this.profile = profile;
    const store = (this.store = new Store(profile));
    this.actions = new BoxActions(store, () => this.subject);
    this.graphTab = new GraphTab(store, this.tooltip);
    this.methodsTab = new MethodsTab(store, this.tooltip, this.actions.command('s').act);
    this.timelineTab = new TimelineTab(store, this.tooltip);
    this.bars = new Bars(store, this.tooltip);
    this.scopeBar = new ScopeBar(store);
    this.searchBar = new SearchBar(
      store,
      (match) => this.graphTab.reveal(match),
      () => this.focus(),
    );

    const save = { key: 'p', label: 'PNG', help: 'Save the view as a PNG', act: () => this.save() };
    const help = {
      key: '?',
      label: '?',
      help: 'Help',
      act: () => this.keys.showHelp(Boolean(profile.manifest.timeline)),
    };
    this.toolbar = new Toolbar(
      store,
      [save, help].map((action) => button(action.label, `${action.help} (${action.key})`, action.act)),
    );
    this.element = element(
      'section',
      { class: 'explorer', 'aria-label': 'Explorer' },
      this.toolbar.element,
      element(
        'div',
        { class: 'bar' },
        this.graphTab.breadcrumb.element,
        this.scopeBar.element,
        this.methodsTab.table.legend.element,
        this.searchBar.element,
      ),
      this.graphTab.flame.element,
      this.methodsTab.element,
      this.timelineTab.element,
      element('div', { class: 'bar' }, this.legend.element, this.actions.element),
    );
    const findings = linkFindings(store, () => this.focus());
    this.keys.bind(
      [...this.movingCommands(), ...this.actions.commands, ...this.toolbar.commands, save, help],
      findings,
    );

    for (const flame of [this.graphTab.flame, ...this.methodsTab.flames, ...this.timelineTab.flames]) {
      flame.onDraw = () => this.showLegend();
      flame.onKeep = () => {
        this.lastUsed = flame;
        this.actions.show();
      };
    }
    store.onChange = () => this.show();
    this.prefersDark.addEventListener('change', () => this.show());
    existing('main').append(this.element);
    document.body.append(this.tooltip.element, this.keys.dialog);
  }

  /** @returns {import('./keys.js').Command[]} */
  movingCommands() {
    const { store, searchBar } = this;
    const step = (/** @type {1 | -1} */ direction) => () => {
      this.flames[0]?.element.focus();
      searchBar.step(direction);
    };
    const zoomOut = () =>
      store.state.tab === 'timeline' ? this.timelineTab.lanes.adjust(-0.5, 0.5) : this.graphTab.zoomOut();
    return [
      { key: 'g', help: 'Go to the graph, or the lanes', act: () => this.focus() },
      { key: 'Backspace', help: 'Zoom out a step', act: zoomOut },
      {
        key: 'Escape',
        help: "Clear the search, or else the graph's zoom or the timeline's range",
        act: () => this.clear(),
      },
      { key: '/', help: 'Search', act: () => searchBar.input.select() },
      { key: 'n', help: 'Next match', act: step(1) },
      { key: 'N', help: 'Previous match', act: step(-1) },
    ];
  }

  /** Each tab clears only what was set in it. */
  clear() {
    const { search, tab } = this.store.state;
    if (search) this.store.change({ search: '' });
    else if (tab !== 'methods') this.store.change(tab === 'graph' ? { zoom: '' } : { range: '' });
  }

  focus() {
    const target = this.timelineTab.element.hidden ? this.flames[0] : this.timelineTab.lanes;
    this.element.scrollIntoView({ block: 'nearest' });
    target.element.focus();
  }

  get flames() {
    const tab = [this.methodsTab, this.timelineTab].find(({ element }) => !element.hidden);
    return tab?.flames ?? [this.graphTab.flame];
  }

  get drawings() {
    return this.flames.flatMap(({ drawing }) => drawing ?? []);
  }

  /** The selected box, or else the last that was meant, or else the base. */
  get subject() {
    const { flames } = this;
    const flame = flames.find(({ selected }) => selected) ?? flames.find((each) => each === this.lastUsed) ?? flames[0];
    const place = flame?.selected ?? flame?.kept ?? flame?.drawing?.rows[0]?.[0];
    return place && flame.shown ? { vertex: place.box.named, scene: flame.shown.scene } : undefined;
  }

  get theme() {
    const { theme } = this.store.state;
    return this.profile.manifest.themes[theme === 'dark' || (!theme && this.prefersDark.matches) ? 'dark' : 'light'];
  }

  save() {
    const { drawings, graphTab, timelineTab } = this;
    const { state } = this.store;
    const { sides: labels, jvm } = this.profile.manifest;
    const inTimeline = state.tab === 'timeline';
    const about = [
      ...sidesOfView(state.view).map((side) =>
        labels.length > 1 ? `${SIDE_NAMES[side]}: ${labels[side]}` : labels[side],
      ),
      jvm && !inTimeline && `width: ${drawings[0].scene.graph.measure.noun}`,
      state.tab === 'methods' && 'callers above, callees below',
      ...this.toolbar.describeSwitches(state),
      ...this.scopeBar.limits.map(({ text }) => text),
      state.search && `search: ${state.search}`,
    ];
    const { labels: steps } = graphTab.breadcrumb;
    const lanes = inTimeline ? timelineTab.lanes : undefined;
    saveSnapshot(
      [lanes, ...drawings].flatMap((each) => each?.pane ?? []),
      [about.filter(Boolean).join('  ·  '), ...(steps.length > 1 && !inTimeline ? [steps.join(' › ')] : [])],
      [...(lanes?.drawing?.legend ?? []), ...legendOf(drawings.map(({ painter }) => painter))],
      this.theme,
    );
  }

  showLegend() {
    const { drawings } = this;
    const isFolded = drawings.some(({ rows }) => rows.some((row) => row.some(({ box }) => box.frames > 1)));
    this.legend.show(
      legendOf(drawings.map(({ painter }) => painter)),
      isFolded ? [this.profile.manifest.words.folded] : [],
    );
  }

  show() {
    const { state } = this.store;
    const { manifest } = this.profile;
    const { graphTab, methodsTab, timelineTab, searchBar, theme } = this;
    const scope = this.scope.get([state.range, state.hidden], () => new Scope(this.profile, state));
    const measure = /** @type {Measure} */ (manifest.measures.find(({ key }) => key === state.measure));
    const view = { state, scope, measure, theme, matched: searchBar.apply(state.search) };
    document.documentElement.dataset.theme = theme.name;
    document.body.dataset.tab = state.tab;
    document.body.classList.toggle('large', state.large);
    this.toolbar.show(state);
    this.scopeBar.show(scope);
    this.bars.show(scope);
    this.tooltip.hide();
    graphTab.flame.element.hidden = state.tab !== 'graph';
    methodsTab.element.hidden = methodsTab.table.legend.element.hidden = state.tab !== 'methods';
    timelineTab.element.hidden = state.tab !== 'timeline';
    graphTab.breadcrumb.element.hidden = state.tab === 'timeline';
    if (state.tab === 'timeline' && manifest.timeline) {
      timelineTab.show(view, manifest.timeline);
    } else {
      const { scene, top } = graphTab.compose(view);
      searchBar.searchWithin(scene, top);
      if (state.tab === 'graph') graphTab.flame.show(scene, top);
      else methodsTab.show(view, scene.graph, top);
    }
    this.actions.show();
  }
}
