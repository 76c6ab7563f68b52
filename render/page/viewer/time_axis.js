import { drawText, FONTS } from './drawing.js';
import { timeLabel } from './range.js';

const ROOM_FOR_A_TIME = 70;

/**
 * Ticks at round times, as round_time_up in tree/timeline.c chooses them.
 * @param {CanvasRenderingContext2D} context
 * @param {Theme} theme
 * @param {Span} span
 * @param {{ x: number, y: number, width: number }} place
 */
export function drawAxis(context, theme, [from, to], { x, y, width }) {
  const least = ((to - from) * ROOM_FOR_A_TIME) / width;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 2.5, 5].find((factor) => factor * power >= least) ?? 10);
  context.fillStyle = theme.muted.fill;
  for (let tick = Math.ceil(from / step), left = width / ROOM_FOR_A_TIME; left-- > -1; tick++) {
    const at = Math.round(((tick * step - from) / (to - from)) * width);
    const label = timeLabel(tick * step, step);
    if (at + FONTS.count.width(label) + 3 > width) return;
    context.fillRect(x + at, y + 2, 1, 12);
    drawText(context, FONTS.count, label, x + at + 3, y + 7);
  }
}
