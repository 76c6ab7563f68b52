import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { assertFacts, everyOutput, factsOf, note, readyIn, SECRET } from '../support/facts.js';
import { assertNear, data, file, filesIn, folder, json, refusal, run, sample, unpack } from '../support/jflame.js';

const podText = fs.readFileSync(data('pod/pod.json'), 'utf8');
const noteOf = (id, text) => note(json(['render', file(text)]), id);

function podWith(change) {
  const pod = JSON.parse(podText);
  change(pod);
  return pod;
}

const podFile = (pod) => file(JSON.stringify(pod), 'pod.json');

test("a pod's folder gives its facts, in every output, and none of its spec", () => {
  const outputs = everyOutput(['render', data('pod'), sample('before.collapsed')]);
  const result = JSON.parse(outputs.json);
  assertFacts(result.facts, { ready_seconds: 43, cpu_seconds: 41.25, cpu_limit: 1, least_ready_seconds: 41.25, throttled_seconds: 30.5, spring_started_seconds: 36.2 });
  assert.match(result.headline, /^[^;]*Ready in 43 s; /);
  assert.match(note(result, 'throttled'), /throttled for up to 30\.5 s, in 95% of its periods/);
  for (const format of ['svg', 'html', 'md', 'txt']) assert.match(outputs[format], /time throttled.{1,40}30\.5 s/);
  for (const text of Object.values(outputs)) assert.doesNotMatch(text, new RegExp(`${SECRET}|DB_PASSWORD`));
});

test('a malformed pod is refused without quoting it', () => {
  const message = refusal(['render', file(podText.replace(`"${SECRET}"`, 'hunter'), 'pod.json')]);
  assert.match(message, /pod\.json:14: the JSON is malformed/);
  assert.doesNotMatch(message, /hunter/);
});

test("Spring's figure is not time to Ready, and is found far down a log", () => {
  const log = `:: Spring Boot ::\n${'INFO busy\n'.repeat(20_000)}INFO Started Shop in 3,5 seconds (JVM running for 4,1)\n`;
  assert.deepEqual(factsOf(folder({ log })), { spring_started_seconds: 3.5 });
});

test('stacks at the end of a long log are not passed over in silence', () => {
  const log = `:: Spring Boot ::\n${'INFO busy\n'.repeat(20_000)}[main tid=7];a/App.main 5\n`;
  assert.match(run(['render', file(log), data('pod'), '-o', 'log.json']).stderr, /stacks far down in it/);
});

test('one of several containers must be named', () => {
  const pod = podWith(({ status }) => status.containerStatuses.unshift({ name: 'proxy', state: { running: { startedAt: '2027-01-02T10:00:03Z' } } }));
  assert.match(refusal(['render', podFile(pod)]), /proxy, app; .*--container/);
  assert.match(refusal(['render', podFile(pod), '--container', 'db']), /proxy, app/);
  assert.deepEqual(factsOf(podFile(pod), '--container', 'proxy'), { ready_seconds: 40 });
  pod.metadata.annotations = { 'kubectl.kubernetes.io/default-container': 'app' };
  assert.deepEqual(factsOf(podFile(pod)), { ready_seconds: 43, cpu_limit: 1 });
});

test('a pod that is not Ready has no time to Ready, and the pods of a list are repeats', () => {
  const unready = podWith(({ status }) => (status.conditions[1].status = 'False'));
  const later = podWith(({ status }) => (status.conditions[1].lastTransitionTime = '2027-01-02T10:00:47Z'));
  const result = run(['render', podFile({ kind: 'List', items: [JSON.parse(podText), unready, later] }), '-o', '-', '--format', 'json']);
  assert.match(result.stderr, /not running and Ready/);
  assertFacts(JSON.parse(result.stdout).facts, { ready_seconds: 45, ready_repeats: [43, 47] });
});

for (const [name, text, expected] of [
  ['two timestamps', '2027-01-02T10:00:00Z 2027-01-02T10:00:43Z', { ready_seconds: 43 }],
  ['timestamps on two lines, across zones', '2027-01-02T10:00:00Z\n2027-01-02T11:00:43.5+01:00\n', { ready_seconds: 43.5 }],
  ['cgroup v1', 'nr_periods 50\nnr_throttled 20\nthrottled_time 1500000000\n', { throttled_seconds: 1.5, throttled_periods: 20, periods: 50 }],
  ['cpu.max, then cpu.stat', '50000 100000\nusage_usec 3000000\n', { cpu_seconds: 3, cpu_limit: 0.5, least_ready_seconds: 6 }],
  ['no limit', 'usage_usec 3000000\nmax 100000\n', { cpu_seconds: 3 }],
  ['key=value', '# by hand\nwarmup_seconds = 2.5 # of it\ncollector=zgc\ncompilations.4=9\n', { collector: 'ZGC', warmup_seconds: 2.5, compilations: { 4: 9 } }],
]) {
  test(`facts from ${name}, with either line end and in UTF-16`, () => {
    for (const saved of [text, text.replaceAll('\n', '\r\n'), Buffer.from(`\ufeff${text}`, 'utf16le')]) assert.deepEqual(factsOf(folder({ saved })), expected);
  });
}

test('a fault in a file of facts is refused with its line', () => {
  for (const [text, message] of [
    ['ready_seconds=4\nredy_seconds=5\n', /:2: the key is not a fact/],
    ['ready_seconds=4,5\n', /:1: the value is not a plain number/],
    ['ready_seconds=450 ms\n', /:1: the value is not a plain number/],
    ['ready_seconds=\n', /:1: the line has no value/],
    ['collector=Azul\n', /:1: the collector/],
    ['usage_usec 5\nnr_per', /:2: the line is not a name and a whole number/],
    ['2027-01-02T10:00:00Z 2027-01-02T10:00:43Z 2027-01-02T10:01:00Z', /lacks its partner/],
  ])
    assert.match(refusal(['render', folder({ facts: text })]), message);
});

for (const [name, pauses, pausedMs, classes, levels, collector] of [
  ['1cpu', 1, 47.9, 5254, [253, 151, 1198, 185], 'Serial'],
  ['2cpu', 6, 40.1, 5249, [243, 80, 1251, 197], 'G1'],
]) {
  test(`the JVM's logs on ${name}`, () => {
    const result = json(['render', data(`logs/${name}`)]);
    const linesWith = (log, text) => unpack(data(`logs/${name}/${log}.log.zst`)).split(text).length - 1;
    assertFacts(result.facts, {
      collector,
      cpus_seen: Number(name[0]),
      gc_count: pauses,
      classes_loaded: classes,
      classes_from_cds: linesWith('classes', 'source: shared objects file'),
      compilations: Object.fromEntries(levels.map((count, i) => [i + 1, count])),
      deoptimizations: linesWith('compilation', '<uncommon_trap thread='),
    });
    assertNear(result.facts.gc_pause_ms, pausedMs, 0.05);
    assert.equal(note(result, 'c2-queue-full') !== '', name === '1cpu');
  });
}

for (const [collector, pauses, pausedMs] of [['Z', 15, 0.23], ['Shenandoah', 4, 0.249], ['Parallel', 2, 12.589]]) {
  test(`the log of the ${collector} collector, from JDK 25`, () => {
    const facts = factsOf(data(`logs/collectors/${collector.toLowerCase()}.log.zst`));
    assertFacts(facts, { collector: collector === 'Z' ? 'ZGC' : collector, gc_count: pauses });
    assertNear(facts.gc_pause_ms, pausedMs, 1e-9);
  });
}

test("a rotated log is one run, and an earlier JVM's beside it another", () => {
  const [earlier, log] = ['1cpu', '2cpu'].map((name) => unpack(data(`logs/${name}/gc.log.zst`)));
  const [second, third] = [2, 4].map((id) => log.lastIndexOf('\n', log.indexOf(`GC(${id})`)) + 1);
  const rotated = { 'gc.log.2': log.slice(0, second), 'gc.log.10': log.slice(second, third), 'gc.log': log.slice(third) };
  assert.equal(factsOf(folder(rotated)).gc_count, 6);
  assert.equal(factsOf(folder({ ...rotated, 'gc.log.1': earlier })).gc_count, (1 + 6) / 2);
  const classes = unpack(data('logs/1cpu/classes.log.zst')), half = classes.indexOf('\n', classes.length / 2) + 1;
  assert.equal(factsOf(folder({ 'classes.log.0': classes.slice(0, half), 'classes.log': classes.slice(half) })).classes_loaded, 5254);
});

test('two JVMs in one log are two runs, and a log replaces what JFR says', () => {
  const logs = ['1cpu', '2cpu'].map((name) => unpack(data(`logs/${name}/gc.log.zst`)));
  assert.equal(factsOf(file(logs.join(''))).gc_count, (1 + 6) / 2);
  assert.equal(factsOf(data('logs/1cpu/classes.log.zst'), data('jfr/jdk17-1cpu.jfr.zst')).classes_loaded, 5254);
});

test('a compilation log that was cut off counts what it has, and a damaged one is refused', () => {
  const text = unpack(data('logs/1cpu/compilation.log.zst'));
  const cut = text.slice(0, text.indexOf('<nmethod', 200_000) + 20);
  const result = run(['render', file(cut), '-o', '-', '--format', 'json']);
  assert.match(result.stderr, /ends early/);
  assert.equal(JSON.parse(result.stdout).facts.compilations[3], cut.match(/<nmethod [^>]*level='3'/g).length);
  assert.match(refusal(['render', file(text.replace('<nmethod', '<<'))]), /:\d+: the compilation log is damaged/);
  assert.match(noteOf('code-cache-full', text.replace('</tty>', "<code_cache_full total_blobs='9'/></tty>")), /code cache was full/);
  assert.equal(noteOf('code-cache-full', text), '');
});

test('notes need their evidence', () => {
  assert.match(noteOf('cpu-mismatch', 'cpu_limit=4\ncpus_seen=1'), /for 1 CPU, but its limit is 4 CPUs/);
  assert.match(noteOf('cpu-mismatch', 'cpu_limit=2\ncollector=G1\ngc_threads=13'), /13 GC threads, but its limit is 2/);
  assert.equal(noteOf('cpu-mismatch', 'cpu_limit=1.5\ncpus_seen=2'), '');
  assert.equal(noteOf('throttled', 'nr_periods 400\nnr_throttled 2\nthrottled_usec 150000'), '');
  const warmed = json(['diff', sample('warmup/warmup-0'), file('warmup_seconds=0'), '--vs', sample('warmup/warmup-5000'), file('warmup_seconds=12')]);
  assert.match(note(warmed, 'warmup-cost'), /from 0 s to 12 s, and the profiled CPU from/);
});

test('time to Ready is judged against the spread of its repeats', () => {
  const verdict = (before, after) => json(['diff', readyIn(...before), readyIn(...after)]).verdict;
  assert.equal(verdict([40, 41, 42], [50, 51, 52]), 'slower');
  assert.equal(verdict([50, 51, 52], [40, 41, 42]), 'faster');
  assert.equal(verdict([30, 41, 52], [38, 51, 64]), 'unchanged');
  assert.equal(verdict([41], [51]), 'unchanged');
  assert.equal(verdict([41], [82]), 'slower');
  const stamps = (second) => file(`2027-01-02T10:00:00Z 2027-01-02T10:00:0${second}Z`);
  assert.equal(json(['diff', stamps(1), stamps(2)]).verdict, 'unchanged');
});

test('a change in time to Ready decides and leads; without one, the profiles decide', () => {
  const diff = (before, after, ...options) => json(['diff', sample('spring/2cpu'), readyIn(...before), '--vs', sample('spring/slow-bean'), readyIn(...after), ...options]);
  assert.match(diff([20], [43]).headline, /^Slower: Ready in 43 s, not 20 s; .*PriceCache\.preload/);
  assert.equal(diff([43], [20]).headline, 'Faster: Ready in 20 s, not 43 s');
  assert.match(diff([43], [44]).headline, /^Slower: Ready in 44 s against 43 s; .*PriceCache\.preload/);
  assert.equal(diff([43], [20], '--measure', 'cpu').verdict, 'slower');
  const { ready } = diff([20, 22], [43]);
  assert.deepEqual([ready.before, ready.after, ready.delta, ready.changed], [21, 43, 22, true]);
});

test('a window that skips the start is not judged by time to Ready', () => {
  const recording = data('jfr/async-jfrsync.jfr.zst');
  assert.equal(json(['diff', recording, readyIn(20), '--vs', recording, readyIn(43), '--from', '1s']).verdict, 'unchanged');
});

test('--fail-over ready= limits time to Ready', () => {
  const status = (limit) => run(['diff', readyIn(20), readyIn(43), '--fail-over', limit, '-o', 'ready.json']).status;
  assert.deepEqual(['ready=20s', 'ready=30s', 'ready=100%', 'ready=120%', '5%'].map(status), [1, 0, 1, 0, 1]);
  assert.match(refusal(['diff', sample('before.collapsed'), sample('after.collapsed'), '--fail-over', 'ready=5%']), /Ready was not compared/);
});

test('sides with only facts are compared as far as they can be', () => {
  const outputs = everyOutput(['diff', readyIn(20), data('pod')]);
  for (const text of Object.values(outputs)) assert.match(text, /Ready in 43 s, not 20 s/);
  assert.match(json(['diff', data('logs/1cpu/gc.log.zst'), data('logs/2cpu/gc.log.zst')]).headline, /^Cannot tell/);
  assert.match(refusal(['diff', sample('before.collapsed'), data('pod')]), /pod: there are facts in it but no profile/);
});

test("jflame's own outputs, and other files that only mention facts, are skipped", () => {
  const made = folder({
    'README.md': 'Write a file such as:\n\nready_seconds=99\n',
    'run.sh': '#!/bin/sh\ncpu_limit=$1\n',
    'copied-at': '2027-01-02T10:00:00Z\n',
    'service.json': '{"kind": "Service"}',
  });
  const inputs = [data('jfr/async-jfrsync.jfr.zst'), data('pod'), data('actuator/1cpu.json'), ...filesIn(data('logs/2cpu'))];
  const outputs = ['html', 'json', 'md', 'svg', 'png', 'txt'].flatMap((format) => ['-o', path.join(made, `out.${format}`)]);
  assert.equal(run(['render', ...inputs, '--interval', '10ms', ...outputs]).status, 0);
  const result = run(['render', made, data('pod/cpu.max'), '-o', '-', '--format', 'json']);
  assert.match(result.stderr, /^jflame: skipped, .* and 5 more\n$/);
  assert.deepEqual(JSON.parse(result.stdout).facts, { cpu_limit: 1 });
});
