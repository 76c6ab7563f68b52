// The right answers are those that the recordings were made to have: see samples/README.md.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertNear, data, file, filesIn, json, output, sample, stacksOf, textOf, unpack } from '../support/jflame.js';
import { seeded } from '../support/random.js';

const runsOf = (side, kind) => filesIn(sample(`spring/${side}`), kind);
const diff = (before, after, ...options) => json(['diff', ...[before].flat(), '--vs', ...[after].flat(), ...options]);
const noteIds = (result) => result.notes.map(({ id }) => id);
const changed = (name, change) => file(textOf(change(stacksOf(unpack(name)))));
const scaled = (name, factor) => changed(name, (stacks) => stacks.map(([stack, count]) => [stack, count * factor]));

for (const [title, runs] of [['spring cpu', runsOf('2cpu', 'cpu')], ['spring wall', runsOf('2cpu', 'wall')], ['wiremock', filesIn(data('wiremock/2cpu'))]]) {
  for (const size of [1, 3]) {
    test(`one build is unchanged in 99 of 100 splits: ${title}, ${size} a side`, () => {
      const random = seeded(title);
      const alarms = Array.from({ length: 100 }, () => random.shuffled(runs))
        .filter((order) => diff(order.slice(0, size), order.slice(size, 2 * size)).verdict !== 'unchanged');
      assert.ok(alarms.length <= 1, JSON.stringify(alarms));
    });
  }
}

for (const [side, kind, frame, milliseconds] of [['slow-bean', 'cpu', 'PriceCache.preload', 290], ['lock-wait', 'wall', 'SchemaMigration.awaitLock', 400]]) {
  test(`${side} is found and named, with three runs or one, in both directions`, () => {
    const [base, planted] = [runsOf('2cpu', kind), runsOf(side, kind)];
    for (const [before, after] of [[base.slice(0, 3), planted], ...planted.map((run, i) => [base[i], run])]) {
      for (const sign of [1, -1]) {
        const result = sign > 0 ? diff(before, after, '--interval', '10ms') : diff(after, before, '--interval', '10ms');
        const [first] = result.findings;
        assert.equal(result.verdict, sign > 0 ? 'slower' : 'faster');
        assert.deepEqual([first.kind, first.name, first.role], ['frame', `com.example.orders.${frame}`, 'startup']);
        assertNear(first.delta, sign * milliseconds, 0.2 * milliseconds);
        assert.ok(first.interval[0] < first.delta && first.delta < first.interval[1]);
        assert.equal(first.own_frames[0], 'com.example.orders.OrdersInitializer.initialize');
        assert.ok(result.findings.length <= 2);
        assert.ok(result.headline.includes(frame) && result.headline.includes(sign > 0 ? 'new' : 'gone'));
      }
    }
  });
}

test('a small heap is found as GC', () => {
  const result = diff(sample('spring/2cpu'), sample('spring/small-heap'));
  assert.deepEqual(result.findings.map(({ name }) => name), ['gc']);
  assert.ok(noteIds(result).includes('gc-heavy'));
});

test('one CPU is the same work, waiting for the CPU, under another collector', () => {
  const result = diff(sample('spring/2cpu'), sample('spring/1cpu'));
  assert.deepEqual([result.verdict, ...result.findings.map(({ kind }) => kind)], ['slower', 'overall']);
  const opening = output('txt', ['diff', sample('spring/2cpu'), sample('spring/1cpu')]).split('\n').slice(0, 3).join(' ');
  assert.match(opening, /same work.*waits for the CPU.*JIT takes 49%.*G1 to Serial/);
  assert.match(diff(sample('spring/1cpu'), sample('spring/2cpu')).headline, /^Faster.*no longer waits/);
});

test('from CPU alone, one CPU is neither faster nor a regression', () => {
  const [two, one] = [runsOf('2cpu', 'cpu'), runsOf('1cpu', 'cpu')];
  for (const [before, after] of [[two, one], ...two.flatMap((a) => one.map((b) => [a, b]))]) {
    const result = diff(before, after);
    assert.deepEqual([result.verdict, result.findings], ['unchanged', []]);
    assert.deepEqual(noteIds(result).slice(0, 2), ['collector-changed', 'cpu-only']);
  }
});

test('a JIT that got less done on one CPU is no improvement', () => {
  const starved = runsOf('1cpu', 'cpu').map((name) => changed(name, (stacks) => stacks.filter(([stack], i) => !stack.startsWith('[C2') || i % 8 === 0)));
  assert.equal(diff(runsOf('2cpu', 'cpu'), starved).verdict, 'unchanged');
});

test('a warm-up is led by the tiers, and nothing that shrank is said to grow', () => {
  const result = diff(sample('warmup/warmup-0'), sample('warmup/warmup-500'));
  assert.match(result.headline, /^Faster: .*less CPU.*interpreted code fell from 70% to 50%/);
  assert.equal(result.findings[0].kind, 'tier');
  assert.ok(result.findings.every(({ delta }) => delta < 0));
});

test('a uniform slowdown is one overall finding', () => {
  const runs = runsOf('2cpu', 'cpu');
  const result = diff(runs.slice(0, 3), runs.slice(3, 6).map((name) => scaled(name, 2)));
  assert.deepEqual([result.verdict, ...result.findings.map(({ kind }) => kind)], ['slower', 'overall']);
  assert.ok(noteIds(result).includes('uniform-change'));
  assert.equal(diff(runs.slice(0, 3), runs.slice(3, 6).map((name) => scaled(name, 2)), '--normalize').verdict, 'unchanged');
});

test('--normalize still finds a share that grew', () => {
  const result = diff(runsOf('2cpu', 'cpu'), runsOf('slow-bean', 'cpu').map((name) => scaled(name, 5)), '--normalize');
  assert.deepEqual(result.findings.map(({ name }) => name), ['com.example.orders.PriceCache.preload']);
});

test('unchanged says what it could have missed, and more runs sharpen that', () => {
  const runs = runsOf('2cpu', 'cpu');
  const [few, many] = [diff(runs[0], runs[1]), diff(runs.slice(0, 6), runs.slice(6))];
  assert.match(few.headline, /^No change larger than \d+%.*more runs/);
  assert.ok(many.detectable.overall < few.detectable.overall / 2 && many.detectable.local < few.detectable.local);
});

test('multiplying every count by ten million changes no verdict', () => {
  const [a, b] = runsOf('2cpu', 'cpu');
  for (const pair of [[a, b], [a, runsOf('slow-bean', 'cpu')[0]], runsOf('2cpu', 'wall').slice(0, 2)]) {
    const summary = ({ verdict, findings }) => [verdict, findings.map(({ name }) => name)];
    assert.deepEqual(summary(diff(...pair.map((name) => scaled(name, 1e7)))), summary(diff(...pair)));
  }
});

test('nanoseconds and bytes are no more certain than the samples behind them', () => {
  const random = seeded('resample');
  for (const [name, quantum] of [['total-nanoseconds', 10_013_091], ['alloc', 524_287]]) {
    const resample = () => changed(data(`styles/${name}.collapsed.zst`), (stacks) => stacks.map(([stack, count]) => [stack, random.poisson(count / quantum) * quantum]));
    assert.equal(diff(resample(), resample()).verdict, 'unchanged');
  }
});

test('more class loading everywhere is found at its activity', () => {
  const runs = runsOf('2cpu', 'cpu');
  const loading = (name) => changed(name, (stacks) => stacks.map(([stack, count]) => [stack, stack.includes('.loadClass_') ? 2 * count : count]));
  assert.deepEqual(diff(runs.slice(0, 3), runs.slice(3, 6).map(loading)).findings.map(({ kind, name }) => [kind, name]), [['activity', 'class-loading']]);
});

test('a sleep added to an own method is blamed on that method, not on Thread.sleep or on main', () => {
  const runs = runsOf('2cpu', 'wall');
  const sleeping = (name) => changed(name, (stacks) => {
    const [caller] = /.*StubCommand.startServer_\[0\]/.exec(stacks.find(([stack]) => stack.includes('StubCommand.startServer_'))[0]);
    return [...stacks, [`${caller};java/lang/Thread.sleep_[0];JVM_Sleep;___pthread_cond_timedwait`, 30]];
  });
  const { findings } = diff(runs[0], sleeping(runs[1]));
  assert.deepEqual(findings.map(({ name, time_in }) => [name, time_in]), [['application.StubCommand.startServer', 'java.lang.Thread.sleep']]);
  assertNear(findings[0].delta, 30, 6);
});

test('one cause that went and another that came is mixed', () => {
  const renamed = runsOf('slow-bean', 'cpu').map((name) => file(unpack(name).replaceAll(/orders\/\w+\.(\w+)/g, 'billing/Invoices$1.send')));
  const result = diff(runsOf('slow-bean', 'cpu'), renamed);
  assert.deepEqual([result.verdict, result.findings.length], ['mixed', 2]);
});

const parkedIn = (frames, count) => (name) => changed(name, (stacks) => stacks.map(([stack, own]) =>
  stack.includes('WatchService.take') ? [`${stack.split(';')[0]};com/acme/App.main_[0];${frames};jdk/internal/misc/Unsafe.park_[0];___pthread_cond_wait`, count] : [stack, own]));

test('a known or named park after Ready never decides the verdict, and any other wait does', () => {
  const runs = runsOf('2cpu', 'wall');
  const compare = (frames, ...options) => diff(runs.slice(0, 3).map(parkedIn(frames, 300)), runs.slice(3).map(parkedIn(frames, 3000)), ...options);
  assert.equal(compare('org/apache/catalina/core/StandardServer.await_[0]').verdict, 'unchanged');
  assert.equal(compare('com/acme/Server.block_[0]', '--idle', 'Server.block').verdict, 'unchanged');
  const unknown = compare('com/acme/Server.block_[0]');
  assert.deepEqual([unknown.findings[0].name, noteIds(unknown).includes('no-path')], ['com.acme.Server.block', true]);
});

test('idle threads are counted, left out and said to be', () => {
  const side = json(['render', ...runsOf('2cpu', 'wall')]);
  assertNear(side.measures.wall.idle / side.measures.wall.total, 0.91, 0.06);
  assert.ok(noteIds(side).includes('idle'));
  assert.doesNotMatch(output('svg', ['render', ...runsOf('2cpu', 'wall'), '--full']), /watchForChanges\n\d{3}/);
  assert.match(output('svg', ['render', ...runsOf('2cpu', 'wall'), '--full', '--idle', 'show']), /watchForChanges\n\d{3}/);
});

test('sides recorded with other options are brought to a common form', () => {
  const [a, b] = runsOf('2cpu', 'cpu');
  const forms = {
    'no-threads': (text) => text.replace(/^\[[^;]*\];/gm, ''),
    'no-tiers': (text) => text.replace(/_\[[01ij]\]/g, ''),
    'signatures-dropped': (text) => text.replace(/_\[[01ij]\]/g, '(Ljava/lang/String|)V$&').replaceAll('/', '.'),
  };
  for (const [note, reform] of Object.entries(forms)) {
    const same = diff(a, file(reform(unpack(b))));
    assert.deepEqual([same.verdict, noteIds(same).includes(note)], ['unchanged', true], note);
    assert.match(diff(a, file(reform(unpack(runsOf('slow-bean', 'cpu')[0])))).findings[0].name, /^com\.example\.orders/);
  }
});

test('a note appears with its evidence, and not without', () => {
  const notes = (...args) => noteIds(json(['render', ...args]));
  assert.deepEqual(notes(sample('spring/1cpu'), '--interval', '10ms'),
    ['starved', 'serial-collector', 'more-cpu', 'jit-heavy', 'class-loading', 'idle']);
  assert.deepEqual(notes(sample('spring/2cpu'), '--interval', '10ms'), ['jit-heavy', 'class-loading', 'idle']);
  assert.deepEqual(notes(sample('warmup/warmup-5000'), '-X', 'Compile'), ['filtered']);
  assert.match(output('txt', ['render', data('styles/no-threads-no-tiers.collapsed.zst')]), /without the threads option[^]*-agentpath.*threads,ann/);
});

test('work that only moved is no change, and hides no real one', () => {
  const [a, b] = runsOf('2cpu', 'cpu');
  const edits = [
    (text) => text.replaceAll('StubCommand.startServer_', 'StubCommand.listen_'),
    (text) => text.replaceAll('application/StubCommand.startServer_', 'com/acme/Timing.timed_[0];$&'),
    (text) => text.replaceAll('application/', 'com/acme/'),
    (text) => text.replaceAll(/^\[main[^;]*;(?=application)/gm, '$&org/springframework/boot/loader/JarLauncher.main_[0];java/lang/reflect/Method.invoke_[0];'),
  ];
  for (const edit of edits) {
    const same = diff(a, file(edit(unpack(b))));
    assert.deepEqual([same.verdict, noteIds(same).includes('matched')], ['unchanged', true], String(edit));
    assert.deepEqual(diff(a, file(edit(unpack(runsOf('slow-bean', 'cpu')[0])))).findings.map(({ name }) => name), ['com.example.orders.PriceCache.preload']);
  }
  assert.equal(diff(file('run (a.py:3);load (a.py:9) 900\n'), file('run (a.py:4);load (a.py:12) 900\n')).verdict, 'unchanged');
});

test('a long chain of new frames is no change above old work, and is one below it', () => {
  const chain = Array.from({ length: 2000 }, (_, i) => `com/acme/Layer.call${i}_[0]`).join(';');
  const profile = (...lines) => file(['com/acme/Rest.work_[0] 5000', ...lines].map((line) => `[main tid=1];com/acme/App.main_[0];${line}\n`).join(''));
  const fill = 'com/acme/Cache.fill_[0]';
  assert.equal(diff(profile(`${fill} 1000`), profile(`${chain};${fill} 1000`)).verdict, 'unchanged');
  const grown = diff(profile(`${fill} 1000`), profile(`${fill} 1000`, `${fill};${chain} 3000`));
  assert.deepEqual([grown.verdict, grown.findings.map(({ delta }) => delta)], ['slower', [3000]]);
  assert.match(grown.findings[0].name, /^com\.acme\.Layer\.call/);
});

test('small profiles that are not from a JVM name the function that changed', () => {
  const names = (before, after, ...options) => diff(file(before), file(after), ...options).findings.map(({ name }) => name);
  assert.deepEqual(names('main;a 100\nmain;b 100\n', 'main;a 100\nmain;b 900\n'), ['b']);
  assert.deepEqual(names('a 10000\nb 10000\nc 10000\n', 'a 10000\nb 50000\nc 10000\n'), ['b']);
  assert.deepEqual(names('a 1000\nb 1000\nc 1000\n', 'a 3000\nb 9000\nc 3000\n', '--normalize'), ['b']);
});

test('a wait is found without native frames, and with idle threads shown', () => {
  const pair = [runsOf('2cpu', 'wall').slice(0, 3), runsOf('lock-wait', 'wall')];
  const javaOnly = (name) => changed(name, (stacks) => stacks.map(([stack, count]) => [stack.split(';').filter((frame, i) => !i || /_\[[01ij]\]$/.test(frame)).join(';'), count]));
  for (const result of [diff(...pair.map((runs) => runs.map(javaOnly))), diff(...pair, '--idle', 'show')])
    assert.match(result.headline, /^Slower.*SchemaMigration\.awaitLock/);
});

test('a new listener thread is idle, and a slow disk is not a lack of CPU', () => {
  const adding = (line) => runsOf('2cpu', 'wall').slice(3).map((name) => file(`${unpack(name)}${line}\n`));
  const compare = (line) => diff([...runsOf('2cpu', 'wall').slice(0, 3), ...runsOf('2cpu', 'cpu')], [...adding(line), ...runsOf('2cpu', 'cpu')]);
  assert.equal(compare('[listener tid=9];a/Sub.listen_[0];sun/nio/ch/NioSocketImpl.read_[0];sun/nio/ch/Net.poll_[0] 300').verdict, 'unchanged');
  const disk = compare('[main tid=9];a/App.main_[0];a/Config.fetch_[0];java/io/FileInputStream.readBytes_[0];read 300');
  assert.deepEqual([disk.findings[0].name, noteIds(disk).includes('starved')], ['a.Config.fetch', false]);
});

test("a change inside a framework names the own caller and the framework's entry", () => {
  const runs = runsOf('2cpu', 'cpu');
  const scanning = (name) => changed(name, (stacks) => {
    const [caller] = /.*StubCommand.startServer_\[0\]/.exec(stacks.find(([stack]) => stack.includes('StubCommand.startServer_'))[0]);
    return [...stacks, [`${caller};org/apache/tomcat/JarScanner.scan_[0];org/apache/tomcat/Jar.open_[0];java/util/zip/ZipFile.getEntry_[1]`, 40]];
  });
  assert.deepEqual(diff(runs.slice(0, 3), runs.slice(3, 6).map(scanning)).findings.map(({ name, time_in }) => [name, time_in]),
    [['application.StubCommand.startServer', 'org.apache.tomcat.JarScanner.scan']]);
});

test('class loading that grows by a fifth is mostly found with twelve runs against three', () => {
  const runs = filesIn(data('wiremock/2cpu')), random = seeded('a fifth');
  const loads = /\.loadClass|ClassFileParser|SystemDictionary::(resolve|load)/;
  const grown = runs.map((name) => changed(name, (stacks) => stacks.map(([stack, count]) => [stack, count + (loads.test(stack) ? Math.floor(count / 5 + random.uniform()) : 0)])));
  const found = Array.from({ length: 20 }, () => diff(runs, random.shuffled(grown).slice(0, 3))).filter(({ findings }) => /class-loading|loadClass/.test(findings[0]?.name));
  assert.ok(found.length > 10, `${found.length} of 20`);
});

test('less GC does not make a later Ready faster', () => {
  const side = (name, seconds) => [...runsOf(name, 'cpu'), file(`ready_seconds=${seconds}\n`, 'ready.txt')];
  assert.equal(diff(side('small-heap', 3), side('2cpu', 2.9)).verdict, 'faster');
  assert.equal(diff(side('small-heap', 3), side('2cpu', 3.2)).verdict, 'unchanged');
});
