// Saves the graphs in view as a PNG, with the page's title and a legend, so that the picture explains itself.
import { element } from './dom.js';
import { clearCanvas, drawText, FONTS } from './drawing.js';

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
 * @param {import('./drawing.js').Drawing[]} drawings one above the other
 * @param {string} caption
 * @param {Swatch[]} legend
 */
export function saveSnapshot(drawings, caption, legend) {
  const { width, scene } = drawings[0];
  const heights = drawings.map((drawing) => Math.min(drawing.height, drawing.window.height));
  const entries = flowLegend(legend, width);
  const header = MARGIN + 2.5 * LINE_HEIGHT;
  const footer = heights.reduce((sum, height) => sum + height + 4, header);
  const canvas = element('canvas');
  const height = footer + ((entries.at(-1)?.line ?? 0) + 1) * LINE_HEIGHT + MARGIN;
  const context = clearCanvas(
    canvas,
    width + 2 * MARGIN,
    height,
    scene.theme.background,
    Math.max(devicePixelRatio, 2),
  );
  const { rules } = scene.profile.manifest;
  const title = FONTS.title.firstWords(document.title, width, rules) ?? '';
  context.translate(MARGIN, 0);
  context.fillStyle = scene.theme.ink.fill;
  drawText(context, FONTS.title, title, 0, MARGIN + LINE_HEIGHT / 2);
  context.fillStyle = scene.theme.muted.fill;
  drawText(context, FONTS.label, FONTS.label.firstWords(caption, width, rules) ?? '', 0, MARGIN + 1.5 * LINE_HEIGHT);

  let top = header;
  drawings.forEach((drawing, i) => {
    context.save();
    context.beginPath();
    context.rect(0, top, width, heights[i]);
    context.clip();
    context.translate(0, drawing.scene.state.icicle ? top : top + heights[i] - drawing.window.height);
    drawing.draw(context);
    context.restore();
    top += heights[i] + 4;
  });

  for (const { x, line, color, meaning, outline } of entries) {
    const middle = footer + (line + 0.5) * LINE_HEIGHT;
    const swatch = { x, y: middle - SWATCH / 2, width: SWATCH, height: SWATCH };
    if (outline) drawings[0].outline(context, swatch, 1, outline === 'gone');
    else drawings[0].fill(context, swatch, color);
    context.fillStyle = scene.theme.muted.fill;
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
