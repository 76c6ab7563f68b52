// A flame graph to point at and to walk by keyboard. The canvas is only as large as what is in view, and an empty
// element gives the scroll bar its length, so depth costs nothing.
import { element } from './dom.js';
import { clearCanvas, Drawing } from './drawing.js';
import { chainOf, layOut } from './layout.js';

/** @typedef {import('./layout.js').Place} Place */
/** @typedef {import('./graph.js').Vertex} Vertex */

/** A pointer that stays on a box this long means it, and is not on its way to a button. */
const RESTING_MS = 400;

export class Flame {
  /** @type {{ scene: import('./scene.js').Scene, top: Vertex, makeDrawing: (width: number) => Drawing } | null} */
  shown = null;
  /** @type {Drawing | null} */
  drawing = null;
  /** @type {Place | null} under the pointer, or chosen by keyboard */
  selected = null;
  /** @type {Place | null} the last that was meant, which the buttons apply to when none is selected */
  kept = null;
  resting = 0;
  /** Whether the last click zoomed. */
  hasActivated = false;
  /** The height that its drawings have needed. It never shrinks, so that the base stays under the pointer. */
  tallest = 0;
  onDraw = () => {};
  onKeep = () => {};

  /**
   * @param {string} label
   * @param {import('./tooltip.js').Tooltip} tooltip
   * @param {(place: Place) => void} activate
   */
  constructor(label, tooltip, activate) {
    this.tooltip = tooltip;
    this.activate = activate;
    this.canvas = element('canvas');
    this.cursor = element('div', { class: 'cursor', hidden: '' });
    this.track = element('div', {}, element('div', { class: 'window' }, this.canvas, this.cursor));
    this.element = element(
      'div',
      { class: 'flame', tabindex: '0', role: 'application', 'aria-label': label },
      this.track,
    );
    this.element.addEventListener('scroll', () => this.follow());
    this.element.addEventListener('keydown', (event) => this.press(event));
    this.element.addEventListener('blur', () => tooltip.hide());
    this.canvas.addEventListener(
      'pointermove',
      (event) => event.pointerType !== 'touch' && this.point(this.placeAt(event), event.clientX),
    );
    this.canvas.addEventListener('pointerleave', (event) => event.pointerType !== 'touch' && this.point(null));
    this.canvas.addEventListener('click', (event) => this.click(event));
    new ResizeObserver(() => this.resize()).observe(this.element);
    this.watchDensity();
  }

  watchDensity() {
    const redraw = () => {
      this.draw();
      this.watchDensity();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', redraw, { once: true });
  }

  /**
   * @param {import('./scene.js').Scene} scene
   * @param {Vertex} top
   * @param {{ revealed?: Vertex, makeDrawing?: (width: number) => Drawing }} options the first is selected and scrolled to
   */
  show(scene, top, { revealed, makeDrawing } = {}) {
    const staysPut = this.shown?.top === top && this.shown.scene.state.full === scene.state.full;
    makeDrawing ??= (width) => new Drawing(scene, layOut(scene, top, width + 1, revealed ?? null), width);
    this.shown = { scene, top, makeDrawing };
    this.layOut(staysPut ? this.drawing?.window.offset : 0);
    const place = revealed && this.drawing?.rows.flat().find(({ box }) => chainOf(box).includes(revealed));
    if (place) this.reach(place);
  }

  resize() {
    const { clientWidth, clientHeight } = this.element;
    if (clientWidth !== this.drawing?.width || clientHeight !== this.drawing.window.height)
      this.layOut(this.drawing?.window.offset);
  }

  layOut(offset = 0) {
    const { clientWidth, style } = this.element;
    if (!this.shown || !clientWidth) return;
    this.drawing = this.shown.makeDrawing(clientWidth);
    this.kept = this.shown.top.parent && (this.drawing.rows[0]?.[0] ?? null);
    this.point(null);
    this.tallest = Math.max(this.tallest, this.drawing.height);
    style.setProperty('--tallest', `${this.tallest}px`);
    style.setProperty('--top', `${Math.round(this.element.getBoundingClientRect().top + scrollY)}px`);
    const { clientHeight } = this.element;
    this.drawing.window.height = clientHeight;
    this.track.style.height = `${Math.max(this.drawing.height, clientHeight)}px`;
    this.element.classList.toggle('empty', !this.drawing.rows.length);
    this.scrollTo(offset);
  }

  /**
   * From the distance to the base to the scroll position, and back: a flame grows from the bottom.
   * @param {Drawing} drawing
   * @param {number} distance
   */
  mirrored({ height, window, scene }, distance) {
    const most = Math.max(height - window.height, 0);
    const within = Math.min(Math.max(Math.round(distance), 0), most);
    return scene.state.icicle ? within : most - within;
  }

  /** @param {number} offset */
  scrollTo(offset) {
    if (!this.drawing) return;
    const position = this.mirrored(this.drawing, offset);
    this.element.scrollTop = position;
    this.drawing.window.offset = this.mirrored(this.drawing, position);
    this.draw();
  }

  follow() {
    if (!this.drawing || !this.element.clientWidth) return;
    const offset = this.mirrored(this.drawing, this.element.scrollTop);
    if (Math.abs(offset - this.drawing.window.offset) < 1) return;
    this.drawing.window.offset = offset;
    this.select(null);
    this.draw();
  }

  draw() {
    const { drawing } = this;
    if (!drawing) return;
    drawing.draw(clearCanvas(this.canvas, drawing.width, drawing.window.height, drawing.scene.theme.background));
    this.onDraw();
  }

  /** @param {MouseEvent} event */
  placeAt({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    const row = this.drawing?.rows[this.drawing.rowAt(clientY - top)];
    return row?.find(({ x, width }) => clientX - left >= x && clientX - left < x + width) ?? null;
  }

  /** @param {Place} place */
  keep(place) {
    this.kept = place;
    this.onKeep();
  }

  /**
   * @param {Place | null} place
   * @param {number} [pointerX]
   */
  point(place, pointerX) {
    if (place !== this.selected) {
      clearTimeout(this.resting);
      if (place && !this.kept) this.keep(place);
      if (place) this.resting = setTimeout(() => this.keep(place), RESTING_MS);
    }
    this.select(place, pointerX);
  }

  /**
   * @param {Place | null} place
   * @param {number} [pointerX]
   */
  select(place, pointerX) {
    if (!place && this.selected) this.tooltip.hide();
    this.selected = place;
    this.cursor.hidden = !place;
    if (!place || !this.drawing) return;
    const { x, y, width, height } = this.drawing.rectOf(place);
    Object.assign(this.cursor.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
    const { left, top } = this.canvas.getBoundingClientRect();
    this.tooltip.show(this.drawing.scene, place.box, {
      x: pointerX ?? left + x + width,
      top: top + y,
      bottom: top + y + height,
    });
  }

  /**
   * Select a place, scrolling no more than it takes to see it.
   * @param {Place} place
   */
  reach(place) {
    if (!this.drawing) return;
    const { window, rowHeight } = this.drawing;
    const distance = this.drawing.distanceOf(place.row);
    const covered = this.drawing.captionHeight;
    this.element.scrollIntoView({ block: 'nearest' });
    this.scrollTo(
      Math.min(Math.max(window.offset, distance + 2 * rowHeight - window.height), distance - rowHeight - covered),
    );
    this.select(place);
    this.keep(place);
  }

  /**
   * A finger cannot hover, so its first tap only selects. A double click zooms once.
   * @param {PointerEvent} event
   */
  click(event) {
    if (event.detail > 1 && this.hasActivated) return;
    const place = this.placeAt(event);
    this.hasActivated = place === this.selected || event.pointerType !== 'touch';
    if (place) this.keep(place);
    if (place && this.hasActivated) this.activate(place);
    else this.select(place);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { drawing, selected } = this;
    if (!drawing?.rows.length || event.ctrlKey || event.metaKey || event.altKey) return;
    const from = selected ?? this.kept ?? drawing.rows[0][0];
    const row = drawing.rows[from.row];
    const child = drawing.rows[from.row + 1]?.find(({ parent }) => parent === from);
    const [up, down] = drawing.scene.state.icicle ? [from.parent, child] : [child, from.parent];
    /** @type {Record<string, Place | null | undefined>} */
    const moves = {
      ArrowUp: up,
      ArrowDown: down,
      ArrowLeft: row[row.indexOf(from) - 1],
      ArrowRight: row[row.indexOf(from) + 1],
    };
    if (event.key in moves) this.reach((selected && moves[event.key]) ?? from);
    else if (event.key === 'Enter' && selected) this.activate(selected);
    else return;
    event.preventDefault();
  }
}
