// Profiles of shapes that real ones rarely have, from a seed. Each generator yields lines; `scale` multiplies their number.
import fs from 'node:fs';

import { seeded } from '../support/random.js';

export const method = (n) => `com/acme/module${n % 97}/Service${n >> 3}.operation${n & 7}_[${'01j'[n % 3]}]`;
const main = '[main tid=1];com/acme/App.main_[0]';
const count = (random) => 1 + Math.floor(random.uniform() ** 6 * 20);
const widening = (random, depth, factor) => Array.from({ length: depth }, (_, level) => random.below(factor ** (level + 1)));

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
  *'chains of 5,000 frames, all renamed'(random, scale) {
    const release = random.below(1000);
    for (let chain = 0; chain < 20 * scale; chain++)
      yield `${main};${Array.from({ length: 5000 }, (_, i) => method(chain * 5000 + i).replace('acme', `acme${release}`)).join(';')} 10000`;
  },
  *'10,000 threads'(random, scale) {
    for (let i = 0; i < 100_000 * scale; i++) {
      const thread = random.below(10_000 * scale);
      yield `[pool-${thread % 50}-thread-${thread} tid=${thread + 2}];java/lang/Thread.run_[0];${[1, 2, 3, 4].map((k) => method(k * 100 + random.below(k * 2))).join(';')} ${count(random)}`;
    }
  },
  *'20,000 pools of two threads'(random, scale) {
    const word = (n) => [...n.toString(10)].map((digit) => 'ghijklmnop'[digit]).join('');
    for (let i = 0; i < 100_000 * scale; i++) {
      const thread = random.below(40_000 * scale);
      yield `[${word(thread >> 1)}-worker-${thread & 1} tid=${thread + 2}];java/lang/Thread.run_[0];${method(random.below(50))} ${count(random)}`;
    }
  },
  *'every other frame a lambda'(random, scale) {
    const loaded = random.below(1000);
    const lambda = (n) => `com/acme/Service${n}$$Lambda$${n + loaded}.0x${(0x7f0000000000 + (n + loaded) * 64).toString(16)}.apply_[j];${method(n)}`;
    for (let i = 0; i < 100_000 * scale; i++) yield `${main};${widening(random, 7, 4).map(lambda).join(';')} ${count(random)}`;
  },
  *'signatures and line numbers'(random, scale) {
    const signed = (n) => method(n).replace('_', `(Ljava/lang/String;ILjava/util/List;)Ljava/lang/Object;:${n % 300}_`);
    for (let i = 0; i < 60_000 * scale; i++) yield `${main};${widening(random, 16, 1.6).map(signed).join(';')} ${count(random)}`;
  },
  *'four million short lines'(random, scale) {
    for (let i = 0; i < 4_000_000 * scale; i++) yield `main;read${random.below(30)};parse${random.below(30)} ${count(random)}`;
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

export const writeShape = (path, shape, seed, scale = 1) => writeLines(path, () => shapes[shape](seeded(seed), scale));

export function writeLines(path, generate) {
  if (fs.existsSync(path)) return path;
  const descriptor = fs.openSync(`${path}.part`, 'w');
  let pending = '';
  for (const line of generate()) {
    pending += `${line}\n`;
    if (pending.length < 1 << 20) continue;
    fs.writeSync(descriptor, pending);
    pending = '';
  }
  fs.writeSync(descriptor, pending);
  fs.closeSync(descriptor);
  fs.renameSync(`${path}.part`, path);
  return path;
}
