// Inputs long enough to be cut into parts for several cores. The expected values are counted here.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { file, json, output, stacksOf, sum, textOf } from '../support/jflame.js';
import { chunk } from '../support/jfr.js';
import { seeded } from '../support/random.js';

function addTo(counts, key, count) {
  counts.set(key, (counts.get(key) ?? 0) + count);
}

test('every frame keeps its weight, and a thread its role, across the parts of a run', () => {
  const random = seeded('parts');
  const paths = Array.from({ length: 6000 }, () => {
    const path = [];
    for (let depth = 3 + random.below(20); path.length < depth; ) path.push(`${path.at(-1) ?? 'm'}${random.below(3)}`);
    return [path, 1 + random.below(5)];
  });
  const weights = new Map();
  for (const [path, count] of paths) for (const method of path) addTo(weights, `com.acme.A.${method}`, count);
  const total = sum(paths.map(([, count]) => count));
  // Only the last line shows that this is the startup thread, and that _[j] means C2.
  const stacks = paths.map(([path, count]) => [`[java tid=1];${path.map((method) => `com/acme/A.${method}_[j]`).join(';')}`, count]);
  const input = file(textOf([...stacks, ['[java tid=1];com/acme/A.main_[0]', 1]]));

  const [svg, ...others] = ['1', '2', '7'].map((jobs) => output('svg', ['render', input, '--full', '--jobs', jobs]));
  assert.deepEqual(others, [svg, svg]);
  const drawn = new Map([...svg.matchAll(/<title>(com\.acme\.A\.m\d+)\n([\d,]+) sample/g)].map(([, name, count]) => [name, Number(count.replace(',', ''))]));
  for (const [name, weight] of weights) if (drawn.has(name) || weight > total / 200) assert.equal(drawn.get(name), weight, name);
  const { roles, tiers } = json(['render', input]).measures.cpu;
  assert.deepEqual([roles.startup, tiers.c2, tiers.interpreted], [total + 1, total, 1]);
});

test('JFR traces that end in the same bytes keep their own frames', () => {
  const random = seeded('traces');
  const pick = (items) => items[random.below(items.length)];
  // The longer keys end in the same byte as the shorter.
  const types = [[1, '_[0]'], [129, '_[j]']];
  const methods = [[1, 'work'], [129, 'two'], [16_513, 'three'], [2n ** 56n, 'nine'], [2n ** 64n - 1n, 'full']];
  const threads = [[1, '[main tid=7]'], [2, '[other tid=8]']];
  const constants = [['jdk.types.FrameType', 129, 'JIT compiled'], ['java.lang.Thread', 2, 'other', 8], ...methods.slice(1).map(([key, name]) => ['jdk.types.Method', key, name, 1])];
  const events = [];
  const expected = new Map();
  for (let key = 2, frames = []; key < 4000; key++) {
    frames = frames.slice(0, Math.min(frames.length - random.below(4), 25));
    for (let more = frames.length ? random.below(5) : 1; more; more--) frames.push([pick(types), pick(methods)]);
    constants.push(['jdk.types.StackTrace', key, frames.length, ...[...frames].reverse().flatMap(([type, method]) => [type[0], method[0]])]);
    for (let count = 1 + random.below(2); count; count--) {
      const [thread, name] = pick(threads);
      events.push(['jdk.ExecutionSample', key, thread, 0]);
      addTo(expected, [name, ...frames.map(([type, method]) => `com.acme.App.${method[1]}${type[1]}`)].join(';'), 1);
    }
  }
  const input = file(chunk({ constants, events }));
  for (const jobs of ['1', '3']) assert.deepEqual(new Map(stacksOf(output('collapsed', ['render', input, '--threads', 'each', '--exact-names', '--jobs', jobs]))), expected);
});
