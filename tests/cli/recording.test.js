// Runs the options of docs/recording.md on a real JVM.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { assertFacts, factsOf } from '../support/facts.js';
import { assertNear, file, folder, json, root } from '../support/jflame.js';
import { asyncProfiler as library, steps } from '../support/record.js';

const blocksOf = (page, language) =>
  [...fs.readFileSync(path.join(root, 'docs', page), 'utf8').matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))].map(([, text]) => text);
const [asyncProfiler, jdk, logs] = blocksOf('recording.md', 'bash');

/** The folder of one start with these options and the manual's logs. */
function recordByHand(recorder) {
  const cwd = folder();
  execFileSync('bash', ['-c', `${recorder}${logs}${steps('spin=400', '"${recorder[@]}" "${logs[@]}"')}`], { cwd, stdio: 'pipe' });
  const side = json(['render', cwd]);
  assert.ok(side.measures.cpu.methods.some(({ name }) => name === 'Steps.spin'));
  assert.ok(side.measures.path.total > 400 && side.facts.classes_from_cds > 0 && side.facts.compilations[3] > 0);
  return { cwd, side };
}

test("the JDK's recorder, as the manual sets it, reads as the JDK's own tool reads it", () => {
  const recording = path.join(recordByHand(jdk).cwd, 'run.jfr');
  const summary = execFileSync('jfr', ['summary', recording], { encoding: 'utf8' });
  const count = (event) => Number(new RegExp(`jdk\\.${event} +(\\d+)`).exec(summary)[1]);
  const { measures, facts } = json(['render', recording, '--event', 'execution', '--from', '0']);
  assertNear(measures.cpu.total, 10 * count('ExecutionSample'), 1e-6);
  assertFacts(facts, { gc_count: count('GarbageCollection'), deoptimizations: count('Deoptimization'), truncated_samples: 0 });
  assert.equal(Object.values(facts.compilations).reduce((a, b) => a + b), count('Compilation'));
});

test('async-profiler, as the manual sets it, gives cpu, wall and the strip', () => {
  const { side } = recordByHand(`ASYNC_PROFILER='${library}'; ${asyncProfiler}`);
  assert.ok(side.measures.wall.total > 400 && side.timeline.slices.length > 0);
});

test("the manual's key=value file reads, and the manual lists every key", () => {
  assert.deepEqual(factsOf(file(blocksOf('inputs.md', 'ini')[0])).ready_repeats, [41.2, 43, 42.1]);
  const manual = fs.readFileSync(path.join(root, 'docs/inputs.md'), 'utf8');
  const keys = [...fs.readFileSync(path.join(root, 'tree/facts.c'), 'utf8').matchAll(/= \{"([a-z_]+)[".]/g)].map(([, key]) => key);
  assert.ok(keys.length > 20);
  assert.deepEqual(keys.filter((key) => !manual.includes(`\`${key}`)), []);
});
