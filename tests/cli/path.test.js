// The path on stored recordings of programs with planted delays, and waits in collapsed stacks.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';

import { everyOutput, note } from '../support/facts.js';
import { assertNear, data, file, filesIn, folder, json, output, run, sum } from '../support/jflame.js';

const sides = (name) => ['before', 'after'].map((side) => data(`path/${name}/${side}`));
const recordingsOf = (side) => filesIn(side).map((one) => `${one}/run.jfr.zst`);
const withoutFacts = (name) => sides(name).map(recordingsOf).reduce((before, after) => [...before, '--vs', ...after]);
const meanReadyMs = (side) => sum(filesIn(side).map((one) => 1000 * /ready_seconds=([\d.]+)/.exec(fs.readFileSync(`${one}/facts.txt`, 'utf8'))[1])) / 3;

test('a sleep in a task that main waits for leads, and CPU that nothing waits for is background', () => {
  const outputs = everyOutput(['diff', ...sides('future-with-decoy')]);
  const { findings, headline, rest, after, ready } = JSON.parse(outputs.json);
  assert.deepEqual(findings.map(({ name, on_path: onPath }) => [name.replace('com.acme.shop.', ''), onPath]), [['Vault.retryBackoff', true], ['Telemetry.compressOldLogs', false]]);
  assertNear(findings[0].delta, 800, 20);
  assert.match(findings[0].path.join(), /Shop\.main,java\.util\.concurrent\.FutureTask\.get,\[pool-thread\],.*retryBackoff$/);
  assert.match(headline, /^Slower: Ready in 1\.44 s, not 594 ms; \d+ ms more waiting in Vault\.retryBackoff/);
  assertNear(findings[0].delta + rest, 1000 * ready.delta, 1e-6);
  assertNear(sum(Object.values(after.measures.path.states)), meanReadyMs(sides('future-with-decoy')[1]), 0.1);
  for (const format of ['svg', 'html', 'md', 'txt']) assert.match(outputs[format], /The rest of the change in time to Ready/);
  assert.match(outputs.svg, /To Ready[^]*waiting 8\d\d ms[^]*path to Ready[^]*pool-thread/);
});

test('without times to Ready, a start ends at the last park', () => {
  const result = json(['diff', ...withoutFacts('future-with-decoy')]);
  assert.equal(result.findings[0].name, 'com.acme.shop.Vault.retryBackoff');
  // The first request, which the probe waits for, comes after it.
  assertNear(result.after.measures.path.total, meanReadyMs(sides('future-with-decoy')[1]) - 70, 70);
});

test('a shutdown hook is no part of the start, unless a window asks for it', () => {
  for (const paths of [sides('shutdown-hook'), withoutFacts('shutdown-hook')]) assert.equal(json(['diff', ...paths]).verdict, 'unchanged');
  const whole = json(['diff', ...sides('shutdown-hook'), '--from', '0']);
  assert.deepEqual([whole.findings[0].name, whole.findings[0].on_path, whole.after.measures.path], ['com.acme.shop.Cache.flushOnShutdown', null, undefined]);
  assert.match(output('collapsed', ['render', recordingsOf(sides('shutdown-hook')[1])[0], '--measure', 'cpu']), /flushOnShutdown/);
});

test('under a CPU quota, wall time follows the clock and the lack of CPU is the cause', () => {
  const result = json(['diff', ...withoutFacts('cpu-quota')]);
  assert.deepEqual([result.verdict, result.findings[0].name], ['slower', 'starved']);
  for (const [side, path] of [result.before, result.after].map((summary, i) => [summary, sides('cpu-quota')[i]])) {
    assertNear(side.measures.path.total, meanReadyMs(path), 0.15 * meanReadyMs(path));
    for (const role of Object.keys(side.measures.cpu.roles)) assert.ok(side.measures.wall.roles[role] >= side.measures.cpu.roles[role], role);
  }
});

test('a wait for a parked virtual thread stays on the waiting frame, and names the recorder that sees it', () => {
  const result = json(['diff', ...sides('virtual-socket')]);
  assert.deepEqual([result.findings[0].name, result.findings[0].time_in], ['com.acme.shop.Shop.main', 'java.util.concurrent.FutureTask.get']);
  assert.match(note(result, 'virtual-threads'), /JDK's recorder/);
});

test('a wait on a pipe is waiting, not a lack of CPU', () => {
  const result = json(['render', data('path/pipe-wait.jfr.zst')]);
  assertNear(result.measures.path.states.waiting, 2000, 60);
  assert.equal(note(result, 'starved'), '');
});

test('an interval below the kernel tick is recovered from the timestamps', () => {
  assertNear(json(['render', data('path/below-the-tick.jfr.zst')]).measures.cpu.roles.startup, 1990, 0.1 * 1990);
});

const PARK = 'jdk/internal/misc/Unsafe.park_[0]';
const wall = (...lines) => file(['# jflame format=1 measure=wall unit=samples interval=10ms', '[main tid=1];a/App.main_[0];a/App.work_[0] 250', ...lines, ''].join('\n'));
const repeated = (...lines) => [1, 2, 3].map(() => wall(...lines));

test('each wait of the startup thread is judged by itself', () => {
  const side = (count) => repeated(`[main tid=1];a/App.main_[0];a/App.block_[0];${PARK} 3000`, `[main tid=1];a/App.main_[0];a/Cache.warm_[0];${PARK} ${count}`);
  const { findings } = json(['diff', ...side(300), '--vs', ...side(1300)]);
  assert.deepEqual(findings.map(({ name, delta }) => [name, delta]), [['a.Cache.warm', 10000]]);
});

test('a new wait where programs also park after Ready is no pass', () => {
  const paths = ['diff', ...repeated(), '--vs', ...repeated(`[main tid=1];a/App.main_[0];a/Secrets.await_[0];sun/nio/fs/AbstractWatchService.take_[0];${PARK} 1000`)];
  assert.match(json(paths).headline, /^Cannot tell: the wait in a\.Secrets\.await grew/);
  assert.equal(run([...paths, '--fail-over', '5%', '-o', 'park.json']).status, 3);
  assert.equal(run([...paths, '--fail-over', '5%', '--idle', 'Secrets', '-o', 'park.json']).status, 0);
});

test('threads that wait in one instant are one event, and a listener is no finding', () => {
  const blocked = (count) => Array.from({ length: 15 }, (_, i) => `[pool-${i} tid=${10 + i}];a/Job.run_[0];InstanceKlass::initialize_impl;pthread_cond_wait ${count}`);
  const service = (...lines) => file(['# jflame format=1 measure=wall', '[web tid=2];a/Web.serve_[0] 250', ...lines, ''].join('\n'));
  assert.equal(json(['diff', service(), service(...blocked(2))]).verdict, 'unchanged');
  assert.equal(json(['diff', service(), service(...blocked(40))]).findings[0].name, 'a.Job.run');
  const listening = (count) => wall(`[feed tid=5];a/Feed.listen_[0];sun/nio/ch/NioSocketImpl.read_[0];sun/nio/ch/Net.poll_[0] ${count}`);
  assert.equal(json(['diff', listening(300), listening(3000)]).verdict, 'unchanged');
});

for (const leaf of ['__GI___futex_abstimed_wait_cancelable64', 'do_futex_wait.constprop.1', '/usr/lib/x86_64-linux-gnu/libc.so.6', '/lib/ld-musl-x86_64.so.1']) {
  test(`a thread in ${leaf} is parked`, () => {
    const { measures } = json(['render', file(`[main tid=1];a/App.main_[0] 100\n[GC Thread#0 tid=2];${leaf} 400\n`)]);
    assert.equal(measures.wall.idle, 400);
  });
}

test('wall stacks that fall short of the time to Ready are said to', () => {
  const side = (seconds) => folder({ 'wall.collapsed': fs.readFileSync(wall()), 'facts.txt': `ready_seconds=${seconds}\n` });
  assert.match(note(json(['render', side(6)]), 'short-wall-time'), /cover 2\.5 s of the 6 s/);
  assert.equal(note(json(['render', side(2.8)]), 'short-wall-time'), '');
});

test("the profiler's own frames are taken off, and said to be many", () => {
  const profile = file('[main tid=1];a/App.main_[0] 70\n[main tid=1];a/App.main_[0];__restore_rt;WallClock::signalHandler;clock_gettime 30\n');
  assert.doesNotMatch(output('svg', ['render', profile, '--full']), /signalHandler|restore_rt|clock_gettime/);
  const result = json(['render', profile]);
  assert.deepEqual([result.measures.cpu.total, result.measures.cpu.tiers.interpreted], [100, 100]);
  assert.match(note(result, 'profiler-overhead'), /30% of the CPU/);
});
