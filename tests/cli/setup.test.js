import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';

import { everyOutput, factsOf, note, SECRET } from '../support/facts.js';
import { assertNear, data, file, folder, json, output, refusal, root, run, sample, sum, unpack } from '../support/jflame.js';
import { asyncProfiler, record, steps } from '../support/record.js';

const recorded = (name) => ['before', 'after'].map((side) => data(`setup/${name}/${side}`));

/** The head of -XX:+LogCompilation's file. */
const launch = (args = '', release = '17.0.15+6', properties = '') =>
  `<hotspot_log version='160 1'>\n<vm_version>\n<name>\nOpenJDK 64-Bit Server VM\n</name>\n<release>\n${release}\n</release>\n</vm_version>\n` +
  `<vm_arguments>\n<args>\n${args} \n</args>\n<properties>\n${properties}\n</properties>\n</vm_arguments>\n<tty>\n</tty>\n</hotspot_log>\n`;

const setupOf = (...text) => json(['render', file(launch(...text))]).setup;

/** -Xlog:class+load, with so many classes from each jar. */
const classLog = (counts) =>
  '[0.01s][info][class,load] java.lang.Object source: shared objects file\n' +
  Object.entries(counts).flatMap(([jar, count]) => Array.from({ length: count }, (_, i) => `[0.1s][info][class,load] org.${jar.split('-')[0]}.C${i} source: file:/home/${SECRET}/${jar}\n`)).join('');

const sides = (before, after) => [before, after].map((files) => folder(files));
const classSides = (before, after) => sides({ 'classes.log': classLog(before) }, { 'classes.log': classLog(after) });

test('a rejected archive is the headline, and the advice is to build it again', () => {
  const result = json(['diff', ...recorded('stale-cds')]);
  assert.match(result.headline, /^Slower: .*the CDS archive was rejected, so class loading takes 2\d\d ms more$/);
  assert.deepEqual(result.setup_changes.map(({ key }) => key), ['cds', 'jars']);
  assert.deepEqual([result.before.setup.cds, result.after.setup.cds], ['application', 'rejected']);
  assert.match(note(result, 'class-loading'), /^On after, .*build it again.*could save up to \d+ ms\.$/);
  assert.match(json(['diff', ...recorded('stale-cds').reverse()]).headline, /^Faster: .*the CDS archive is in use/);
});

test("an added agent is the headline, and its jar's classes and time are counted", () => {
  const outputs = everyOutput(['diff', ...recorded('agent-added')]);
  const result = JSON.parse(outputs.json);
  assert.match(result.headline, /the agent jacocoagent\.jar was added, and takes \d+ ms$/);
  const [agent] = result.classes.by_source;
  const logged = unpack(data('setup/agent-added/after/1/classes.log.zst')).match(/source: .*jacocoagent\.jar/g).length;
  assert.deepEqual([agent.source, agent.before, agent.path_ms.before], ['jacocoagent.jar', 0, 0]);
  assertNear(agent.after, logged, 2);
  const added = result.after.measures.path.total - result.before.measures.path.total;
  assert.ok(agent.path_ms.after > added / 2);
  assert.ok(sum(result.classes.by_source.map((row) => row.path_ms.after)) <= result.after.measures.path.total);
  assert.match(note(result, 'classes-changed'), /jacocoagent\.jar \(new\): \+110, with \d+ ms of the path/);
  assert.match(note(result, 'class-loading'), /in a run without agents/);
  for (const format of ['svg', 'html', 'md', 'txt']) assert.match(outputs[format], /agent.{1,20}jacocoagent\.jar.{1,10}added/);
  for (const text of Object.values(outputs)) assert.doesNotMatch(text, /\/srv\/demo/);
});

test('flags keep their switches and numbers, and the last of two counts', () => {
  const setup = setupOf('-Xmx1g -XX:+UseG1GC -XX:-UseG1GC -XX:+UseSerialGC -Xmx512m -XX:TieredStopAtLevel=1 -XX:HeapDumpPath=/a/b -Dx=1 -XX:+LogCompilation -javaagent:/a/otel.jar=x', '21.0.4+7-LTS');
  assert.deepEqual(setup, {
    jdk: '21.0.4', vm: 'OpenJDK 64-Bit Server VM', collector: 'Serial', heap: 512 * 2 ** 20, cds: 'default', agents: ['otel.jar'],
    flags: ['-XX:+UseSerialGC', '-XX:-UseG1GC', '-XX:HeapDumpPath', '-XX:TieredStopAtLevel=1', '-Xmx512m'],
  });
  assert.equal(setupOf('', '25.472-b08').jdk, '8u472');
  assert.deepEqual(['-Xshare:off', '-XX:AOTCache=a', '-XX:SharedArchiveFile=a'].map((flag) => setupOf(flag).cds), ['off', 'aot', 'application']);
});

test("the options of a command in a flag's value are not the JVM's", () => {
  for (const command of ['java -XX:+UseZGC -Xmx9m -jar again.jar', 'java -XX:+UseZGC Again', 'sh -c "run -XX:+UseZGC -v"', 'kill -9 %p', 'dump.sh'])
    assert.deepEqual(setupOf(`-Xss1m -XX:OnError=${command} -Dname=a b -XX:+UseSerialGC -XX:OnOutOfMemoryError=${command} -ea`).flags, ['-XX:+UseSerialGC', '-XX:OnError', '-XX:OnOutOfMemoryError', '-Xss1m', '-ea'], command);
});

const secretOptions = [
  `-Dpassword=${SECRET}`, `-D${SECRET}`, `-XX:ErrorFile=/${SECRET}/hs.log`, `-XX:OnError=${SECRET}`, `-XX:SharedArchiveFile=/${SECRET}/a.jsa`,
  `--add-exports=java.base/${SECRET}=ALL-UNNAMED`, `-Xbootclasspath/a:/${SECRET}`,
];

test('no secret of a command line is in any output', () => {
  const spaced = `a -javaagent:${SECRET}.jar -XX:Pin=987654321`;
  const args = [...secretOptions, `-javaagent:/${SECRET}/otel.jar=key=${SECRET},to=/x/${SECRET}.jar`, `-agentlib:jdwp=${SECRET}`, `-Xshareclasses:name=${SECRET}`, `-Dphrase=${spaced}`];
  const properties = `java.class.path=/${SECRET}/a.jar:/${SECRET}\npassword=${SECRET}\nphrase=${spaced}`;
  const outputs = everyOutput(['diff', ...sides({ a: launch(), b: classLog({ 'a.jar': 20 }) }, { a: launch(args.join(' '), '17', properties), b: classLog({ 'b.jar': 50 }) })]);
  assert.deepEqual(JSON.parse(outputs.json).after.setup.agents, ['jdwp', 'otel.jar']);
  for (const text of Object.values(outputs)) assert.doesNotMatch(text, new RegExp(`${SECRET}|987654321`));
});

for (const profiler of ['jdk', asyncProfiler]) {
  test(`with ${profiler === 'jdk' ? "the JDK's recorder" : 'async-profiler'}, record gives the set-up and none of its secrets`, () => {
    const made = folder({ [`${SECRET}/manifest`]: 'Premain-Class: Planted\n' });
    execFileSync('sh', ['-c', `javac -d . ${root}/tests/apps/planted/Planted.java && jar cfm planted.jar manifest Planted.class`], { cwd: `${made}/${SECRET}` });
    const flags = `-Xmx200m -XX:+UseSerialGC -javaagent:${made}/${SECRET}/planted.jar=${SECRET}:0 -Dphrase='a -XX:Pin=987654321' ${secretOptions.slice(0, 4).join(' ')}${profiler === 'jdk' ? " -XX:OnError='again -XX:Pin=987654321'" : ''}`;
    const { cwd, after } = record([steps(`say=${SECRET} spin=100`, flags), steps('spin=100', flags), '--runs', '1', '--profiler', profiler], { env: { TOKEN: SECRET } });
    assert.deepEqual([after.setup.agents, after.setup.collector, after.setup.heap, after.setup.cds], [['planted.jar'], 'Serial', 200 * 2 ** 20, 'default']);
    assert.deepEqual(after.setup.flags, ['-XX:+UseSerialGC', '-XX:ErrorFile', '-XX:OnError', '-Xmx200m']);
    for (const text of Object.values(everyOutput(['diff', `${cwd}/kept/before`, `${cwd}/kept/after`]))) assert.doesNotMatch(text, new RegExp(`${SECRET}|987654321`));
  });
}

test('only what both sides state is compared, and runs that differ are said to', () => {
  const changes = (...files) => json(['diff', ...sides(...files)]).setup_changes.map(({ text }) => text);
  assert.deepEqual(changes({ a: launch('-Xss1m -Xint') }, { a: launch('-Xss2m', '25.0.1+8') }), ['JDK 17.0.15 → 25.0.1', '-Xint removed, -Xss1m → -Xss2m']);
  assert.deepEqual(changes({ a: launch('-Xss1m') }, { a: classLog({ 'a.jar': 1 }) }), []);
  const mixed = json(['render', folder({ '1/a': launch('-Xss1m'), '2/a': launch('-Xss1m', '25.0.1+8') })]);
  assert.deepEqual(mixed.setup.varies, ['jdk']);
  assert.match(note(mixed, 'setup-varies'), /differ in set-up \(JDK\)/);
});

test('an archive that loses only its modules is not taken for rejected', () => {
  const said = (...lines) => json(['render', folder({ a: launch('-XX:SharedArchiveFile=a'), b: lines.map((line) => `[0.03s][error][cds] ${line}\n`).join('') })]).setup.cds;
  const error = 'An error has occurred while processing the shared archive file. Run with -Xlog:aot,cds for details.';
  assert.equal(said(error, 'shared class paths mismatch'), 'rejected');
  assert.equal(said(error, 'Disabling optimized module handling'), 'application');
  assert.equal(said(error, 'Disabling optimized module handling', 'Unable to map shared spaces'), 'rejected');
});

test("classes are counted by jar, with a jar's versions matched", () => {
  const paths = classSides({ 'app.jar': 5, 'hibernate-core-6.6.29.Final.jar': 1000, 'old-1.0.jar': 30 }, { 'app.jar': 5, 'hibernate-core-7.1.8.Final.jar': 1412, 'fresh-2.0.jar': 70 });
  const result = json(['diff', ...paths]);
  assert.deepEqual(result.classes.by_source.slice(0, 3), [
    { source: 'hibernate-core-7.1.8.Final.jar', source_before: 'hibernate-core-6.6.29.Final.jar', before: 1000, after: 1412 },
    { source: 'fresh-2.0.jar', before: 0, after: 70 },
    { source: 'old-1.0.jar', before: 30, after: 0 },
  ]);
  assert.match(note(result, 'classes-changed'), /1,036 to 1,488 \(\+452\).*hibernate-core 6\.6 → 7\.1: \+412; fresh-2\.0\.jar \(new\): \+70; old-1\.0\.jar \(gone\): -30/);
});

test('an upgrade is named by its framework, and stays in a crowded picture', () => {
  const side = (ready, jars) => ({ a: classLog({ 'app.jar': 5, ...jars }), b: `ready_seconds=${ready}\n` });
  const paths = sides(side(4, { 'boot-3.5.6.jar': 100, 'orm-6.6.1.jar': 500 }), side(8, { 'boot-4.0.0.jar': 90, 'orm-7.1.0.jar': 910 }));
  assert.equal(json(['diff', ...paths]).headline, 'Slower: Ready in 8 s, not 4 s, with boot 3.5 → 4.0 and 1 other jar changed (+400 classes)');
  const limits = [700, 800, 900].flatMap((limit) => ['--fail-over', `classes=${limit}`]);
  assert.match(output('svg', ['diff', ...paths, ...limits]), /The set-up changed: boot 3\.5 → 4\.0, orm 6\.6 → 7\.1/);
});

test('one run a side decides a limit on classes', () => {
  const paths = classSides({ 'a-1.jar': 999 }, { 'a-1.jar': 999, 'b-1.jar': 30 });
  const status = (limit, order = paths) => run(['diff', ...order, '--fail-over', limit, '-o', '-', '--format', 'json']).status;
  assert.deepEqual(['classes=2%', 'classes=4%', 'classes=29', 'classes=30'].map((limit) => status(limit)), [1, 0, 1, 0]);
  assert.equal(status('classes=0%', [...paths].reverse()), 0);
  assert.match(run(['diff', ...paths, '--fail-over', 'classes=2%', '-o', 'x.json']).stdout, /the cause is b-1\.jar \(new\): \+30/);
  assert.match(refusal(['diff', ...paths, '--fail-over', 'classes=2ms']), /number of classes/);
  assert.match(refusal(['diff', sample('before.collapsed'), sample('after.collapsed'), '--fail-over', 'classes=2%']), /class\+load/);
});

test('advice is right for the JDK, and not in force', () => {
  const advice = (id, ...text) => note(json(['render', sample('spring/2cpu'), file(launch(...text)), '--interval', '10ms']), id);
  const remedies = [
    ['', '25.0.1+8', /-XX:AOTCacheOutput=app\.aot, and start with -XX:AOTCache=/],
    ['', '24+36', /-XX:AOTMode=record/],
    ['', '17.0.15+6', /-XX:ArchiveClassesAtExit/],
    ['', '11.0.2+9', /-XX:DumpLoadedClassList/],
    ['', '25.472-b08', /11 or later/],
    ['-javaagent:a.jar', '25.0.1+8', /-XX:ArchiveClassesAtExit.*without agents/],
    ['-Xshare:off', '17.0.15+6', /Drop -Xshare:off/],
  ];
  for (const [flags, release, remedy] of remedies) assert.match(advice('class-loading', flags, release), remedy);
  assert.match(advice('jit-heavy'), /pass -XX:TieredStopAtLevel=1\. That could save up to [\d.]+ s of CPU/);
  assert.match(advice('jit-heavy', '-XX:-TieredCompilation'), /Drop -XX:-TieredCompilation/);
  assert.equal(advice('jit-heavy', '-XX:TieredStopAtLevel=1'), '');
  assert.equal(note(json(['render', recorded('stale-cds')[0]]), 'class-loading'), '');
});

test('only requests are told to warm up, and only a container to raise its limit', () => {
  assert.match(note(json(['render', sample('warmup/warmup-0')]), 'mostly-interpreted'), /warm-up requests/);
  assert.doesNotMatch(output('txt', ['render', sample('spring/1cpu'), '--interval', '10ms']), /warm-up|pod|CPU limit/);
  assert.match(note(json(['render', data('path/cpu-quota/after')]), 'more-cpu'), /Raise the CPU limit/);
});

test("with an AOT cache, level 2 is no sign of C2's backlog", () => {
  const notes = (flags) => note(json(['render', file(launch(flags).replace('<tty>\n', `<tty>\n${"<nmethod level='2'/>\n".repeat(60)}`))]), 'c2-queue-full');
  assert.match(notes(''), /C2 fell behind: 60 compilations/);
  assert.equal(notes('-XX:AOTCache=a.aot'), '');
});

test('CMS, nested pauses, OpenJ9, throttling on many CPUs and the limit of a pod are read rightly', () => {
  assert.equal(factsOf(data('setup/cms.jfr.zst')).collector, 'CMS');
  assertNear(factsOf(data('setup/nested-pauses.log.zst')).gc_pause_ms, 428, 10);
  const { roles } = json(['render', file('[main tid=1];a/App.main 200\n[JIT Compilation Thread-000 tid=5];start_thread;compilationThreadProc 300\n[GC Worker tid=6];start_thread;MM_Scavenger::completeScan 100\n')]).measures.cpu;
  assert.deepEqual([roles.c1 + roles.c2, roles.gc, roles.app], [300, 100, 0]);
  assert.match(note(json(['render', file('usage_usec 40000000\nnr_periods 400\nnr_throttled 390\nthrottled_usec 117000000\n')]), 'throttled'), /up to 39 s/);
  const pod = JSON.parse(unpack(data('pod/pod.json')));
  pod.spec.resources = { limits: { cpu: '1500m' } };
  for (const container of pod.spec.containers) container.resources = {};
  assert.equal(factsOf(file(JSON.stringify(pod))).cpu_limit, 1.5);
});

test("classes that an archive hides go to the side's own version of their jar", () => {
  const archived = classLog({ 'web-5.0.jar': 30 }).replaceAll(/source: file.*/g, 'source: shared objects file (top)');
  const withPath = (jar, log) => ({ 'classes.log': log, 'compilation.log': launch('', '17.0.15+6', `java.class.path=${jar}`) });
  const { classes } = json(['diff', ...sides(withPath('web-5.0.jar', archived), withPath('web-6.0.jar', classLog({ 'web-6.0.jar': 50 })))]);
  assert.deepEqual(classes.by_source.filter(({ source }) => source.startsWith('web')).map(({ before, after }) => [before, after]), [[30, 50]]);
  assert.match(output('txt', ['diff', ...sides(withPath('web-5.0.jar', archived), withPath('web-6.0.jar', classLog({ 'web-6.0.jar': 50 })))]), /web 5\.0 → 6\.0/);
});

test("in a report, a night's set-up is compared with the night before, not with all that are pooled", () => {
  const night = (jar, i) => [[`2027-01-0${i + 1}/classes.log`, classLog({ [jar]: 30 })], [`2027-01-0${i + 1}/facts.txt`, `ready_seconds=${i < 3 ? 10 : 20}\n`]];
  const cwd = folder(Object.fromEntries(['web-5.0.jar', 'web-5.0.jar', 'web-6.0.jar', 'web-6.0.jar'].flatMap(night).map(([name, text]) => [`nights/${name}`, text])));
  assert.equal(run(['report', 'nights', '-o', 'out'], { cwd }).status, 0);
  assert.doesNotMatch(fs.readFileSync(`${cwd}/out/entry-2027-01-04.html`, 'utf8'), /set-up changed|differ in set-up|web-5/);
});
