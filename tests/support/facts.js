// What the tests of facts and of their sources share.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';

import { file, folder, json, run } from './jflame.js';

/** The pod's spec, and the recordings that were made with an environment, all hold this. */
export const SECRET = 'must-not-appear-in-any-output';

export const factsOf = (...args) => json(['render', ...args]).facts;

/** The text of a result's note, or '' if it has none of that id. */
export const note = (result, id) => result.notes.find((candidate) => candidate.id === id)?.text ?? '';

export function assertFacts(facts, expected) {
  assert.deepEqual(Object.fromEntries(Object.keys(expected).map((key) => [key, facts[key]])), expected);
}

/** Run a command with an output of each text format, and return them by extension, with what it printed. */
export function everyOutput(args) {
  const made = folder();
  const formats = ['svg', 'html', 'md', 'json', 'txt'];
  const result = run([...args, ...formats.flatMap((format) => ['-o', path.join(made, `out.${format}`)])]);
  assert.equal(result.status, 0, result.stderr);
  const texts = formats.map((format) => [format, fs.readFileSync(path.join(made, `out.${format}`), 'utf8')]);
  return { ...Object.fromEntries(texts), printed: result.stdout + result.stderr };
}

/** A file with these times to Ready. */
export const readyIn = (...seconds) => file(seconds.map((each) => `ready_seconds=${each}\n`).join(''), 'facts.txt');
