// Records tests/apps/handover, whose plants say how long they really took.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import readline from 'node:readline';

import { folder, root } from './jflame.js';
import { profilerAgent } from './record.js';

export const HANDOVERS = ['future', 'latch', 'join', 'monitor', 'queue', 'fork-join', 'parallel', 'early', 'relay', 'event-loop', 'poll', 'early-poll'];

export const RECORDERS = {
  'async-profiler': [profilerAgent('run.jfr')],
  jdk: ['-XX:StartFlightRecording:settings=profile,filename=run.jfr'],
};

/** The methods that hold each kind of plant. */
export const PLANTED = {
  on: { sleep: 'Start$Catalog.retry', socket: 'Start$Catalog.fetch', cpu: 'Start$Catalog.index' },
  off: { sleep: 'Start$Background.backOff', socket: 'Start$Background.upload', cpu: 'Start$Background.compress' },
};

const classes = folder();
execFileSync('javac', ['-d', classes, path.join(root, 'tests/apps/handover/Start.java')]);

const slowServer = net.createServer((socket) => socket.on('error', () => {}).once('data', ([delay]) => setTimeout(() => socket.end('x'), 10 * delay)));
await once(slowServer.listen(0, '127.0.0.1').unref(), 'listening');

/** One start, into run.jfr and facts.txt in `cwd`. Returns its time to Ready, and each plant's wall and CPU time. */
export async function recordStart(cwd, { recorder, how, on = '', off = '', java = 'java' }) {
  fs.mkdirSync(cwd, { recursive: true });
  const properties = Object.entries({ how, on, off, port: slowServer.address().port, 'java.util.concurrent.ForkJoinPool.common.parallelism': 1 });
  const launched = performance.now();
  const child = spawn(java, [...RECORDERS[recorder], ...properties.map(([key, value]) => `-D${key}=${value}`), '-cp', classes, 'Start'], { cwd, stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(child, 'exit');
  const truth = { on: {}, off: {} };
  for await (const line of readline.createInterface({ input: child.stdout })) {
    const [place, kind, wall, cpu] = line.split(' ');
    if (place in PLANTED) truth[place][kind] = { wall: Number(wall), cpu: Number(cpu) };
    if (line !== 'ready') continue;
    truth.readyMs = performance.now() - launched;
    setTimeout(() => child.kill(), 100);
  }
  await exited;
  fs.writeFileSync(path.join(cwd, 'facts.txt'), `ready_seconds=${(truth.readyMs / 1000).toFixed(3)}\n`);
  return truth;
}
