// Times to Ready from `jflame record`'s folders. The expected values are worked out here, with Student's table.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';

import { assertNear, folder, json, refusal, sum } from '../support/jflame.js';
import { chunk } from '../support/jfr.js';
import { recordedSide } from '../support/record.js';

const drift = [2, 2.6, 1.7, 2.2, 3, 1.9, 2.4, 2.1];
const jitter = [0.01, -0.01, 0.005, -0.005, 0, 0.012, -0.012, 0];
const grown = (share) => drift.map((seconds, i) => seconds * (1 + share) * Math.exp(jitter[i]));
const spoiled = (times) => times.map((seconds, i) => (i === 3 ? 300 : seconds));
const compare = (before, after) => json(['diff', recordedSide(before), recordedSide(after)]);

test('pairs show a change that is far smaller than the drift between them', () => {
  const { verdict, ready } = compare(drift, grown(0.03));
  const margin = 2.365 * Math.sqrt(sum(jitter.map((x) => x * x)) / 7 / 8);
  assert.deepEqual([verdict, ready.pairs, ready.lockstep], ['slower', 8, false]);
  assertNear(ready.interval[1], (sum(grown(0.03)) * Math.exp(margin) - sum(drift)) / 8, 1e-4);
  assert.equal(compare(drift, grown(0)).verdict, 'unchanged');
  const unpaired = (times) => folder({ 'facts.txt': times.map((seconds) => `ready_seconds=${seconds}\n`).join('') });
  assert.equal(json(['diff', unpaired(drift), unpaired(grown(0.03))]).verdict, 'unchanged');
});

test('pairs that disagree show nothing, whatever is usual', () => {
  assert.equal(compare(drift, drift.map((seconds, i) => seconds * (i % 2 ? 1.9 : 0.9))).verdict, 'unchanged');
});

test('a start without its partner takes no part, and shifts no other', () => {
  const before = recordedSide(drift);
  fs.rmSync(`${before}/2`, { recursive: true });
  const { verdict, ready } = json(['diff', before, recordedSide(grown(0.03))]);
  assert.deepEqual([verdict, ready.pairs], ['slower', 7]);
});

test('one odd pair neither hides a change nor makes one, and is told', () => {
  const { verdict, ready, notes } = compare(drift, spoiled(grown(0.05)));
  assert.equal(verdict, 'slower');
  assertNear(ready.after / ready.before, 1.05, 0.003);
  assert.match(notes.find(({ id }) => id === 'paired-starts').text, /1 pair lay far from the rest/);
  assert.equal(compare(drift, spoiled(grown(0))).verdict, 'unchanged');
});

test('starts alone overrule a lockstep only when they clearly disagree with it', () => {
  const side = (lockstep, alone) => [...lockstep.map((seconds) => [seconds, true]), ...alone.map((seconds) => [seconds, false])];
  const hidden = compare(side(drift, drift), side(grown(0), grown(0.5)));
  assert.deepEqual([hidden.verdict, hidden.ready.lockstep], ['slower', false]);
  assertNear(hidden.ready.after / hidden.ready.before, 1.5, 0.01);
  const noisy = compare(side(drift, drift), side(grown(0), [...drift].reverse()));
  assert.deepEqual([noisy.verdict, noisy.ready.lockstep], ['unchanged', true]);
});

test("the main thread's CPU time vouches for a change that Ready makes likely, and for no other", () => {
  const side = (times, cpu) => times.map((seconds, i) => [seconds, true, cpu[i]]);
  const verdict = (ready, cpu) => compare(side(drift, drift), side(grown(ready), grown(cpu))).verdict;
  // The jitter's standard error is 0.31%, so 1% is 3.3 of them: between Student's 2.36 for 5% and 4.79 for 0.2%.
  assert.deepEqual([verdict(0.01, 0.03), verdict(0.01, 0.01), verdict(0.01, -0.03), verdict(0.005, 0.03)], ['slower', 'unchanged', 'unchanged', 'unchanged']);
});

test('a later format is refused, not misread', () => {
  assert.match(refusal(['render', folder({ 'start.json': '{"jflame_record": 2, "facts": {"ready_seconds": 1}}' })]), /a later jflame recorded it/);
});

const startsWith = (...facts) => folder(Object.fromEntries(facts.map((own, i) => [`${i + 1}/start.json`, JSON.stringify({ jflame_record: 1, round: i + 1, facts: own })])));

test('where other processes took the CPU, that is said, and one start a side proves little', () => {
  const side = (queued, others) => startsWith({ ready_seconds: 0.3 + queued, main_cpu_seconds: 0.3, main_queued_seconds: queued, cpu_seconds: 0.3 + others });
  const [byOthers, byOwnThreads] = [0.05, 0.6].map((others) => json(['diff', side(0.02, others), side(0.4, others)]));
  assert.deepEqual([byOthers, byOwnThreads].map(({ verdict, notes }) => [verdict, notes.some(({ id }) => id === 'busy-machine')]), [['unchanged', true], ['slower', false]]);
});

test('under a load, its time is judged and not the time to Ready', () => {
  const side = (ready, load) => startsWith(...[1, 1.02, 0.98].map((jitter) => ({ ready_seconds: ready, load_seconds: load * jitter })));
  const result = json(['diff', side(1, 1.4), side(2, 0.35)]);
  assert.deepEqual([result.headline, result.ready], ['Faster: the load takes 350 ms, not 1.4 s', undefined]);
  assertNear(result.load.delta, -1.05, 1e-6);
});

test('timed starts are judged though a start was too short for any sample', () => {
  const sides = [0.03, 0.09].map((usual) => recordedSide([1, 1.01, 0.99, 1.02, 0.98, 1.005].map((jitter, i) => usual * jitter + i * 1e-4)));
  fs.writeFileSync(`${sides[0]}/1/run.jfr`, chunk({}));
  assert.equal(json(['diff', ...sides]).verdict, 'slower');
});
