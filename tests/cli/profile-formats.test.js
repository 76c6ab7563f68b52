// pprof, OTLP, speedscope, flame graph SVGs, `perf script` and thread dumps.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { assertNear, data, file, folder, json, onlyMeasure, output, refusal, run, stacksOf, unpack } from '../support/jflame.js';
import { message } from '../support/protobuf.js';

const saved = (content) => file(content, 'saved');
const stacks = (input, ...options) => Object.fromEntries(stacksOf(output('collapsed', ['render', input, ...options])));
const totals = (input, ...options) => Object.fromEntries(Object.entries(json(['render', input, ...options]).measures).map(([key, { total, unit }]) => [key, `${total} ${unit}`]));

const strings = ['', 'samples', 'count', 'cpu', 'nanoseconds', 'alloc_space', 'bytes', 'main', 'work', 'leaf', 'thread', 'pool', '/lib/libz.so', 'token', 'hunter2', 'wall'];
const at = (string) => strings.indexOf(string);
const type = (name, unit) => message([1, at(name)], [2, at(unit)]);
const pprof = (types, samples, ...more) => message(
  ...types.map((each) => [1, type(...each)]),
  ...samples.map(([locations, values]) => [2, message([1, locations], [2, values], [3, message([1, at('thread')], [2, at('pool')])], [3, message([1, at('token')], [2, at('hunter2')])])]),
  [3, message([1, 1], [5, at('/lib/libz.so')])],
  [4, message([1, 70], [4, message([1, 3])], [4, message([1, 2])])], [4, message([1, 9], [4, message([1, 1])])], [4, message([1, 5], [2, 1], [3, 4096])],
  ...['main', 'work', 'leaf'].map((name, i) => [5, message([1, i + 1], [2, at(name)])]),
  ...strings.map((string) => [6, string]), ...more);

test('each sample type of a pprof file is a measure', () => {
  const input = saved(gzipSync(pprof([['cpu', 'nanoseconds'], ['alloc_space', 'bytes']], [[[70, 9], [3e7, 512]], [[5, 9], [1e7, 0]]])));
  assert.deepEqual(totals(input), { cpu: '40 ms', alloc_space: '512 bytes' });
  assert.deepEqual(stacks(input, '--measure', 'cpu'), { '[pool];main;work;leaf_[i]': 3e7, '[pool];main;[libz.so]': 1e7 });
});

test("a pprof file's period turns its samples into time", () => {
  assert.deepEqual(totals(saved(pprof([['samples', 'count']], [[[9], [7]]], [11, type('cpu', 'nanoseconds')], [12, 1e7]))), { cpu: '70 ms' });
});

test('a pprof file that is cut, refers to nothing or is a difference is refused', () => {
  const of = (sample) => pprof([['cpu', 'nanoseconds']], [sample]);
  for (const bytes of [of([[9], [1]]).subarray(0, -3), of([[8], [1]]), of([[9], [1, 2]])]) assert.match(refusal(['render', saved(bytes)]), /pprof data is damaged/);
  assert.match(refusal(['render', saved(of([[9], [-1]]))]), /negative/);
});

test('binary data and JSON that happen to open like a profile do not fail their folder', () => {
  const files = { 'run.collapsed': 'a;b 30\n', 'spec.bin': Buffer.from('789c4b2ac8c92c2e3130b8c201', 'hex'), 'app.log': '{"message":"a;b;c 10"}\n'.repeat(9) };
  const result = run(['render', folder(files), '-o', '-', '--format', 'json']);
  assert.equal(onlyMeasure(JSON.parse(result.stdout)).total, 30);
  assert.match(result.stderr, /no known kind of file: \S*app\.log, \S*spec\.bin\n/);
});

test("jfrconv's pprof and OTLP give the threads and samples of the recording that they came from", () => {
  // The counts are those of `jfrconv --wall -t -o collapsed`.
  const original = json(['render', data('jfr/async-wall.jfr.zst'), '--from', '0']).measures.wall;
  for (const name of ['jfrconv-wall.pb.gz', 'jfrconv-wall.otlp.zst']) {
    const input = data(`exchange/${name}`);
    const counts = Object.entries(stacks(input));
    assert.equal(counts.reduce((all, [, count]) => all + count, 0), 765);
    assert.equal(counts.reduce((all, [stack, count]) => all + (stack.startsWith('[C2 ') ? count : 0), 0), 34);
    assert.deepEqual(Object.keys(json(['render', input]).measures), ['wall']);
  }
  assertNear(json(['render', data('exchange/jfrconv-wall.otlp.zst')]).measures.wall.total, original.total, original.total / 10);
});

test("async-profiler's OTLP has its interval and threads", () => {
  assert.deepEqual(totals(data('exchange/async-cpu.otlp')), { cpu: '230 ms' });
  assert.ok(Object.keys(stacks(data('exchange/async-cpu.otlp'))).some((stack) => /^\[loader\];.*com\.shop\.Shop\.compute/.test(stack)));
});

const otlpOf = (...profile) => message(
  [1, message([1, message([1, message([1, 'service.name'])])], [2, message([2, message(...profile)])])],
  [2, message([2, ''], [2, message([3, message([1, 1])])], [3, ''], [3, message([1, at('main')])], ...strings.map((string) => [5, string]), [7, ''], [7, message([1, [1]])])]);
const otlp = (...sample) => otlpOf([1, type('samples', 'count')], [2, message([1, 1], ...sample)], [3, 10n ** 18n], [5, type('cpu', 'nanoseconds')], [6, 5e7]);

test("OTLP's times count as samples, and a window cuts them", () => {
  const input = saved(otlp(...[0n, 1n, 2n].map((second) => [5, 10n ** 18n + second * 10n ** 9n])));
  assert.deepEqual([totals(input), totals(input, '--from', '0.5s'), totals(input, '--to', '2001-09-09T01:46:40.5Z')], [{ cpu: '150 ms' }, { cpu: '100 ms' }, { cpu: '50 ms' }]);
  assert.match(refusal(['render', saved(otlp([4, 3])), '--from', '1s']), /--from and --to need/);
});

test("OTLP's wall samples keep the lengths that they state", () => {
  const start = 10n ** 18n;
  const sample = message([1, 1], [4, [2e7, 3e7]], [5, start], [5, start + 10n ** 9n]);
  assert.deepEqual(totals(saved(otlpOf([1, type('wall', 'nanoseconds')], [2, sample], [3, start]))), { wall: '50 ms' });
});

test('OTLP of an earlier release, whose values are in another field, is refused', () => {
  assert.match(refusal(['render', saved(otlp([2, 3]))]), /release 1\.10/);
});

const speedscope = (...profiles) => saved(JSON.stringify({ profiles, shared: { frames: [{ name: 'a' }, { name: 'b' }] } }));
const evented = (...events) => ({ type: 'evented', name: 'ui', unit: 'milliseconds', events: events.map(([kind, frame, time]) => ({ type: kind, frame, at: time })) });

test("speedscope's profiles are threads, sampled or evented, in any unit of time", () => {
  const input = speedscope({ type: 'sampled', name: 'io', unit: 'seconds', samples: [[0, 1], [0]], weights: [0.5, 0.25] },
    evented(['O', 0, 10], ['O', 1, 12], ['C', 1, 15], ['C', 0, 16], ['O', 1, 30], ['C', 1, 34]));
  assert.deepEqual(totals(input), { cpu: '760 ms' });
  assert.deepEqual(stacks(input), { '[io];a': 2.5e8, '[io];a;b': 5e8, '[ui];a': 3e6, '[ui];a;b': 3e6, '[ui];b': 4e6 });
});

test("speedscope's events must nest, and its frames exist", () => {
  assert.match(refusal(['render', speedscope(evented(['O', 0, 1], ['C', 1, 2]))]), /out of order/);
  assert.match(refusal(['render', speedscope(evented(['O', 0, 1]))]), /still open/);
  assert.match(refusal(['render', speedscope(evented(['O', 2, 1]))]), /does not list/);
});

test("speedscope's long lists are read whole, whatever their strings hold, and a fault in one has its line", () => {
  const calls = Array.from({ length: 3000 }, (_, i) => [['O', i % 2, 3 * i], ['C', i % 2, 3 * i + 1 + (i % 2)]]).flat();
  const profile = evented(...calls);
  for (const event of profile.events) event.note = '"]},[\\';
  const sampled = { type: 'sampled', name: '[', unit: 'milliseconds', samples: Array(20000).fill([0, 1]), weights: Array(20000).fill(0.25) };
  const text = JSON.stringify({ shared: { frames: [{ name: 'a' }, { name: 'b' }] }, profiles: [profile, sampled] }, null, 1);
  assert.deepEqual(stacks(saved(text)), { '[ui];a': 1500e6, '[ui];b': 3000e6, '[[];a;b': 5000e6 });
  for (const member of ['"at": 8997', '"weights"']) {
    const line = text.slice(0, text.indexOf(member)).split('\n').length;
    assert.match(refusal(['render', saved(text.replace(member, `${member} x`))]), new RegExp(`:${line}: the JSON is malformed`));
  }
  assert.match(refusal(['render', saved(text.slice(0, text.length / 2))]), /cut short/);
  assert.match(refusal(['render', speedscope({ ...sampled, weights: [1] })]), /one weight for each sample/);
});

const boxes = [['c &amp; d (f)', 300, 2, 710], ['a', '1,000', 1, 10], ['all', '1,180', 0, 10], ['b', 600, 2, 10], ['b', 180, 1, 1010], ['e', 180, 2, 1010]];
const svg = (direction, tail = '', drawn = boxes) => `<?xml version="1.0"?>\n<svg onload="init(evt)">\n${drawn.map(([name, count, level, x]) =>
  `<g><title>${name} (${count} samples, 1.00%${tail})</title><rect x="${x}" y="${100 + 16 * level * direction}" width="${String(count).replace(',', '')}"/></g>`).join('\n')}</svg>\n`;

test("a flame graph's SVG gives its stacks back, whichever way up", () => {
  for (const direction of [-1, 1]) assert.deepEqual(stacks(saved(svg(direction))), { a: 100, 'a;b': 600, 'a;c & d (f)': 300, 'b;e': 180 });
  assert.match(refusal(['render', saved(svg(1).slice(0, -30))]), /cut short/);
  const backwards = ['all', ...'abcdefg', 'start_thread', 'clone3'].map((name, level) => [name, 9, level, 0]);
  assert.match(refusal(['render', saved(svg(-1, '', backwards))]), /reversed/);
  assert.match(refusal(['render', saved(svg(1, '; +2.00%'))]), /difference of two/);
});

test('what was made from a profile beside it is not one more run', () => {
  const converted = pprof([['samples', 'count']], [[[9], [10]]]);
  const result = run(['render', folder({ 'run1.collapsed': 'a;b 30\n', 'run1.pb': converted, 'run2.pb': converted, 'flame.svg': svg(1) }), '-o', '-', '--format', 'json']);
  assert.deepEqual([onlyMeasure(JSON.parse(result.stdout)).runs, onlyMeasure(JSON.parse(result.stdout)).total], [2, 20]);
  assert.match(result.stderr, /made from a profile beside it: \S*flame\.svg, \S*run1\.pb\n/);
  assert.equal(onlyMeasure(json(['render', folder({ '1.svg': svg(1), '2.svg': svg(1) })])).runs, 2);
});

const perfSample = (header, ...frames) => `${header}\n${frames.map((frame) => `\t    ${frame}\n`).join('')}\n`;

test('`perf script` gives threads, the kernel, and Java methods from either kind of perf map', () => {
  const input = saved(`# captured on: today\n${
    perfSample('pool 1 12/13 [001] 100.000000: 10000000 cpu-clock:u: ', 'ffffffff8103d0ca schedule+0x1 ([kernel.kallsyms])', '7f01 [unknown] (/lib/libz.so (deleted))', '7f02 long com.shop.Cart.total(int, java.lang.String)+0x8c (/tmp/perf-12.map)')
  }${perfSample('C2 CompilerThre 12/14 [000] 101.500000: 5000000 cpu-clock:u: ', '7f03 Compile::Optimize() (/jdk/libjvm.so)')
  }${perfSample('pool 1 12/13 [001] 102.000000: 10000000 cpu-clock:u: ', '7f04 Lcom/shop/Cart;::total->Ljava/lang/String;::length (/tmp/perf-12.map)')}`);
  assert.deepEqual(stacks(input), {
    '[C2 CompilerThread];Compile::Optimize()': 5e6,
    '[pool];com.shop.Cart.total;[libz.so (deleted)];schedule_[k]': 1e7,
    '[pool];com.shop.Cart.total;java.lang.String.length_[i]': 1e7,
  });
  assert.deepEqual(totals(input, '--from', '1s'), { cpu: '15 ms' });
  assert.match(refusal(['render', saved(fs.readFileSync(input).subarray(0, -10))]), /saved:11: .*cut short/);
});

test("perf's other events are measures of their own, and other programs are no JVM", () => {
  const input = saved(['7 cycles:ppp', '9 cycles:ppp', '3 page-faults'].map((event) => perfSample(`dd 5 1.0: ${event}:`, 'add main (/bin/dd)')).join(''));
  assert.deepEqual(totals(input), { cpu: '2 samples', cycles: '16 count', 'page-faults': '3 count' });
  assert.deepEqual(stacks(input, '--measure', 'cpu'), { '[dd];main': 2 });
});

test('a native image compares with the same program on a JVM', () => {
  const image = (count, leaf) => perfSample('shop 5 1.0: 10000000 cpu-clock:', `4a ${leaf}+0x1 (/shop)`, '4b com.shop.App::main(java.lang.String[]*) (/shop)').repeat(count);
  const native = saved(image(200, 'com.shop.Cart::total(int)') + image(100, 'com.shop.Db::open'));
  const jvm = file('[main tid=1];com/shop/App.main_[0];com/shop/Cart.total_[j] 200\n[main tid=1];com/shop/App.main_[0];com/shop/Db.open_[1] 900\n');
  const { findings } = json(['diff', jvm, native, '--interval', '10ms']);
  assert.deepEqual(findings.map(({ name, delta }) => [name, delta]), [['com.shop.Db.open', -8000]]);
  assert.deepEqual(stacks(saved(image(1, `Cart_total_${'0a'.repeat(20)}`))), { '[main];com.shop.App.main;Cart.total': 1e7 });
});

test('a series of thread dumps is a wall profile', () => {
  // Four dumps, at 0.89, 1.75, 2.69 and 3.58 s: main is blocked on a lock while another thread computes.
  const { wall, ...others } = json(['render', data('exchange/thread-dumps.txt.zst')]).measures;
  assert.deepEqual([wall.unit, others, wall.activities.vm], ['ms', {}, 0]);
  for (const time of [wall.activities.waiting, wall.roles.app]) assertNear(time, (2690 * 4) / 3, 1);
  const text = unpack(data('exchange/thread-dumps.txt.zst'));
  assert.match(refusal(['render', saved(text.slice(0, text.lastIndexOf('"Finalizer"')))]), /cut short/);
  assert.match(refusal(['render', saved(text.replace('Full thread', ''))]), /follows no/);
  assert.match(refusal(['render', saved(text + text)]), /dump 5 is older/);
});

test("JDK 8's dumps are timed by their dates, and a deadlock's stacks count once", () => {
  const dump = (second, method) => `2027-01-02 10:00:${second}\nFull thread dump OpenJDK:\n\n"a "b"" #1 prio=5 nid=0x10 runnable\n   java.lang.Thread.State: RUNNABLE\n\tat app//com.shop.A.${method}(A.java:1)\n\nJNI global references: 5\n\n"a":\n\tat com.shop.A.dead(A.java:1)\n`;
  const input = saved(dump(10, 'x') + dump(11, 'y') + dump(14, 'x'));
  assert.deepEqual([totals(input), stacks(input)], [{ wall: '6000 ms' }, { '[a "b"];com.shop.A.x': 1.5, '[a "b"];com.shop.A.y': 1.5 }]);
  assert.match(run(['render', saved(dump(10, 'x')), '-o', '-', '--format', 'txt']).stderr, /one dump is one sample/);
});

test("dumps in a file each are a run for each JVM, in the order of their times", () => {
  const text = unpack(data('exchange/thread-dumps.txt.zst'));
  const parts = text.split(/^(?=\d{4}-\d\d-\d\d )/m).filter((part) => part.includes('Full thread'));
  const files = (prefix, change = String) => Object.fromEntries(parts.map((part, i) => [`${prefix}${'cadb'[i]}.txt`, change(part)]));
  const { wall } = json(['render', saved(text)]).measures;
  assert.deepEqual(json(['render', folder(files(''))]).measures.wall, wall);
  const otherJvm = files('other-', (part) => part.replaceAll('tid=0x0000', 'tid=0x0001').replaceAll(/elapsed=([\d.]+)/g, (_, seconds) => `elapsed=${2 * seconds}`));
  const two = json(['render', folder({ ...files(''), ...otherJvm })]).measures.wall;
  assert.equal(two.runs, 2);
  assertNear(two.total, 1.5 * wall.total, 1);
  assert.deepEqual(json(['render', folder(files('')), '--from', '1s']).measures, json(['render', saved(text), '--from', '1s']).measures);
  assert.match(refusal(['render', saved(parts[0]), '--from', '1s']), /need samples with times/);
  assert.deepEqual(json(['render', saved(text.replace('Full thread', '\x1b[32mFull\xa0thread'))]).measures.wall, wall);
});

test('thread dumps are no repeat of a finer profile', () => {
  const series = unpack(data('exchange/thread-dumps.txt.zst'));
  const one = series.slice(0, series.indexOf('\n', series.indexOf('JNI global')));
  const profile = fs.readFileSync(data('collectors/serial-wall.collapsed.zst'));
  for (const [finer, coarser] of [[profile, series], [profile, one], [series, one]]) {
    const result = run(['render', folder({ finer, coarser }), '-o', '-', '--format', 'json']);
    assert.deepEqual(JSON.parse(result.stdout).measures, json(['render', saved(finer)]).measures);
    assert.match(result.stderr, /^jflame: skipped, as thread dumps beside a finer profile: \S*coarser\n$/);
  }
});

const dumps = (threads) => saved([1, 2, 3].map((second) => `Full thread dump OpenJDK:\n\n${threads(second)}\nJNI global refs: 5\n`).join(''));

test("a virtual thread's frames stand on its carrier's, which is at work", () => {
  const input = dumps((second) => `"carrier" #23 [77] daemon prio=5 cpu=${900 * second}.00ms elapsed=${second}.00s tid=0x7f  [0x00007f]
   Carrying virtual thread #22\n\tat jdk.internal.vm.Continuation.run(java.base@25/Continuation.java:251)\n\tat a.Pool.run(Pool.java:1)
   Mounted virtual thread #22\n\tat a.Task.spin(Task.java:1)\n\tat a.Task.run(Task.java:1)\n`);
  assert.deepEqual(stacks(input), { '[carrier];a.Pool.run;jdk.internal.vm.Continuation.run;a.Task.run;a.Task.spin': 3 });
  assert.deepEqual(json(['render', input]).measures.wall.methods, [{ name: 'a.Task.spin', weight: 3000 }]);
});

test('its CPU time tells whether a thread in an unknown native method sleeps', () => {
  const thread = (name, id, cpu, second) => `"${name}" #${id} cpu=${cpu},00ms elapsed=${second},00s nid=${id} runnable\n   java.lang.Thread.State: RUNNABLE\n\tat a.Lib.${name}(Native Method)\n\n`;
  const { wall } = json(['render', dumps((second) => thread('pack', 5, 500 * second, second) + thread('watch', 6, 70, second))]).measures;
  assert.deepEqual([wall.methods, wall.idle], [[{ name: 'a.Lib.pack', weight: 3000 }], 3000]);
});

test('a thread that works in every dump is one thread in every slice of the strip', () => {
  const { slices } = json(['render', dumps((n) => `"busy" #5 elapsed=${[1.13, 1.98, 2.57][n - 1]}s nid=5 runnable\n   java.lang.Thread.State: RUNNABLE\n\tat a.B.spin(B.java:1)\n\n`)]).timeline;
  assert.ok(slices.length > 20);
  for (const { roles } of slices) assertNear(roles.app, 1, 0.01);
});

test('a main thread that sleeps at one place in every dump is waiting, unless that is a known park', () => {
  const asleepIn = (method) => dumps((n) => `"main" #1 elapsed=${n}.00s nid=5 waiting on condition\n   java.lang.Thread.State: TIMED_WAITING (sleeping)\n\tat java.lang.Thread.sleep(Native Method)\n\tat ${method}(A.java:1)\n\tat a.App.main(App.java:1)\n\n`);
  const times = (...args) => (({ activities, idle }) => [activities.waiting, idle])(json(['render', ...args]).measures.wall);
  assert.deepEqual(times(asleepIn('a.Vault.retry')), [3000, 0]);
  assert.deepEqual(times(asleepIn('a.Vault.retry'), '--idle', 'Vault'), [0, 3000]);
  assert.deepEqual(times(asleepIn('org.apache.catalina.core.StandardServer.await')), [0, 3000]);
});
