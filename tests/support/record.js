// Runs `jflame record` on tests/apps/Steps.java, and reads what it keeps.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

import { filesIn, folder, root, run } from './jflame.js';

let classes;

/** The shell command for these steps. */
export function steps(list = '', flags = '') {
  if (!classes) execFileSync('javac', ['-XDstringConcat=inline', '-d', (classes = folder()), path.join(root, 'tests/apps/Steps.java')]);
  return `java ${flags} -cp ${classes} Steps ${list}`;
}

export const asyncProfiler = process.env.ASYNC_PROFILER ?? path.join(root, 'build/async-profiler/libasyncProfiler.so');
export const profilerAgent = (name) => `-agentpath:${asyncProfiler}=start,event=ctimer,interval=10ms,wall=10ms,file=${name}`;
export const environment = (more = {}) => ({ ...process.env, ASYNC_PROFILER: asyncProfiler, ...more });
export const once = ['--runs', '1', '--profiles', '0'];

/** The JSON of an experiment that must succeed, and the folder that it ran in, with the recordings in `kept`. */
export function record(args, { cwd = folder(), env, status = 0 } = {}) {
  const result = run(['record', ...args, '--into', 'kept', '-o', 'out.json'], { cwd, env: environment(env) });
  assert.deepEqual([result.status, result.stderr], [status, '']);
  return { ...JSON.parse(fs.readFileSync(`${cwd}/out.json`, 'utf8')), cwd, stdout: result.stdout };
}

/** What a failing experiment says. */
export function failure(args, { cwd = folder(), env } = {}) {
  const result = run(['record', ...args], { cwd, env: environment(env) });
  assert.deepEqual([result.status, result.stdout], [2, '']);
  return result.stderr;
}

export const startsIn = (side) =>
  filesIn(side).filter((name) => !name.endsWith('.json')).map((name) => JSON.parse(fs.readFileSync(`${name}/start.json`, 'utf8')));

/** A side as `record` writes it. Each start is seconds, or [seconds, whether in lockstep, main's CPU time]; one that is not then ran alone. */
export function recordedSide(starts) {
  const file = (start, round) => {
    const [seconds, lockstep, cpu] = [start].flat();
    return JSON.stringify({ jflame_record: 1, round, lockstep: Boolean(lockstep), facts: { [lockstep === false ? 'ready_alone_seconds' : 'ready_seconds']: seconds, main_cpu_seconds: cpu } });
  };
  return folder(Object.fromEntries(starts.map((start, i) => [`${i + 1}/start.json`, file(start, i + 1)])));
}
