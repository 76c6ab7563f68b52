// A simulated start of any number of threads and seconds, as async-profiler would record its cpu and wall time.
import fs from 'node:fs';

import { textOf } from '../support/jflame.js';
import { chunk, TYPES } from '../support/jfr.js';
import { seeded } from '../support/random.js';
import { wander } from './long-inputs.js';

const TICK_MS = 50;
const park = ['java/util/concurrent/locks/LockSupport.park', 'jdk/internal/misc/Unsafe.park'];
const worker = ['java/lang/Thread.run', 'java/util/concurrent/ThreadPoolExecutor.runWorker'];
const idle = [...worker, 'java/util/concurrent/ThreadPoolExecutor.getTask', ...park];
const threadName = (thread) => (thread ? `pool-${thread % 20}-thread-${thread}` : 'main');

/** The main thread works and waits for a helper by turns, and any other thread may have work of its own. */
function* samplesOf(random, { threads, seconds }) {
  const stacks = Array.from({ length: threads }, () => [0]);
  const work = (thread) => wander(stacks[thread], random).map((n) => `com/acme/module${n % 97}/Service${n >> 3}.operation${n & 7}`);
  for (let ms = 0, helper = 0; ms < 1000 * seconds; ms += TICK_MS) {
    if (ms % (5 * TICK_MS) === 0) helper = helper ? 0 : 1 + random.below(threads - 1);
    for (let thread = 0; thread < threads; thread++) {
      const awake = thread === helper || (thread > 0 && random.below(10) === 0);
      const frames = thread ? (awake ? [...worker, 'java/util/concurrent/FutureTask.run', ...work(thread)] : idle)
        : ['com/acme/App.main', ...(awake ? work(thread) : ['java/util/concurrent/FutureTask.get', ...park])];
      yield { ms, thread, awake, frames };
    }
  }
}

function asCollapsed(samples) {
  const counts = new Map();
  for (const { thread, frames } of samples) {
    const stack = `[${threadName(thread)} tid=${thread + 7}];${frames.join('_[0];')}_[0]`;
    counts.set(stack, (counts.get(stack) ?? 0) + 1);
  }
  return textOf([...counts]);
}

function asJfr(samples, { seconds }) {
  const states = ['RUNNABLE', 'SLEEPING', 'DEFAULT'].map((state, i) => ['jdk.types.ThreadState', i + 1, `STATE_${state}`]);
  const constants = [['jdk.types.FrameType', 2, 'Kernel'], ...states];
  const keys = new Map();
  const keyOf = (type, name, fields) => {
    if (!keys.has(name)) {
      const values = fields();
      constants.push([type, keys.set(name, keys.size + 2).get(name), ...values]);
    }
    return keys.get(name);
  };
  const method = (name) => keyOf('jdk.types.Method', name, () => {
    const [owner, own] = name.split('.');
    return [own, keyOf('java.lang.Class', owner, () => [owner])];
  });
  const settings = { event: 'cpu', interval: `${TICK_MS}000000`, wall: `${TICK_MS}000000` };
  const events = [['jdk.JVMInformation', 1.8e12 - 40, 1], ...Object.entries(settings).map((setting) => ['jdk.ActiveSetting', 0, ...setting])];
  for (const { ms, thread, awake, frames } of samples) {
    const stack = keyOf('jdk.types.StackTrace', frames.join(), () => [frames.length, ...[...frames].reverse().flatMap((name) => [1, method(name)])]);
    const sampled = keyOf('java.lang.Thread', thread, () => [threadName(thread), thread + 7]);
    events.push(['profiler.WallClockSample', stack, sampled, ms, awake ? 1 : 2]);
    if (awake) events.push(['jdk.ExecutionSample', stack, sampled, ms, 3]);
  }
  return chunk({ constants, events, durationMs: 1000 * seconds, types: { ...TYPES, 'jdk.ExecutionSample': TYPES['profiler.WallClockSample'] } });
}

/** A folder of runs in one format, `collapsed` or `jfr`. No two are alike, since copies would count once. */
export function writeStarts(side, format, size) {
  const name = `starts-${side}-${format}-${size.runs}x${size.threads}x${size.seconds}`;
  if (fs.existsSync(name)) return name;
  fs.mkdirSync(`${name}.part`, { recursive: true });
  for (let run = 0; run < size.runs; run++)
    fs.writeFileSync(`${name}.part/${run}.${format}`, (format === 'jfr' ? asJfr : asCollapsed)(samplesOf(seeded(`${side} ${run}`), size), size));
  fs.renameSync(`${name}.part`, name);
  return name;
}
