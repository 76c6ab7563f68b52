// Debian's Firefox and WebKit, which Playwright cannot drive. Each function starts one for a test, and returns WebDriver's
// commands to open a URL, run a script and perform actions.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

import { folder } from './jflame.js';

/** What `attempt` first returns that is truthy; until the time is up, an error means "not yet". */
export async function eventually(attempt) {
  for (const deadline = Date.now() + 120_000; ; await sleep(100)) {
    try {
      const result = await attempt();
      if (result) return result;
      throw new Error(`never came true: ${attempt}`);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** In a process group of its own, since a browser has many processes. */
async function start(test, command, args, options) {
  const child = spawn(command, args, {
    detached: true,
    stdio: 'ignore',
    ...options,
    env: { ...process.env, HOME: folder(), ...options?.env },
  });
  await once(child, 'spawn');
  const exited = once(child, 'exit');
  test.after(async () => {
    process.kill(-child.pid);
    await exited;
  });
  return child;
}

/** It speaks Marionette: JSON after its length and a colon. */
export async function firefox(test) {
  const profile = folder({ 'user.js': 'user_pref("marionette.port", 0);\n' });
  await start(test, 'firefox-esr', [
    '--headless',
    '--marionette',
    '--profile',
    profile,
    '--width',
    '1440',
    '--height',
    '1000',
  ]);
  const port = await eventually(() => Number(fs.readFileSync(path.join(profile, 'MarionetteActivePort'), 'utf8')));
  const socket = net.connect(port, '127.0.0.1');
  const chunks = socket[Symbol.asyncIterator]();
  let unread = Buffer.alloc(0);
  const receive = async () => {
    for (; ; unread = Buffer.concat([unread, (await chunks.next()).value])) {
      const first = unread.indexOf(':') + 1;
      const end = first + parseInt(unread.toString('latin1', 0, first));
      if (!(end <= unread.length)) continue;
      const message = JSON.parse(unread.subarray(first, end));
      unread = unread.subarray(end);
      return message;
    }
  };
  const send = async (command, parameters) => {
    const message = JSON.stringify([0, 1, `WebDriver:${command}`, parameters]);
    socket.write(`${Buffer.byteLength(message)}:${message}`);
    const [, , error, result] = await receive();
    if (error) throw new Error(error.message);
    return result?.value;
  };
  await receive();
  await send('NewSession', {});
  return {
    open: (url) => send('Navigate', { url }),
    execute: (script) => send('ExecuteScript', { script, args: [] }),
    perform: (actions) => send('PerformActions', { actions }),
  };
}

async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** It has no headless mode, so it gets a display in memory. */
export async function webkit(test) {
  const screen = await start(test, 'Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1440x1100x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [display] = await once(screen.stdout, 'data');
  const port = await freePort();
  await start(test, 'WebKitWebDriver', [`--port=${port}`, '--host=127.0.0.1'], {
    env: { DISPLAY: `:${parseInt(display)}` },
  });
  const post = async (route, body) => {
    const response = await fetch(`http://127.0.0.1:${port}/${route}`, { method: 'POST', body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  await eventually(() => fetch(`http://127.0.0.1:${port}/status`));
  const session = `session/${(await post('session', { capabilities: {} })).sessionId}`;
  return {
    open: (url) => post(`${session}/url`, { url }),
    execute: (script) => post(`${session}/execute/sync`, { script, args: [] }),
    perform: (actions) => post(`${session}/actions`, { actions }),
  };
}
