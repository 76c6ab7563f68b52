// Laws that hold for any profile, tried on seeded random ones.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { file, json, output, stacksOf, textOf, totalOf } from '../support/jflame.js';
import { seeded } from '../support/random.js';

const threads = ['main', 'pool-1-thread-1', 'pool-1-thread-2', 'C2 CompilerThre', 'GC Thread#0'];
const methods = ['com/acme/A.a', 'com/acme/B.b', 'com/acme/C$$Lambda$1/0x0000000800d4c1f0.run', 'org/springframework/D.d', 'java/lang/ClassLoader.loadClass', 'java/util/E.e', 'com/acme/F.<clinit>'];
const leaves = ['', '', ';memcpy', ';Java_x_y', ';sys_read_[k]'];

function randomProfile(random) {
  const pick = (items) => items[random.below(items.length)];
  const heavy = pick(methods);
  return Array.from({ length: 100 + random.below(200) }, () => {
    const thread = random.below(threads.length);
    const frames = Array.from({ length: 1 + random.below(9) }, () => `${pick(methods)}_[${pick('01ij')}]`);
    return [`[${threads[thread]} tid=${thread + 1}];${frames.join(';')}${pick(leaves)}`, 1 + random.below(frames[0].startsWith(heavy) ? 60 : 3)];
  });
}

function law(title, check) {
  test(title, () => {
    for (let seed = 0; seed < 20; seed++) {
      const random = seeded(`${title} ${seed}`);
      check(randomProfile(random), random);
    }
  });
}

law('weight is conserved from input to every output', (stacks, random) => {
  const args = ['render', file(textOf(stacks)), '--threads', ['merged', 'each', 'none'][random.below(3)], '--skip', String(random.below(4))];
  const shown = `${totalOf(stacks).toLocaleString('en')} samples`;
  assert.equal(json(args).measures.cpu.total, totalOf(stacks));
  assert.equal(totalOf(stacksOf(output('collapsed', args))), totalOf(stacks));
  assert.ok(output('svg', [...args, '--full', '--reverse']).includes(`<title>all\n${shown} (100%)`));
  for (const format of ['txt', 'md', 'html']) assert.ok(output(format, args).includes(shown), format);
});

law('the order of lines, and splitting a line, change nothing', (stacks, random) => {
  const other = file(textOf(randomProfile(random)));
  const split = stacks.flatMap(([stack, count]) => (count > 1 ? [[stack, 1], [stack, count - 1]] : [[stack, count]]));
  for (const format of ['json', 'svg'])
    assert.equal(output(format, ['diff', other, file(textOf(random.shuffled(split))), '--label', 'a', '--label', 'b']),
      output(format, ['diff', other, file(textOf(stacks)), '--label', 'a', '--label', 'b']));
});

law('a file split in two and merged again is the same', (stacks) => {
  const halves = [stacks.slice(0, 50), stacks.slice(50)].map((half) => file(textOf(half)));
  assert.equal(output('collapsed', ['render', ...halves, '--merge']), output('collapsed', ['render', file(textOf(stacks))]));
});

law('written stacks read back the same', (stacks) => {
  const written = output('collapsed', ['render', file(textOf(stacks))]);
  assert.equal(output('collapsed', ['render', file(written)]), written);
  assert.deepEqual(json(['render', file(written)]).measures.cpu.tiers, json(['render', file(textOf(stacks))]).measures.cpu.tiers);
});

law('a side against itself is unchanged', (stacks, random) => {
  const runs = [stacks, randomProfile(random)].map((run) => file(textOf(run)));
  assert.equal(json(['diff', ...runs, '--vs', ...runs]).verdict, 'unchanged');
});

law('swapping the sides flips the signs', (stacks, random) => {
  const sides = [stacks, [...randomProfile(random), ['[main tid=1];com/acme/A.a_[0];com/acme/New.work_[0]', 400]]].map((side) => file(textOf(side)));
  const [forth, back] = [json(['diff', ...sides]), json(['diff', sides[1], sides[0]])];
  const changes = ({ findings }, sign) => findings.map(({ name, role, delta }) => `${name} ${role} ${sign * delta}`).sort();
  assert.notEqual(forth.findings.length, 0);
  assert.deepEqual(changes(back, -1), changes(forth, 1));
  assert.equal(back.verdict, { slower: 'faster', faster: 'slower', mixed: 'mixed' }[forth.verdict]);
});
