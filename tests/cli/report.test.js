import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';

import { filesIn, folder, refusal, sample, unpack } from '../support/jflame.js';
import { profile, report } from '../support/report.js';

const [base, slow] = ['2cpu', 'slow-bean'].map((side) => filesIn(sample(`spring/${side}`), 'cpu').map((name) => fs.readFileSync(name)));
const nights = (runs) => Object.fromEntries(runs.map((content, i) => [`night-${i + 1}.collapsed.zst`, content]));

test('a regression is flagged on the night it came, and on no other', () => {
  const { status, entries, verdicts, drifts, out, files, read } = report(folder(nights([...base, ...slow])));
  assert.deepEqual(verdicts, ['baseline', ...Array(11).fill('unchanged'), 'slower', 'unchanged', 'unchanged']);
  assert.deepEqual([status, drifts, entries[12].name], [0, [], 'night-13']);
  assert.deepEqual(entries[12].findings.map(({ name }) => name), ['com.example.orders.PriceCache.preload']);
  assert.deepEqual(entries[14].compared_with, ['night-13', 'night-14']);
  assert.equal(entries[0].side.measures.cpu.total, 495);
  assert.deepEqual(fs.readdirSync(out).filter((name) => !entries.some(({ page }) => page === name)), ['entry-night-13.png', 'entry-night-15.png', 'index.html', 'report.json', 'steps.cache', 'summary.md', 'trend.png']);
  assert.deepEqual([...files].sort(), fs.readdirSync(out));
  assert.match(read('index.html'), /<h1.*>Still slower since night-13[^]*href="entry-night-13\.html"/);
  assert.match(read('summary.md'), /### Still slower[^]*\(trend\.png\)[^]*night-13 .*PriceCache\.preload/);
});

test('--fail-over judges the latest entry only', () => {
  assert.equal(report(folder(nights([...base.slice(0, 4), slow[0]])), '--fail-over', '3%').status, 1);
  assert.equal(report(folder(nights([...base.slice(0, 4), ...slow])), '--fail-over', '3%').status, 0);
  const alone = report(folder(nights([base[0]])), '--fail-over', '3%');
  assert.deepEqual([alone.status, alone.verdicts], [2, ['baseline']]);
});

test('--baseline compares every entry with one', () => {
  const history = folder(nights([...slow.slice(0, 2), ...base.slice(0, 2)]));
  assert.deepEqual(report(history, '--baseline', 'night-3').verdicts, ['slower', 'slower', 'baseline', 'unchanged']);
  assert.match(refusal(['report', history, '-o', folder(), '--baseline', 'night-9']), /no such entry/);
});

const grown = (i, change) => unpack(sample(`spring/2cpu/cpu-${1 + (i % 12)}.collapsed.zst`)).replace(/ (\d+)$/gm, (_, count) => ` ${change(Number(count))}`);

test('a drift that no night shows is reported', () => {
  const runs = Array.from({ length: 30 }, (_, i) => `${grown(i, (count) => count)}[main tid=1];a/App.main_[0];a/Cache.fill_[0] ${40 + i}\n`);
  const { verdicts, drifts, read } = report(folder(nights(runs)));
  assert.deepEqual(new Set(verdicts), new Set(['baseline', 'unchanged']));
  assert.deepEqual(drifts.map(({ verdict, findings }) => [verdict, findings[0].name]), [['slower', 'a.Cache.fill']]);
  assert.match(read('index.html'), /Drift from night-1 to night-30/);
});

test("three runs on one slow machine are one night's evidence, not three", () => {
  const speeds = [1, 1.1, 0.9, 1, 1.12, 0.92, 1.05, 0.95, 1.28];
  const files = speeds.flatMap((speed, night) => [0, 1, 2].map((i) => [`${night}/${i}`, grown(0, (count) => count * speed)]));
  assert.equal(report(folder(Object.fromEntries(files))).verdicts.at(-1), 'unchanged');
});

test('damaged and empty entries show in their rows, and the rest are reported', () => {
  const history = folder({ ...nights([base[0], base[1].subarray(0, 5000), '', base[2]]), 'night-6/README': 'nothing', 'night-9/a': slow[0], 'README.md': 'Our history' });
  const { status, verdicts, entries, stderr, read } = report(history);
  assert.deepEqual([status, verdicts], [2, ['baseline', 'error', 'error', 'unchanged', 'error', 'slower']]);
  assert.match(entries[1].error, /cut short/);
  assert.match(stderr, /night-2\.collapsed\.zst: /);
  assert.equal(read('index.html').match(/<td>Unreadable/g).length, 3);
  assert.match(report(folder(nights([base[0], '']))).read('summary.md'), /### Unreadable/);
});

test('an entry of another measure starts a new baseline', () => {
  const walls = filesIn(sample('spring/2cpu'), 'wall').map((name) => fs.readFileSync(name));
  assert.deepEqual(report(folder(nights([base[0], walls[0], walls[1]]))).verdicts, ['baseline', 'baseline', 'unchanged']);
});

test("running again touches only jflame's own files", () => {
  const history = folder({ ...nights(base.slice(0, 2)), 'out/notes.txt': 'mine', 'out/entry-mine.png': 'mine' });
  const first = report(history, '-o', `${history}/out`).read('index.html');
  assert.equal(report(history, '-o', `${history}/out`).read('index.html'), first);
  fs.writeFileSync(`${history}/night-3`, base[2]);
  assert.deepEqual(fs.readdirSync(report(history, '-o', `${history}/out`).out).filter((name) => /^(entry|notes)/.test(name)), ['entry-mine.png', 'entry-night-1.html', 'entry-night-2.html', 'entry-night-3.html', 'entry-night-3.png', 'notes.txt']);

  const site = folder({ 'index.html': 'my site' });
  assert.match(refusal(['report', folder(nights(base.slice(0, 2))), '-o', site]), /index\.html is not from a jflame report/);
  assert.deepEqual([fs.readdirSync(site), fs.readFileSync(`${site}/index.html`, 'utf8')], [['index.html'], 'my site']);
});

test('entry names stay text, and make safe file names', () => {
  const { entries, files, read } = report(folder({ '<script>@all a|b': base[0], '<script>@all a"b': slow[0], '<script>@all a?b': slow[1] }));
  assert.equal(entries[2].name, '<script>@all a|b');
  assert.doesNotMatch(read('index.html'), /<script/);
  assert.doesNotMatch(read('summary.md').replace(/`[^`]*`/g, ''), /<script|@all/);
  assert.ok(files.every((name) => /^[\w.-]+$/.test(name)) && new Set(files).size === files.length);
});

test('warm-up counts come in natural order, with their tiers and CPU', () => {
  const { entries, stdout } = report(sample('warmup'), '--interval', '1ms');
  assert.deepEqual(entries.map(({ name }) => name), [0, 5, 250, 500, 5000].map((requests) => `warmup-${requests}`));
  assert.match(stdout, /warmup-0 +2\.37 s +70% \/ 25% \/ 5%[^]*warmup-5000 +503 ms +2% \/ 66% \/ 32%/);
});

test('time to Ready is charted, and judged by nights', () => {
  const history = (last) => folder(Object.fromEntries([10, 11, 9, 10.5, 9.5, last].flatMap((seconds, night) =>
    [0, 1, 2].flatMap((i) => [[`${night}/${i}.zst`, base[i]], [`${night}/${i}.facts`, `ready_seconds=${seconds}\n`]]))));
  assert.equal(report(history(12)).verdicts.at(-1), 'unchanged');
  const { verdicts, read } = report(history(16));
  assert.equal(verdicts.at(-1), 'slower');
  assert.match(read('index.html'), />Time to Ready<[^]*<td>16 s</);
});

test('entries sort by their names without the extension', () => {
  const { entries } = report(folder({ 'v1.10.1.collapsed': base[0], 'v1.10.collapsed': base[1], 'v1.9.collapsed': base[2] }));
  assert.deepEqual(entries.map(({ name }) => name), ['v1.9', 'v1.10', 'v1.10.1']);
});

test('a limit that cannot be judged fails the command, and the report is still whole', () => {
  const { status, stderr, verdicts, limits, read } = report(folder(nights([base[0], base[1]])), '--fail-over', '50%', '--fail-over', '100ms');
  assert.deepEqual([status, verdicts, limits], [2, ['baseline', 'unchanged'], []]);
  assert.match(stderr, /100ms: the profiles do not say how long a sample is/);
  assert.match(read('index.html'), /Baseline: 495 samples of CPU/);
});

test("a limit holds for every side of one experiment, but only for a history's latest night", () => {
  const sides = { a: {}, b: { warm: 900 }, c: {} };
  const runs = Object.entries(sides).flatMap(([side, methods], i) => [0, 1, 2].map((run) => [`side-${side}${i}/${run}.collapsed`, profile(methods, 3 * i + run)]));
  const positions = Object.keys(sides).map((side, i) => [`side-${side}${i}/side.json`, JSON.stringify({ jflame_record: 1, position: i + 1 })]);
  const experiment = report(folder(Object.fromEntries([...runs, ...positions])), '--fail-over', '5%');
  assert.equal(experiment.status, 1);
  assert.match(experiment.stderr, /^jflame: side-b1: .*5%.*\n$/);
  assert.equal(report(folder(Object.fromEntries(runs)), '--fail-over', '5%').status, 0);
});
