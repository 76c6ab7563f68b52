// The lanes to point at, drag over and walk by keyboard. They always show the whole time; the charts show the range.
import { element } from './dom.js';
import { clearCanvas } from './drawing.js';
import { LanesDrawing } from './lanes_drawing.js';
import { Legend } from './legend.js';
import { Memo } from './memo.js';
import { KIND } from './profile.js';
import { describeSpan, timeLabel, writeRange } from './range.js';

/** @typedef {import('./lanes_drawing.js').Row} Row */

/** In pixels: a click or a tap may slip this far. */
const LEAST_DRAG = 5;
/** Of the range's length, for an arrow key. */
const NUDGE = 0.25;
const SHORTEST_RANGE_MS = 1;

export class Lanes {
  canvas = element('canvas');
  element = element('div', { class: 'lanes', tabindex: '0', role: 'application', 'aria-label': 'Threads over time' });
  legend = new Legend();
  /** @type {Memo<LanesDrawing>} */
  drawings = new Memo();
  /** @type {LanesDrawing | null} */
  drawing = null;
  /** @type {{ scope: import('./scope.js').Scope, theme: Theme, sides: number[], chosen: (string | undefined)[] } | null} */
  shown = null;
  /** @type {{ x: number, spans: Span[] | null } | null} */
  drag = null;

  /**
   * @param {import('./state.js').Store} store
   * @param {import('./tooltip.js').Tooltip} tooltip
   */
  constructor(store, tooltip) {
    this.store = store;
    this.tooltip = tooltip;
    const { canvas } = this;
    this.element.append(canvas);
    canvas.addEventListener('pointerdown', (event) => {
      if (event.button) return;
      this.drag = { x: event.offsetX, spans: null };
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener('pointermove', (event) => this.move(event));
    canvas.addEventListener('pointerup', (event) => this.release(event));
    canvas.addEventListener('pointercancel', () => {
      this.drag = null;
      this.draw();
    });
    canvas.addEventListener('pointerleave', (event) => event.pointerType !== 'touch' && tooltip.hide());
    this.element.addEventListener('keydown', (event) => this.press(event));
    new ResizeObserver(() => this.element.clientWidth !== this.drawing?.width && this.draw()).observe(this.element);
  }

  /** @param {NonNullable<Lanes['shown']>} shown */
  show(shown) {
    this.shown = shown;
    this.draw();
  }

  draw() {
    const width = this.element.clientWidth;
    if (!this.shown || !width) return;
    const { scope, theme, sides } = this.shown;
    const { quiet, hidden } = this.store.state;
    this.drawing = this.drawings.get(
      [hidden, theme, sides.join(), quiet, width],
      () => new LanesDrawing(scope, { sides, theme, quiet, width }),
    );
    this.pane?.draw(clearCanvas(this.canvas, width, this.drawing.height, theme.background));
    this.legend.show(this.drawing.legend);
  }

  /** @returns {import('./snapshot.js').Pane | null} */
  get pane() {
    const { drawing, shown, drag } = this;
    if (!drawing || !shown) return null;
    const { width, height } = drawing;
    return { width, height, draw: (context) => drawing.draw(context, drag?.spans ?? shown.scope.spans, shown.chosen) };
  }

  /**
   * @param {Row} row
   * @param {number} time
   */
  phaseAt({ kind, side }, time) {
    return this.drawing?.timeline.phases.find(
      ({ spans }) => kind === 'phases' && time >= spans[side][0] && time < spans[side][1],
    );
  }

  /**
   * What a lane's thread was doing, which the path knows better while it is there.
   * @param {LanesDrawing} drawing
   * @param {Row} row
   * @param {number} time
   */
  describeLane({ courses, profile, looks, timeline, columns }, { name, side, track, lane }, time) {
    const { legs, lead } = timeline.courses[side];
    const grains = time / timeline.grain;
    const isOnPath = legs.some((leg) => leg[2] === lane && leg[0] <= grains && grains < leg[1]);
    const { measure = 0, first = 0, end = 0 } = isOnPath ? lead : (track ?? {});
    const { starts, ends, states, steps } = courses.moments[side][measure];
    const found = [];
    for (let i = first; i < end && starts[i] <= time; i++) if (ends[i] > time) found.push(i);
    const stack = courses.stackOf(steps[found[0]]).map((step) => courses.nodes[step]);
    const frames = stack.filter((node) => profile.face(node).kind === KIND.frame).reverse();
    const telling = frames.sort((a, b) => profile.face(b).telling - profile.face(a).telling)[0];
    const doing = [...new Set(found.map((i) => looks.states[states[i]].meaning))].join(', or ') || 'no sample';
    const at = timeLabel(time, (10 * (timeline.to - timeline.from)) / columns);
    return [name, `at ${at}: ${doing}`, ...(telling ? [`in ${profile.shortLabel(telling)}`] : [])];
  }

  /** @param {PointerEvent} event */
  explain({ offsetX, offsetY, clientX, clientY }) {
    const { drawing } = this;
    const row = drawing?.rowAt(offsetY);
    if (!drawing || !row) return this.tooltip.hide();
    const time = drawing.timeAt(offsetX);
    const phase = this.phaseAt(row, time);
    const beside = { x: clientX, top: clientY - 8, bottom: clientY + 8 };
    const spans = drawing.sides.map(
      (side) => phase && `${drawing.timeline.courses[side].caption}: ${describeSpan(phase.spans[side])}`,
    );
    if (phase) this.tooltip.say([drawing.profile.label(phase.node), ...spans.flatMap((span) => span ?? [])], beside);
    else if (row.track) this.tooltip.say(this.describeLane(drawing, row, time), beside);
    else this.tooltip.hide();
  }

  /** @param {PointerEvent} event */
  move(event) {
    const { drag, drawing } = this;
    if (!drag || !drawing || (!drag.spans && Math.abs(event.offsetX - drag.x) < LEAST_DRAG)) return this.explain(event);
    /** @type {Span} */
    const span = [drawing.timeAt(Math.min(drag.x, event.offsetX)), drawing.timeAt(Math.max(drag.x, event.offsetX))];
    drag.spans = [span, span];
    this.tooltip.say([describeSpan(span)], { x: event.clientX, top: event.clientY, bottom: event.clientY });
    this.draw();
  }

  /** @param {PointerEvent} event */
  release(event) {
    const { drag, drawing, store } = this;
    this.drag = null;
    if (!drag || !drawing) return;
    if (drag.spans) return store.change({ range: writeRange(drag.spans) });
    const row = drawing.rowAt(event.offsetY);
    const phase = row && this.phaseAt(row, drawing.timeAt(event.offsetX));
    if (phase) this.choosePhase(phase);
    else if (row?.kind === 'folded') store.change({ quiet: !store.state.quiet });
    else if (row?.kind === 'lane') store.change({ lane: row.key });
    this.explain(event);
  }

  /** @param {Phase | undefined} phase */
  choosePhase(phase) {
    if (phase) this.store.change({ range: writeRange(phase.spans.slice(0, this.store.profile.manifest.sides.length)) });
  }

  /**
   * Move the range's ends by shares of its length, as far as the time goes. Without one, it is all of the time.
   * @param {number} fromShare
   * @param {number} toShare
   */
  adjust(fromShare, toShare) {
    if (!this.drawing) return;
    const { from: first, to: last } = this.drawing.timeline;
    const old = this.shown?.scope.spans ?? [[first, last]];
    const length = Math.max(...old.map(([from, to]) => to - from));
    const spans = old.map(([from, to]) => {
      const wanted = Math.max(to - from + (toShare - fromShare) * length, SHORTEST_RANGE_MS);
      const start = Math.max(Math.min(from + fromShare * length, last - wanted), first);
      return [start, Math.min(start + wanted, last)];
    });
    this.store.change({ range: spans.every(([from, to]) => from <= first && to >= last) ? '' : writeRange(spans) });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { drawing, shown, store } = this;
    if (!drawing || !shown || event.ctrlKey || event.metaKey || event.altKey) return;
    const keys = [...new Set(drawing.rows.flatMap(({ key }) => key ?? []))];
    const lane = keys.indexOf(shown.chosen.find((key) => key !== undefined) ?? '');
    const { phases } = drawing.timeline;
    const sides = store.profile.manifest.sides.length;
    const phase = phases.findIndex(({ spans }) => writeRange(spans.slice(0, sides)) === store.state.range);
    const nudge = (/** @type {number} */ share) => this.adjust(event.shiftKey ? 0 : share, share);
    /** @type {Record<string, () => void>} */
    const acts = {
      ArrowUp: () => store.change({ lane: keys[Math.max(lane - 1, 0)] ?? '' }),
      ArrowDown: () => store.change({ lane: keys[lane + 1] ?? store.state.lane }),
      ArrowLeft: () => nudge(-NUDGE),
      ArrowRight: () => nudge(NUDGE),
      '+': () => this.adjust(0.25, -0.25),
      '-': () => this.adjust(-0.5, 0.5),
      '[': () => this.choosePhase(phase < 0 ? phases.at(-1) : phases[phase - 1]),
      ']': () => this.choosePhase(phases[phase + 1]),
    };
    if (!(event.key in acts)) return;
    event.preventDefault();
    acts[event.key]();
  }
}
