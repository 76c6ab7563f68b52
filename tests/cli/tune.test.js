// The command sleeps by the flags that it gets, so the right answer does not depend on the machine.
import assert from 'node:assert/strict';
import { execFileSync, execSync, spawn } from 'node:child_process';
import { once as event } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';

import { SECRET } from '../support/facts.js';
import { binary, folder, json, refusal, run } from '../support/jflame.js';
import { environment, steps } from '../support/record.js';

const jar = `${folder()}/steps.jar`;
execFileSync('jar', ['cfe', jar, 'Steps', '-C', /-cp (\S+)/.exec(steps())[1], '.']);

const read = (name) => fs.readFileSync(name, 'utf8');
const byFlags = (cases) => `echo "$_JAVA_OPTIONS" >>tried; case "$_JAVA_OPTIONS" in *file=*|*AtExit*|*CacheOutput*) ;; ${cases} esac; `;
const java = (flags = '') => `java ${flags} -jar ${jar} spin=60 say=up stay`;
const noOtherCollector = '-XX:+UseSerialGC -XX:ActiveProcessorCount=1';
const quickly = ['--ready', 'log:^up', '--runs', '1'];
const named = (result, name) => result.remedies.find((remedy) => remedy.name === name);

function tune(command, options = [], cwd = folder()) {
  const env = environment({ TMPDIR: folder() });
  const result = run(['tune', command, ...quickly, '-o', 'out.json', ...options], { cwd, env });
  assert.deepEqual([result.status, result.stderr, fs.readdirSync(env.TMPDIR)], [0, '', []]);
  return { ...JSON.parse(read(`${cwd}/out.json`)), cwd, stdout: result.stdout };
}

test('winners are combined and confirmed, and the printed flags work', () => {
  const cwd = `${folder({ "it's here/steps.tune.jsa": 'mine', "it's here/steps.tune.aot": 'mine' })}/it's here`;
  const command = byFlags('*app.[ja]*StopAt*|*StopAt*app.[ja]*) ;; *app.[ja]*|*StopAt*) sleep 0.5 ;; *) sleep 4 ;;') + java(`${noOtherCollector} -XX:-TieredCompilation -Dpassword=${SECRET}`);
  const result = tune(command, ['png', 'svg', 'md'].flatMap((format) => ['-o', `out.${format}`]), cwd);
  const combined = result.remedies.find(({ name }) => name.includes(' + ') && name.includes('C1 only'));
  assert.deepEqual([combined.verdict, combined.confirmed], ['faster', true]);
  assert.ok(combined.ready.before > 4 && combined.ready.interval[1] < 0);
  assert.deepEqual(combined.costs.slice(0, 2), ['an archive to rebuild', 'peak speed']);
  assert.deepEqual(result.flags, result.remedies[0].flags);
  assert.ok(result.headline.startsWith('Faster: ') && result.headline.endsWith(result.remedies[0].name));

  assert.match(result.archive, /it's here\/steps\.tune-2\.(jsa|aot)$/);
  assert.deepEqual([read(`${cwd}/steps.tune.jsa`), read(`${cwd}/steps.tune.aot`)], ['mine', 'mine']);
  const [, pasted] = /^ {4}(.*tune-2.*)$/m.exec(result.stdout);
  assert.match(execSync(`java ${noOtherCollector} ${pasted} -Xlog:class+load -jar ${jar}`, { encoding: 'utf8' }), / Steps source: shared objects file/);

  for (const posted of ['out.svg', 'out.md'].map((name) => read(`${cwd}/${name}`))) {
    assert.match(posted, /steps\.tune-2[^]*costs an archive to rebuild, peak speed/);
    assert.doesNotMatch(posted, new RegExp(`${SECRET}|s here`));
  }
  assert.match(read(`${cwd}/out.md`), /\]\(out\.png\)/);
  assert.ok(!(result.stdout + read(`${cwd}/out.json`)).includes(SECRET));
});

test('a remedy that was only lucky is not offered, and one that fails is said to', () => {
  const cases = '*UseSerialGC*) [ -e lucky ] && sleep 2; touch lucky ;; *Tiered*) exit 1 ;; *) sleep 2 ;;';
  const result = tune(byFlags(cases) + steps('spin=60 say=up stay', '-XX:+UseG1GC -XX:ActiveProcessorCount=1 -XX:-TieredCompilation'), ['--into', 'kept', '--profiles', '1']);
  const serial = named(result, 'Serial GC');
  assert.deepEqual([serial.flags, serial.confirmed, serial.ready.after > 2], [['-XX:-UseG1GC', '-XX:+UseSerialGC'], true, true]);
  assert.deepEqual([result.flags, result.archive], [[], null]);
  assert.match(result.stdout, /^No remedy is shown to help/);
  assert.deepEqual([named(result, 'C1 only').verdict, named(result, 'C1 only').ready], ['failed', null]);
  assert.match(result.remedies.find(({ name }) => /CDS|AOT/.test(name)).failure, /the class path has a folder/);
  assert.doesNotMatch(read(`${result.cwd}/tried`), /verif|Unlock/i);

  const again = json(['diff', 'kept/as-is', 'kept/serial-gc'], { cwd: result.cwd });
  assert.deepEqual([again.ready, again.after.setup.collector], [serial.ready, 'Serial']);
});

test('a loser is dropped after one start, and what is in force is not tried', { skip: os.availableParallelism() < 2 }, () => {
  const archive = `${folder()}/own.jsa`;
  execSync(`java -XX:ArchiveClassesAtExit=${archive} -jar ${jar}`);
  const command = `[ "$(nproc)" = 1 ] || sleep 5; ${java(`${noOtherCollector} -XX:TieredStopAtLevel=1 -XX:SharedArchiveFile=${archive}`)}`;
  const result = tune(command, ['--cpus', '1', '--runs', '3']);
  assert.deepEqual(result.remedies.map(({ name, verdict, starts }) => [name, verdict, starts]), [['2 CPUs', 'slower', 1]]);
  assert.deepEqual(result.not_tried.map(({ reason }) => reason), ['one is in use', 'it is in force', 'the classes fit', 'the start never collects']);
});

// With another alignment the JDK's own archive is of no use, as in an image that has none.
for (const [situation, flags] of [['is off', '-Xshare:off'], ['has no base', '-XX:ObjectAlignmentInBytes=16 -Xshare:auto'], ['is stale', '-XX:SharedArchiveFile=gone.jsa']]) {
  test(`where CDS ${situation}, an archive is trained and used`, () => {
    const result = tune(java(`${noOtherCollector} -XX:TieredStopAtLevel=1 ${flags}`), ['--lockstep']);
    assert.equal(named(result, 'CDS archive').failure, undefined);
    assert.equal(result.training.length, situation === 'has no base' ? 2 : 1);
  });
}

test('Ctrl-C ends it with the answer so far, and leaves nothing', async () => {
  const [cwd, tmp] = [folder(), folder()];
  const jflame = spawn(binary, ['tune', byFlags('*UseSerialGC*) touch racing; sleep 600 ;;') + steps('say=up stay', '-XX:+UseG1GC'), ...quickly, '-o', 'out.json'], { cwd, env: environment({ TMPDIR: tmp }), stdio: 'ignore' });
  while (!fs.existsSync(`${cwd}/racing`) && jflame.exitCode === null) await pause(20);
  jflame.kill('SIGINT');
  assert.deepEqual([(await event(jflame, 'exit'))[0], fs.readdirSync(tmp)], [130, []]);
  assert.match(JSON.parse(read(`${cwd}/out.json`)).headline, /^Cannot tell: it was interrupted/);
});

test('mistakes are refused before any start, and a command that fails shows why', () => {
  const cwd = folder({ 'full/file': '' });
  for (const [args, message] of [
    [[], /needs one command/],
    [['touch ran', 'touch ran'], /needs one command/],
    [['touch ran', '--cpu-limit', '1,2'], /one value/],
    [['touch ran', '--load', 'true'], /not an option of tune/],
    [['touch ran', '-o', 'a.html'], /tune writes \.png/],
    [['touch ran', '-o', 'missing/a.png'], /cannot write it/],
    [['touch ran', '--into', 'full'], /not empty/],
    [['touch ran', '--lockstep', '--ready', 'tcp:8080'], /cannot share a port/],
  ]) assert.match(refusal(['tune', ...args], { cwd }), message);
  assert.match(run(['tune', steps('boom')], { cwd }).stderr, /IllegalArgumentException: boom[^]*exited with status 1/);
  assert.match(run(['tune', `env -i PATH="$PATH" ${steps('sleep=300')}`], { cwd, env: environment() }).stderr, /must get _JAVA_OPTIONS/);
  assert.deepEqual(fs.readdirSync(cwd), ['full']);
});
