// Work under another name is the same work: it is matched, and what is left of the difference is judged.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { note } from '../support/facts.js';
import { assertNear, data, file, json, output, run, textOf } from '../support/jflame.js';

const STEADY = Array.from({ length: 10 }, (_, i) => [`com/shop/Part${i}.init;com/shop/Part${i}.work`, 40]);
const profile = (...stacks) => file(textOf([...STEADY, ...stacks].map(([stack, count]) => [`[main tid=1];com/shop/App.main;${stack}`, count])));
const changes = ({ findings }) => findings.map(({ name, delta }) => [name, delta]);

const RENAMES = {
  'a shaded package': ['org/json/Parser.parse;org/json/Lexer.next', 'shaded/org/json/Parser.parse;shaded/org/json/Lexer.next'],
  'a renamed method': ['com/shop/Index.build;com/shop/Tree.insert', 'com/shop/Index.rebuild;com/shop/Tree.insert'],
  'a renamed class': ['com/shop/Index.build;com/shop/Tree.insert', 'com/shop/Catalog.build;com/shop/Tree.insert'],
  "a Gradle script's hash": ['build_5xq0w1z9k2m7c3v8b4n6l1j0h.run;com/shop/Tree.insert', 'build_e7r2t9y4u1i6o3p8a5s0d2f7g.run;com/shop/Tree.insert'],
};

for (const [kind, [old, renamed]] of Object.entries(RENAMES)) {
  test(`${kind} is no change and one box, and its growth is found at its size`, () => {
    const same = ['diff', profile([old, 200]), profile([renamed, 200])];
    assert.deepEqual(changes(json(same)), []);
    const roots = output('svg', [...same, '--full']).match(/<title>[^<]*\n[^<]*200 samples/g);
    assert.equal(roots.length, 2, 'a box for the caller and one for the callee');
    const grown = json(['diff', profile([old, 200]), profile([renamed, 500])]);
    assert.deepEqual([grown.verdict, grown.findings.map(({ delta }) => delta)], ['slower', [300]]);
  });
}

test('a method that was moved and renamed is known by its callees, though they are the JDK', () => {
  const calling = (method) => profile([`${method};java/sql/DriverManager.getConnection`, 120], [`${method};java/lang/ClassLoader.loadClass`, 80]);
  assert.deepEqual(changes(json(['diff', calling('com/shop/Main.schema'), calling('com/shop/Db.migrate')])), []);
});

test("the JDK's work is no change under another caller, unless it is a wait", () => {
  const under = (part, callee, count = 200) => profile([`com/shop/Part${part}.init;${callee}`, count]);
  const [seeding, sleep] = ['java/security/SecureRandom.getInstance', 'java/lang/Thread.sleep'];
  assert.deepEqual(changes(json(['diff', under(1, seeding), under(2, seeding)])), []);
  assert.deepEqual(changes(json(['diff', under(1, seeding), under(2, seeding, 500)]))[0], ['com.shop.Part2.init', 500]);
  assert.equal(json(['diff', under(1, sleep), under(2, sleep), '--kind', 'wall']).verdict, 'mixed');
});

test('work that moved to another thread takes no more CPU, and shortens the startup thread', () => {
  const side = (onMain, onPool) => file(textOf([
    ...STEADY.flatMap(([stack, count]) => [[`[main tid=1];com/shop/App.main;${stack}`, count], [`[pool tid=2];java/lang/Thread.run;${stack}`, count]]),
    ['[main tid=1];com/shop/App.main;com/shop/Index.build', onMain], ['[pool tid=2];java/lang/Thread.run;com/shop/Index.build', onPool],
  ]));
  const moved = json(['diff', side(200, 0), side(0, 200), '--fail-over', '5%']);
  assert.deepEqual([moved.verdict, changes(moved)], ['unchanged', []]);
  assert.match(note(moved, 'handed-over'), /Index\.build moved off the startup thread/);
  assert.deepEqual(changes(json(['diff', side(200, 0), side(0, 500)])), [['com.shop.Index.build', 300]]);
  const wall = json(['diff', side(0, 200), side(200, 0), '--kind', 'wall']);
  assert.deepEqual([wall.verdict, changes(wall)[0]], ['slower', ['com.shop.Index.build', 200]]);
  assert.match(wall.findings[0].detail, /moved here from the app threads/);
});

test('a framework that was shaded into own code is no change', () => {
  const within = (prefix) => profile(...Array.from({ length: 40 }, (_, i) => [`${prefix}/Session.open;${prefix}/Part${i}.load`, 8]));
  assert.deepEqual(changes(json(['diff', within('org/hibernate'), within('com/shop/shaded/hibernate')])), []);
});

test('a new wrapper is charged with its own time only', () => {
  const work = 'com/shop/Index.build;com/shop/Tree.insert';
  const result = json(['diff', profile([work, 400]), profile([`com/shop/Audit.around;${work}`, 400], ['com/shop/Audit.around', 120])]);
  assert.deepEqual(changes(result), [['com.shop.Audit.around', 120]]);
});

test('the same work on a newer JDK is no change, and passes a limit', () => {
  const { status, stdout } = run(['diff', data('jdk-upgrade/before'), data('jdk-upgrade/after'), '--fail-over', '5%', '-o', '-', '--format', 'json']);
  assert.deepEqual([status, JSON.parse(stdout).verdict], [0, 'unchanged']);
});

test("work that moved between the JDK's methods is no change on another release, and is one on the same", () => {
  const side = (version, [matching, inflating]) => [
    profile(...STEADY.flatMap(([caller]) => [[`${caller};java/util/regex/Pattern.compile`, matching], [`${caller};java/util/zip/Inflater.inflate`, inflating]])),
    file(`[0.005s][info][gc,init] Version: ${version} (release)\n[0.006s][info][gc] Using G1\n`, 'gc.log'),
  ];
  const findingsOn = (version) => json(['diff', ...side('17.0.15+6', [20, 6]), '--vs', ...side(version, [6, 20])]).findings.length;
  assert.deepEqual([findingsOn('25.0.3+9'), findingsOn('17.0.15+6') > 0], [0, true]);
});

test('stacks that could not be walked are counted and said, not blamed', () => {
  const halved = textOf([...STEADY.map(([stack, count]) => [`[main tid=1];com/shop/App.main;${stack}`, count / 2]), ['[main tid=1];[unknown_Java]', 200]]);
  const result = json(['diff', profile(), file(halved)]);
  assert.deepEqual([result.verdict, result.after.measures.cpu.total], ['unchanged', 400]);
  assert.match(note(result, 'unwalked'), /could not walk 50%/);
});

test('a large method that doubles beside steady ones is named, with one run a side', () => {
  const result = json(['diff', profile(['com/shop/Index.build', 300]), profile(['com/shop/Index.build', 600])]);
  assert.equal(result.findings[0].name, 'com.shop.Index.build');
  assertNear(result.findings[0].delta, 300, 1e-6);
});
