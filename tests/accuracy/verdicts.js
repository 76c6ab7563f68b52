// False alarms and planted changes on real programs: node tests/accuracy/verdicts.js WORKDIR [PROGRAM...]
// Starts that WORKDIR already holds are not recorded again.
import fs from 'node:fs';
import path from 'node:path';

import { run, sum } from '../support/jflame.js';
import { seeded } from '../support/random.js';
import { heading, row } from '../support/table.js';
import { eclipseCompiler, extractedShop, groovy, plantingAgent, quarkus, wiremock } from './programs.js';
import { recordStart } from './starts.js';

const [workdir, ...chosen] = process.argv.slice(2);
const PROGRAMS = { spring: extractedShop, wiremock, ecj: eclipseCompiler, quarkus, groovy };
const [ROUNDS, SAME_PER_ROUND, SPLITS, TRIALS, PLANTED_SHARE] = [4, 4, 200, 20, 0.15];

const FORMS = { cpu: ['cpu.collapsed'], wall: ['wall.collapsed'], JFR: ['run.jfr', 'facts.txt'] };
const isFrame = (method) => ({ name }) => name === `Planted.${method}`;
const CHANGES = {
  'a new method': { plant: 'cpu', isNamed: isFrame('compileRules') },
  'a sleep': { plant: 'sleep', isNamed: isFrame('awaitVault') },
  'CDS off': { flags: '-Xshare:off', isNamed: ({ name }) => /class-loading|launch|verification|[lL]oadClass|defineClass/.test(name) },
  'a tiny young generation': { flags: '-Xmn1m', isNamed: ({ name }) => name === 'gc' },
  'one CPU': { launcher: 'taskset -c 0', isNamed: ({ kind }) => kind === 'overall' },
};

const readyMs = (start) => 1000 * fs.readFileSync(`${start}/facts.txt`, 'utf8').split('=')[1];

/** The folders of each kind of start. The kinds take turns, as a machine's speed drifts. */
async function record(key, program) {
  const starts = Object.fromEntries(['discarded', 'same', ...Object.keys(CHANGES)].map((kind) => [kind, []]));
  const add = async (kind, { plant, flags = '', launcher } = {}) => {
    const place = path.resolve(workdir, 'verdicts', key, `${kind.replaceAll(' ', '-')}-${starts[kind].length}`);
    const option = plant ? `${plant}:${Math.round(PLANTED_SHARE * readyMs(starts.same[0]))}` : 'none';
    if (!fs.existsSync(`${place}/facts.txt`)) await recordStart(place, program, { flags: `-javaagent:${plantingAgent(workdir)}=${option} ${flags}`, launcher });
    starts[kind].push(place);
  };
  await add('discarded');
  for (let round = 0; round < ROUNDS; round++) {
    for (let i = 0; i < SAME_PER_ROUND; i++) await add('same');
    for (const [kind, change] of Object.entries(CHANGES)) await add(kind, change);
  }
  return starts;
}

function judge(form, before, after) {
  const files = (starts) => starts.flatMap((start) => FORMS[form].map((name) => `${start}/${name}`));
  const { status, stdout } = run(['diff', ...files(before), '--vs', ...files(after), '--fail-over', '5%', '-j', '1', '-o', '-', '--format', 'json']);
  return { status, ...JSON.parse(stdout) };
}

const count = (trials, holds) => Array.from({ length: trials }, holds).filter(Boolean).length;
const columns = Object.keys(FORMS).flatMap((form) => [1, 3].map((runs) => ({ form, runs, head: `${form}, ${runs}` })));

const alarmRows = [];
const found = {};
for (const key of chosen.length ? chosen : Object.keys(PROGRAMS)) {
  const program = PROGRAMS[key](workdir);
  const starts = await record(key, program);
  const random = seeded(key);
  const splits = columns.map(({ form, runs }) => Array.from({ length: SPLITS }, () => random.shuffled(starts.same))
    .map((order) => judge(form, order.slice(0, runs), order.slice(runs, 2 * runs))));
  alarmRows.push([program.name, `${Math.round(sum(starts.same.map(readyMs)) / starts.same.length)} ms`,
    ...splits.map((results) => results.filter(({ verdict }) => verdict !== 'unchanged').length), splits.flat().filter(({ status }) => status).length]);
  for (const [kind, { isNamed }] of Object.entries(CHANGES))
    (found[kind] ??= []).push(columns.map(({ form, runs }) => count(TRIALS, () => {
      const { verdict, findings } = judge(form, random.shuffled(starts.same).slice(0, runs), random.shuffled(starts[kind]).slice(0, runs));
      return verdict === 'slower' && findings.length && isNamed(findings[0]);
    })));
}

console.log(`False alarms in ${SPLITS} splits of one build, by form and runs a side; and failures of --fail-over 5% in all of them`);
heading('Program', 'Ready', ...columns.map(({ head }) => head), 'Limit');
for (const cells of alarmRows) row(...cells);
console.log('\nPlanted changes that read "slower" and are the first finding');
heading('Change', ...columns.map(({ head }) => head));
for (const [kind, programs] of Object.entries(found))
  row(kind, ...columns.map((_, i) => `${Math.round((100 * sum(programs.map((counts) => counts[i]))) / (TRIALS * programs.length))}%`));
