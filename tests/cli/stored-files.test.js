// Release 0.1.1 wrote all of tests/data/0.1.1. Beside each of its collapsed files is the JSON of its own reading of that.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';

import { data, folder, json, refusal, sample } from '../support/jflame.js';
import { datedNights, report } from '../support/report.js';

const old = (name) => data(`0.1.1/${name}`);
const oldJson = (name) => JSON.parse(fs.readFileSync(old(`${name}.json`)));

/** The part of `value` that has the keys of `model`. */
const within = (value, model) =>
  Array.isArray(model) ? value.map((each, i) => within(each, model[i]))
  : model && typeof model === 'object' ? Object.fromEntries(Object.keys(model).map((key) => [key, within(value[key], model[key])]))
  : value;

for (const name of fs.readdirSync(old('')).filter((each) => each.includes('.collapsed'))) {
  test(`0.1.1's ${name} gives the figures that it gave then`, () => {
    const { measures } = oldJson(name.split('.')[0]);
    assert.deepEqual(within(json(['render', old(name)]).measures, measures), measures);
  });
}

test("0.1.1's collapsed output still says which profiler it is from", () => {
  assert.match(refusal(['diff', old('jdk.collapsed.zst'), old('merged.collapsed.zst')]), /JDK's sampler/);
});

test("the keys of 0.1.1's JSON keep their types, and its figures their values", () => {
  const then = oldJson('diff');
  const now = within(json(['diff', sample('before.collapsed'), sample('after.collapsed'), '--interval', '10ms', '--fail-over', '50%']), then);
  const typeOf = (key, value) => (value && typeof value === 'object' ? value : typeof value);
  assert.equal(JSON.stringify(now, typeOf), JSON.stringify(then, typeOf));
  const figures = ({ schema, verdict, before, after, findings }) => [schema, verdict, before, after, findings.map(({ name, delta }) => [name, delta])];
  assert.deepEqual(figures(now), figures(then));
});

test('a folder that 0.1.1 wrote is brought up to date, and its keys keep their values', () => {
  const text = fs.readFileSync(old('report.json'), 'utf8');
  const then = JSON.parse(text);
  const cache = { fillCache: 600 };
  const out = folder({ ...Object.fromEntries(then.files.map((name) => [name, 'old'])), 'report.json': text, 'notes.txt': 'mine' });
  const made = report(folder(datedNights([{}, {}, cache, cache, cache])), '-o', out);
  assert.deepEqual([made.status, made.schema, fs.readdirSync(out)], [0, 1, [...made.files, 'notes.txt'].sort()]);
  assert.ok(made.files.every((name) => made.read(name) !== 'old'));
  const kept = ({ name, verdict, compared_with: others, side, findings }) => [name, verdict, others, side.measures.cpu.total, findings.map(({ delta }) => delta)];
  assert.deepEqual(made.entries.slice(0, 4).map(kept), then.entries.map(kept));
  assert.equal(made.entries[2].page, then.entries[2].page);
});
