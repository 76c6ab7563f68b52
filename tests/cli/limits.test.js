import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';

import { readyIn } from '../support/facts.js';
import { data, file, filesIn, folder, refusal, run, sample, unpack } from '../support/jflame.js';
import { seeded } from '../support/random.js';

const judge = (after, ...options) => run(['diff', sample('spring/2cpu'), sample(`spring/${after}`), '-o', '/dev/null', '--format', 'txt', ...options]);

// slow-bean adds 290 ms to 4,780 ms of CPU; lock-wait 400 ms to a startup thread of 2,400 ms; small-heap doubles GC.
for (const [after, limit, status] of [
  ['slow-bean', '3%', 1], ['slow-bean', '8%', 0], ['slow-bean', '200ms', 1], ['slow-bean', '0.4s', 0],
  ['slow-bean', 'com\\.example\\..*=50ms', 1], ['slow-bean', 'com\\.example=500%', 1], ['slow-bean', 'org\\.yaml=1ms', 0],
  ['slow-bean', 'startup=10%', 1], ['slow-bean', 'startup=20%', 0], ['slow-bean', 'gc=0%', 0],
  ['lock-wait', '15%', 1], ['lock-wait', '20%', 0],
  ['small-heap', 'gc=50%', 1], ['small-heap', '10%', 0],
  ['1cpu', '50%', 1], ['1cpu', 'cpu=5%', 0], ['1cpu', 'wall=50%', 1], ['slow-bean', 'total=3%', 1], ['slow-bean', 'wall=3%', 2],
]) {
  test(`--fail-over ${limit} on ${after} exits ${status}`, () => {
    assert.equal(judge(after, '--interval', '10ms', '--fail-over', limit).status, status);
  });
}

test('one build passes even a limit of nothing, and is told what could have been missed', () => {
  const random = seeded('limits');
  for (let i = 0; i < 20; i++) {
    const runs = random.shuffled(filesIn(sample('spring/2cpu'), 'cpu'));
    const result = run(['diff', ...runs.slice(0, 3), '--vs', ...runs.slice(3, 6), '--fail-over', '3%', '--fail-over', '0%', '-o', '-', '--format', 'txt']);
    assert.equal(result.status, 0);
    assert.match(result.stdout, /0% (holds|is undecided.*could have missed up to .*%\) more CPU)/);
  }
});

test('the output names the limit and the cause, and files are still written', () => {
  const cwd = folder();
  const result = run(['diff', sample('spring/2cpu'), sample('spring/slow-bean'), '--fail-over', '50%', '--fail-over', '3%', '-o', 'a.json'], { cwd });
  assert.match(result.stdout.split('\n')[1], /limit 3% is exceeded.*\(6%\).*PriceCache\.preload/);
  assert.deepEqual(JSON.parse(fs.readFileSync(`${cwd}/a.json`)).limits.map(({ limit, exceeded }) => [limit, exceeded]), [['50%', false], ['3%', true]]);
});

test('an improvement does not offset a regression', () => {
  const planted = filesIn(sample('spring/slow-bean'));
  const moved = planted.map((name) => file(unpack(name).replaceAll(/orders\/\w+\.(\w+)/g, 'billing/Invoices$1.send')));
  assert.equal(run(['diff', ...planted, '--vs', ...moved, '--fail-over', '3%', '-o', '-', '--format', 'txt']).status, 1);
});

test('a limit that matches nothing does not pass', () => {
  const result = judge('slow-bean', '-q', '--fail-over', 'com/exmaple=1%');
  assert.deepEqual([result.status, /matches nothing/.test(result.stderr)], [2, true]);
});

test('a limit that cannot be judged is an error', () => {
  const sides = ['diff', sample('before.collapsed'), sample('before.collapsed')];
  assert.match(refusal([...sides, '--fail-over', '200ms']), /--interval/);
  for (const limit of ['5', 'gc', '-5%', '=5%', '(=5%', 'nan%']) assert.match(refusal([...sides, '--fail-over', limit]), /fail-over|bad pattern/);
});

test('a bare limit also covers time to Ready', () => {
  const side = (seconds) => folder({ cpu: unpack(sample('before.collapsed')), facts: `ready_seconds=${seconds}\n` });
  const status = (seconds) => run(['diff', side(10), side(seconds), '--fail-over', '50%', '-o', '-', '--format', 'txt']).status;
  assert.deepEqual([status(11), status(40)], [0, 1]);
});

test('growth in a wait of the startup thread fails, unless it is named as idle', () => {
  const sides = [10, 600].map((count) => file(`${unpack(sample('spring/2cpu/wall-1.collapsed.zst'))}[main tid=12246];a/App.main_[0];a/Cache.warm_[0];jdk/internal/misc/Unsafe.park_[0] ${count}\n`));
  const status = (...options) => run(['diff', ...sides, '--fail-over', '5%', '-o', '-', '--format', 'txt', ...options]).status;
  assert.deepEqual([status(), status('--idle', 'Cache.warm')], [1, 0]);
});

for (const [after, limit, outcome, status, words] of [
  [[20, 20.2, 20.4], '10%', 'exceeded', 1, /is exceeded/],
  [[10.1, 10.2, 10.3], '50%', 'within', 0, /holds/],
  [[10.1, 10.2, 10.3], '2%', 'undecided', 0, /undecided.*could have missed/],
  [[11.4, 11.6, 11.8], '2%', 'undecided', 3, /in doubt/],
]) {
  test(`Ready in ${after} s against 10 s, under a limit of ${limit}, is ${outcome} and exits ${status}`, () => {
    const result = run(['diff', readyIn(10, 10.2, 10.4), readyIn(...after), '--fail-over', limit, '-o', '-', '--format', 'json']);
    const { limits, notes } = JSON.parse(result.stdout);
    assert.deepEqual([limits[0].outcome, result.status], [outcome, status]);
    assert.match(notes.find(({ id }) => id.startsWith('limit')).text, words);
  });
}

test('a mistyped limit is an error, not a pattern that holds', () => {
  for (const limit of ['CPU=5%', 'ready_seconds=10%', 'Startup=10%']) assert.equal(judge('slow-bean', '-q', '--fail-over', limit).status, 2, limit);
});

const threeRuns = (...lines) => [0, 1, 2].map((i) => file([`[main tid=1];app/App.main;app/Old.work ${5000 + i}`, ...lines, ''].join('\n')));

test('a named method is tested by itself, however small its share', () => {
  const result = run(['diff', ...threeRuns(), '--vs', ...threeRuns('[main tid=1];app/App.main;app/New.load 50'), '--interval', '10ms', '--fail-over', 'app\\.New=50ms', '-o', '-', '--format', 'json']);
  assert.deepEqual([result.status, JSON.parse(result.stdout).limits[0].growth], [1, 500]);
});

test('a pattern that would run without bound is an error', () => {
  const runs = threeRuns(`[main tid=1];app/App.main;app/${'Long'.repeat(20)}Legacy_.preload 200`);
  assert.match(refusal(['diff', ...threeRuns(), '--vs', ...runs, '--fail-over', '^(\\w+\\.?)+Legacy$|preload=5%']), /pattern/);
});

test("a limit on threads that the JDK's recorder cannot see is an error", () => {
  const sides = ['2cpu', '1cpu'].map((cpus) => data(`jfr/jdk17-${cpus}.jfr.zst`));
  for (const limit of ['jit=10%', 'c2=10%', 'vm=10%']) assert.match(refusal(['diff', ...sides, '--fail-over', limit]), /does not see those threads/);
});
