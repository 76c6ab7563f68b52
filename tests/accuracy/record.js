// Measures `jflame record` on two real servers, beside hyperfine, for "The experiment" in docs/method.md.
//   node tests/accuracy/record.js WORKDIR [PART...]
// A part is a step, such as spring.same.1, or some of its words, such as `sleep` or `spring.change`; or `figures`, which only reads.
// Steps that WORKDIR already holds are skipped. `loaded` loads the machine itself; the others need it quiet.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

import { binary, filesIn, folder, json, root, sum } from '../support/jflame.js';
import { seeded } from '../support/random.js';
import { asyncProfiler } from '../support/record.js';
import { heading, row } from '../support/table.js';
import { archivedShop, archivedWiremock, plantingAgent } from './programs.js';

const [workdir, ...parts] = process.argv.slice(2);

// `slower` costs about 5%, all over: it taxes each of Java's allocations, and in the smaller program the JVM's own too.
// `pairs` is the size of a step, which takes two to five minutes. Ten trials of a change need 80.
const subjects = {
  spring: { program: archivedShop(workdir), started: 'Started Shop in', slower: '-XX:-UseTLAB', sleeps: ['', '-Dsleep=400'], sleeper: 'Shop.awaitSupplier', plainProfiler: 'jdk', pairs: 40 },
  wiremock: {
    program: archivedWiremock(workdir), started: 'port:', slower: '-XX:-UseTLAB -XX:NativeMemoryTracking=detail', sleeper: 'Planted.awaitVault', pairs: 80,
    plainProfiler: asyncProfiler, // the JDK's recorder starts only after an agent has run
    sleeps: ['none', 'sleep:400'].map((option) => `-javaagent:${plantingAgent(workdir)}=${option}`),
  },
};

function record(place, { program, started }, flags, ...options) {
  const commands = flags.map((some) => program.command(some));
  execFileSync(binary, ['record', ...commands, '--ready', `log:${started}`, '--label', 'before', '--label', 'after', '--into', place, '-q', '-o', `${place}/result.json`, '--profiler', asyncProfiler, ...options], { stdio: 'inherit' });
}

const inLockstep = (pairs, profiles = 0) => ['--lockstep', '--runs', `${pairs}`, '--profiles', `${profiles}`];

/** hyperfine times commands to their exit, so this one kills the server at the same line. */
function hyperfine(place, { program, started, slower, pairs }) {
  const untilStarted = (flags) => `coproc { exec ${program.command(flags).replace('{port}', '0').replace('{dir}', folder())}; }; id=$COPROC_PID; grep -qm1 '${started}' <&"\${COPROC[0]}" && kill -9 $id`;
  fs.mkdirSync(place);
  execFileSync('hyperfine', ['--shell', 'bash', '--warmup', '1', '--runs', `${Math.ceil(pairs / 2)}`, '--style', 'none', '--export-json', `${place}/times.json`, untilStarted(''), untilStarted(slower)], { stdio: 'ignore' });
}

/** Another process computes and rests, in bursts of up to a second. */
function underLoad(action) {
  const bursts = 'const go = () => { for (const end = Date.now() + 1000 * Math.random(); Date.now() < end;); setTimeout(go, 1000 * Math.random()); }; go(); process.stdin.resume().on("end", process.exit)';
  const load = spawn(process.execPath, ['-e', bursts], { stdio: ['pipe', 'ignore', 'inherit'] });
  try {
    action();
  } finally {
    load.kill();
  }
}

function stepsOf(subject) {
  const same = (profiles) => (place) => record(place, subject, ['', ''], ...inLockstep(subject.pairs, profiles));
  const change = (place) => record(place, subject, ['', subject.slower], ...inLockstep(subject.pairs));
  const beside = (place) => hyperfine(place, subject);
  return {
    'change.1': change, 'hyperfine.1': beside, 'same.1': same(4), ...(subject.pairs < 80 && { 'change.2': change }),
    'sleep.lockstep': (place) => record(place, subject, subject.sleeps, '--lockstep'),
    'sleep.plain': (place) => record(place, subject, subject.sleeps, '--profiler', subject.plainProfiler),
    'loaded.1': (place) => underLoad(() => same(4)(place)),
  };
}

const isAsked = (name) => !parts.length || parts.some((part) => `.${name}.`.includes(`.${part}.`));
const placeOf = (name) => path.join(workdir, 'record', name);

function runSteps() {
  fs.mkdirSync(placeOf(''), { recursive: true });
  for (const [key, subject] of Object.entries(subjects)) {
    for (const [step, run] of Object.entries(stepsOf(subject))) {
      const name = `${key}.${step}`, unfinished = placeOf('.unfinished');
      if (!isAsked(name) || fs.existsSync(placeOf(name))) continue;
      console.error(name);
      fs.rmSync(unfinished, { recursive: true, force: true });
      run(unfinished);
      fs.renameSync(unfinished, placeOf(name));
    }
  }
}

const read = (name) => JSON.parse(fs.readFileSync(name, 'utf8'));
const mean = (numbers) => sum(numbers) / numbers.length;
const variance = (numbers) => sum(numbers.map((x) => (x - mean(numbers)) ** 2)) / (numbers.length - 1);
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const placesOf = (key, kind) => filesIn(placeOf(''), `${key}.${kind}.`);

/** Each round as the two starts, with `place`, `lockstep`, `ready` and `cpu`. A profiled start has no `ready`. */
function roundsOf(key, kind) {
  const startAt = (place) => {
    const { lockstep, facts } = read(`${place}/start.json`);
    return { place, lockstep, ready: facts.ready_seconds ?? facts.ready_alone_seconds, cpu: facts.main_cpu_seconds ?? 0 };
  };
  const numbers = (place) => fs.readdirSync(`${place}/before`).map(Number).filter(Boolean).sort((a, b) => a - b);
  return placesOf(key, kind).flatMap((place) => numbers(place).map((number) => ['before', 'after'].map((side) => startAt(`${place}/${side}/${number}`))));
}

const lockstepOf = (rounds) => rounds.filter(([start]) => start.lockstep);
const logRatios = (rounds, what = 'ready') => lockstepOf(rounds).map(([before, after]) => Math.log(after[what] / before[what]));
const withInterval = (logs) => `${percent(Math.expm1(mean(logs)))} ± ${percent(1.96 * Math.sqrt(variance(logs) / logs.length))}`;

function replay(rounds, trials, ...how) {
  const input = rounds.filter(([start]) => start.ready).map(([before, after]) => `${Number(before.lockstep)} ${before.ready} ${before.cpu} ${after.ready} ${after.cpu}\n`).join('');
  const [slower, faster, pairs] = execFileSync(path.join(path.dirname(binary), 'replay_pairs'), [trials, ...how].map(String), { input, encoding: 'utf8' }).split(' ').map(Number);
  return { slower, faster, pairs };
}

/** The same pairs with the change made smaller or larger, and their noise as it was. */
function resized(rounds, share) {
  const kept = Math.log1p(share) / mean(logRatios(rounds));
  const [ready, cpu] = ['ready', 'cpu'].map((what) => Math.exp((kept - 1) * mean(logRatios(rounds, what))));
  return rounds.map(([before, after]) => [before, { ...after, ready: after.ready * ready, cpu: after.cpu * cpu }]);
}

function verdictOf(rounds) {
  const sides = [0, 1].map((side) => {
    const place = folder();
    rounds.forEach((round, i) => fs.cpSync(round[side].place, `${place}/${i}`, { recursive: true }));
    return place;
  });
  const { verdict } = json(['diff', ...sides]);
  for (const place of sides) fs.rmSync(place, { recursive: true });
  return verdict;
}

function changeFigures(key) {
  const rounds = roundsOf(key, 'change'), pairs = lockstepOf(rounds), logs = logRatios(rounds);
  const trials = Array.from({ length: Math.floor(pairs.length / 8) }, (_, i) => verdictOf(pairs.slice(8 * i, 8 * i + 8)));
  const found = (share, count) => percent(replay(resized(rounds, share), 1000, count, 'fixed', 'as-recorded').slower / 1000);
  const blocks = placesOf(key, 'hyperfine').map((place) => read(`${place}/times.json`).results.map(({ times }) => times.map(Math.log)));
  const unpaired = mean(blocks.map((sides) => sum(sides.map(variance))));
  return {
    'Time to Ready, in lockstep and under hyperfine': [pairs.map(([before]) => before.ready), blocks.flatMap(([before]) => before.map(Math.exp))].map((times) => `${mean(times).toFixed(2)} s`).join(', '),
    'The change': `${withInterval(logs)}, ${logs.length} pairs`,
    'Found in separate trials of 8 pairs': `${trials.filter((verdict) => verdict === 'slower').length} of ${trials.length}`,
    'Resized to 5%: found with 8 pairs': found(0.05, 8),
    'Resized to 3%: found with 20 pairs': found(0.03, 20),
    "Deviation of one pair: Ready, main's CPU": ['ready', 'cpu'].map((what) => percent(Math.sqrt(variance(logRatios(rounds, what))))).join(', '),
    'The same for hyperfine': `${percent(Math.sqrt(unpaired))}, ${blocks.flatMap(([before]) => before).length} starts a side`,
    "hyperfine's readings of the change": blocks.map(([before, after]) => percent(Math.expm1(mean(after) - mean(before)))).join(', '),
    'Starts that it needs for as narrow an interval': `${(unpaired / variance(logs)).toFixed(1)} times`,
  };
}

function alarmFigures(key, kind, title) {
  const rounds = roundsOf(key, kind), random = seeded(key);
  const alarms = (...how) => {
    const { slower, faster } = replay(rounds, 2000, ...how, 'swapped');
    return percent((slower + faster) / 2000);
  };
  const profiled = rounds.flat().filter((start) => !start.ready);
  const verdicts = Array.from({ length: 100 }, () => {
    const starts = random.shuffled(profiled);
    return verdictOf([...[0, 2, 4].map((i) => starts.slice(i, i + 2)), ...random.shuffled(lockstepOf(rounds)).slice(0, 8).map(random.shuffled)]);
  });
  return {
    [title]: `${withInterval(logRatios(rounds))}, ${lockstepOf(rounds).length} pairs`,
    [`${title}: alarms with early stopping, and with a limit of 5%`]: `${alarms(200, 'early')}, ${alarms(200, 'limit')}`,
    [`${title}: alarms from 8 pairs and 3 profiles`]: `${verdicts.filter((verdict) => verdict !== 'unchanged').length} in 100`,
  };
}

function sleepFigure(key, manner) {
  const { ready, findings: [first] } = json(['diff', ...['before', 'after'].map((side) => placeOf(`${key}.sleep.${manner}/${side}`))]);
  const [delta, low, high] = [ready.delta, ...ready.interval].map((seconds) => Math.round(1000 * seconds));
  return `${delta} ms (${low} to ${high}); ${first?.name.endsWith(subjects[key].sleeper) ? `named, with ${Math.round(first.delta)} ms` : 'not named'}`;
}

function printFigures() {
  execFileSync('make', ['-s', '-C', root, `BUILD=${path.relative(root, path.dirname(binary))}`, 'replay-pairs'], { stdio: 'inherit' });
  const columns = Object.keys(subjects).map((key) => ({
    ...changeFigures(key),
    ...alarmFigures(key, 'same', 'One build'),
    ...alarmFigures(key, 'loaded', 'Under load'),
    'A sleep of 400 ms, in lockstep': sleepFigure(key, 'lockstep'),
    'The same without lockstep': sleepFigure(key, 'plain'),
  }));
  heading('', ...Object.values(subjects).map(({ program }) => program.name));
  for (const title of Object.keys(columns[0])) row(title, ...columns.map((column) => column[title]));
}

runSteps();
if (isAsked('figures')) printFigures();
