// How `jflame record` ends when it does not end well: what it says, and that nothing is left behind.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once as event } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';

import { binary, folder, json, refusal } from '../support/jflame.js';
import { environment, failure, once, record, steps } from '../support/record.js';

/** A process may end at any time, and its files are then empty. */
function readOfProcess(id, name) {
  try {
    return fs.readFileSync(`/proc/${id}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

/** The processes that got this TMPDIR: jflame's, and all that they start. */
const processesWith = (tmp) => fs.readdirSync('/proc').filter((id) => /^\d+$/.test(id) && readOfProcess(id, 'environ').includes(`TMPDIR=${tmp}\0`));
const isStopped = (id) => /\) T /.test(readOfProcess(id, 'stat'));

async function until(holds) {
  for (const deadline = Date.now() + 120000; !holds(); await pause(20)) assert.ok(Date.now() < deadline, String(holds));
}

/** It leaves a daemon that ignores SIGTERM, in a session of its own. */
const unruly = (list) => `(setsid sh -c 'trap "" TERM; sleep 600' &); ${steps(list)}`;

test('nothing is left after success, a failure or a time-out', () => {
  const env = { TMPDIR: folder() };
  record([unruly('say=up stay'), '--ready', 'log:up', '--prepare', 'sleep 600 &', ...once], { env });
  assert.match(failure([unruly('boom')], { env }), /^\| Exception .*IllegalArgumentException: boom\n[^]*jflame: start: the command exited with status 1 before it was Ready\n$/);
  assert.match(failure([unruly('stay'), '--ready', 'log:never', '--timeout', '500ms'], { env }), /not Ready within 0.5 s: no line of its output matched.*--timeout/);
  assert.deepEqual([processesWith(env.TMPDIR), fs.readdirSync(env.TMPDIR)], [[], []]);
});

for (const signal of ['SIGINT', 'SIGTERM', 'SIGKILL']) {
  test(`after ${signal} in lockstep nothing is left, a bystander lives, and the starts so far read`, async (context) => {
    const [cwd, tmp] = [folder(), folder()];
    const bystander = spawn('sleep', ['600']);
    context.after(() => bystander.kill());
    const args = ['record', unruly('compute=4 say=up stay'), unruly('compute=4 say=up stay'), '--ready', 'log:up', '--lockstep', '--runs', '1000', '--profiles', '0', '--into', 'kept'];
    const jflame = spawn(binary, args, { cwd, env: environment({ TMPDIR: tmp }), stdio: 'ignore', detached: true });
    await until(() => fs.existsSync(`${cwd}/kept/after/1`) && processesWith(tmp).some(isStopped));
    process.kill(-jflame.pid, signal);
    const [status] = await event(jflame, 'exit');
    assert.equal(status, { SIGINT: 130, SIGTERM: 143, SIGKILL: null }[signal]);
    await until(() => !processesWith(tmp).length);
    assert.deepEqual([fs.readdirSync(tmp), fs.readdirSync(`${cwd}/kept`), bystander.exitCode, bystander.signalCode], [[], ['after', 'before'], null, null]);
    assert.ok(json(['diff', 'kept/before', 'kept/after'], { cwd }).ready.after > 0);
    assert.equal(fs.existsSync(`${cwd}/before-vs-after.flame.png`), signal !== 'SIGKILL');
  });
}

test('a start that fails late does not cost the earlier ones', () => {
  const env = { TMPDIR: folder() };
  const [, kept] = /What was recorded is in (\S+)/.exec(failure([`printf . >>count; [ "$(cat count)" != .... ] && ${steps()}`, '--profiles', '0'], { env }));
  assert.equal(json(['render', `${kept}/start`]).facts.ready_repeats.length, 2);
});

test('a taken port is named, whether jflame or the program meets it', async (context) => {
  const server = net.createServer((client) => client.destroy()).listen(0, '127.0.0.1');
  context.after(() => server.close());
  await event(server, 'listening');
  const { port } = server.address();
  for (const ready of [`tcp:${port}`, `http://localhost:${port}/`]) assert.match(failure([steps(), '--ready', ready]), new RegExp(`port ${port} is taken: something already answers`));
  assert.match(failure([steps(`serve=${port}`)]), /BindException[^]*its port seems to be taken/);
});

test('a command that starts no JVM, or never answers, is told apart', () => {
  assert.match(failure(['echo hello']), /^\| hello\njflame: start: the command started no JVM/);
  assert.match(failure(['no-such-java -jar a.jar']), /not found\n.*status 127/);
  assert.match(failure([steps(), '--ready', 'tcp:{port}']), /status 0 before it was Ready: nothing answered on port \d+/);
  assert.match(failure([`env -i PATH="$PATH" ${steps('sleep=300')}`]), /the JVM left no recording/);
  assert.match(failure([steps(), '--prepare', 'echo no database; exit 3']), /no database\n.*--prepare exited with status 3/);
});

test('what cannot be recorded truly is refused before any start', () => {
  const cwd = folder();
  const two = ['touch ran', 'touch ran'];
  for (const [args, message] of [
    [[], /needs a command/],
    [[...two, '--ready', '8080'], /expected a URL, tcp:PORT/],
    [[...two, '--ready', 'log:('], /bad pattern/],
    [[...two, '--lockstep', '--ready', 'tcp:8080'], /cannot share a port/],
    [[two[0], '--lockstep', '--cpu-limit', '1,2'], /quota would refill/],
    [[two[0], '--cpus', '1,9999'], /--cpus 9999: expected a whole number/],
    [[two[0], '--vary', 'n=1,2'], /no command has \{n\}/],
    [[two[0], '--warm-up', 'true'], /needs --load/],
    [[two[0], '--fail-over', '5%'], /needs two sides/],
    [[...two, '--label', 'a', '--label', 'a'], /one name/],
    [[...two, '--label', '..'], /names a folder/],
    [[...two, '--profiler', 'missing.so'], /no such library/],
    [[...two, '-o', 'missing/a.png'], /cannot write it/],
    [[...two, '--budget', '5'], /expected a time/],
  ]) assert.match(refusal(['record', ...args], { cwd }), message);
  assert.deepEqual(fs.readdirSync(cwd), []);
});

test('runs are not added to those of an earlier build of a jar that only a script names', () => {
  const cwd = folder({ 'run.sh': steps('say=up stay').replace('-cp ', '-cp app.jar:'), 'a.txt': 'a', 'b.txt': 'b' });
  const args = ['sh run.sh', '--ready', 'log:^up', '--runs', '1', '--profiles', '0'];
  execFileSync('zip', ['-q', 'app.jar', 'a.txt'], { cwd });
  record(args, { cwd });
  record(args, { cwd });
  execFileSync('zip', ['-q', 'app.jar', 'b.txt'], { cwd });
  assert.match(failure([...args, '--into', 'kept'], { cwd }), /another build of .*app\.jar/);
});

test('a pattern that cannot be matched is an error, and no miss', () => {
  const [line, endless] = [`${'word.'.repeat(40)}!last`, '(\\w+\\.?)+$(?<!t )(?<!t)'];
  assert.match(failure([`echo '${line}'; sleep 20`, '--ready', `log:${endless}`]), /backtracks too much/);
  assert.match(failure([steps(`sleep=200 'say=${line}'`), '--jvm', endless, '--runs', '1']), /backtracks too much/);
});
