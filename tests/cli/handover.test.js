// The path on real JVMs. Expected sizes are those that the program measured itself.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';

import { HANDOVERS, PLANTED, RECORDERS, recordStart } from '../support/handover.js';
import { assertNear, folder, json, output, stacksOf } from '../support/jflame.js';

const KINDS = Object.keys(PLANTED.on);

async function checkHandOver(recorder, how, largest) {
  const cwd = folder();
  const on = KINDS.map((kind, i) => `${kind}:${i === largest ? 700 : 350}`).join();
  await recordStart(path.join(cwd, 'before'), { recorder, how });
  const truth = await recordStart(path.join(cwd, 'after'), { recorder, how, on, off: 'sleep:450,socket:550,cpu:300' });
  const result = json(['diff', 'before', 'after'], { cwd });
  const story = JSON.stringify([truth, result.findings.map(({ name, delta, on_path: onPath }) => [name, delta, onPath])]);

  assert.equal(result.verdict, 'slower', story);
  assertNear(result.after.measures.path.total, truth.readyMs, 0.01 * truth.readyMs);
  const onPath = result.findings.filter(({ kind, measure }) => kind === 'frame' && measure === 'path');
  // Where other processes took the CPU, all computing grew by chance amounts, and only the waits have known sizes.
  const wasQuiet = truth.on.cpu.wall < 1.5 * truth.on.cpu.cpu;
  assert.ok(!wasQuiet || Object.values(PLANTED.on).includes(onPath[0].name), story);
  for (const kind of KINDS.filter((one) => wasQuiet || one !== 'cpu')) {
    const { wall, cpu } = truth.on[kind];
    // Where the JDK's sampler missed many ticks, computing may stand out only in its cpu samples.
    const candidates = recorder === 'jdk' && kind === 'cpu' ? result.findings.filter((finding) => finding.on_path) : onPath;
    const { delta } = candidates.find(({ name }) => name === PLANTED.on[kind]) ?? {};
    // Time without a CPU may be a finding of its own.
    assert.ok(delta > 0.85 * (kind === 'cpu' ? cpu : wall) && delta < 1.15 * wall, story);
  }
  for (const finding of result.findings.filter(({ name }) => name.includes('Background')))
    assert.deepEqual([finding.measure, finding.on_path], ['cpu', false], story);
  assert.doesNotMatch(result.headline, /Background/);

  const withoutTimes = json(['diff', 'before/run.jfr', 'after/run.jfr'], { cwd });
  assert.ok(withoutTimes.findings.some(({ name }) => name === PLANTED.on.sleep), withoutTimes.headline);
}

for (const recorder of Object.keys(RECORDERS)) {
  test(`${recorder}: a loop of retries is not followed to threads that end long before it or after it`, async () => {
    const cwd = folder();
    await recordStart(cwd, { recorder, how: 'not-at-all', on: 'retries:2000', off: 'sleep:1200,sleep:60000' });
    const stacks = stacksOf(output('collapsed', ['render', cwd, '--measure', 'path']));
    assert.deepEqual(stacks.filter(([stack]) => stack.includes('Background')), []);
    assert.ok(stacks.some(([stack]) => stack.includes('retryOften')));
  });

  for (const [index, how] of HANDOVERS.entries()) {
    test(`${recorder}, ${how}: delays on the path are found with their sizes, and those off it are not blamed`, () => {
      // On a busy machine a sampler can miss a hand-over in a single start. A fault in jflame fails every time.
      const check = () => checkHandOver(recorder, how, index % KINDS.length);
      return check().catch(check).catch(check);
    });
  }
}
