// Numbers as diff/words/figures.h writes them.

/**
 * Three significant digits, or the whole number with its thousands grouped.
 * @param {number} value
 */
function plainNumber(value) {
  if (Math.abs(value) < 99.95) return String(Number(value.toPrecision(3)));
  return value.toFixed(0).replace(/\B(?=(\d{3})+$)/g, ',');
}

/**
 * Samples are bare numbers.
 * @param {number} value
 * @param {string} unit
 */
export function shortAmount(value, unit) {
  if ((unit === 'samples' || unit === 'ms') && Math.abs(value) >= 0.05) value = Math.round(value * 10) / 10;
  if (unit === 'samples') return plainNumber(value);
  const suffixes =
    unit === 'ms' ? ['ms', 's'] : ['', ...'kMGTPE'].map((prefix) => (unit === 'bytes' ? `${prefix}B` : prefix));
  let step = 0;
  for (; Math.abs(value) >= 999.5 && step + 1 < suffixes.length; step++) value /= 1000;
  return `${plainNumber(value)} ${suffixes[step]}`.trim();
}

/**
 * @param {number} value
 * @param {string} unit
 */
export const amount = (value, unit) =>
  shortAmount(value, unit) + (unit !== 'samples' ? '' : value === 1 ? ' sample' : ' samples');

/**
 * Sums that differ only by rounding are equal.
 * @param {number[]} weights by side
 */
export const changeOf = ([before, after]) => (Math.abs(after - before) > 1e-9 * after ? after - before : 0);

/**
 * @param {number[]} weights by side
 * @param {string} unit
 */
export const signedChange = (weights, unit) =>
  (changeOf(weights) > 0 ? '+' : '') + shortAmount(changeOf(weights), unit);

/**
 * @param {number} part
 * @param {number} whole
 */
export function percent(part, whole) {
  const share = whole ? (100 * part) / whole : 0;
  return `${share.toFixed(share < 2.95 && Math.abs(share - Math.round(share)) >= 0.05 ? 1 : 0)}%`;
}

/**
 * "interpreted 60%, C1 40%".
 * @param {string[]} labels
 * @param {number[]} weights
 * @param {number} whole
 */
export const shares = (labels, weights, whole) =>
  labels.flatMap((label, i) => (weights[i] > 0 ? [`${label} ${percent(weights[i], whole)}`] : [])).join(', ');
