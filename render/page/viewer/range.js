// A range of time on each side, as the state holds it: "120-480", or "120-480,130-900" where the sides differ.
import { amount } from './figures.js';

/**
 * By side; null for no range, or a damaged one.
 * @param {string} text
 * @returns {Span[] | null}
 */
export function readRange(text) {
  const spans = text.split(',').map((span) => /** @type {Span} */ (span.split('-').map(Number)));
  const isSound = spans.every((span) => span.length === 2 && span.every(Number.isFinite) && span[0] <= span[1]);
  return isSound && spans.some(([from, to]) => from < to) ? [spans[0], spans[1] ?? spans[0]] : null;
}

/** @param {number[][]} spans by side */
export const writeRange = (spans) =>
  [...new Set(spans.map((span) => span.map((time) => Number(Math.max(time, 0).toFixed(1))).join('-')))].join(',');

/**
 * A time in seconds, with the digits that it takes to tell times apart that differ by `detail`.
 * @param {number} time
 * @param {number} detail
 */
export const timeLabel = (time, detail) =>
  `${Number((time / 1000).toFixed(Math.min(Math.max(Math.ceil(4 - Math.log10(detail)), 0), 4)))} s`;

/** @param {Span} span */
export const describeSpan = ([from, to]) =>
  `${timeLabel(from, (to - from) / 10)} to ${timeLabel(to, (to - from) / 10)} (${amount(to - from, 'ms')})`;

/**
 * The measures that a range can limit: those whose every side has times.
 * @param {Manifest} manifest
 */
export const timedMeasures = ({ measures, timeline }) =>
  measures.filter(
    ({ columns }, measure) =>
      columns.some(Boolean) && columns.every((column, side) => !column || timeline?.courses[side].counts[measure]),
  );
