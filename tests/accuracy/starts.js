// Records starts as a user without `jflame record` would, so that the verdicts are measured apart from it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

import { folder, output } from '../support/jflame.js';
import { profilerAgent } from '../support/record.js';

async function freePort() {
  const server = net.createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function awaitAnswer(url, child) {
  while (!(await fetch(url).then(({ ok }) => ok, () => false))) {
    if (child.exitCode !== null) throw new Error(`${child.spawnargs.at(-1)} ended before ${url} answered`);
    await sleep(10);
  }
}

/** Fills `cwd` with run.jfr, its time to Ready in facts.txt, and its samples as cpu.collapsed and wall.collapsed. */
export async function recordStart(cwd, program, { flags = '', launcher = '' }) {
  fs.mkdirSync(cwd, { recursive: true });
  const port = await freePort();
  const fill = (text) => text.replaceAll('{port}', port).replaceAll('{dir}', folder());
  const launched = performance.now();
  const child = spawn('sh', ['-c', `exec ${launcher} ${fill(program.command(`${profilerAgent('run.jfr')} ${flags}`))}`], { cwd, stdio: 'ignore' });
  const exited = once(child, 'exit');
  await (program.ready === 'exit' ? exited : awaitAnswer(fill(program.ready), child));
  const seconds = (performance.now() - launched) / 1000;
  child.kill();
  await exited;
  for (const measure of ['cpu', 'wall']) {
    const stacks = output('collapsed', ['render', `${cwd}/run.jfr`, '--measure', measure, '--threads', 'each', '--exact-names']);
    fs.writeFileSync(`${cwd}/${measure}.collapsed`, stacks.replace(/^#.*\n/, ''));
  }
  fs.writeFileSync(`${cwd}/facts.txt`, `ready_seconds=${seconds.toFixed(3)}\n`);
}
