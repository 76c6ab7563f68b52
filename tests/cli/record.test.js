// `jflame record` on a real JVM. A start cannot be sooner than its sleeps, so the tests bound times from below.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';

import { assertNear, binary, filesIn, folder, json, run } from '../support/jflame.js';
import { asyncProfiler, environment, failure, once, record, startsIn, steps } from '../support/record.js';

const url = 'http://127.0.0.1:{port}/';

const textOf = (cwd, side, measure = 'cpu') => run(['render', `kept/${side}`, '--measure', measure, '--merge', '-o', '-', '--format', 'collapsed'], { cwd }).stdout;

for (const profiler of ['jdk', asyncProfiler]) {
  const which = profiler === 'jdk' ? "the JDK's recorder" : 'async-profiler';

  test(`with ${which}, two commands give the answer, and diff gives it again`, () => {
    const { cwd, stdout, ...result } = record([steps('spin=150 say=up stay'), steps('spin=150 sleep=1200 say=up stay'), '--ready', 'log:^up', '--runs', '1', '--profiler', profiler]);
    assert.equal(result.verdict, 'slower');
    assert.match(stdout, /^Timed 1 start a side/);
    const wait = result.findings.find(({ name }) => name === 'Steps.awaitLicence');
    assert.ok(wait?.on_path && wait.measure === 'path' && wait.delta > 1100, result.headline);
    assert.ok(!result.after.facts.ready_repeats && result.after.facts.ready_seconds > 1.2);
    assertNear(result.after.measures.path.total, 1000 * result.after.facts.recorded_ready_seconds, 1);
    const again = run(['diff', 'kept/before', 'kept/after', '-o', '-', '--format', 'json'], { cwd });
    assert.deepEqual([again.stderr, JSON.parse(again.stdout)], ['', result]);
    assert.equal(execFileSync('find', ['kept', '-perm', '/077'], { cwd, encoding: 'utf8' }), '');
    assert.deepEqual(fs.readdirSync(`${cwd}/kept`), ['after', 'before']);
  });

  test(`with ${which}, only the load is profiled`, () => {
    const request = `curl -s --noproxy '*' ${url}work`;
    const { cwd, ...profile } = record([steps('compute=10 serve={port} up'), '--ready', url, '--warm-up', request, '--load', `${request}; ${request}`, '--runs', '1', '--profiler', profiler]);
    assert.ok(profile.facts.warmup_seconds > 0.15 && profile.facts.load_seconds > 0.3);
    assert.match(textOf(cwd, 'start'), /Steps\.handleRequest/);
    assert.doesNotMatch(textOf(cwd, 'start'), /Steps\.compute/);
    if (profiler === 'jdk') return;
    // The main thread lives all through the load, and the recording for as long again as jcmd takes.
    const mainTime = (input) => JSON.parse(run(['render', input, '-o', '-', '--format', 'json'], { cwd }).stdout).measures.wall.roles.startup;
    assert.ok(profile.measures.wall.roles.startup <= 1000 * profile.facts.load_seconds + 3);
    assert.ok(profile.measures.wall.roles.startup > 500 * profile.facts.load_seconds);
    assert.ok(mainTime('kept/start/1/load/run.jfr') > 1000 * profile.facts.load_seconds + 20);
  });
}

for (const [ready, list] of [[url, 'serve={port} sleep=400 up'], ['tcp:{port}', 'sleep=400 serve={port}'], ['log:^is up$', 'say=up sleep=400 "say=is \x1b[32mup\x1b[0m" stay'], ['exit', 'sleep=400'], [null, 'sleep=400'], [null, 'sleep=400 "say=Started Shop in 0.4 seconds" stay']]) {
  test(`Ready by ${ready ?? 'default'} comes after ${JSON.stringify(list)}`, () => {
    assert.ok(record([steps(list), ...(ready ? ['--ready', ready] : []), ...once]).facts.ready_seconds > 0.4);
  });
}

test("a plain start's counts are those of the JVM's own logs", () => {
  const { cwd, ...profile } = record([steps('compute=20 say=up stay', '-Xlog:class+load:file=classes.log'), '--ready', 'log:^up', ...once]);
  const lines = fs.readFileSync(`${cwd}/classes.log`, 'utf8').trim().split('\n');
  const loaded = lines.slice(0, lines.findIndex((line) => / (java\.lang\.Shutdown|jdk\.internal\.misc\.Signal\$1) /.test(line)));
  assert.ok(Math.abs(profile.facts.classes_loaded - loaded.length) <= 5, `${profile.facts.classes_loaded} of ${loaded.length}`);
  assert.ok(Math.abs(profile.facts.classes_from_cds - loaded.filter((line) => line.includes('shared objects')).length) <= 5);
  const [{ facts, threads }] = startsIn(`${cwd}/kept/start`);
  assert.ok(facts.main_cpu_seconds > 0.01 && facts.main_cpu_seconds < facts.cpu_seconds && facts.resident_bytes > 1e7 && facts.compilation_count > 0);
  assert.ok(threads.some(({ name }) => name === 'VM Thread'));
});

test('the outputs may go into the folder that --into is about to make', () => {
  const cwd = folder();
  assert.equal(run(['record', steps(), ...once, '--into', 'new/runs', '-o', 'new/runs/a.json', '-o', 'new/a.md'], { cwd }).status, 0);
  assert.ok(fs.existsSync(`${cwd}/new/runs/a.json`) && fs.existsSync(`${cwd}/new/a.md`));
});

test('--interval sets how often the profiler samples', () => {
  const { cwd } = record([steps('spin=300'), '--runs', '1', '--profiler', asyncProfiler, '--interval', '50ms']);
  assert.match(textOf(cwd, 'start'), /^# jflame .* interval=50ms/);
});

test('starts come in a balanced order, after one that is discarded, each with a new folder', () => {
  const note = (side) => `[ -z "$(ls {dir})" ] && touch {dir}/used && printf ${side} >>order; ${steps()}`;
  const { cwd } = record([note('A'), note('B'), '--runs', '4', '--profiles', '0', '--prepare', 'printf . >>order']);
  assert.equal(fs.readFileSync(`${cwd}/order`, 'utf8'), '.A.B.A.B.B.A.B.A.A.B');
  assert.equal(startsIn(`${cwd}/kept/before`).length, 4);
});

test('in lockstep a sleep keeps its size, and the sides never run together', () => {
  const lockstep = ['--lockstep', ...once];
  const { cwd } = record([steps('compute=10'), steps('sleep=400'), ...lockstep]);
  assert.deepEqual(startsIn(`${cwd}/kept/after`).filter((start) => start.lockstep).map(({ facts }) => facts.ready_seconds > 0.4), [true]);
  // The second looks at the first, which is gone unless they take turns: its main thread only waits for another.
  const watcher = `${steps('compute=4')}; cut -d' ' -f3 "/proc/$(cat id)/stat" >>states; true`;
  const watched = record([`echo $$ >id; exec ${steps('compute-beside=200 join')}`, watcher, ...lockstep]);
  assert.equal(fs.readFileSync(`${watched.cwd}/states`, 'utf8'), 'T\n');
});

test("the recorder reaches the right JVM through a script, and the user's options stay", () => {
  const script = `export JAVA_TOOL_OPTIONS=-Dscript=1\n${steps('compute=5')}\n${steps('spin=200 need=script need=user serve=$1')} &\nsleep 0.1\n${steps('stay')}`;
  const { cwd } = record(['sh launch.sh {port}', '--ready', 'tcp:{port}', '--runs', '1'], { cwd: folder({ 'launch.sh': script }), env: { _JAVA_OPTIONS: '-Duser=1' } });
  // On a busy machine the wall sampler's handler can hide the frames of every cpu sample.
  assert.match(textOf(cwd, 'start', 'wall'), /Steps\.spin/);
  assert.doesNotMatch(textOf(cwd, 'start', 'wall'), /Steps\.compute/);
  const named = record([`${steps('compute=10')}; ${steps('spin=300')}`, '--jvm', 'compute', '--runs', '1']);
  assert.match(textOf(named.cwd, 'start', 'wall'), /Steps\.compute/);
});

test('--cpus gives each side its CPUs, and three sides make a report in their order', () => {
  assert.equal(record([`[ "$(nproc)" = 1 ] && ${steps()}`, '--cpus', '1', ...once]).label, 'start');
  const cwd = folder();
  const result = run(['record', steps('say={word}'), '--vary', 'word=one,two,three', '--runs', '1', '--into', 'kept', '-o', 'first'], { cwd, env: environment() });
  assert.deepEqual([result.status, result.stderr], [0, '']);
  assert.equal(run(['report', 'kept', '-o', 'second'], { cwd }).stderr, '');
  const [first, second] = ['first', 'second'].map((name) => JSON.parse(fs.readFileSync(`${cwd}/${name}/report.json`, 'utf8')));
  assert.deepEqual(first.entries.map(({ name }) => name), ['word=one', 'word=two', 'word=three']);
  assert.deepEqual(first.entries.slice(1).map((entry) => entry.compared_with), [['word=one'], ['word=one']]);
  assert.deepEqual(second, first);
});

test('--cpu-limit throttles and leaves no cgroup, or says that it may not', () => {
  const cwd = folder();
  const result = run(['record', `cat /proc/self/cgroup >groups; ${steps()}`, '--cpu-limit', '0.1', ...once, '-o', '-', '--format', 'json'], { cwd });
  if (result.status) return assert.match(result.stderr, /--cpu-limit needs a cgroup, and jflame is not allowed/);
  const { facts } = JSON.parse(result.stdout);
  assert.ok(facts.cpu_limit === 0.1 && facts.throttled_periods > 0 && facts.ready_seconds > facts.cpu_seconds * 3);
  const [name] = /jflame\.\w+-\d+|run-\S+\.scope/.exec(fs.readFileSync(`${cwd}/groups`, 'utf8'));
  assert.equal(execFileSync('find', ['/sys/fs/cgroup', '-name', name], { encoding: 'utf8' }), '');
});

test('it stops when a limit is decided, or when the budget is spent', () => {
  const decided = record([steps(), steps('sleep=300'), '--profiles', '0', '--fail-over', 'ready=5ms'], { status: 1 });
  assert.match(decided.stdout, /until the limits were decided/);
  assert.ok(decided.ready.pairs >= 6 && decided.ready.pairs % 2 === 0);
  const spent = record([steps('spin=100'), steps('spin=100'), '--budget', '1ms']);
  assert.match(spent.stdout, /^Timed 1 start a side .* until --budget was spent/);
  assert.equal(spent.after.measures.cpu.runs, 1);
});

test('on a terminal a line shows the starts, the estimate and the time left', () => {
  const command = `'${binary}' record '${steps()}' '${steps()}' --runs 3 --profiles 0 -o out.json`;
  assert.match(execFileSync('script', ['-qec', command, '/dev/null'], { cwd: folder(), encoding: 'utf8' }), /2 timed, 0 profiled; [-+][\d.]+% ± [\d.]+%; at most \d+:\d\d left/);
});

test('--into adds only repeats, and overwrites nothing', () => {
  const cwd = folder({ 'old.jar': 'a', 'kept/mine/notes.txt': 'mine' });
  const commands = [`${steps()} # old.jar`, steps()];
  record([...commands, ...once], { cwd });
  assert.equal(record([...commands, ...once], { cwd }).after.facts.ready_repeats.length, 2);
  const listing = () => execFileSync('find', ['kept', '-type', 'f', '-printf', '%p %s %T@\n'], { cwd, encoding: 'utf8' });
  const before = listing();
  assert.match(failure([commands[0], steps('sleep=1'), '--into', 'kept'], { cwd }), /kept\/after holds runs of other commands/);
  assert.match(failure([steps(), '--label', 'mine', '--into', 'kept'], { cwd }), /kept\/mine holds files that jflame did not record/);
  fs.writeFileSync(`${cwd}/old.jar`, 'built again');
  assert.match(failure([...commands, '--into', 'kept'], { cwd }), /other commands, options or jars/);
  assert.equal(listing(), before);
});

test('sides are named after their jars, and nothing else of a command reaches an output', () => {
  const cwd = folder();
  for (const name of ['old', 'new']) execFileSync('jar', ['cfe', `${name}.jar`, 'Steps', '-C', /-cp (\S+)/.exec(steps())[1], '.'], { cwd });
  const args = ['java -Dkey=hunter2 -jar old.jar', 'java -Dkey=hunter2 -jar ./new.jar', '--runs', '1', '-o', 'a.md', '-o', 'a.svg'];
  const { before, after, stdout } = record(args, { cwd });
  assert.deepEqual([before.label, after.label], ['old', 'new']);
  assert.doesNotMatch(stdout + ['a.md', 'a.svg', 'out.json'].map((name) => fs.readFileSync(`${cwd}/${name}`, 'utf8')), /hunter2/);
  assert.equal(filesIn(`${cwd}/kept/old`).length, 3);
  assert.equal(json(['render', 'kept/old'], { cwd }).label, 'old');
});
