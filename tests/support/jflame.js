// Runs the binary under test, and makes and reads the files around it.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = path.resolve(path.dirname(fileURLToPath(import.meta.url)), '../..');
export const binary = process.env.JFLAME ?? path.join(root, 'build/jflame');
/** `make test-static` names the ordinary build beside the static file. */
export const isStatic = 'JFLAME_ORDINARY' in process.env;
export const sample = (name) => path.join(root, 'samples', name);
export const data = (name) => path.join(root, 'tests/data', name);

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'jflame-test-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));

/** A new folder that holds these files, by relative path. */
export function folder(files = {}) {
  const made = fs.mkdtempSync(path.join(scratch, 'f'));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(made, name)), { recursive: true });
    fs.writeFileSync(path.join(made, name), content);
  }
  return made;
}

export const file = (content, name = 'profile.collapsed') => path.join(folder({ [name]: content }), name);

/** The files of a folder whose names start with the prefix, in natural order. */
export const filesIn = (directory, prefix = '') =>
  fs
    .readdirSync(directory)
    .filter((name) => name.startsWith(prefix))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    .map((name) => path.join(directory, name));

export function run(args, options = {}) {
  const result = spawnSync(binary, args, { cwd: scratch, encoding: 'utf8', maxBuffer: 1 << 30, ...options });
  assert.equal(result.signal, null, `killed by ${result.signal}: ${result.stderr}`);
  return result;
}

/** What a successful command writes in one format. */
export function output(format, args, options) {
  const result = run([...args, '-o', '-', '--format', format], options);
  assert.equal(result.status, 0, String(result.stderr));
  return result.stdout;
}

export const json = (args, options) => JSON.parse(output('json', args, options));

/** The one line on stderr of a command that must be refused. */
export function refusal(args, options) {
  const result = run(args, options);
  assert.equal(result.status, 2, result.stdout);
  assert.equal(result.stdout, '');
  assert.match(result.stderr, /^jflame: [^\n]+\n$/);
  return result.stderr;
}

export const onlyMeasure = (side) => Object.values(side.measures)[0];

export const unpack = (name, encoding = 'utf8') => execFileSync('zstd', ['-dcf', name], { encoding, maxBuffer: 1 << 30 });

/** Collapsed text as [stack, count] pairs, and back. */
export const stacksOf = (text) =>
  text
    .split('\n')
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => [line.slice(0, line.lastIndexOf(' ')), Number(line.slice(line.lastIndexOf(' ')))]);

export const textOf = (stacks) => stacks.map(([stack, count]) => `${stack} ${count}\n`).join('');

export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

export const totalOf = (stacks) => sum(stacks.map(([, count]) => count));

export function assertNear(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}
