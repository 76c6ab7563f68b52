import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { data, file, filesIn, folder, json, onlyMeasure, output, refusal, run, sample, stacksOf, sum, unpack } from '../support/jflame.js';

const total = (args, options) => onlyMeasure(json(['render', ...args], options)).total;
const loosely = (text) => text.replaceAll('/', '.').replaceAll('|', ';');
const clean = fs.readFileSync(data('inputs/clean.collapsed'), 'utf8');

for (const row of fs.readFileSync(data('inputs/expected.tsv'), 'utf8').split('\n').slice(1, -1)) {
  const [name, expected, shown] = row.split('\t');
  test(`awkward input: ${name}`, () => {
    const input = data(`inputs/${name}`);
    if (expected === 'error') {
      const cwd = folder();
      assert.ok(refusal(['render', input], { cwd }).includes(shown));
      assert.deepEqual(fs.readdirSync(cwd), []);
    } else {
      assert.equal(total([input]), Number(expected));
      assert.ok(loosely(output('collapsed', ['render', input])).includes(loosely(shown)));
    }
  });
}

const recordings = [...filesIn(sample('spring')), ...filesIn(sample('warmup')), data('wiremock/2cpu'), data('collectors'), data('styles')];
for (const directory of recordings) {
  test(`totals, roles and activities add up to the counts in ${path.basename(directory)}`, () => {
    for (const name of filesIn(directory)) {
      const side = json(['render', name]);
      const kind = name.includes('alloc') ? 'other' : /wall/.test(path.basename(name)) ? 'wall' : 'cpu';
      const expected = sum(stacksOf(unpack(name)).map(([, count]) => count));
      assert.deepEqual(Object.keys(side.measures), [kind], name);
      assert.equal(side.measures[kind].total, expected, name);
      assert.equal(sum(Object.values(side.measures[kind].roles)), expected, name);
      assert.equal(sum(Object.values(side.measures[kind].activities)), expected, name);
    }
  });
}

test('a file reads the same from a pipe, compressed, or in any encoding that has a mark', () => {
  const utf16 = Buffer.from(`\ufeff${clean}`, 'utf16le');
  const zstd = (input) => execFileSync('zstd', ['-c'], { input });
  const expected = output('collapsed', ['render', data('inputs/clean.collapsed')]);
  for (const input of [clean, zstd(clean), execFileSync('zstd', ['-c', '--long=29'], { input: clean }), gzipSync(clean), gzipSync(zstd(utf16)), Buffer.from(utf16).swap16()])
    assert.equal(output('collapsed', ['render', '-'], { input }), expected);
});

test('files joined with cat add up, whatever starts each', () => {
  assert.equal(total(['-'], { input: Buffer.concat([gzipSync(clean), gzipSync(clean)]) }), 84);
  assert.equal(output('collapsed', ['render', file(`\ufeff${clean}\ufeff${clean}`)]).match(/^\[main\];/gm).length, 2);
});

test('a compressed file is refused wherever it is cut', () => {
  for (const whole of [gzipSync(clean), execFileSync('zstd', ['-c'], { input: clean })])
    for (const length of [6, whole.length >> 1, whole.length - 1])
      assert.match(refusal(['render', '-'], { input: whole.subarray(0, length) }), /stdin: .* cut short/);
});

test('a gzip header may hold a name, a comment and an extra field, each longer than one read', () => {
  const plain = gzipSync(clean);
  const text = Buffer.from(`${'x'.repeat(70_000)}\0`);
  const fields = [Buffer.from([0xff, 0xff]), Buffer.alloc(0xffff), text, text];
  const member = Buffer.concat([plain.subarray(0, 3), Buffer.from([4 | 8 | 16]), plain.subarray(4, 10), ...fields, plain.subarray(10)]);
  assert.equal(total([file(Buffer.concat([member, plain, member]))]), 126);
});

test('a gzip file with a wrong checksum or length is refused', () => {
  for (const fromEnd of [8, 4]) {
    const input = gzipSync(clean);
    input[input.length - fromEnd] ^= 1;
    assert.match(refusal(['render', '-'], { input }), /the gzip data is damaged \(wrong checksum\)/);
  }
});

test('a line cut inside its thread name is damage, not chatter', () => {
  assert.match(refusal(['render', file(`${clean}[main ti`)]), /profile\.collapsed:3: /);
});

test('an error far into a large file names its line, at any number of jobs', () => {
  const input = file(`${clean.repeat(20000)}a;b\n${clean.repeat(20000)}c;d\n`);
  for (const jobs of ['1', '5']) assert.match(refusal(['render', input, '--jobs', jobs]), /:40001: the line ends without a count/);
});

test('--skip-bad-lines keeps the rest and says so', () => {
  const result = run(['render', data('inputs/cut-line.collapsed'), '--skip-bad-lines', '-o', '-', '--format', 'json']);
  assert.equal(onlyMeasure(JSON.parse(result.stdout)).total, 42);
  assert.match(result.stderr, /:3: skipped 1 line of damaged stacks/);
});

test('chatter gets one note', () => {
  assert.match(run(['render', data('inputs/banner.collapsed'), '-o', '-', '--format', 'txt']).stderr, /^[^\n]*:1: skipped 3 lines[^\n]*\n$/);
});

test('what is not collapsed stacks is refused, not drawn', () => {
  assert.match(refusal(['render', file('a;b 5\ra;c 3\r')]), /carriage return/);
  assert.match(refusal(['render', file(Buffer.from(clean, 'utf16le'))]), /binary/);
  assert.match(refusal(['render', file('Dear all,\nthe meeting is in room 12\nRegards\n')]), /not a profile/);
  assert.match(refusal(['render', file('a;b 5 7\na;c 3 0\n')]), /two counts.*jflame diff/);
});

test('a two-count file is both sides of a diff', () => {
  const result = json(['diff', file('a;b 500 500\na;gone 300 0\na;worker 12 0 900\n')]);
  assert.equal(result.before.measures.cpu.total, 800);
  assert.equal(result.after.measures.cpu.total, 1400);
  assert.deepEqual(result.findings.map((finding) => [finding.name, finding.delta]), [['worker 12', 900], ['gone', -300]]);
});

test('a folder is every profile below it, each once, and other files get one line', () => {
  const side = folder({ 'a.txt': clean, 'pod/b': clean.replace(' 30', ' 50'), 'README.md': 'Runs; see page 3\n', 'notes': 'usage 12\n' });
  fs.symlinkSync(side, path.join(side, 'pod/loop'));
  fs.symlinkSync('a.txt', path.join(side, 'latest'));
  const result = run(['render', side, '-o', '-', '--format', 'json']);
  const { runs, total: mean } = onlyMeasure(JSON.parse(result.stdout));
  assert.deepEqual([runs, mean], [2, 52]);
  assert.match(result.stderr, /^jflame: skipped[^\n]*README\.md[^\n]*notes\n$/);
});

test("a folder's own outputs are not read back as runs", () => {
  const cwd = folder({ 'a.collapsed': unpack(sample('before.collapsed')) });
  assert.equal(run(['render', '.', ...['png', 'svg', 'json', 'txt'].flatMap((format) => ['-o', `out.${format}`])], { cwd }).status, 0);
  assert.equal(run(['render', '.'], { cwd }).status, 0);
  assert.equal(onlyMeasure(json(['render', '.'], { cwd })).runs, 1);
});

test('a damaged file in a folder is an error', () => {
  assert.match(refusal(['render', folder({ good: clean, bad: clean.slice(0, 30) })]), /bad:1: /);
  assert.match(refusal(['render', folder({ good: clean, 'wall-1.collapsed': '' })]), /wall-1\.collapsed: there are no samples/);
});

test('figures are times only when the interval is known', () => {
  const side = sample('spring/1cpu');
  assert.doesNotMatch(output('txt', ['render', side]), /\d m?s\b/);
  const { cpu, wall } = json(['render', side, '--interval', 'cpu=10ms,wall=0.05s']).measures;
  const plain = json(['render', side]).measures;
  assert.deepEqual([cpu.unit, wall.unit, plain.cpu.unit], ['ms', 'ms', 'samples']);
  assert.deepEqual([Math.round(cpu.total / plain.cpu.total), Math.round(wall.total / plain.wall.total)], [10, 50]);
});

test('large counts are not samples, and --unit says what they are', () => {
  const nanoseconds = data('styles/total-nanoseconds.collapsed.zst');
  const counted = onlyMeasure(json(['render', nanoseconds, '--interval', '10ms']));
  const timed = onlyMeasure(json(['render', nanoseconds, '--unit', 'ns']));
  assert.deepEqual([counted.unit, timed.unit, Math.round(timed.total)], ['count', 'ms', Math.round(counted.total / 1e6)]);
  assert.equal(json(['render', data('styles/alloc.collapsed.zst'), '--unit', 'bytes']).measures.other.unit, 'bytes');
});

test('unlike runs are refused, naming the files', () => {
  const files = [data('styles/total-nanoseconds.collapsed.zst'), data('styles/jdk8.collapsed.zst')];
  assert.match(refusal(['render', ...files]), /total-nanoseconds.*jdk8/);
  assert.match(refusal(['diff', ...files]), /total-nanoseconds.*jdk8/);
  assert.match(refusal(['diff', sample('spring/slow-bean'), sample('spring/lock-wait')]), /jflame render/);
});

test('--kind overrides the guess', () => {
  assert.deepEqual(Object.keys(json(['render', sample('before.collapsed'), '--kind', 'wall']).measures), ['wall']);
});

test('names with one 64-bit hash stay apart, as leaves and as callers', () => {
  // These eight bytes cancel XXH3's secret, so that the next eight do not count.
  const name = (rest) => Buffer.concat([Buffer.from('b8fe6c3923a44bbe', 'hex'), Buffer.from(`${rest}tail_of_16bytes`)]);
  const lines = [name('parse____'), ' 10\n', name('render___'), ' 90\n', name('parse____'), ';leaf 1\n', name('render___'), ';leaf 2\n'];
  const written = output('collapsed', ['render', file(Buffer.concat(lines.map((part) => Buffer.from(part))))]);
  assert.deepEqual(
    stacksOf(written).map(([stack, count]) => [stack.match(/parse|render/)[0], count]),
    [['parse', 10], ['parse', 1], ['render', 90], ['render', 2]],
  );
});

test('measures that files name stay apart', () => {
  const counted = (measure, count) => `# jflame format=1 measure=${measure} unit=samples\nmain;work ${count}\n`;
  const side = folder({ 'a.collapsed': counted('cache-misses', 70), 'b.collapsed': counted('page-faults', 5), 'c.collapsed': counted('cache-misses', 90) });
  const { measures } = json(['render', side]);
  assert.deepEqual(Object.entries(measures).map(([key, { runs, total }]) => [key, runs, total]), [['cache-misses', 2, 80], ['page-faults', 1, 5]]);
  assert.equal(output('collapsed', ['render', side, '--measure', 'page-faults']), counted('page-faults', 5));
});
