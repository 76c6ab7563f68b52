import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { test } from 'node:test';

import { binary, data, file, folder, json, onlyMeasure, output, refusal, run, sample, unpack } from '../support/jflame.js';

const clean = fs.readFileSync(data('inputs/clean.collapsed'), 'utf8');
const workplace = (more = {}) => folder({ 'a.collapsed': clean, 'b.collapsed': clean, ...more });
const added = (cwd) => fs.readdirSync(cwd).filter((name) => !/^[ab]\.collapsed$/.test(name));
const shell = (script, cwd) => spawnSync('bash', ['-c', script], { cwd, encoding: 'utf8', env: { ...process.env, JFLAME: binary } });

test('default outputs are named after the inputs, and the summary goes to stdout', () => {
  const cwd = workplace();
  const result = run(['diff', 'a.collapsed', 'b.collapsed'], { cwd });
  assert.deepEqual([result.status, result.stderr], [0, '']);
  assert.match(result.stdout, /^Cannot tell/);
  assert.equal(run(['render', 'a.collapsed', '-q'], { cwd }).stdout, '');
  assert.deepEqual(added(cwd), ['a-vs-b.flame.html', 'a-vs-b.flame.png', 'a.flame.html', 'a.flame.png']);
});

test('sides of the same name are told apart by their folders', () => {
  const result = json(['diff', sample('spring/2cpu/cpu-1.collapsed.zst'), sample('spring/1cpu/cpu-1.collapsed.zst')]);
  assert.deepEqual([result.before.label, result.after.label], ['2cpu/cpu-1', '1cpu/cpu-1']);
});

test('equal inputs give equal bytes, whatever the jobs and the locale', () => {
  const input = [1, 2, 3].map((i) => unpack(sample(`spring/slow-bean/cpu-${i}.collapsed.zst`))).join('').replace(/ 1$/gm, ' 1.1');
  for (const format of ['png', 'svg', 'html', 'md', 'json', 'txt']) {
    const write = (jobs, LC_ALL) => output(format, ['diff', sample('spring/2cpu'), '-', '--unit', 'samples', '--jobs', jobs], { input: Buffer.from(input), encoding: 'buffer', env: { ...process.env, LC_ALL } });
    assert.ok(write('1', 'C').equals(write('7', 'de_DE.UTF-8')), format);
  }
});

test('an input is never overwritten, under any of its names', () => {
  const cwd = workplace();
  fs.symlinkSync('a.collapsed', `${cwd}/link.collapsed`);
  for (const args of [['a.collapsed', '-o', './a.collapsed'], ['a.collapsed', '-o', 'link.collapsed'], ['.', '--merge', '-o', 'b.collapsed']])
    assert.match(refusal(['render', ...args], { cwd }), /is an input/);
  assert.match(shell('"$JFLAME" render - -o a.collapsed < a.collapsed', cwd).stderr, /is an input/);
  assert.equal(fs.readFileSync(`${cwd}/a.collapsed`, 'utf8'), clean);
});

test('a failed command leaves existing files as they were, and no others', () => {
  const cwd = workplace({ 'old.svg': 'old' });
  const failures = [['-o', 'missing/x.json'], ['b.collapsed', '-o', 'two-runs.collapsed'], ['-o', '/dev/full', '--format', 'json'], ['-o', 'x.pdf'], ['--font', 'No Such Font']];
  for (const more of failures) refusal(['render', 'a.collapsed', '-o', 'old.svg', '-o', 'new.png', ...more], { cwd });
  assert.match(shell('ulimit -f 2; "$JFLAME" render a.collapsed -o old.svg -o new.png', cwd).stderr, /cannot write it.*free some space/);
  assert.deepEqual(added(cwd), ['old.svg']);
  assert.equal(fs.readFileSync(`${cwd}/old.svg`, 'utf8'), 'old');
});

test('a link is written through, a loop is refused, and permissions are kept', () => {
  const cwd = workplace({ 'real.json': '' });
  fs.chmodSync(`${cwd}/real.json`, 0o600);
  fs.symlinkSync('real.json', `${cwd}/link.json`);
  fs.symlinkSync('loop.json', `${cwd}/loop.json`);
  run(['render', 'a.collapsed', '-o', 'link.json'], { cwd });
  assert.equal(JSON.parse(fs.readFileSync(`${cwd}/real.json`)).schema, 1);
  assert.equal(fs.statSync(`${cwd}/real.json`).mode & 0o777, 0o600);
  assert.match(refusal(['render', 'a.collapsed', '-o', 'loop.json'], { cwd }), /symbolic links/);
  assert.match(refusal(['render', 'loop.json'], { cwd }), /symbolic links/);
});

test('pipes work as inputs and outputs, and paths may hold spaces', () => {
  const cwd = workplace({ 'my runs/x y.collapsed': clean });
  execFileSync('mkfifo', ['fifo'], { cwd });
  const result = shell('cat a.collapsed > fifo & "$JFLAME" diff fifo <(cat b.collapsed) --vs "my runs" -o /dev/stdout --format json | cat', cwd);
  const { before, after } = JSON.parse(result.stdout);
  assert.deepEqual([before.measures.cpu.runs, before.measures.cpu.total, after.label], [2, 42, 'my runs']);
});

test('a closed pipe ends the command quietly, and a full one is an error', () => {
  const cwd = workplace();
  const closed = shell(`"$JFLAME" render "${sample('before.collapsed')}" -o - --format collapsed | head -c 8`, cwd);
  assert.deepEqual([closed.stdout, closed.stderr], ['# jflame', '']);
  assert.equal(shell('"$JFLAME" render a.collapsed -o a.json > /dev/full', cwd).status, 2);
});

test('Ctrl-C while writing leaves no file behind', async () => {
  const cwd = workplace();
  const pictures = Array.from({ length: 30 }, (_, i) => ['-o', `${i}.png`]).flat();
  const child = spawn(binary, ['render', 'a.collapsed', '--scale', '8', ...pictures], { cwd });
  const watcher = fs.watch(cwd, () => child.kill('SIGINT'));
  const [, signal] = await once(child, 'exit');
  watcher.close();
  assert.deepEqual([signal, added(cwd)], ['SIGINT', []]);
});

test('what a killed jflame left is removed by the next, but not what a running one is writing', async () => {
  const cwd = workplace();
  const pictures = Array.from({ length: 30 }, (_, i) => ['-o', `${i}.png`]).flat();
  const child = spawn(binary, ['render', 'a.collapsed', '--scale', '8', ...pictures], { cwd });
  const watcher = fs.watch(cwd);
  await once(watcher, 'change');
  child.kill('SIGSTOP');
  watcher.close();
  const hiddenAfterNext = () => run(['render', 'a.collapsed', '-o', 'a.json'], { cwd }) && added(cwd).filter((name) => name.startsWith('.'));
  const whileRunning = hiddenAfterNext();
  child.kill('SIGKILL');
  await once(child, 'exit');
  assert.notDeepEqual(whileRunning, []);
  assert.deepEqual(hiddenAfterNext(), []);
});

test('colour goes only to a terminal, and NO_COLOR stops it', () => {
  const cwd = workplace();
  const onTerminal = (environment) => shell(`script -qc '${environment} TERM=xterm "$JFLAME" render a.collapsed -o a.json' /dev/null`, cwd).stdout;
  assert.ok(onTerminal('NO_COLOR=').includes('\x1b['));
  assert.ok(!onTerminal('NO_COLOR=1').includes('\x1b'));
  assert.ok(!output('txt', ['render', data('inputs/hostile-names.collapsed')]).includes('\x1b'));
  assert.ok(!refusal(['render', 'no\x1b[2Jfile\n']).includes('\x1b'));
});

test('bad usage gets one line that says what to do', () => {
  const cwd = workplace();
  for (const [args, expected] of [
    [['draw'], /not a command/], [['render'], /needs a profile/], [['diff', 'a', 'b', 'c'], /--vs/], [['diff', 'a.collapsed', '--vs'], /two sides/],
    [['diff', 'a.collapsed'], /two counts/], [['diff', '-', '-'], /only once/], [['render', 'a.collapsed', '--raw'], /not an option of render/],
    [['render', 'a.collapsed', '--colour'], /unknown option/], [['render', 'a.collapsed', '-o'], /needs a value/], [['render', 'a.collapsed', '-o', '-'], /--format/],
    [['render', 'a.collapsed', '--interval', '10'], /10ms/], [['render', 'a.collapsed', '--width', '1e9'], /from 400/], [['render', 'a.collapsed', '--theme', 'blue'], /light\|dark/],
    [['diff', 'a', 'b', '--merge'], /not an option of diff/], [['report', 'a', '--vs'], /not an option of report/], [['diff', 'a', '--vs=b'], /takes no value/],
    [['render', 'a', '--skip', '1.5'], /whole number/], [['render', 'a', '--scale', '0.1'], /a number from 0.25/], [['render', 'a', '--unit'], /ns\|ms\|bytes\|samples/],
    [['render', 'a.collapsed', '-I', '('], /bad pattern/], [['render', 'a.collapsed', '--focus', 'absent'], /no frame matches/], [['render', folder()], /no profile/],
  ])
    assert.match(refusal(args, { cwd }), expected);
  assert.deepEqual(added(cwd), []);
});

test('help opens with examples', () => {
  for (const args of [['--help'], ['diff', '--help']]) assert.match(run(args).stdout, /^Examples:\n {2}jflame /);
});

test('two outputs cannot share standard output, however it is named', () => {
  assert.match(refusal(['render', file('a;b 1\n'), '--format', 'txt', '-o', '-', '-o', '/dev/stdout']), /only one output/);
});

test('sides that would share a label are told apart', () => {
  const { before, after } = json(['diff', file('a;b 10 20\na;c 5 5\n')]);
  assert.deepEqual([before.label, after.label], ['before', 'after']);
});

test('with --normalize the tables are scaled like the findings', () => {
  assert.match(output('txt', ['diff', file('a;b 10\na;c 10\n'), file('a;b 10\na;c 30\n'), '--normalize']), /\n +b +10 +50% +5 +25% +-5\n/);
});

test('an empty item of --own claims nothing', () => {
  const input = file('[main tid=1];com/x/A.main_[0];org/y/B.work_[0] 5\n');
  assert.equal(onlyMeasure(json(['render', input, '--own', ',com.x'])).activities.framework, 5);
});

test("a header's interval scales samples of any size, and nothing else", () => {
  const read = (header) => onlyMeasure(json(['render', file(`# jflame ${header} interval=10ms\na;b 200000\na;c 300000\n`)]));
  assert.deepEqual(['measure=cpu', 'unit=bytes'].map(read).map(({ total, unit }) => [total, unit]), [[5e6, 'ms'], [5e5, 'bytes']]);
});

test('a part that was cut short marks the whole file', () => {
  const part = (end) => `# jflame format=1 measure=cpu unit=samples${end}\na;b 1\n`;
  assert.ok(json(['render', file(part(' end=missing') + part(''))]).notes.some(({ id }) => id === 'cut-short'));
});

test('the two sides never share a label', () => {
  const cwd = folder({ 'x/run.collapsed': clean, 'y/run.collapsed': clean, 'after.collapsed': clean });
  const labels = (...args) => ['before', 'after'].map((side) => json(['diff', ...args], { cwd })[side].label);
  assert.deepEqual(labels('x/run.collapsed', 'y/run.collapsed'), ['x/run', 'y/run']);
  assert.deepEqual(labels('x/run.collapsed', 'x/run.collapsed'), ['before', 'after']);
  assert.deepEqual(labels('x/run.collapsed', 'y/run.collapsed', '--label', 'run'), ['run', 'after']);
  assert.deepEqual(labels('x/run.collapsed', 'after.collapsed', '--label', 'after'), ['after', 'later']);
});

test('a list of nothing but commas is refused', () => {
  assert.match(refusal(['render', file(clean), '--interval', ',']), /--interval/);
});

test('a pattern that cannot be matched is an error, and no miss', () => {
  const cwd = folder({ 'a.collapsed': `main;${'word.'.repeat(40)}!last 3\n`, 'b.collapsed': 'main;other 3\n' });
  const endless = '^(\\w+\\.?)+$';
  for (const option of ['--highlight', '--focus', '--include', '--exclude', '--idle'])
    for (const target of ['x.svg', 'x.html']) assert.match(refusal(['render', 'a.collapsed', option, endless, '-o', target], { cwd }), /backtracks too much/);
  assert.match(refusal(['diff', 'a.collapsed', 'b.collapsed', '--fail-over', `${endless}=5%`], { cwd }), /backtracks too much/);
  assert.deepEqual(added(cwd), []);
});
