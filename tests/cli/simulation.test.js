import assert from 'node:assert/strict';
import { test } from 'node:test';

import { filesIn, sample } from '../support/jflame.js';
import { seeded } from '../support/random.js';
import { detectionRate, population } from '../support/simulation.js';

const stacks = population(filesIn(sample('spring/2cpu'), 'cpu'));

for (const runs of [1, 3]) {
  test(`resampled runs of one build raise at most 2 alarms in 100, ${runs} a side`, () => {
    assert.ok(detectionRate(stacks, 'none', 0, runs, 100, seeded(runs)) <= 0.02);
  });
}

for (const [effect, share] of [['a new method', 0.04], ['class loading everywhere', 0.3], ['GC', 0.08], ['everything alike', 0.6]]) {
  test(`${effect}, at ${100 * share}% of the total, is named in 4 of 5 trials with three runs a side`, () => {
    assert.ok(detectionRate(stacks, effect, share, 3, 20, seeded(effect)) >= 0.8);
  });
}
