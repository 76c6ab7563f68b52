// Draws the rows of a laid-out graph that fall on a canvas.
import { amount, shortAmount } from './figures.js';
import { fitName, Font } from './labels.js';
import { Painter } from './paint.js';
import { AFTER, BEFORE, KIND } from './profile.js';
import { BOTH_SIDES, SIDE_NAMES, sidesOfPanel } from './scene.js';

/** @typedef {import('./layout.js').Place} Place */
/** @typedef {import('./graph.js').Vertex} Vertex */
/** @typedef {{ x: number, y: number, width: number, height: number }} Rect */

/** @param {string} style as in CSS, up to the family */
function fontOf(style) {
  const context = /** @type {CanvasRenderingContext2D} */ (document.createElement('canvas').getContext('2d'));
  context.font = `${style} ${getComputedStyle(document.body).fontFamily}`;
  return new Font(context);
}

export const FONTS = {
  label: fontOf('11.5px'),
  heading: fontOf('600 11.5px'),
  count: fontOf('10px'),
  title: fontOf('600 17px'),
};
const PADDING = 4;
const TWO_LINES = 27;
const MARKER_SIZE = 17;
const NARROWEST_LABEL = 28;
/** Below these widths, an outline would hide its box, and the count of frames would crowd out the name. */
const NARROWEST_OUTLINED = 4;
const NARROWEST_COUNTED = 80;
const STUB_HEIGHT = { plain: 3, matching: 9 };

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Font} font
 * @param {string} text
 * @param {number} x
 * @param {number} middle
 * @returns {number} its width
 */
export function drawText(context, font, text, x, middle) {
  if (context.font !== font.context.font) context.font = font.context.font;
  const width = font.width(text);
  context.fillText(text, x, Math.round(middle + 4), width + 1);
  return width;
}

/**
 * A canvas of so many CSS pixels, with a pixel for each of the screen's.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 * @param {Color} background
 */
export function clearCanvas(canvas, width, height, background, density = devicePixelRatio) {
  const [columns, rows] = [width, height].map((length) => Math.max(Math.round(length * density), 1));
  if (canvas.width !== columns || canvas.height !== rows) Object.assign(canvas, { width: columns, height: rows });
  Object.assign(canvas.style, { width: `${columns / density}px`, height: `${rows / density}px` });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.setTransform(density, 0, 0, density, 0, 0);
  context.fontKerning = 'none';
  context.fillStyle = background.fill;
  context.fillRect(0, 0, width + 1, height + 1);
  return context;
}

export class Drawing {
  /** Of the canvas that is being drawn on. */
  density = 1;

  /**
   * @param {import('./scene.js').Scene} scene
   * @param {Place[][]} rows
   * @param {number} width
   */
  constructor(
    scene,
    rows,
    width,
    { rowHeight = scene.state.full ? 17 : TWO_LINES, captionHeight = scene.panels.length > 1 ? 20 : 0 } = {},
  ) {
    this.scene = scene;
    this.width = width;
    this.rows = rows;
    this.painter = new Painter(scene);
    this.rowHeight = rowHeight;
    this.captionHeight = captionHeight;
    this.height = this.captionHeight + this.rows.length * this.rowHeight + STUB_HEIGHT.matching;
    /** The part on the canvas: how high it is, and how far from the base it starts. */
    this.window = { height: 0, offset: 0 };
  }

  /**
   * The top of a strip on the canvas.
   * @param {number} distance from the base of the graph
   * @param {number} height
   */
  topOf(distance, height) {
    const near = distance - this.window.offset;
    return this.scene.state.icicle ? near : this.window.height - near - height;
  }

  /** @param {number} row */
  distanceOf(row) {
    return this.captionHeight + row * this.rowHeight;
  }

  /** @param {number} y */
  rowAt(y) {
    const near = this.scene.state.icicle ? y : this.window.height - y;
    return Math.floor((near + this.window.offset - this.captionHeight) / this.rowHeight);
  }

  /**
   * @param {Place} place
   * @returns {Rect}
   */
  rectOf({ x, width, row }) {
    const height = this.rowHeight - 1;
    return { x, y: this.topOf(this.distanceOf(row), height), width: width - Math.min(1, width / 4), height };
  }

  /**
   * Edges fall on the screen's pixels, so that they are sharp.
   * @param {CanvasRenderingContext2D} context
   * @param {Rect} rect
   * @param {Color} color
   */
  fill(context, { x, y, width, height }, color) {
    const snap = (/** @type {number} */ at) => Math.round(at * this.density) / this.density;
    context.fillStyle = color.fill;
    context.fillRect(
      snap(x),
      snap(y),
      Math.max(snap(x + width) - snap(x), 1 / this.density),
      snap(y + height) - snap(y),
    );
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Rect} rect
   * @param {number} thickness
   */
  outline(context, { x, y, width, height }, thickness, dashed = false) {
    context.strokeStyle = this.scene.theme.ink.fill;
    context.lineWidth = thickness;
    context.setLineDash(dashed ? [3, 3] : []);
    context.strokeRect(
      Math.round(x) + thickness / 2,
      y + thickness / 2,
      Math.max(Math.round(width) - thickness, 0),
      height - thickness,
    );
  }

  /**
   * A role or a thread is named with its weight, where that fits.
   * @param {CanvasRenderingContext2D} context
   * @param {Place} place
   * @param {Rect} rect
   */
  drawHeading(context, { box, panel }, { x, y, width, height }) {
    const { scene } = this;
    const font = box.first.face.kind === KIND.thread ? FONTS.label : FONTS.heading;
    const name = scene.label(box.first);
    const { rules } = scene.profile.manifest;
    const text = font.firstThatFits([name, name.split(' ')[0]], width) ?? font.firstWords(name, width, rules) ?? '';
    const used = drawText(context, font, text, x, y + height / 2) + 10;
    const { weights } = box.first;
    const weight =
      panel === BOTH_SIDES
        ? `${shortAmount(weights[BEFORE], scene.unit)} → ${amount(weights[AFTER], scene.unit)}`
        : amount(weights[panel], scene.unit);
    if (font === FONTS.heading && text === name && used + FONTS.label.width(weight) <= width)
      drawText(context, FONTS.label, weight, x + used, y + height / 2);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {import('./layout.js').Box} box
   * @param {Rect} rect
   */
  drawName(context, box, { x, y, width, height }) {
    const count = box.frames > 1 ? `+${box.frames - 1}` : '';
    const countWidth = count && width > NARROWEST_COUNTED ? FONTS.count.width(count) + PADDING : 0;
    const lines = fitName(
      this.scene.profile,
      box.named.face.name,
      FONTS.label,
      width - countWidth,
      this.rowHeight >= TWO_LINES,
    );
    lines.forEach((line, i) =>
      drawText(context, FONTS.label, line, x, y + height / 2 + 12 * i - 6 * (lines.length - 1)),
    );
    if (!countWidth) return;
    context.globalAlpha = 0.65;
    drawText(context, FONTS.count, count, x + width - countWidth + PADDING, y + height / 2);
    context.globalAlpha = 1;
  }

  /**
   * A thin strip stands for the children that are too narrow to draw, in the search's colour if they match.
   * @param {CanvasRenderingContext2D} context
   * @param {Place} place
   */
  drawStub(context, { box, panel, row, x, width }) {
    const { scene } = this;
    const sizeOf = (/** @type {Vertex} */ vertex) => (panel === BOTH_SIDES ? vertex.size : vertex.weights[panel]);
    const drawn = new Set(box.children.map((child) => child.first));
    const hidden = scene.graph.children(box.last).filter((child) => !drawn.has(child));
    const scale = width / (panel === BOTH_SIDES ? box.size : sizeOf(box.first));
    const left = box.children.reduce(
      (sum, child) => sum + (panel === BOTH_SIDES ? child.size : sizeOf(child.first)) * scale,
      x,
    );
    const strip = (
      /** @type {(vertex: Vertex) => number} */ weigh,
      /** @type {Color} */ color,
      height = STUB_HEIGHT.plain,
    ) => {
      const length = Math.min(hidden.reduce((sum, child) => sum + weigh(child), 0) * scale, x + width - left - 1);
      if (length > 0)
        this.fill(context, { x: left, y: this.topOf(this.distanceOf(row + 1), height), width: length, height }, color);
    };
    strip(sizeOf, scene.theme.palette.thread.color);
    const { search, theme } = scene;
    if (search)
      strip(
        (child) => Math.max(...sidesOfPanel(panel).map((side) => search.weight(child, side))),
        theme.palette.match.color,
        STUB_HEIGHT.matching,
      );
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Place} place
   */
  drawBox(context, place) {
    const rect = this.rectOf(place);
    const { bands, outline } = this.painter.paint(place);
    let start = 0;
    for (const { color, share } of bands) {
      this.fill(context, { x: rect.x + start, y: rect.y, width: rect.width - start, height: rect.height }, color);
      start += share * rect.width;
    }
    if (rect.width < NARROWEST_OUTLINED) return;
    if (outline) this.outline(context, rect, 1, outline.outline === 'gone');
    this.drawStub(context, place);
    const indent = PADDING + (this.scene.findings.has(place.box.first) ? MARKER_SIZE + PADDING : 0);
    if (rect.width + PADDING - indent < NARROWEST_LABEL) return;
    const inner = { ...rect, x: rect.x + indent, width: rect.width - indent - PADDING };
    context.fillStyle = bands[0].color.ink;
    if (place.box.first.face.kind === KIND.frame) this.drawName(context, place.box, inner);
    else this.drawHeading(context, place, inner);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Place} place
   */
  drawMarker(context, place) {
    const number = this.scene.findings.get(place.box.first);
    if (!number) return;
    const { x, y, width, height } = this.rectOf(place);
    const radius = MARKER_SIZE / 2;
    const center = Math.min(Math.max(x + Math.min(width / 2, PADDING + radius), radius), this.width - radius);
    context.fillStyle = this.scene.theme.ink.fill;
    context.beginPath();
    context.arc(center, y + height / 2, radius, 0, 2 * Math.PI);
    context.fill();
    context.fillStyle = this.scene.theme.background.fill;
    drawText(context, FONTS.heading, String(number), center - FONTS.heading.width(String(number)) / 2, y + height / 2);
  }

  /** @param {CanvasRenderingContext2D} context */
  drawCaptions(context) {
    const { theme, profile } = this.scene;
    const { sides, rules } = profile.manifest;
    context.fillStyle = theme.muted.fill;
    for (const { panel, x, width } of this.rows[0] ?? []) {
      const caption = FONTS.label.firstWords(`${SIDE_NAMES[panel]}: ${sides[panel]}`, width, rules);
      drawText(context, FONTS.label, caption ?? '', x, this.topOf(0, this.captionHeight) + this.captionHeight / 2);
    }
  }

  /** @returns {import('./snapshot.js').Pane} the part in view, without the blank space */
  get pane() {
    const height = Math.min(this.height, this.window.height);
    const draw = (/** @type {CanvasRenderingContext2D} */ context) => {
      context.translate(0, this.scene.state.icicle ? 0 : height - this.window.height);
      this.draw(context);
    };
    return { width: this.width, height, draw };
  }

  /** @param {CanvasRenderingContext2D} context */
  draw(context) {
    this.density = context.getTransform().a;
    const edges = [this.rowAt(0), this.rowAt(this.window.height)];
    const places = this.rows.slice(Math.max(Math.min(...edges) - 1, 0), Math.max(...edges) + 1).flat();
    for (const place of places) this.drawBox(context, place);
    for (const place of places) this.drawMarker(context, place);
    if (this.captionHeight) this.drawCaptions(context);
  }
}
