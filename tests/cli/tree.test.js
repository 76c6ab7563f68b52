import assert from 'node:assert/strict';
import { test } from 'node:test';

import { data, file, filesIn, json, onlyMeasure, output, refusal, sample, stacksOf, sum, unpack } from '../support/jflame.js';

const rewritten = (text, ...options) => stacksOf(output('collapsed', ['render', file(text), ...options]));
const rolesOf = (text) => Object.fromEntries(Object.entries(onlyMeasure(json(['render', file(text)])).roles).filter(([, weight]) => weight));
const everyRecording = [sample('spring'), sample('warmup'), data('wiremock')].flatMap((group) => filesIn(group)).flatMap((side) => filesIn(side))
  .concat(filesIn(data('collectors')), filesIn(data('styles')));

test('no thread id, address or generated counter is left in any name', () => {
  for (const name of everyRecording)
    assert.doesNotMatch(output('collapsed', ['render', name]),
      /tid=|0x[0-9a-f]{2}|Lambda[$./]\d|\$Proxy\d|proxy\d|Accessor\d|MH[./]\d|^\[[^;]*(\d{3}|[-#]\d|@)/m, name);
});

test('two runs of one build share most of their call paths', () => {
  const prefixes = (name) => stacksOf(output('collapsed', ['render', name])).map(([stack, count]) => [stack.replace(/_\[.\]/g, '').split(';').slice(0, 12).join(), count]);
  const known = new Set(prefixes(sample('spring/2cpu/cpu-1.collapsed.zst')).map(([prefix]) => prefix));
  const other = prefixes(sample('spring/2cpu/cpu-2.collapsed.zst'));
  assert.ok(sum(other.filter(([prefix]) => known.has(prefix)).map(([, count]) => count)) > 0.8 * sum(other.map(([, count]) => count)));
});

test('collapsed output reads back with every role, tier and activity, and then writes the same', () => {
  for (const name of [...filesIn(data('styles')), ...filesIn(data('collectors')), sample('warmup/warmup-5000/cpu-1.collapsed.zst')]) {
    const input = output('collapsed.zst', ['render', name, '--interval', '2ms'], { encoding: 'buffer' });
    assert.deepEqual(json(['render', '-'], { input }).measures, json(['render', name, '--interval', '2ms']).measures, name);
    assert.equal(output('collapsed', ['render', '-'], { input }), unpack(file(input)), name);
  }
});

test('a file written by format 1 opens whole', () => {
  const stored = '# jflame format=1 measure=wall unit=samples interval=10ms jit=c2\n[main];app.Shop.main_[j] 4\n[qtp];app.Shop.price_[j] 3\n';
  const { total, unit, tiers, roles } = json(['render', file(stored)]).measures.wall;
  assert.deepEqual([total, unit, tiers.c2, roles.startup, roles.app], [70, 'ms', 70, 40, 30]);
  assert.match(refusal(['render', file(stored.replace('format=1', 'format=2'))]), /:1: a newer jflame/);
});

test('several runs need --merge, and several measures --measure', () => {
  const side = sample('spring/1cpu');
  assert.match(refusal(['render', side, '-o', 'x.collapsed']), /--measure/);
  assert.match(refusal(['render', side, '--measure', 'cpu', '-o', 'x.collapsed']), /--merge/);
  const merged = stacksOf(output('collapsed', ['render', side, '--measure', 'cpu', '--merge']));
  assert.equal(sum(merged.map(([, count]) => count)), 471 + 411 + 449);
});

const pool = '[pool-1-thread-1 tid=11];a/B.c_[0] 1\n[pool-1-thread-2 tid=12];a/B.c_[0] 2\n[worker tid=14];a/B.c_[0] 8\n[worker tid=13];a/B.c_[0] 4\n';

test('pools merge, and the picture counts their threads', () => {
  assert.deepEqual(rewritten(pool), [['[pool-thread];a.B.c_[0]', 3], ['[worker];a.B.c_[0]', 12]]);
  assert.match(output('svg', ['render', file(pool)]), /worker ×2/);
});

test('each of thousands of pools keeps its own name, size and weight', () => {
  const pools = Array.from({ length: 2500 }, (_, i) => ({ name: String(i).replace(/\d/g, (digit) => 'ghijklmnop'[digit]), size: 1 + (i % 3) }));
  const input = file(pools.flatMap(({ name, size }, i) => Array.from({ length: size }, (_, k) => `[${name}-${k} tid=${3 * i + k}];a/B.c_[0] 7\n`)).join(''));
  const svg = output('svg', ['render', input, '--full', '--minwidth', '0', '--jobs', '3']);
  assert.deepEqual(svg.match(/(?<=<title>)[g-p]+( ×\d)?\n\d+/g).sort(), pools.map(({ name, size }) => `${name}${size > 1 ? ` ×${size}` : ''}\n${7 * size}`).sort());
});

test('--threads each keeps namesakes apart without ids, and none merges all', () => {
  assert.deepEqual(rewritten(pool, '--threads', 'each').map(([stack, count]) => [stack.split(';')[0], count]),
    [['[pool-1-thread-1]', 1], ['[pool-1-thread-2]', 2], ['[worker (2)]', 8], ['[worker]', 4]]);
  assert.deepEqual(rewritten(pool, '--threads', 'none'), [['a.B.c_[0]', 15]]);
});

test('the thread may follow scheduling marks, and its name may hold ] or ;', () => {
  assert.deepEqual(rewritten('[CPU-3];[SCHED_OTHER];[a;b] c tid=5];x/Y.z_[0] 2\n[CPU-1];[a;b] c tid=5];x/Y.z_[0] 1\n'), [['[a|b] c];x.Y.z_[0]', 3]]);
});

test('a role comes from the stack before the name', () => {
  assert.deepEqual(rolesOf([
    '[boot tid=1];com/acme/App.main_[0] 1',
    '[boot tid=1];[break_stack_range];java/lang/String.length_[0] 1',
    '[tid=2];CompileBroker::compiler_thread_loop;C2Compiler::compile_method 4',
    '[VM Thread tid=3];VMThread::run;VM_GenCollectForAllocation::doit 8',
    '[VM Thread tid=3];VMThread::run;SafepointSynchronize::begin 16',
    '[worker tid=4];java/lang/Thread.run_[0];com/acme/Tool.main_[0] 32',
  ].join('\n')), { startup: 2, c2: 4, gc: 8, vm: 16, app: 32 });
});

test('a thread whose stacks suggest two names gets one, whatever the order of the lines', () => {
  const lines = ['[java tid=5];G1ServiceThread::run_service 3\n', '[java tid=5];G1ConcurrentRefineThread::run_service 2\n'];
  const [forward, backward] = [lines, [...lines].reverse()].map((order) => output('collapsed', ['render', file(order.join(''))]));
  assert.match(forward, /^\[G1 (Service|Refine)\];/m);
  assert.equal(backward, forward);
});

test('the collector and the threads are read from the stacks', () => {
  const facts = Object.fromEntries(filesIn(data('collectors')).map((name) => [/(\w+)-[^/]*$/.exec(name)[1], json(['render', name]).facts]));
  assert.deepEqual(Object.values(facts).map(({ collector }) => collector), ['G1', 'Parallel', 'Serial', 'Shenandoah', 'ZGC']);
  assert.equal(facts.g1.gc_threads, 13);
  assert.equal(json(['render', sample('spring/1cpu')]).facts.compiler_threads, 2);
});

test('a tier is that of the leaf, or of the frame that it was inlined into', () => {
  const text = [
    'a/A.f_[0] 1', 'a/A.f_[0];a/A.g_[1];a/A.h_[i] 2', 'a/A.f_[0];a/A.g_[j];a/A.h_[i];a/A.i_[i] 4',
    'a/A.f_[0];a/A.read_[j];Java_a_A_read 8', 'a/A.f_[0];InterpreterRuntime::ldc 16',
  ].join('\n');
  assert.deepEqual(onlyMeasure(json(['render', file(text)])).tiers, { interpreted: 1, c1: 2, c2: 4, unknown: 0 });
  assert.match(output('svg', ['render', file(text)]), /a\.A\.read\n[^<]*native 100%/);
  assert.deepEqual(onlyMeasure(json(['render', file('java/A.f_[j] 3\n')])).tiers, { interpreted: 0, c1: 0, c2: 0, unknown: 3 });
});

test('the warm-up recordings have their known tier shares', () => {
  for (const [requests, expected] of [[0, [70, 25, 5]], [5, [69, 25, 6]], [250, [59, 33, 8]], [500, [50, 41, 10]], [5000, [2, 66, 32]]]) {
    const { interpreted, c1, c2 } = json(['render', sample(`warmup/warmup-${requests}`)]).measures.cpu.tiers;
    assert.deepEqual([interpreted, c1, c2].map((weight) => Math.round((100 * weight) / (interpreted + c1 + c2))), expected);
  }
});

test('the innermost activity wins, and --own says whose code is whose', () => {
  const text = file([
    'com/acme/A.main_[0];org/springframework/B.c_[0];java/util/C.d_[0] 1',
    'com/acme/A.main_[0];net/partner/B.c_[0];java/util/C.d_[0] 2',
    'com/acme/A.main_[0];com/acme/B.<clinit>_[0] 4',
    'com/acme/A.main_[0];com/acme/B.<clinit>_[0];java/lang/ClassLoader.loadClass_[0] 8',
    'com/acme/A.main_[0];shaded/org/eclipse/jetty/D.e_[0] 16',
  ].join('\n'));
  const pick = (options) => {
    const { activities } = onlyMeasure(json(['render', text, ...options]));
    return [activities.framework, activities['own-code'], activities['class-initialization'], activities['class-loading']];
  };
  assert.deepEqual(pick([]), [17, 2, 4, 8]);
  assert.deepEqual(pick(['--own', 'com/acme']), [19, 0, 4, 8]);
});

test('--rename, --exact-names, --include, --exclude, --skip and --reverse', () => {
  const text = 'a/A.main_[0];a/Tenant17.run:42_[0] 1\na/A.main_[0];a/B$$Lambda$5/0x0000000800d4c1f0.run_[0] 2\n';
  assert.deepEqual(rewritten(text, '--rename', '(Tenant)\\d+=$1', '-X', 'Lambda'), [['a.A.main_[0];a.Tenant.run_[0]', 1]]);
  assert.deepEqual(rewritten(text, '--exact-names', '--skip', '1'), [['a.B$$Lambda$5.0x0000000800d4c1f0.run_[0]', 2], ['a.Tenant17.run:42_[0]', 1]]);
  assert.deepEqual(rewritten(text, '-I', 'a/Tenant', '--reverse'), [['a.Tenant17.run_[0];a.A.main_[0]', 1]]);
  assert.match(refusal(['render', file(text), '-I', 'absent']), /no stack is left/);
  assert.match(refusal(['render', file(text), '--rename', 'a=$7']), /bad replacement/);
});

test('patterns with a repeated group match names of any length', () => {
  const stacks = `main;${'ab'.repeat(20_000)}Z 1\nmain;other 2\n`;
  assert.deepEqual(rewritten(stacks, '--exclude', '^(a|b)*Z'), [['main;other', 2]]);
  assert.deepEqual(rewritten(stacks, '--rename', '^(a|b)*Z=long'), [['main;long', 1], ['main;other', 2]]);
});

test('stacks from other profilers keep their names and get no JVM talk', () => {
  const stacks = [
    ['<module> (app.py:3);main (app.py:12);load (json/decoder.py:337)', 70],
    ['node;LazyCompile:*parse /srv/a.js:1_[j];vfs_read_[k]', 20],
    ['server;runtime.main;net/http.(*conn).serve;github.com/acme/Shop.Price;epoll_wait', 300],
    ['swapper;std::vector<int>::push_back(int const&);libc.so.6`malloc', 10],
  ];
  const text = stacks.map((line) => line.join(' ')).join('\n');
  assert.deepEqual(rewritten(text), stacks);
  for (const format of ['txt', 'svg', 'md'])
    assert.doesNotMatch(output(format, ['render', file(text)]), /JVM|Java|JIT|GC|interpreted|startup|tier|idle/);
});

test('an excluded stack changes nothing, even where one of its frames shares a name with a kept one', () => {
  const kept = (count) => `[main tid=1];com/acme/App.main_[0];com/acme/App.work_[0] 1000\n[main tid=1];com/acme/App.main_[0];native_work ${count}\n`;
  const dropped = '[main tid=1];com/acme/App.main_[0];com/acme/Skip.it_[0];com/acme/X.run_[0] 5\n';
  const findings = (extra) => json(['diff', file(kept(100) + extra), file(kept(1500) + extra), '--exclude', 'Skip', '--rename', 'native_work|com.acme.X.run=merged']).findings;
  assert.notEqual(findings('').length, 0);
  assert.deepEqual(findings(dropped), findings(''));
});
