// Which runs count: odd ones, copies and other events must neither hide a change nor make one.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { note, readyIn } from '../support/facts.js';
import { assertNear, data, file, filesIn, folder, json, output, refusal, run, sample, stacksOf, sum, textOf, unpack } from '../support/jflame.js';
import { seeded } from '../support/random.js';
import { recordedSide } from '../support/record.js';

const real = (kind) => filesIn(sample('spring/2cpu'), kind).map((name) => stacksOf(unpack(name)));
const REAL = { cpu: real('cpu'), wall: real('wall') };
const scaled = (stacks, factor) => stacks.map(([stack, count]) => [stack, count * factor]);
const asFiles = (runs) => Object.fromEntries(runs.map((stacks, i) => [`${i + 1}.collapsed`, textOf(stacks)]));
const side = (runs, more = {}) => folder({ ...asFiles(runs), ...more });

function judge(...args) {
  const { status, stdout } = run(['diff', ...args, '-o', '-', '--format', 'json']);
  return { status, ...(stdout ? JSON.parse(stdout) : {}) };
}

const COMPILING = '[main tid=1];com/acme/App.main_[0];com/acme/Rules.compile_[0]';
const REGRESSIONS = {
  'everything doubles': (stacks) => scaled(stacks, 2),
  'a new method': (stacks) => [...stacks, [COMPILING, 200]],
};

/** Each returns more files for a side that holds these runs. `spare` is one more run of that side's build. */
const MISHAPS = {
  'a packed copy': ({ runs }) => ({ '1.collapsed.gz': gzipSync(textOf(runs[0])) }),
  'a copy under another name': ({ runs, random }) => ({ 'backup.collapsed': textOf(random.shuffled(runs[1])) }),
  'the merged output': ({ runs }) => ({ 'all.collapsed': output('collapsed', ['render', side(runs), '--merge']) }),
  'a stray text': () => ({ 'build.txt': 'build 4711\n' }),
  'a stray stack': () => ({ 'test.collapsed': 'main;work 3\n' }),
  'a run that was cut': ({ spare, random }) => ({ '4.collapsed': textOf(spare.slice(0, 1 + random.below(spare.length * 0.8))) }),
  'a run that met a slow spell': ({ spare, random }) => ({ '4.collapsed': textOf([...spare, [COMPILING, 300 + random.below(200)]]) }),
  'a run at a finer interval': ({ spare, random }) => ({ '4.collapsed': textOf(scaled(spare, 2 + random.below(20))) }),
  'a run at a coarser interval': ({ spare, random }) => {
    const share = 1 / (2 + random.below(9));
    return { '4.collapsed': textOf(spare.map(([stack, count]) => [stack, random.poisson(count * share)]).filter(([, count]) => count)) };
  },
};

for (const [mishap, moreFiles] of Object.entries(MISHAPS)) {
  test(`with ${mishap} on either side, a clear regression never passes`, () => {
    for (let seed = 0; seed < 16; seed++) {
      const random = seeded(`${mishap} ${seed}`);
      const [kind, regress] = [['cpu', 'wall'][seed % 2], Object.values(REGRESSIONS)[(seed >> 1) % 2]];
      const order = random.shuffled(REAL[kind]), count = 2 + random.below(2);
      const builds = [order, [...order].reverse().map(regress)].map((runs) => ({ runs: runs.slice(0, count), spare: runs[count], random }));
      const sides = builds.map((build, i) => side(build.runs, i === (seed >> 2) % 2 ? moreFiles(build) : {}));
      const { status, headline } = judge(...sides, '--fail-over', '10%');
      assert.notEqual(status, 0, `seed ${seed}: ${headline}`);
    }
  });
}

test('one odd time to Ready never passes a clear regression', () => {
  const random = seeded('odd times');
  for (let trial = 0; trial < 40; trial++) {
    const sides = [40, 60].map((usual) => Array.from({ length: 2 + random.below(4) }, () => usual * Math.exp(0.03 * random.normal())));
    sides[trial % 2].push(Math.exp(7 * random.uniform()));
    assert.notEqual(judge(...sides.map((times) => readyIn(...times)), '--fail-over', 'ready=10%').status, 0, JSON.stringify(sides));
  }
});

test('a pass that needs one suspect run is in doubt, and that run is named', () => {
  const steady = (extra) => [['[main tid=1];com/acme/App.main_[0];com/acme/Rest.work_[0]', 600], ...(extra ? [[COMPILING, extra]] : [])];
  const result = judge(side([0, 0, 0, 200].map(steady)), side([118, 120, 122].map(steady)), '--fail-over', '5%');
  assert.equal(result.status, 3);
  assert.match(result.headline, /^Cannot tell: one run .*4\.collapsed.*without it the start is slower/);
  assert.equal(judge(side([0, 0, 0, 200].map(steady)), side([0, 0, 0].map(steady)), '--fail-over', '5%').status, 0);
  assert.notEqual(judge(recordedSide([0.5, 0.501, 0.499, 0.72]), recordedSide([0.6, 0.602, 0.601, 0.6]), '--fail-over', '5%').status, 0);
});

test("a copy of a start's folder is no further pair", () => {
  const [before, after] = [1, 1.2].map((usual) => recordedSide([1, 1.01, 0.99, 1.02, 0.98, 1.005].map((jitter) => usual * jitter)));
  fs.cpSync(`${after}/2`, `${after}/2-copy`, { recursive: true });
  assert.equal(judge(before, after).ready.pairs, 6);
});

test('an odd run is left out and named, and the change keeps its size', () => {
  const [before, after] = [REAL.cpu.slice(0, 3), REAL.cpu.slice(3, 6).map((stacks) => scaled(stacks, 2))];
  const result = judge(side(before), side([...after, scaled(REAL.cpu[6], 20)]), '--fail-over', '20%');
  assert.deepEqual([result.status, result.after.measures.cpu.runs], [1, 3]);
  assertNear(result.after.measures.cpu.total, sum(after.flat().map(([, count]) => count)) / 3, 1e-6);
  assert.match(note(result, 'odd-run'), /4\.collapsed/);
  assert.deepEqual(judge(readyIn(40, 41, 42), readyIn(60, 62, 300)).ready.after, 61);
});

test('one start that took far longer may be the regression, and is no pass', () => {
  const result = judge(readyIn(40, 41, 42), readyIn(40, 41, 42, 300), '--fail-over', 'ready=10%');
  assert.deepEqual([result.status, result.limits[0].outcome], [3, 'undecided']);
  assert.match(result.headline, /cannot tell: one start/);
});

test('runs that could not have shown a doubling do not read "No change"', () => {
  const tiny = (count) => file(`[main tid=1];a/App.main_[0];a/App.work_[0] ${count}\n`);
  assert.match(judge(tiny(3), tiny(5)).headline, /^Cannot tell/);
  const result = judge(side(REAL.cpu.slice(0, 2)), side([REAL.cpu[2], scaled(REAL.cpu[3], 5)]), '--fail-over', '20%');
  assert.equal(result.status, 3);
  assert.match(result.headline, /^Cannot tell: .*disagree.*2\.collapsed/);
});

test('a recording counts once, packed, renamed, converted or summed', () => {
  const runsIn = (files) => json(['render', folder(files)]).measures.cpu.runs;
  const runs = REAL.cpu.slice(0, 2), jfr = data('jfr/async-cpu-wall-2cpu.jfr.zst');
  for (const mishap of ['a packed copy', 'a copy under another name', 'the merged output'])
    assert.equal(runsIn({ ...asFiles(runs), ...MISHAPS[mishap]({ runs, random: seeded(mishap) }) }), 2, mishap);
  const converted = output('collapsed', ['render', jfr, '--measure', 'cpu']).replace(/^#.*\n/, '');
  assert.equal(runsIn({ 'run.jfr.zst': fs.readFileSync(jfr), 'cpu.txt': converted }), 1);
});

test('files of different events are refused by name, not averaged', () => {
  for (const names of [['cpu.txt', 'alloc.txt'], ['cycles.folded', 'cache-misses.folded']]) {
    const mixed = folder(Object.fromEntries(names.map((name, i) => [name, textOf(REAL.cpu[i])])));
    const message = refusal(['render', mixed]);
    assert.ok(names.every((name) => message.includes(name)), message);
  }
  const uneven = (first) => side([REAL.cpu[first], scaled(REAL.cpu[first + 1], 30)]);
  assert.match(refusal(['diff', uneven(0), uneven(2)]), /2\.collapsed holds \d+ times as much as .*1\.collapsed/);
});

test('like files are all wall or all cpu, though each is near the border', () => {
  const parked = (share) => [['[main tid=1];a/App.main_[0];a/App.work_[0]', 1000 - share], ['[pool tid=2];a/Pool.take_[0];jdk/internal/misc/Unsafe.park_[0]', share]];
  const { measures } = json(['render', side([380, 390, 410, 420].map((share, i) => scaled(parked(share), 1 + i / 100)))]);
  assert.deepEqual(Object.entries(measures).map(([key, { runs }]) => [key, runs]), [['wall', 4]]);
});

test('a window that cuts the slower side does not make it faster', () => {
  const result = judge(...['2cpu', '1cpu'].map((cpus) => data(`jfr/async-cpu-wall-${cpus}.jfr.zst`)), '--to', '2.4s', '--fail-over', '5%');
  assert.notEqual(result.verdict, 'faster');
  assert.ok([1, 3].includes(result.status));
  assert.match(note(result, 'unfit'), /window ends before/);
});

test('a pod that never became Ready is no pass, nor is a Ready before the start', () => {
  const pod = (status, second) => JSON.stringify({ kind: 'Pod', status: {
    conditions: [{ type: 'Ready', status, lastTransitionTime: `2027-01-02T10:00:${second}Z` }],
    containerStatuses: [{ name: 'app', state: { running: { startedAt: '2027-01-02T10:00:10Z' } } }] } });
  const before = folder({ '1.json': pod('True', 50), '2.json': pod('True', 51) });
  const result = judge(before, folder({ '1.json': pod('True', 50), '2.json': pod('False', 10) }), '--fail-over', 'ready=5%');
  assert.equal(result.status, 3);
  assert.match(result.headline, /not Ready in .*2\.json/);
  assert.match(refusal(['diff', before, file('2027-01-02T10:00:50Z 2027-01-02T10:00:10Z\n', 'ready.txt')]), /ready\.txt/);
});

test('of two "Started" lines in one log, the application\'s counts', () => {
  const line = (seconds) => `INFO 1 --- [main] c.s.App : Started App in ${seconds} seconds (process running for ${seconds + 0.5})\n`;
  assert.equal(json(['render', file(line(0.6) + line(14), 'app.log')]).facts.spring_started_seconds, 14);
});

test('steps from a full buffer do not make the slower side faster', () => {
  const step = (id, parentId, seconds, name) => ({ duration: `PT${seconds}S`, startupStep: { id, parentId, name: `spring.${name}`, tags: [] } });
  const kept = [step(0, undefined, 0.1, 'boot.application.starting'), step(2, 1, 0.1, 'beans.instantiate')];
  const saved = (...events) => file(JSON.stringify({ springBootVersion: '3.2', timeline: { events } }), 'startup.json');
  const result = judge(saved(...kept, step(1, undefined, 3.6, 'context.refresh')), saved(...kept), '--fail-over', '5%');
  assert.deepEqual([result.verdict, result.status], ['unchanged', 3]);
});
