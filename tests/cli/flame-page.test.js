import assert from 'node:assert/strict';
import { test } from 'node:test';

import { data, file, json, onlyMeasure, output, refusal, run, stacksOf, unpack } from '../support/jflame.js';

const page = (lines, title = 'Flame Graph') => `<!DOCTYPE html>\n<h1>${title}</h1>\n<script>\n${lines.join('\n')}\nsearch();\n</script>\n`;
const pool = (...names) => ['const cpool = [', ...["'all'", ...names].map((name) => `${name},`), '];', 'unpack(cpool);'];
const stacks = (text) => Object.fromEntries(stacksOf(output('collapsed', ['render', file(text, 'page.html')])));
const [INTERPRETED, JIT, NATIVE, KERNEL] = [0, 1, 3, 5];
const key = (name, type) => name * 8 + type;

for (const [name, samples, collector] of [['1cpu', 491, 'Serial'], ['2cpu', 450, 'G1']]) {
  test(`the real page ${name} has ${samples} cpu samples, however it was saved`, () => {
    const text = unpack(data(`html/${name}.html.zst`));
    for (const saved of [text, text.replaceAll('\n', '\r\n'), Buffer.from(`\ufeff${text}`, 'utf16le')]) {
      const result = json(['render', file(saved)]);
      assert.deepEqual([result.measures.cpu.total, result.measures.cpu.unit, result.facts.collector], [samples, 'samples', collector]);
    }
  });
}

test('from 3.0: names share prefixes, and boxes give only what changed', () => {
  const names = pool("' a/App.main'", "'&it\\'s'", "')elf'", "' read'");
  const boxes = [`f(${key(0, NATIVE)},0,0,10)`, `u(${key(1, INTERPRETED)})`, `f(${key(2, JIT)},2,1,4)`, `u(${key(4, KERNEL)},3)`, `f(${key(3, JIT)},2,4,2)`, `n(${key(4, NATIVE)})`];
  assert.deepEqual(stacks(page([...names, ...boxes])), {
    'a.App.main_[0]': 2,
    "a.App.main_[0];a.App.it's_[j]": 1,
    "a.App.main_[0];a.App.it's_[j];read_[k]": 3,
    "a.App.main_[0];a.App.it'elf_[j]": 2,
    'a.App.main_[0];read': 2,
  });
});

test('a box keeps its count of each type, in both notations', () => {
  const expected = { 'a.App.main_[0]': 4, 'a.App.main_[1]': 2, 'a.App.main_[j]': 3, 'a.App.main_[i]': 1 };
  assert.deepEqual(stacks(page([...pool("' a/App.main'"), 'f(3,0,0,10)', `u(${key(1, JIT)},10,1,2,4)`])), expected);
  assert.deepEqual(stacks(page(["f(0,0,10,3,'all')", "f(1,0,10,1,'a/App.main',1,2,4)"])), expected);
});

test("a box's own samples get its types in proportion", () => {
  const { tiers } = onlyMeasure(json(['render', file(page(["f(0,0,100,3,'all')", "f(1,0,100,1,'a/App.main',0,0,50)", "f(2,20,80,3,'read')"]))]));
  assert.deepEqual(tiers, { interpreted: 10, c1: 0, c2: 10, unknown: 0 });
});

test('before 2.7, the five colours numbered the types differently, and knew no tiers', () => {
  const text = page([...Array(5).fill('[0x123456, 1, 2, 3],'), "f(0,0,3,4,'all')", "f(1,0,3,0,'a/App.main')", "f(2,1,2,2,'read')"]);
  assert.deepEqual(stacks(text), { 'a.App.main_[j]': 1, 'a.App.main_[j];read_[k]': 2 });
  assert.equal(onlyMeasure(json(['render', file(text)])).tiers.unknown, 1);
});

test('the title gives the measure and the unit', () => {
  const { measures } = json(['render', file(page(["f(0,0,50000000,3,'all')", "f(1,0,50000000,3,'read')"], 'Wall clock profile (ns)'))]);
  assert.deepEqual([measures.wall.unit, measures.wall.total], ['ms', 50]);
});

test('a reversed page of Java frames is refused, and an icicle graph is read', () => {
  const tower = (names) => page(['let inverted = true;', "f(0,0,9,3,'all')", ...names.map((name, i) => `f(${i + 1},0,9,1,'${name}')`)]);
  const calls = [...'abcdefg'].map((name) => `a/Work.${name}`);
  for (const entry of ['java/lang/Thread.run', 'a/App.main'])
    assert.match(refusal(['render', file(tower([...calls, entry]))]), /reversed/);
  const { status, stderr } = run(['render', file(tower(['a/Launcher.main', ...calls, 'a/App.main'])), '-o', '-', '--format', 'json']);
  assert.deepEqual([status, stderr], [0, '']);
});

test('pages that would mislead are refused', () => {
  const refused = (text) => refusal(['render', file(text, 'page.html')]);
  const whole = unpack(data('html/1cpu.html.zst'));
  const tower = Array.from({ length: 8 }, (_, i) => `f(${i + 1},0,1,3,'${i < 7 ? 'work' : 'start_thread'}')`);
  assert.match(refused(whole.slice(0, whole.lastIndexOf('\nu(') + 1)), /page\.html: the page ends before its data/);
  assert.match(refused(page([...pool("' a'"), 'f(3,0,0,5)', 'u(999)'])), /page\.html:10: .*damaged/);
  assert.match(refused(page(["f(0,0,5,3,'all')", "f(1,3,5,3,'wide')"])), /frame 2 .* does not fit/);
  assert.match(refused(page(['let reverse = true;', "f(0,0,5,3,'all')", "f(1,0,5,3,'a')"])), /reversed/);
  assert.match(refused(page(["f(0,0,1,3,'all')", ...tower])), /reversed/);
  assert.match(refused(page([...pool("' a'"), 'd=2', 'f(3,0,0,5)'])), /difference of two profiles/);
  assert.match(refused(page(["f(0,0,0,3,'all')"])), /no samples/);
});
