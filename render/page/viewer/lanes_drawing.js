// Draws each side's threads over the whole time, with the path across them, and joins the sides' phases.
// render/picture/timeline.c draws the same for pictures.
import { Courses } from './courses.js';
import { drawText, FONTS } from './drawing.js';
import { fitName } from './labels.js';
import { drawAxis } from './time_axis.js';

/**
 * `key` names a lane in the state, and is empty for the path.
 * @typedef {object} Row
 * @property {'caption' | 'lane' | 'folded' | 'phases' | 'joins'} kind
 * @property {number} side
 * @property {number} top
 * @property {string} name
 * @property {string} [key]
 * @property {Track} [track]
 * @property {number} [lane]
 */

const HEIGHTS = { axis: 16, caption: 20, lane: 16, folded: 16, phases: 18, joins: 26 };
const TRACK_HEIGHT = 12;
const PATH_WIDTH = 2;
/** Browsers refuse a much taller canvas. */
const MOST_LANES = 120;
/** A burst that fills less of a pixel is not drawn. */
const FAINTEST = 0.2;
const PAUSED = 2;

/**
 * The lanes of a side that are not hidden, each with a key of its own.
 * @param {import('./scope.js').Scope} scope
 * @param {number} side
 */
export function lanesOf(scope, side) {
  const courses = Courses.of(scope.profile);
  const course = courses.timeline.courses[side];
  const namesakes = new Map();
  const lanes = course.lanes.map(({ name, track }, lane) => {
    namesakes.set(name, (namesakes.get(name) ?? 0) + 1);
    return { name, track, lane, key: namesakes.get(name) > 1 ? `${name} (${namesakes.get(name)})` : name };
  });
  const shown = lanes.filter(
    ({ track: { measure, first, end } }) =>
      first === end || !scope.hides(courses.nodes[courses.moments[side][measure].steps[first]]),
  );
  return course.legs.length ? [{ name: 'the path', track: course.lead, lane: -1, key: '' }, ...shown] : shown;
}

export class LanesDrawing {
  /** @type {Row[]} */
  rows = [];
  /** @type {Set<Swatch>} */
  used = new Set();
  height = HEIGHTS.axis;

  /**
   * @param {import('./scope.js').Scope} scope
   * @param {{ sides: number[], theme: Theme, quiet: boolean, width: number }} options
   */
  constructor(scope, { sides, theme, quiet, width }) {
    this.profile = scope.profile;
    this.courses = Courses.of(scope.profile);
    this.timeline = this.courses.timeline;
    this.looks = this.timeline.looks[theme.name];
    this.sides = sides;
    this.theme = theme;
    this.width = width;
    this.left = Math.round(Math.min(width / 4, 140));
    this.columns = width - this.left - 2;
    const timed = sides.filter((side) => this.timeline.courses[side].runs);
    sides.forEach((side, place) => {
      if (place && timed.length > 1) this.addRow({ kind: 'joins', side, name: '' });
      if (place && timed.includes(side)) this.addRow({ kind: 'phases', side, name: 'phases' });
      this.addLanes(scope, side, quiet);
      if (!place && timed.includes(side)) this.addRow({ kind: 'phases', side, name: 'phases' });
    });
    this.fills = this.looks.states.map(() => new Path2D());
    for (const row of this.rows) if (row.track) this.addTrack(row, row.track);
  }

  /** @param {Omit<Row, 'top'>} row */
  addRow(row) {
    this.rows.push({ ...row, top: this.height });
    this.height += HEIGHTS[row.kind];
  }

  /**
   * @param {import('./scope.js').Scope} scope
   * @param {number} side
   * @param {boolean} quiet whether to unfold the lanes that did little
   */
  addLanes(scope, side, quiet) {
    const { caption, openLanes } = this.timeline.courses[side];
    const lanes = lanesOf(scope, side);
    const open = lanes.filter(({ lane }) => lane < (quiet ? MOST_LANES : openLanes));
    const folded = lanes.length - open.length;
    this.addRow({ kind: 'caption', side, name: caption });
    for (const lane of open) this.addRow({ kind: 'lane', side, ...lane });
    if (folded) this.addRow({ kind: 'folded', side, name: `${folded} quieter thread${folded > 1 ? 's' : ''}` });
  }

  /** @param {number} time */
  xOf(time) {
    return this.left + ((time - this.timeline.from) / (this.timeline.to - this.timeline.from)) * this.columns;
  }

  /** @param {number} x */
  timeAt(x) {
    const { from, to } = this.timeline;
    return from + Math.min(Math.max((x - this.left) / this.columns, 0), 1) * (to - from);
  }

  /** @param {number} y */
  rowAt(y) {
    return this.rows.find(({ kind, top }) => y >= top && y < top + HEIGHTS[kind]);
  }

  /**
   * The height that each state has in each pixel column.
   * @param {number} side
   * @param {Track} track
   */
  measureLevels(side, { measure, first, end }) {
    const { starts, ends, weights, states } = this.courses.moments[side][measure];
    const levels = this.fills.map(() => new Float32Array(this.columns));
    for (let i = first; i < end; i++) {
      const from = this.xOf(starts[i]) - this.left;
      const to = Math.min(this.xOf(ends[i]) - this.left, this.columns);
      const height = (TRACK_HEIGHT * weights[i]) / (ends[i] - starts[i]);
      for (let at = Math.floor(from); at < to && from < to; at++)
        levels[states[i]][at] += (Math.min(to, at + 1) - Math.max(from, at)) * height;
    }
    return levels;
  }

  /**
   * Where the path is on a lane it knows better: a wait there is not idleness.
   * @param {Row} row
   * @param {Track} track
   */
  measureLane({ side, lane }, track) {
    const { legs, lead } = this.timeline.courses[side];
    const levels = this.measureLevels(side, track);
    const stays = legs.filter((leg) => leg[2] === lane);
    const path = stays.length ? this.measureLevels(side, lead) : [];
    for (const leg of stays) {
      const [from, to] = leg.map((time) => Math.round(this.xOf(time * this.timeline.grain) - this.left));
      path.forEach((heights, state) => from < to && levels[state].set(heights.subarray(from, to), from));
    }
    return levels;
  }

  /**
   * The last state, idle, is the background. Heights are whole pixels, so that neighbours merge.
   * @param {Row} row
   * @param {Track} track
   */
  addTrack(row, track) {
    const { from, to } = this.timeline.courses[row.side];
    const bottom = row.top + TRACK_HEIGHT;
    this.fills.at(-1)?.rect(this.left, row.top, this.xOf(to) - this.xOf(from), TRACK_HEIGHT);
    const stacked = new Float32Array(this.columns);
    const heightAt = (/** @type {number} */ at) => Math.min(Math.ceil(stacked[at] - FAINTEST), TRACK_HEIGHT);
    for (const [state, heights] of this.measureLane(row, track).slice(0, -1).entries()) {
      if (!heights.some(Boolean)) continue;
      this.used.add(this.looks.states[state]);
      heights.forEach((height, at) => (stacked[at] += height));
      for (let first = 0, end = 1; first < this.columns; first = end++) {
        const height = heightAt(first);
        while (end < this.columns && heightAt(end) === height) end++;
        if (height > 0) this.fills[state].rect(this.left + first, bottom - height, end - first, height);
      }
    }
  }

  /**
   * At least a pixel wide.
   * @param {CanvasRenderingContext2D} context
   * @param {number[]} span
   * @param {number} top
   * @param {number} height
   * @param {Color} color
   */
  fillTime(context, [from, to], top, height, color) {
    const x = Math.round(this.xOf(from));
    context.fillStyle = color.fill;
    context.fillRect(x, top, Math.max(Math.round(this.xOf(to)) - x, 1), height);
  }

  /**
   * Its pauses, its path and its end.
   * @param {CanvasRenderingContext2D} context
   * @param {number} side
   */
  drawCourse(context, side) {
    const { legs, pauses, to, ending, caption } = this.timeline.courses[side];
    const { states, path } = this.looks;
    const inMs = (/** @type {number[]} */ span) => span.map((time) => time * this.timeline.grain);
    const [head, ...rows] = this.rows.filter((row) => row.side === side && !['phases', 'joins'].includes(row.kind));
    if (!rows.length) return;
    for (const pause of pauses) this.fillTime(context, inMs(pause), rows[0].top - 3, 3, states[PAUSED].color);
    if (pauses.length) this.used.add(states[PAUSED]);
    let lastY = 0;
    for (const leg of legs) {
      const row = rows.find(({ lane, kind }) => lane === leg[2] || kind === 'folded') ?? rows[0];
      const y = row.top + TRACK_HEIGHT + 1;
      const [from] = inMs(leg);
      this.fillTime(context, inMs(leg), y, PATH_WIDTH, path.color);
      if (lastY) this.fillTime(context, [from, from], Math.min(y, lastY), Math.abs(y - lastY) + PATH_WIDTH, path.color);
      this.used.add(path);
      lastY = y;
    }
    this.fillTime(context, [to, to], head.top + 3, HEIGHTS.caption - 3 + rows.length * HEIGHTS.lane, this.theme.ink);
    const left = this.xOf(to) - FONTS.heading.width(ending) - 4;
    const free = FONTS.heading.width(caption) + 12;
    drawText(context, FONTS.heading, ending, left >= free ? left : Math.max(this.xOf(to) + 4, free), head.top + 9);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Row} row
   * @param {Phase} phase
   */
  drawPhase(context, { kind, side, top }, { node, change, spans }) {
    const look = this.looks.phases[change + 1];
    const edges = spans.map(([from, to]) => [this.xOf(from), Math.max(this.xOf(to) - 1, this.xOf(from))]);
    if (kind === 'joins') {
      const [[a, b], [c, d]] = edges;
      context.fillStyle = look.join.fill;
      context.fill(new Path2D(`M${a} ${top}H${b}L${d} ${top + HEIGHTS.joins}H${c}z`));
      return;
    }
    const [left, right] = edges[side];
    context.fillStyle = look.color.fill;
    context.fillRect(left, top, right - left, HEIGHTS.phases);
    context.fillStyle = look.color.ink;
    const [label] = fitName(this.profile, this.profile.face(node).name, FONTS.label, right - left - 6, false);
    if (label) drawText(context, FONTS.label, label, left + 3, top + HEIGHTS.phases / 2);
    if (look.meaning) this.used.add(look);
  }

  /**
   * Dims what is outside the range.
   * @param {CanvasRenderingContext2D} context
   * @param {Span[]} spans
   */
  drawRange(context, spans) {
    for (const { kind, side, top } of this.rows.filter((row) => row.kind !== 'joins' && row.kind !== 'caption')) {
      const [from, to] = spans[side].map((time) => Math.round(this.xOf(time)));
      context.fillStyle = this.theme.background.fill;
      context.globalAlpha = 0.65;
      context.fillRect(this.left, top, from - this.left, HEIGHTS[kind]);
      context.fillRect(to, top, this.width - to, HEIGHTS[kind]);
      context.globalAlpha = 1;
      for (const time of spans[side]) this.fillTime(context, [time, time], top, HEIGHTS[kind], this.theme.muted);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Span[] | null} spans
   * @param {(string | undefined)[]} chosen the key of each side's charted lane
   */
  draw(context, spans, chosen) {
    const { theme, timeline } = this;
    drawAxis(context, theme, [timeline.from, timeline.to], { x: this.left, y: 0, width: this.columns });
    for (let state = this.fills.length; state--;) {
      context.fillStyle = this.looks.states[state].color.fill;
      context.fill(this.fills[state]);
    }
    for (const row of this.rows) {
      const isChosen = row.kind === 'lane' && row.key === chosen[row.side];
      const font = isChosen || row.kind === 'caption' ? FONTS.heading : FONTS.label;
      const room = row.kind === 'lane' ? this.left - 6 : this.width;
      const name = font.firstWords(isChosen ? `▸ ${row.name}` : row.name, room, this.profile.manifest.rules) ?? '';
      context.fillStyle = (font === FONTS.heading ? theme.ink : theme.muted).fill;
      if (name) drawText(context, font, name, 0, row.top + (row.track ? TRACK_HEIGHT : HEIGHTS[row.kind] - 2) / 2);
      if (['phases', 'joins'].includes(row.kind))
        for (const phase of timeline.phases) this.drawPhase(context, row, phase);
    }
    for (const side of this.sides) this.drawCourse(context, side);
    if (spans) this.drawRange(context, spans);
  }

  /** The colours that have been drawn. */
  get legend() {
    const { states, path, phases } = this.looks;
    return [...states, path, ...phases].filter((swatch) => this.used.has(swatch));
  }
}
