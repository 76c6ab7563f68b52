import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { file, folder, json, onlyMeasure, refusal, run } from '../support/jflame.js';

const runs = { 'art/1/cpu.collapsed': 'a;b 30\n', 'art/1/facts': 'ready_seconds=4\n', 'art/2/cpu.gz': gzipSync('a;b 50\n'), 'art/README': 'Runs\n', 'art/._1': 'a;b 900\n' };

function pack(name, files = runs) {
  const archive = path.join(folder(), name);
  execFileSync(name.endsWith('.zip') ? 'zip' : 'tar', [name.endsWith('.zip') ? '-qr' : '-caf', archive, '.'], { cwd: folder(files) });
  return archive;
}

const packed = (name, files) => fs.readFileSync(pack(name, files));
const runsAndTotal = (input) => (({ runs: count, total }) => [count, total])(onlyMeasure(json(['render', input])));

for (const name of ['art.zip', 'art.tar', 'art.tgz', 'art.tar.gz', 'art.tar.zst', 'art.tar.xz']) {
  test(`${name} stands for the folder inside it`, () => {
    const result = run(['render', pack(name), '-o', '-', '--format', 'json']);
    const side = JSON.parse(result.stdout);
    assert.deepEqual([side.label, side.measures.cpu.runs, side.measures.cpu.total, side.facts.ready_seconds], ['art', 2, 40, 4]);
    assert.ok(result.stderr.includes(`${name}/art/README`));
  });
}

test('an archive is found without its extension, in a folder, and within another', () => {
  for (const name of ['a.zip', 'a.tar.gz']) assert.deepEqual(runsAndTotal(file(packed(name), 'download')), [2, 40]);
  assert.deepEqual(runsAndTotal(folder({ 'a.zip': packed('a.zip'), 'b': 'a;b 10\n', 'app.jar': packed('a.zip') })), [3, 30]);
  assert.deepEqual(runsAndTotal(pack('outer.zip', { 'a.tar.gz': packed('a.tar.gz'), 'b.zip': packed('b.zip') })), [4, 40]);
});

test('an archive beside its unpacked files does not count twice', () => {
  const files = { 1: 'a;b 30\n', 2: 'a;b 50\n' };
  assert.deepEqual(runsAndTotal(folder({ 'a.zip': packed('a.zip', files), ...files })), [2, 40]);
  assert.deepEqual(runsAndTotal(folder({ 'a.zip': packed('a.zip', files), 'a/1': files[1], 'a/2': files[2] })), [2, 40]);
});

test('a cut or damaged archive is an error, even with --skip-bad-lines', () => {
  const [zip, tar, tgz] = ['a.zip', 'a.tar', 'a.tgz'].map((name) => packed(name, { 1: 'a;b 30\n', 2: 'a;b 50\n' }));
  const flipped = (bytes, at) => Buffer.from(bytes).fill(bytes[at] ^ 1, at, at + 1);
  const faulty = [zip.subarray(0, zip.indexOf('PK\x01\x02')), flipped(zip, zip.indexOf('b 30') + 2), tar.subarray(0, 1536), tgz.subarray(0, -9), flipped(tgz, tgz.length - 6)];
  for (const bytes of faulty) assert.match(refusal(['render', file(bytes, 'download'), '--skip-bad-lines']), /download.*(cut short|damaged)/);
  assert.match(refusal(['render', pack('a.zip', { 'x/1.collapsed': 'a;b 3\na;c' })]), /a\.zip\/x\/1\.collapsed:2: /);
  assert.match(refusal(['render', '-'], { input: tgz }), /not from a pipe/);
});

test('a large file in an archive reads like any other, in any encoding', () => {
  const lines = `${'a;b 3\n'.repeat(800_000)}a;c 1\n`;
  const files = { 1: lines, 2: Buffer.from(`\ufeff${lines}a;c 2\n`, 'utf16le') };
  for (const name of ['a.zip', 'a.tar']) assert.deepEqual(runsAndTotal(pack(name, files)), [2, 2_400_002]);
  assert.deepEqual(runsAndTotal(pack('outer.zip', { 'a.tar': packed('a.tar', files) })), [2, 2_400_002]);
});

test('an archive past a limit is refused', () => {
  const zip = packed('a.zip', { 1: 'a;b 30\n'.repeat(100) });
  for (const at of [22, zip.indexOf('PK\x01\x02') + 24]) zip.writeUInt32LE(3e9, at);
  assert.match(refusal(['render', file(zip, 'a.zip')]), /holds more than \d+ MB/);
  const nested = [1, 2, 3].reduce((inner) => packed('a.zip', { 'a.zip': inner }), packed('a.zip'));
  assert.match(refusal(['render', file(nested, 'a.zip')]), /nested more than 3/);
});

test('a report reads a folder of archives, or an archive of folders', () => {
  const night = (count) => ({ 'cpu.collapsed': `a;b ${count}\n` });
  const archives = folder({ 'night-10.zip': packed('a.zip', night(20)), 'night-9.tgz': packed('a.tgz', night(10)) });
  const archive = pack('all.zip', { 'all/night-10/cpu.collapsed': 'a;b 20\n', 'all/night-9/cpu.collapsed': 'a;b 10\n', 'all/README': 'Nights\n' });
  for (const input of [archives, archive]) {
    const out = folder();
    assert.equal(run(['report', input, '-o', out]).status, 0);
    const { entries } = JSON.parse(fs.readFileSync(path.join(out, 'report.json')));
    assert.deepEqual(entries.map((entry) => entry.name), ['night-9', 'night-10']);
  }
});

test('a tar from a pipe is refused, and not read as its first file', () => {
  for (const text of ['[0.1s][info][gc] Using G1\n', 'a;b 3\n'.repeat(100)]) {
    const input = execFileSync('tar', ['-cz', 'run'], { cwd: folder({ run: text }) });
    assert.match(refusal(['render', '-'], { input }), /a tar; .* not from a pipe/);
  }
});

test("stacks with a tar's mark in its place are still stacks", () => {
  assert.equal(onlyMeasure(json(['render', '-'], { input: `${'a;'.repeat(128)}mustard 3\n` })).total, 3);
});
