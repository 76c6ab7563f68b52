// Runs resampled from real profiles, with effects of known size planted in them.
import fs from 'node:fs';

import { file, json, stacksOf, textOf, totalOf, unpack } from './jflame.js';

/** The mean profile of real runs, with the run-specific parts of their names removed so that their stacks pool. */
export function population(files) {
  const weights = new Map();
  for (const name of files)
    for (const [stack, count] of stacksOf(unpack(name))) {
      const pooled = stack.replace(/tid=\d+/, 'tid=1').replace(/^\[DestroyJavaVM/, '[main');
      weights.set(pooled, (weights.get(pooled) ?? 0) + count / files.length);
    }
  return [...weights];
}

/** Each effect takes a population and a share of its total, and returns the changed population and a test of the first finding. */
export const effects = {
  none: (stacks) => ({ stacks, found: () => true }),
  'a new method': (stacks, share) => ({
    stacks: [...stacks, ['[main tid=1];sim/App.main_[0];sim/Planted.load_[0];java/util/regex/Pattern.compile_[1]', share * totalOf(stacks)]],
    found: ({ name }) => name === 'sim.Planted.load',
  }),
  'class loading everywhere': (stacks, share) => ({
    stacks: grown(stacks, (stack) => stack.includes('.loadClass_'), share),
    found: ({ name }) => /class-loading|[lL]oadClass|defineClass/.test(name),
  }),
  GC: (stacks, share) => ({ stacks: grown(stacks, (stack) => /^\[(GC|G1)/.test(stack), share), found: ({ name }) => name === 'gc' }),
  'everything alike': (stacks, share) => ({ stacks: grown(stacks, () => true, share), found: ({ kind }) => kind === 'overall' }),
};

function grown(stacks, matches, share) {
  const factor = 1 + (share * totalOf(stacks)) / totalOf(stacks.filter(([stack]) => matches(stack)));
  return stacks.map(([stack, weight]) => [stack, matches(stack) ? weight * factor : weight]);
}

/** One run: a speed common to all frames, a smaller one for each thread, and Poisson counts. */
function resample(stacks, random) {
  const speed = Math.exp(0.09 * random.normal());
  const threadSpeeds = new Map();
  const counts = stacks.map(([stack, weight]) => {
    const thread = stack.slice(0, stack.indexOf(';'));
    if (!threadSpeeds.has(thread)) threadSpeeds.set(thread, Math.exp(0.05 * random.normal()));
    return [stack, random.poisson(weight * speed * threadSpeeds.get(thread))];
  });
  return textOf(counts.filter(([, count]) => count));
}

/** The share of trials in which jflame reports a change and its first finding is the planted one. */
export function detectionRate(stacks, effect, share, runs, trials, random) {
  const planted = effects[effect](stacks, share);
  const paths = Array.from({ length: 2 * runs }, () => file(''));
  let hits = 0;
  for (let trial = 0; trial < trials; trial++) {
    paths.forEach((path, i) => fs.writeFileSync(path, resample(i < runs ? stacks : planted.stacks, random)));
    const { findings } = json(['diff', ...paths.slice(0, runs), '--vs', ...paths.slice(runs)]);
    if (findings.length && planted.found(findings[0])) hits++;
  }
  return hits / trials;
}
