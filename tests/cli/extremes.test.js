// Inputs at and past the limits of docs/inputs.md.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { test } from 'node:test';

import { binary, file, folder, json, onlyMeasure, output } from '../support/jflame.js';

// AddressSanitizer reserves terabytes of address space, so it cannot run under a limit on that.
const sanitized = execFileSync('nm', ['-D', binary], { encoding: 'utf8' }).includes('__asan_');

function refusalOf(producer, megabytes = 2500) {
  const script = `${sanitized ? '' : `ulimit -v ${megabytes * 1024};`} ${producer} | timeout 120 "$0" render - --jobs 2`;
  const cwd = folder();
  const result = spawnSync('bash', ['-c', script, binary], { cwd, encoding: 'utf8' });
  assert.equal(result.status, 2, result.stderr);
  assert.equal(execFileSync('ls', ['-A', cwd], { encoding: 'utf8' }), '');
  return result.stderr;
}

test('an endless line is refused', () => {
  assert.match(refusalOf("yes abc | tr '\\n' ';'"), /stdin:1: the line is longer than 16 MB/);
});

test('a stack that is too deep is refused', () => {
  assert.match(refusalOf("{ yes a | head -100001 | tr '\\n' ';'; echo ' 1'; }"), /more than 100000 frames deep/);
});

test('endless distinct names are refused', () => {
  assert.match(refusalOf("seq -f 'a;f%.0f 1' 1 1e9"), /more than 4000000 distinct names/);
});

test('endless distinct call paths are refused', () => {
  assert.match(refusalOf(`seq -f 'f%.0f;${'a;'.repeat(2000)}b 1' 1 1e9`), /more than 16000000 distinct call paths/);
});

test('a small file that expands without end is refused', () => {
  const bomb = file(execFileSync('sh', ['-c', `{ echo 'a;b 1'; yes '# ${'x'.repeat(4000)}' | head -n 16000; } | zstd -c`]));
  assert.match(refusalOf(`while cat ${bomb}; do :; done`), /expands to more than/);
});

if (!sanitized) {
  test('running out of memory is an error, not a crash', () => {
    assert.match(refusalOf("seq -f 'a;f%.0f 1' 1 3e6", 300), /out of memory/);
  });
}

test('a stack at the limit of depth goes through every writer', () => {
  const input = file(`${'a;b;'.repeat(50_000)} 7\n`);
  assert.equal(onlyMeasure(json(['diff', input, input]).after).total, 7);
  for (const format of ['svg', 'png', 'html', 'md']) assert.ok(output(format, ['render', input]).length > 100);
  assert.equal(output('collapsed', ['render', input]).split(';').length, 100_000);
});

test('progress shows on a terminal once reading takes a second, and nowhere else', () => {
  const slowly = `(echo 'a;b 1'; sleep 2) | ${binary} render - -q -o /dev/null --format txt`;
  assert.match(spawnSync('script', ['-qc', slowly, '/dev/null'], { encoding: 'utf8' }).stdout, /Reading: 6 B/);
  assert.equal(spawnSync('sh', ['-c', slowly], { encoding: 'utf8' }).stderr, '');
});
