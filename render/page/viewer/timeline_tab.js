// The lanes, and under them a flame chart of the chosen one for each side.
import { element } from './dom.js';
import { Flame } from './flame.js';
import { Graph } from './graph.js';
import { Lanes } from './lanes.js';
import { lanesOf } from './lanes_drawing.js';
import { Memo } from './memo.js';
import { writeRange } from './range.js';
import { Scene, SIDE_NAMES, sidesOfView } from './scene.js';
import { TimeChart } from './time_chart.js';

export class TimelineTab {
  /** @type {Span[]} what each side's chart shows */
  spans = [];

  /**
   * @param {import('./state.js').Store} store
   * @param {import('./tooltip.js').Tooltip} tooltip
   */
  constructor(store, tooltip) {
    this.store = store;
    const { sides } = store.profile.manifest;
    this.lanes = new Lanes(store, tooltip);
    this.charts = sides.map((_, side) => ({
      flame: new Flame(`Flame chart${sides.length > 1 ? `, ${SIDE_NAMES[side]}` : ''}`, tooltip, ({ box }) =>
        this.zoom(side, box.span ?? this.spans[side]),
      ),
      graph: /** @type {Memo<Graph>} */ (new Memo()),
    }));
    const charts = this.charts.map(({ flame }) => flame.element);
    this.element = element('div', { class: 'timeline' }, this.lanes.element, this.lanes.legend.element, ...charts);
  }

  get flames() {
    return this.charts.map(({ flame }) => flame).filter((flame) => !flame.element.hidden);
  }

  /**
   * The other side follows, as the charts stand one above the other.
   * @param {number} side
   * @param {Span} span
   */
  zoom(side, span) {
    const shifted = this.spans.map(([from]) => span.map((time) => time + from - this.spans[side][0]));
    this.store.change({ range: writeRange(shifted) });
  }

  /**
   * @param {import('./scene.js').View} view
   * @param {Timeline} timeline
   */
  show({ state, scope, theme, matched }, timeline) {
    const { profile } = scope;
    const sides = sidesOfView(state.view).filter((side) => side < this.charts.length);
    const lanes = this.charts.map((_, side) => (sides.includes(side) ? lanesOf(scope, side) : []));
    const isKnown = lanes.flat().some(({ key }) => key === state.lane);
    const chosen = lanes.map((ofSide) => (isKnown ? ofSide.find(({ key }) => key === state.lane) : ofSide[0]));
    this.lanes.show({ scope, theme, sides, chosen: chosen.map((lane) => lane?.key) });
    this.spans = scope.spans ?? SIDE_NAMES.map(() => [timeline.from, timeline.to]);
    const length = Math.max(...this.spans.map(([from, to]) => to - from));
    this.charts.forEach(({ flame, graph: graphs }, side) => {
      flame.element.hidden = !lanes[side].length;
      if (flame.element.hidden) return;
      const { name = state.lane, track } = chosen[side] ?? {};
      const measure = profile.manifest.measures[track?.measure ?? 0];
      const graph = graphs.get(
        [profile, measure],
        () => new Graph(profile, { measure, idle: true, roles: true, threads: true }),
      );
      const shown = { ...state, view: SIDE_NAMES[side], icicle: true, color: 'type' };
      const scene = new Scene(graph, shown, theme, matched, flame.shown?.scene);
      const [from, until] = this.spans[side];
      const title = this.charts.length > 1 ? `${SIDE_NAMES[side]}: ${name}` : name;
      flame.show(scene, graph.root, {
        makeDrawing: (width) => new TimeChart(scene, { title, track, span: [from, from + length], until }, width),
      });
    });
  }
}
