// Profiles of shapes that real ones rarely have, from a seed. Each generator yields lines; `scale` multiplies their number.
import fs from 'node:fs';

import { seeded } from '../support/random.js';

const method = (n) => `com/acme/module${n % 97}/Service${n >> 3}.operation${n & 7}_[${'01j'[n % 3]}]`;
const main = '[main tid=1];com/acme/App.main_[0]';
const count = (random) => 1 + Math.floor(random.uniform() ** 6 * 20);

export const shapes = {
  *'a million names'(random, scale) {
    for (let i = 0; i < 250_000 * scale; i++) yield `${main};${[0, 1, 2, 3].map((k) => method(4 * i + k)).join(';')} ${count(random)}`;
  },
  *'100,000 children of one frame'(random, scale) {
    for (let i = 0; i < 100_000 * scale; i++) yield `${main};${method(i)} ${count(random)}`;
  },
  *'stacks 5,000 deep'(random, scale) {
    const spine = Array.from({ length: 5000 }, (_, i) => method(i % 700));
    for (let i = 0; i < 400 * scale; i++) yield `${main};${spine.slice(0, 4000 + random.below(1000)).join(';')};${method(i)} ${count(random)}`;
  },
  *'10,000 threads'(random, scale) {
    for (let i = 0; i < 100_000 * scale; i++) {
      const thread = random.below(10_000 * scale);
      yield `[pool-${thread % 50}-thread-${thread} tid=${thread + 2}];java/lang/Thread.run_[0];${[1, 2, 3, 4].map((k) => method(k * 100 + random.below(k * 2))).join(';')} ${count(random)}`;
    }
  },
  *'a random walk, shuffled'(random, scale) {
    for (let i = 0; i < 60_000 * scale; i++) {
      const frames = [main];
      for (let at = 1, depth = 10 + random.below(70); frames.length < depth; frames.push(method(at))) at = (at * 31 + (random.uniform() < 0.08 ? random.below(4) : 0) + 7) % 20_000;
      yield `${frames.join(';')} ${count(random)}`;
    }
  },
  *'a random walk, sorted'(random, scale) {
    yield* [...shapes['a random walk, shuffled'](random, scale)].sort();
  },
};

export function writeShape(path, shape, seed, scale = 1, repeats = 1) {
  if (fs.existsSync(path)) return path;
  const descriptor = fs.openSync(`${path}.part`, 'w');
  for (let repeat = 0; repeat < repeats; repeat++) {
    let pending = '';
    for (const line of shapes[shape](seeded(seed), scale)) {
      pending += `${line}\n`;
      if (pending.length < 1 << 20) continue;
      fs.writeSync(descriptor, pending);
      pending = '';
    }
    fs.writeSync(descriptor, pending);
  }
  fs.closeSync(descriptor);
  fs.renameSync(`${path}.part`, path);
  return path;
}
