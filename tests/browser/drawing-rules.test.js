// The pictures are held to the same cases, in tests/unit/drawing_rules_test.c.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { inflateSync } from 'node:zlib';

import { shareWithoutCpu } from '../../render/page/viewer/counter.js';
import { amount, percent } from '../../render/page/viewer/figures.js';

import { fitName, Font } from '../../render/page/viewer/labels.js';
import { linkFolds } from '../../render/page/viewer/layout.js';
import { changedShare, withoutSlivers } from '../../render/page/viewer/paint.js';
import { Profile } from '../../render/page/viewer/profile.js';
import { data, file, output } from '../support/jflame.js';

const cases = JSON.parse(fs.readFileSync(data('drawing-rules.json'), 'utf8'));

/** The labels' names and the thresholds reach the viewer as they do in a browser: through a page. */
const nameOf = ({ type, method, signature }) => `shop.${type}${method}${signature}`;
const stacks = cases.labels.map((row) => `[main tid=1];${nameOf(row).replace('.', '/')}_[j] 1\n`).join('');
const blocks = output('html', ['render', file(stacks), '--exact-names']).matchAll(/data-block="(\w+)">([^<]*)/g);
const profile = new Profile(
  Object.fromEntries([...blocks].map(([, key, text]) => [key, Uint8Array.from(inflateSync(Buffer.from(text, 'base64')))])),
);
const { rules } = profile.manifest;

test('figures', () => {
  for (const { value, unit, text } of cases.amounts) assert.equal(amount(value, unit), text);
  for (const { part, whole, text } of cases.percents) assert.equal(percent(part, whole), text);
});

test('labels, which the page may cut within a word', () => {
  const monospace = new Font({ measureText: () => ({ width: 1 }) });
  for (const row of cases.labels) {
    const lines = fitName(profile, profile.names.indexOf(nameOf(row)), monospace, row.letters, false);
    assert.equal(lines.join('\n'), row.onPage ?? row.text);
  }
});

test('folding', () => {
  for (const row of cases.folds) assert.equal(linkFolds(row, rules), row.folds, JSON.stringify(row));
});

test('bands', () => {
  for (const { weights, mark, share } of cases.changes) assert.equal(changedShare(weights, mark), share);
  for (const { types, kept } of cases.slivers) assert.deepEqual(withoutSlivers(types, rules), kept);
  for (const { awake, cpu, share } of cases.times) assert.equal(shareWithoutCpu(awake, cpu), share);
});
