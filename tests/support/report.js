// Makes histories, and reads the reports of them.
import fs from 'node:fs';

import { folder, run } from './jflame.js';

export function report(history, ...options) {
  const out = options.includes('-o') ? options[options.indexOf('-o') + 1] : `${folder()}/out`;
  const result = run(['report', history, ...(options.includes('-o') ? [] : ['-o', out]), '--scale', '1', ...options]);
  const read = (name) => fs.readFileSync(`${out}/${name}`, 'utf8');
  const json = JSON.parse(read('report.json'));
  return { ...result, ...json, out, read, verdicts: json.entries.map(({ verdict }) => verdict) };
}

/** A profile with steady work and these samples in methods of a/Shop. No two with other seeds are the same. */
export const profile = (methods, seed) =>
  Object.entries({ parse: 1000 + (seed % 5), wire: 800 - (seed % 7), scan: 600 + (seed % 3), ...methods })
    .map(([method, samples]) => `[main tid=1];a/App.main_[0];a/Shop.${method}_[0] ${samples}\n`)
    .join('');

export const date = (night) => new Date(Date.UTC(2026, 11, night)).toISOString().slice(0, 10);

/** The files of a history from 2026-12-01 on, with two runs a night. */
export const datedNights = (nights) =>
  Object.fromEntries(nights.flatMap((methods, i) => [0, 1].map((run) => [`${date(i + 1)}/${run}.collapsed`, profile(methods, 2 * i + run)])));
