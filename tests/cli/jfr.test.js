import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { test } from 'node:test';

import { assertFacts, everyOutput, factsOf, note, SECRET } from '../support/facts.js';
import { assertNear, data, file, folder, json, onlyMeasure, output, refusal, run, sample, stacksOf, sum, unpack } from '../support/jflame.js';
import { chunk, period, samples } from '../support/jfr.js';

const jfr = (name) => data(`jfr/${name}.jfr.zst`);
const bytesOf = (name) => unpack(jfr(name), 'buffer');
const total = (...args) => onlyMeasure(json(['render', ...args])).total;

// A row has the total of what its oracle printed, and the start of the SHA-256 of its sorted `stack count` lines,
// with dots for slashes and no frame types, which jfrconv merges.
for (const row of fs.readFileSync(data('jfr/expected.tsv'), 'utf8').split('\n').slice(1, -1)) {
  const [name, event, oracle, expectedTotal, digest] = row.split('\t');
  test(`${name}: the ${event} stacks of each thread equal those of ${oracle}`, () => {
    const counts = new Map();
    for (const [stack, count] of stacksOf(output('collapsed', ['render', jfr(name), '--event', event, '--threads', 'each', '--exact-names']))) {
      const plain = stack.replace(/_\[[01jik]\]/g, '').replaceAll('/', '.').replace(/^\[wörker .* tid/, '[w tid');
      counts.set(plain, (counts.get(plain) ?? 0) + count);
    }
    assert.equal(sum([...counts.values()]), Number(expectedTotal));
    const lines = [...counts].map(([stack, count]) => `${stack} ${count}\n`).sort();
    assert.equal(createHash('sha256').update(lines.join('')).digest('hex').slice(0, 16), digest);
  });
}

for (const [name, expected] of Object.entries({
  'async-cpu-wall-1cpu': { cpu: 606 * 10, wall: 19874 * 10 },
  'async-wall': { wall: 765 * 50 },
  'async-jfrsync': { cpu: 320 * 10 },
  'async-alloc-lock': { cpu: 22 * 10, wall: 599 * 20 },
  'async-2.9': { cpu: 24 * 10 },
  'jdk17-1cpu': { cpu: 81 * 10 },
  // Of its 176 samples, one stands for two periods.
  'jdk25-cputime': { cpu: 177 * 10 },
})) {
  test(`${name}: times come from the recorded intervals, whatever --interval says`, () => {
    const { measures } = json(['render', jfr(name), '--interval', '7ms', '--from', '0']);
    assert.deepEqual(Object.keys(measures), Object.keys(expected));
    for (const [measure, milliseconds] of Object.entries(expected)) {
      assert.equal(measures[measure].unit, 'ms');
      // Wall samples last until the next, which is a little longer than their interval.
      assertNear(measures[measure].total, milliseconds, measure === 'wall' ? 0.04 * milliseconds : 1e-6);
    }
  });
}

for (const [name, expected] of Object.entries({
  'async-jfrsync': { collector: 'G1', gc_count: 5, deoptimizations: 47 },
  'jdk17-1cpu': { collector: 'Serial', cpus_seen: 1, gc_count: 3, deoptimizations: 70, compilations: undefined, cpu_limit: undefined },
  'jdk17-2cpu': { collector: 'G1', cpus_seen: 2, gc_count: 7, deoptimizations: 66 },
  'jdk17-16-processors-on-1cpu': { cpus_seen: 16, gc_threads: 13, compiler_threads: 12 },
  'jdk25-cputime': { deoptimizations: 99, classes_loaded: 3968 },
})) {
  test(`${name}: facts`, () => assertFacts(factsOf(jfr(name)), expected));
}

test('compilations are counted by level when every one was recorded', () => {
  assert.equal(sum(Object.values(factsOf(jfr('jdk25-cputime')).compilations)), 2484);
});

test('the commonest deoptimised methods and reasons are listed', () => {
  const facts = factsOf(jfr('jdk17-1cpu'));
  assert.deepEqual(facts.deoptimized_methods[0], { name: 'java.util.HashMap.putVal', count: 12 });
  assert.deepEqual(facts.deoptimization_reasons[0], { name: 'unstable_if', count: 27 });
});

for (const [name, ...options] of [['async-cpu-wall-2cpu', '--event', 'cpu'], ['jdk17-2cpu'], ['jdk25-cputime'], ['async-killed-late'], ['async-alloc-lock', '--event', 'alloc'], ['async-alloc-lock', '--event', 'lock']]) {
  test(`${name} ${options.join(' ')}: collapsed output reads back whole`, () => {
    const written = output('collapsed', ['render', jfr(name), ...options]);
    const [before, after] = [json(['render', jfr(name), ...options, '--from', '0']), json(['render', file(written)])];
    for (const key of ['unit', 'total', 'idle', 'roles', 'tiers', 'activities']) assert.deepEqual(onlyMeasure(after)[key], onlyMeasure(before)[key]);
    for (const id of ['jdk-sampler', 'cut-short']) assert.equal(!note(after, id), !note(before, id));
  });
}

test("the JDK's samples are not called CPU, and its compiled code is not called C2", () => {
  const result = json(['render', jfr('jdk17-1cpu')]);
  assert.doesNotMatch(result.headline, /CPU/);
  assert.match(note(result, 'jdk-sampler'), /cannot see JIT or GC threads/);
  assert.equal(result.measures.cpu.tiers.c2, 0);
  assert.ok(result.measures.cpu.tiers.unknown > 0);
  assert.equal(note(json(['render', jfr('async-jfrsync')]), 'jdk-sampler'), '');
});

test("beside async-profiler's stacks, the JDK's recording gives only facts", () => {
  const result = json(['render', jfr('async-cpu-wall-1cpu'), jfr('jdk17-1cpu'), '--from', '0']);
  assert.deepEqual([result.measures.cpu.runs, result.measures.cpu.total, result.facts.deoptimizations], [1, 6060, 70]);
  assert.match(note(result, 'mixed-profilers'), /only facts/);
});

test('sides from different profilers are refused, unless they have one in common', () => {
  assert.match(refusal(['diff', jfr('async-jfrsync'), jfr('jdk17-2cpu')]), /jdk17-2cpu.*async-jfrsync.*one profiler/);
  const result = json(['diff', jfr('async-jfrsync'), jfr('jdk17-1cpu'), '--vs', jfr('jdk17-2cpu'), '--from', '0']);
  assert.deepEqual([result.before.measures.cpu.total, result.after.measures.cpu.total], [810, 470]);
});

test('a window holds what jfrconv finds in it, however it is written', () => {
  const window = (from, to) => total(jfr('async-cpu-wall-1cpu'), '--event', 'cpu', '--from', from, '--to', to);
  const startMs = Number(bytesOf('async-cpu-wall-1cpu').readBigInt64BE(32)) / 1e6;
  assert.equal(window('1s', '2s'), 980);
  assert.equal(window('1000', '2000'), 980);
  assertNear(window(new Date(startMs + 1000).toISOString(), String(Math.floor(startMs + 2000))), 980, 10);
});

test('windows that meet divide the samples, batched ones included, and the facts', () => {
  const [whole, early, late] = [['--from', '0'], ['--to', '4s'], ['--from', '4s']].map((window) => json(['render', jfr('async-cpu-wall-1cpu'), ...window]).measures);
  assert.equal(early.cpu.total + late.cpu.total, whole.cpu.total);
  assertNear(early.wall.total + late.wall.total, whole.wall.total, 0.005 * whole.wall.total);
  // The recording takes 9.3 s and gains threads as it goes, so an idle thread's long batch must be split.
  assert.ok(early.wall.total < (4 / 9.3) * whole.wall.total);
  const parts = [['--to', '2s'], ['--from', '2s']].map((window) => factsOf(jfr('jdk17-1cpu'), ...window).deoptimizations);
  assert.ok(parts.every((count) => count > 0));
  assert.equal(sum(parts), 70);
});

test('a window or an event that cannot be had is an error', () => {
  assert.match(refusal(['render', sample('before.collapsed'), '--from', '1s']), /before\.collapsed: --from and --to need .* JFR/);
  assert.match(refusal(['render', data('html/1cpu.html.zst'), '--event', 'alloc']), /--event chooses/);
  assert.match(refusal(['render', jfr('async-wall'), '--from', '5m']), /none of its samples are between/);
  assert.match(refusal(['render', jfr('async-wall'), '--event', 'alloc']), /no alloc samples; choose --event wall/);
  assert.match(refusal(['render', jfr('async-wall'), '--from', 'noon']), /--from noon: expected/);
  assert.match(run(['render', jfr('async-wall'), data('pod/cpu.stat'), '--to', '1s', '-o', 'window.json']).stderr, /cpu\.stat: .* whole run/);
});

test('a killed JVM with no complete chunk is an error that says why', () => {
  assert.match(refusal(['render', jfr('async-killed')]), /async-killed.*no complete chunk.*killed.*SIGTERM/);
});

test('what a killed JVM had completed or flushed is used, with a warning', () => {
  for (const name of ['async-killed-late', 'jdk17-killed']) {
    const result = run(['render', jfr(name), '-o', '-', '--format', 'json']);
    assert.match(result.stderr, /unfinished; the first \d\.\d s were read/);
    assert.match(onlyMeasure(JSON.parse(result.stdout)).methods[0].name, /^Work\.spin$/);
    assert.match(note(JSON.parse(result.stdout), 'cut-short'), /too low/);
  }
});

test('a run that was cut short never reads as faster, and passes no limit', () => {
  const chunks = [0, 1, 2, 3].map((i) => chunk({ events: [period('10 ms'), ...samples(400)], startMs: 4000 * i }));
  const [whole, short, cut] = [chunks, [chunks[0]], [chunks[0], chunks[1].subarray(0, 1000)]].map((parts) => file(Buffer.concat(parts)));
  assert.equal(json(['diff', whole, short]).verdict, 'faster');
  for (const sides of [[whole, cut], [cut, whole]]) {
    const result = json(['diff', ...sides]);
    assert.deepEqual([result.verdict, result.findings], ['unchanged', []]);
    assert.match(result.headline, /^Cannot tell: .* cut short/);
  }
  assert.match(run(['render', cut, '-o', 'cut.json']).stderr, /first 4\.0 s were read.*1000 bytes/);
  assert.equal(run(['diff', whole, cut, '--fail-over', '5%', '-o', 'cut.json']).status, 3);
  assert.equal(note(json(['render', cut, '--to', '3s']), 'cut-short'), '');
});

test('chunks with different intervals each keep their own', () => {
  const chunks = [chunk({ events: [period('10 ms'), ...samples(30)] }), chunk({ events: [...samples(5), period('20 ms')], startMs: 4000 })];
  assert.equal(total(file(Buffer.concat(chunks))), 30 * 10 + 5 * 20);
});

test('a chunk that a later dump holds again counts once', () => {
  const [first, second] = [[0, 30], [4000, 20]].map(([startMs, count]) => chunk({ events: [period('10 ms'), ...samples(count)], startMs }));
  const { stdout, stderr } = run(['render', file(Buffer.concat([first, first, second])), '-o', '-', '--format', 'json']);
  assert.equal(onlyMeasure(JSON.parse(stdout)).total, 500);
  assert.match(stderr, /1 of its 3 chunks are copies/);
});

test("the files of a recorder's repository are one run", () => {
  const from = (startMs, count) => chunk({ events: [period('10 ms'), ...samples(count)], startMs });
  const chunks = { 'b.jfr': from(0, 30), 'a.jfr': from(4000, 20), 'c.jfr': from(8000, 10) };
  const figures = (files) => (({ runs, total }) => [runs, total])(onlyMeasure(json(['render', folder(files)])));
  assert.deepEqual(figures(chunks), [1, 600]);
  assert.deepEqual(figures({ ...chunks, 'later.jfr': from(12001, 40) }), [2, 500]);
});

test('the chunks of two JVMs are not summed', () => {
  const of = (launchMs, pid, startMs) => chunk({ events: [period('10 ms'), ['jdk.JVMInformation', 1.7e12 + launchMs, pid], ...samples(30)], startMs });
  const first = of(0, 1, 0);
  assert.equal(total(file(Buffer.concat([first, of(0, 1, 4000)]))), 600);
  for (const second of [of(5000, 1, 4000), of(0, 2, 4000)])
    assert.match(refusal(['render', file(Buffer.concat([first, second]))]), new RegExp(`more than one JVM, the second from chunk 2 at byte ${first.length};`));
  for (const names of [['jdk17-1cpu', 'jdk17-2cpu'], ['async-cpu-wall-1cpu', 'async-cpu-wall-2cpu'], ['async-wall', 'jdk17-1cpu']])
    assert.match(refusal(['render', file(Buffer.concat(names.map(bytesOf)))]), /more than one JVM/);
});

test("Datadog's events are cpu, wall and allocations", () => {
  // By `jfr print`: 60 cpu samples at 10 ms; 975 wall samples at 50 ms, 19 of them in backOff; and these bytes.
  const { cpu, wall } = json(['render', jfr('datadog')]).measures;
  assert.deepEqual([cpu.total, cpu.methods[0].name, wall.total], [600, 'com.shop.Shop.compute', 975 * 50]);
  assert.equal(wall.methods.find(({ name }) => name === 'java.lang.Thread.sleep').weight, 19 * 50);
  assertNear(total(jfr('datadog'), '--event', 'alloc'), 196_849_690, 748);
  assert.equal(total(jfr('datadog'), '--event', 'wall', '--to', '1s') + total(jfr('datadog'), '--event', 'wall', '--from', '1s'), wall.total);
});

test('a recording that states no interval is in samples', () => {
  const measure = onlyMeasure(json(['render', file(chunk({ events: samples(30) }))]));
  assert.deepEqual([measure.unit, measure.total], ['samples', 30]);
});

test("the container's limit and throttling are read, and a resize in place is noted", () => {
  const events = [
    ...samples(10),
    ['jdk.ContainerConfiguration', 4, 400_000, 100_000],
    ['jdk.ContainerCPUThrottling', 1000, 10, 5, 1e9],
    ['jdk.ContainerCPUThrottling', 3000, 30, 24, 2.5e9],
    ['jdk.ContainerConfiguration', 1, 50_000, 100_000],
    ['jdk.CodeCacheFull', 3500],
  ];
  const result = json(['render', file(chunk({ events }))]);
  assertFacts(result.facts, { cpus_seen: 4, cpu_limit: 0.5, throttled_seconds: 2.5 });
  assert.match(note(result, 'throttled'), /up to 2\.4 s, in 80% of its periods/); // 24 periods of 0.1 s
  assert.match(note(result, 'cpu-mismatch'), /sized itself for 4 CPUs, but its limit is 0\.5/);
  assert.match(note(result, 'code-cache-full'), /ReservedCodeCacheSize/);
  assert.match(note(json(['render', jfr('jdk17-16-processors-on-1cpu')]), 'cpu-mismatch'), /16 CPUs, but the machine has 2/);
  assert.equal(note(json(['render', jfr('jdk17-1cpu')]), 'cpu-mismatch'), '');
});

test('deoptimisations are a burst only when they come together', () => {
  const every = (stepMs) => {
    const events = Array.from({ length: 300 }, (_, i) => ['jdk.Deoptimization', i * stepMs, 1, 'class_check']);
    return note(json(['render', file(chunk({ events: [...samples(1), ...events] }))]), 'deoptimization-burst');
  };
  assert.match(every(2), /300 deoptimisations in one second.*com\.acme\.App\.work.*class_check/);
  assert.equal(every(10), '');
});

test('the timeline puts samples and pauses where they happened', () => {
  const events = [period('10 ms'), ...samples(100, 1000), ['jdk.GCPhasePause', 2950, 100]];
  const { timeline } = json(['render', file(chunk({ events }))]);
  assert.deepEqual([timeline.slice_ms, timeline.slices.length], [100, 40]);
  timeline.slices.forEach(({ roles, paused }, i) => {
    assert.deepEqual(roles, i >= 10 && i < 20 ? { startup: 1 } : {});
    assert.equal(paused, i === 29 || i === 30 ? 0.5 : 0);
  });
});

test('the strip shows that the JIT settles later on one CPU', () => {
  const outputs = everyOutput(['diff', jfr('async-cpu-wall-2cpu'), '--vs', jfr('async-cpu-wall-1cpu'), '--from', '0']);
  const { before, after } = JSON.parse(outputs.json);
  assert.ok(after.timeline.jit_settles_ms > 1.5 * before.timeline.jit_settles_ms);
  assertNear(sum(after.timeline.slices.map(({ roles }) => sum(Object.values(roles)))) * after.timeline.slice_ms, 6060, 300);
  assert.match(outputs.html, /Over time[^]*JIT settles at[^]*JIT settles at/);
  assert.match(output('svg', ['render', jfr('async-cpu-wall-1cpu'), '--from', '0', '--measure', 'cpu']), /Over time[^]*JIT settles at/);
  assert.ok(Number(/<svg[^>]* height="(\d+)/.exec(outputs.svg)[1]) <= 900);
  assert.doesNotMatch(output('svg', ['render', sample('before.collapsed')]), /Over time/);
});

test('the environment, properties and command line reach no output', () => {
  for (const name of ['jdk17-killed', 'async-alloc-lock']) {
    assert.ok(bytesOf(name).includes(SECRET));
    for (const text of Object.values(everyOutput(['render', jfr(name)]))) assert.doesNotMatch(text, new RegExp(`${SECRET}|DB_PASSWORD|api.token`));
  }
});

test('a pipe reads like a file, and a folder like its files', () => {
  assert.equal(onlyMeasure(json(['render', '-'], { input: bytesOf('async-jfrsync') })).total, 3200);
  assert.equal(onlyMeasure(json(['render', folder({ 'a/x': chunk({ events: samples(30) }), 'b/y': chunk({ events: samples(31), startMs: 9000 }) })])).runs, 2);
});

test('damage is an error that names the chunk', () => {
  const good = chunk({ events: samples(3) });
  const changed = (at, byte) => file(Buffer.from(good).fill(byte, at, at + 1));
  assert.match(refusal(['render', file(Buffer.concat([good, Buffer.alloc(100, 'x')]))]), new RegExp(`chunk 2, from byte ${good.length}, is damaged`));
  assert.match(refusal(['render', changed(31, 69)]), /chunk 1.* is damaged/);
  assert.match(refusal(['render', changed(5, 3)]), /only version 2/);
  assert.match(refusal(['render', changed(9, 1)]), /larger than 1024 MB/);
  const cutType = Buffer.concat([good, Buffer.from([2, 0x80])]);
  cutType.writeBigInt64BE(BigInt(cutType.length), 8);
  assert.match(refusal(['render', file(cutType)]), /chunk 1.* is damaged/);
  assert.match(refusal(['render', file(chunk({ constants: [['Nest', 1, 0]] }))]), /is damaged/);
});

test('a stack past the limit of depth is refused, not cut', () => {
  const deep = ['jdk.types.StackTrace', 2, 100_001].concat(Array(200_002).fill(1));
  assert.match(refusal(['render', file(chunk({ constants: [deep], events: [['jdk.ExecutionSample', 2, 1, 0]] }))]), /more than 100000 frames deep/);
});

test('a small file that would expand without end is refused', () => {
  const depth = 20_000;
  const deep = ['jdk.types.StackTrace', 2, depth, ...Array(2 * depth).fill(1)];
  const threads = Array.from({ length: 5000 }, (_, i) => ['java.lang.Thread', 2 + i, 'twin', 8]);
  const events = threads.map(([, key]) => ['jdk.ExecutionSample', 2, key, 0]);
  assert.match(refusal(['render', file(chunk({ constants: [deep, ...threads], events }))]), /expands to more than 500 times/);
});

test('many deep stacks keep their own counts, at any number of jobs', () => {
  const depths = Array.from({ length: 300 }, (_, i) => 1100 + i);
  const events = depths.flatMap((depth) => Array(1 + (depth % 3)).fill(['jdk.ExecutionSample', depth, 1, 0]));
  // With two roots, neighbours share no frames, and the reader needs more than one round for a batch.
  for (const roots of [1, 2]) {
    const traces = depths.map((depth) => ['jdk.types.StackTrace', depth, depth, ...Array(2 * depth - 1).fill(1), 1 + (depth % roots)]);
    const input = file(chunk({ constants: [['jdk.types.Method', 2, 'other', 1], ...traces], events }));
    for (const jobs of ['1', '4']) {
      const written = stacksOf(output('collapsed', ['render', input, '--jobs', jobs]));
      assert.deepEqual(written.map(([stack, count]) => [stack.split(';').length - 1, count]).sort(([a], [b]) => a - b), depths.map((depth) => [depth, 1 + (depth % 3)]));
    }
  }
});

test('a run in which the code cache did not fill counts as none, not as unknown', () => {
  const [full, calm] = [[['jdk.CodeCacheFull', 0]], [['jdk.CodeCacheStatistics', 0, 0]]].map((events) => file(chunk({ events: [...events, ...samples(3)] })));
  assertFacts(factsOf(full, calm), { code_cache_full: 0.5 });
});
