// Saves the graphs in view as a PNG, with the page's title and a legend, so that the picture explains itself.
import { element } from './dom.js';
import { clearCanvas, drawText, FONTS } from './drawing.js';

/** @typedef {{ width: number, height: number, draw: (context: CanvasRenderingContext2D) => void }} Pane */

const GAP = 4;
const MARGIN = 16;
const LINE_HEIGHT = 20;
const SWATCH = 10;

/**
 * @param {Swatch[]} legend
 * @param {number} width
 */
function flowLegend(legend, width) {
  let x = 0;
  let line = 0;
  return legend.map((entry) => {
    const length = SWATCH + 20 + FONTS.label.width(entry.meaning);
    if (x && x + length > width) [x, line] = [0, line + 1];
    x += length;
    return { ...entry, x: x - length, line };
  });
}

/**
 * Breaks at spaces, and within a word that is longer than a line.
 * @param {string} text
 * @param {import('./labels.js').Font} font
 * @param {number} width
 */
function wrap(text, font, width) {
  const lines = [];
  for (let rest = text; rest;) {
    const length = Math.max(font.fitting(rest, width).length, 1);
    const space = rest.lastIndexOf(' ', length);
    const end = length === rest.length || space <= 0 ? length : space;
    lines.push({ font, text: rest.slice(0, end) });
    rest = rest.slice(end).trimStart();
  }
  return lines;
}

/**
 * @param {Pane[]} panes one above the other
 * @param {string[]} captions
 * @param {Swatch[]} legend
 * @param {Theme} theme
 */
export function saveSnapshot(panes, captions, legend, theme) {
  const width = Math.max(...panes.map((pane) => pane.width));
  const lines = [
    ...wrap(document.title, FONTS.title, width),
    ...captions.flatMap((text) => wrap(text, FONTS.label, width)),
  ];
  const entries = flowLegend(legend, width);
  let top = MARGIN + (lines.length + 0.5) * LINE_HEIGHT;
  const footer = panes.reduce((sum, { height }) => sum + height + GAP, top);
  const canvas = element('canvas');
  const height = footer + ((entries.at(-1)?.line ?? 0) + 1) * LINE_HEIGHT + MARGIN;
  const context = clearCanvas(canvas, width + 2 * MARGIN, height, theme.background, Math.max(devicePixelRatio, 2));
  context.translate(MARGIN, 0);
  lines.forEach(({ font, text }, line) => {
    context.fillStyle = (font === FONTS.title ? theme.ink : theme.muted).fill;
    drawText(context, font, text, 0, MARGIN + (line + 0.5) * LINE_HEIGHT);
  });

  for (const pane of panes) {
    context.save();
    context.translate(0, top);
    context.beginPath();
    context.rect(0, 0, width, pane.height);
    context.clip();
    pane.draw(context);
    context.restore();
    top += pane.height + GAP;
  }

  for (const { x, line, color, meaning, outline } of entries) {
    const middle = footer + (line + 0.5) * LINE_HEIGHT;
    context.fillStyle = context.strokeStyle = color.fill;
    context.setLineDash(outline === 'gone' ? [3, 3] : []);
    context[outline ? 'strokeRect' : 'fillRect'](x, middle - SWATCH / 2, SWATCH, SWATCH);
    context.fillStyle = theme.muted.fill;
    drawText(context, FONTS.label, meaning, x + SWATCH + 5, middle);
  }
  const name = `${
    location.pathname
      .split('/')
      .at(-1)
      ?.replace(/\.html?$/i, '') || 'flame'
  }.view.png`;
  element('a', { href: canvas.toDataURL('image/png'), download: name }).click();
}
