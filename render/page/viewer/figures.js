// Numbers as diff/words/figures.c writes them, which gives the reasons for these thresholds.
// tests/data/drawing-rules.json holds the two to the same answers.
const ROUNDS_TO_HUNDRED = 99.95;
const ROUNDS_TO_THOUSAND = 999.5;
const ROUNDS_TO_THREE_PERCENT = 2.95;
const HALF_A_TENTH = 0.05;
const SUMMING_ERROR = 1e-9;

/**
 * As printf rounds: a tie goes to the even digit, where toFixed would take it away from zero.
 * @param {number} value
 * @param {number} decimals at most
 */
function rounded(value, decimals) {
  const isTie = Math.abs(value * 2 ** (decimals + 1)) % 2 === 1;
  const power = 10 ** decimals;
  return String(isTie ? (2 * Math.round((value * power) / 2)) / power : Number(value.toFixed(decimals)));
}

/**
 * Three significant digits, or the whole number with its thousands grouped.
 * @param {number} value
 */
function plainNumber(value) {
  const size = Math.abs(value);
  if (size && size < 1e-4) return value.toExponential(1).replace(/-(?=\d$)/, '-0');
  if (size < ROUNDS_TO_HUNDRED) return rounded(value, size ? 2 - Math.floor(Math.log10(size)) : 0);
  return rounded(value, 0).replace(/\B(?=(\d{3})+$)/g, ',');
}

/**
 * What is smaller keeps its digits, so that it does not read as nothing.
 * @param {number} value
 */
function toTenths(value) {
  const size = Math.abs(value);
  if (size < HALF_A_TENTH) return size < SUMMING_ERROR ? 0 : value;
  return (Math.sign(value) * Math.round(size * 10)) / 10;
}

/**
 * Samples are bare numbers.
 * @param {number} value
 * @param {string} unit
 */
export function shortAmount(value, unit) {
  const isThousands = () => Math.abs(value) >= ROUNDS_TO_THOUSAND;
  if (unit === 'samples') return plainNumber(toTenths(value));
  if (unit === 'ms') return isThousands() ? `${plainNumber(value / 1000)} s` : `${plainNumber(toTenths(value))} ms`;
  const prefixes = ['', ...'kMGTPE'];
  let step = 0;
  for (; isThousands() && step + 1 < prefixes.length; step++) value /= 1000;
  return `${plainNumber(value)} ${prefixes[step]}${unit === 'bytes' ? 'B' : ''}`.trim();
}

/**
 * @param {number} value
 * @param {string} unit
 */
export const amount = (value, unit) =>
  shortAmount(value, unit) + (unit !== 'samples' ? '' : Math.abs(value) === 1 ? ' sample' : ' samples');

/**
 * Sums that differ only by rounding are equal.
 * @param {number[]} weights by side
 */
export const changeOf = ([before, after]) => (Math.abs(after - before) > SUMMING_ERROR * after ? after - before : 0);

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
  return `${rounded(share, Math.abs(share) < ROUNDS_TO_THREE_PERCENT ? 1 : 0)}%`;
}

/**
 * "interpreted 60%, C1 40%".
 * @param {string[]} labels
 * @param {number[]} weights
 * @param {number} whole
 */
export const shares = (labels, weights, whole) =>
  labels.flatMap((label, i) => (weights[i] > 0 ? [`${label} ${percent(weights[i], whole)}`] : [])).join(', ');
