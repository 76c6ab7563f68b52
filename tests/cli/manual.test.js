import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { binary, filesIn, folder, json, root, run, sample } from '../support/jflame.js';

const read = (name) => fs.readFileSync(name, 'utf8');
const pages = [`${root}/README.md`, `${root}/samples/README.md`, ...filesIn(`${root}/docs`).filter((name) => name.endsWith('.md'))];
const env = { ...process.env, PATH: `${path.dirname(binary)}:${process.env.PATH}` };
const optionsIn = (text) => [...new Set(text.match(/(?<![\w-])--[a-z][a-z-]*/g))].sort();
const listedOptions = (...command) => optionsIn(run([...command, '--help']).stdout.match(/^ {2}(-\w, )?--[a-z-]+/gm).join(' '));

test('the commands that the manual shows run', () => {
  const commands = pages.flatMap((page) => [...read(page).matchAll(/^ {4}\$ (.*)/gm)].map(([, command]) => command));
  assert.ok(commands.length > 10);
  for (const command of commands) {
    const cwd = folder();
    fs.symlinkSync(sample(''), `${cwd}/samples`);
    const result = spawnSync('sh', ['-c', command], { cwd, env, encoding: 'utf8' });
    assert.deepEqual([result.status, result.stderr], [0, ''], command);
  }
});

test("the manual's links lead somewhere", () => {
  for (const page of pages) {
    for (const [, target, anchor] of read(page).matchAll(/\]\(([^)#:]*)(?:#([^)]*))?\)/g)) {
      const text = read(target ? path.resolve(path.dirname(page), target) : page);
      const anchors = (text.match(/^#+ .*/gm) ?? []).map((heading) => heading.replace(/^#+ |[^\w -]/g, '').replaceAll(' ', '-').toLowerCase());
      assert.ok(!anchor || anchors.includes(anchor), `${page}: ${target}#${anchor}`);
    }
  }
});

test('the manual names every option and every key of the JSON', () => {
  const manual = pages.map(read).join('\n');
  assert.deepEqual(listedOptions().filter((option) => !manual.includes(option)), []);
  const keysOf = (value) => (value && typeof value === 'object' ? Object.entries(value).flatMap(([key, inner]) => [...(Array.isArray(value) ? [] : [key]), ...keysOf(inner)]) : []);
  const results = [['spring/2cpu', 'spring/slow-bean'], ['warmup/warmup-0', 'warmup/warmup-500']].map((pair) => json(['diff', ...pair.map(sample), '--fail-over', '99%']));
  assert.deepEqual([...new Set(keysOf(results))].filter((key) => !manual.includes(`\`${key}\``)), []);
});

test('the man page has the options of --help', () => {
  const page = read(`${path.dirname(binary)}/jflame.1`).replaceAll('\\-', '-');
  assert.deepEqual(optionsIn(page.match(/^\.TP\n\.B .*/gm).join(' ')), listedOptions());
  assert.doesNotMatch(page, /@[A-Z]+@/);
});

const completers = {
  bash: 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _jflame; echo "${COMPREPLY[@]}"',
  zsh: 'compadd() { shift; echo $@ }; _files() {}; words=("$@"); CURRENT=$#; file=$0; complete() { source $file }; complete',
};

for (const [shell, script] of Object.entries(completers)) {
  test(`${shell} completes the commands, options and choices of --help`, () => {
    const complete = (...words) => execFileSync(shell, ['-c', script, `${root}/packaging/completion.${shell}`, 'jflame', ...words], { env, encoding: 'utf8' }).split(/\s+/).filter(Boolean).sort();
    assert.deepEqual(complete(''), ['--help', '--version', 'diff', 'record', 'render', 'report', 'tune']);
    for (const command of ['diff', 'record', 'render', 'report', 'tune']) assert.deepEqual(complete(command, '--'), listedOptions(command));
    assert.deepEqual(complete('diff', '--theme', ''), ['dark', 'light']);
    assert.deepEqual(complete('diff', ''), []);
  });
}

test('an installation works outside the checkout, and uninstalls whole', () => {
  const place = `${folder()}/a place`;
  const make = (goal) => execFileSync('make', ['-s', '-C', root, '-o', binary, '-o', `${binary}.1`, goal, `BUILD=${path.dirname(binary)}`, `DESTDIR=${place}`, 'PREFIX=/opt'], { env: { PATH: env.PATH } });
  const files = () => execFileSync('find', [place, '-type', 'f', '-printf', '%P\n'], { encoding: 'utf8' });
  make('install');
  for (const name of ['man/man1/jflame.1', 'bash-completion/completions/jflame', 'zsh/site-functions/_jflame']) assert.ok(files().includes(`opt/share/${name}`), name);
  assert.match(execFileSync(`${place}/opt/bin/jflame`, ['diff', sample('before.collapsed'), sample('after.collapsed')], { cwd: folder(), encoding: 'utf8' }), /^Slower/);
  assert.equal(execFileSync(`${place}/opt/bin/jflame`, ['--version'], { encoding: 'utf8' }), `jflame ${/^## (\d.*)/m.exec(read(`${root}/CHANGELOG.md`))[1]}\n`);
  make('uninstall');
  assert.equal(files(), '');
});
