// The Kubernetes recipe, on a real JVM behind a stand-in kubectl.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import readline from 'node:readline';
import { test } from 'node:test';

import { SECRET } from '../support/facts.js';
import { folder, json, root } from '../support/jflame.js';
import { profilerAgent, steps } from '../support/record.js';

const started = (name, second) => ({ name, state: { running: { startedAt: `2027-01-02T10:00:${second}Z` } } });
const POD = {
  kind: 'Pod',
  metadata: {},
  spec: { containers: [{ name: 'mesh' }, { name: 'app', env: [{ name: 'PASSWORD', value: SECRET }], resources: { limits: { cpu: '500m' } } }] },
  status: { conditions: [{ type: 'Ready', status: 'True', lastTransitionTime: '2027-01-02T10:00:50Z' }], containerStatuses: [started('mesh', 10), started('app', 20)] },
};

function cluster(optionsFor) {
  const cwd = folder({ 'pod.json': JSON.stringify(POD) });
  fs.symlinkSync(`${root}/tests/support/kubectl.sh`, `${cwd}/kubectl`);
  const options = optionsFor(`${cwd}/recorded.jfr`);
  const env = { ...process.env, PATH: `${cwd}:${process.env.PATH}`, POD_FOLDER: cwd, POD_OPTIONS: options, JFLAME_RECORDING: `${cwd}/recorded.jfr` };
  return { cwd, options, collect: (...args) => spawnSync(`${root}/scripts/collect-pod.sh`, ['orders-0', 'runs/1', ...args], { cwd, env, encoding: 'utf8' }) };
}

for (const [recorder, optionsFor] of Object.entries({
  "the JDK's recorder": (name) => `-XX:StartFlightRecording:settings=profile,filename=${name}`,
  'async-profiler': profilerAgent,
})) {
  test(`with ${recorder}, a run is collected from the JVM's container and not the sidecar`, async (context) => {
    const { cwd, options, collect } = cluster(optionsFor);
    const jvm = spawn('sh', ['-c', `exec ${steps('spin=400 say=up stay')}`], { env: { ...process.env, JAVA_TOOL_OPTIONS: options }, stdio: ['ignore', 'pipe', 'ignore'] });
    context.after(() => jvm.kill() && once(jvm, 'exit'));
    for await (const line of readline.createInterface({ input: jvm.stdout })) if (line === 'up') break;
    const { status, stderr } = collect('app');
    assert.deepEqual([status, stderr], [0, '']);
    const { facts, measures } = json(['render', `${cwd}/runs/1/run.jfr`, `${cwd}/runs/1/pod.json`, `${cwd}/runs/1/app.log`]);
    assert.deepEqual([facts.ready_seconds, facts.cpu_limit, facts.spring_started_seconds], [30, 0.5, 1.5]);
    assert.ok(measures.cpu.methods.some(({ name }) => name === 'Steps.spin'));
    assert.ok(!fs.readFileSync(`${cwd}/runs/1/pod.json`, 'utf8').includes(SECRET));
    assert.match(collect('app').stderr, /runs\/1 exists/);
  });
}

test('a pod of several containers, or with no recorder, is refused and leaves no run', () => {
  const { cwd, collect } = cluster(() => '');
  assert.match(collect().stderr, /name one of the containers mesh, app/);
  assert.match(collect('app').stderr, /no JVM in the container/);
  assert.deepEqual(fs.readdirSync(`${cwd}/runs`), []);
});
