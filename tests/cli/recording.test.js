// Runs the commands of docs/recording.md on a real JVM. Set ASYNC_PROFILER to libasyncProfiler.so to try it too.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { test } from 'node:test';

import { assertFacts, factsOf } from '../support/facts.js';
import { assertNear, binary, data, file, folder, json, root } from '../support/jflame.js';

const blocksOf = (page, language) =>
  [...fs.readFileSync(path.join(root, 'docs', page), 'utf8').matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))].map(([, text]) => text);
const [asyncProfiler, jdk, logs, loop] = blocksOf('recording.md', 'bash');

async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Returns the folder that holds before/ and after/. */
async function record(recorder) {
  const source = fs.readFileSync(data('server/Server.java'), 'utf8');
  const cwd = folder({ 'fast/Server.java': source, 'slow/Server.java': source.replace('SLOW = false', 'SLOW = true') });
  const build = (name, jar) => `javac ${name}/Server.java && jar cfe ${jar} Server -C ${name} Server.class\n`;
  const port = await freePort();
  const env = { ...process.env, PORT: port, READY_URL: `http://127.0.0.1:${port}/`, no_proxy: '127.0.0.1', PATH: `${path.dirname(binary)}:${process.env.PATH}` };
  execFileSync('bash', ['-c', build('fast', 'before.jar') + build('slow', 'after.jar') + recorder + logs + loop], { cwd, env, stdio: 'pipe' });
  assert.ok(fs.existsSync(path.join(cwd, 'before-vs-after.flame.png')));
  return cwd;
}

function assertFindsTheCache(cwd) {
  const result = json(['diff', 'before', 'after'], { cwd });
  assert.equal(result.verdict, 'slower');
  assert.ok(result.findings.some(({ name, own_frames: frames = [] }) => [name, ...frames].includes('Server.preloadCache')), result.headline);
  assert.deepEqual([result.after.measures.cpu.runs, result.after.facts.ready_repeats.length], [3, 3]);
  assert.ok(Math.min(...result.after.facts.ready_repeats) > 1.2);
  assert.ok(result.after.facts.classes_from_cds > 0 && result.after.facts.compilations[3] > 0);
  return result;
}

test("the JDK's recorder, as the manual sets it, reads as the JDK's own tool reads it", async () => {
  const cwd = await record(jdk);
  assertFindsTheCache(cwd);
  const recording = path.join(cwd, 'after/1/run.jfr');
  const summary = execFileSync('jfr', ['summary', recording], { encoding: 'utf8' });
  const count = (event) => Number(new RegExp(`jdk\\.${event} +(\\d+)`).exec(summary)[1]);
  const { measures, facts } = json(['render', recording, '--event', 'execution']);
  assertNear(measures.cpu.total, 10 * count('ExecutionSample'), 1e-6);
  assertFacts(facts, { gc_count: count('GarbageCollection'), deoptimizations: count('Deoptimization'), truncated_samples: 0 });
  assert.equal(Object.values(facts.compilations).reduce((a, b) => a + b), count('Compilation'));
});

if (process.env.ASYNC_PROFILER) {
  test('async-profiler, as the manual sets it, gives cpu, wall and the strip', async () => {
    const { after } = assertFindsTheCache(await record(asyncProfiler));
    assert.ok(after.measures.wall.runs === 3 && after.measures.cpu.roles.c1 > 0 && after.timeline.slices.length > 0);
  });
}

test("the manual's key=value file reads, and the manual lists every key", () => {
  assert.deepEqual(factsOf(file(blocksOf('inputs.md', 'ini')[0])).ready_repeats, [41.2, 43, 42.1]);
  const manual = fs.readFileSync(path.join(root, 'docs/inputs.md'), 'utf8');
  const keys = [...fs.readFileSync(path.join(root, 'tree/facts.c'), 'utf8').matchAll(/= \{"([a-z_]+)[".]/g)].map(([, key]) => key);
  assert.ok(keys.length > 20);
  assert.deepEqual(keys.filter((key) => !manual.includes(`\`${key}`)), []);
});
