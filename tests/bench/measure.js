// Times whole shell commands with hyperfine.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';

import { file } from '../support/jflame.js';

const onPath = (program) => spawnSync('sh', ['-c', 'command -v "$0"', program]).status === 0;
export const peerOf = (command) => command.match(/inferno-flamegraph|jfrconv|flamegraph\.pl|pprof/)[0];
export const quoted = (...words) => words.flat().map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');

function peakMegabytes(command, before = 'true') {
  const record = file('');
  execFileSync('sh', ['-c', before]);
  execFileSync('time', ['-f', '%M', '-o', record, 'sh', '-c', command], { stdio: ['ignore', 'ignore', 'pipe'] });
  return Number(fs.readFileSync(record, 'utf8')) / 1024;
}

function seconds(command, runs, before = 'true') {
  const record = file('');
  execFileSync('hyperfine', ['--runs', String(runs), '--prepare', before, '--style', 'none', '--export-json', record, command], { stdio: 'ignore' });
  return JSON.parse(fs.readFileSync(record)).results[0].times;
}

export const median = (numbers) => [...numbers].sort((a, b) => a - b)[numbers.length >> 1];

const medianMs = (times) => 1000 * median(times);

/** The median in milliseconds, and the peak memory of the largest process in megabytes. `before` is run, untimed, each time. */
export const measure = (command, runs = 5, before = undefined) => ({ megabytes: peakMegabytes(command, before), ms: medianMs(seconds(command, runs, before)) });

/** The same for several, with so many runs of each in a round. They take turns, so that a slow minute slows all. */
export function measureInTurns(commands, runs) {
  const peaks = commands.map((command) => peakMegabytes(command));
  const rounds = Array.from({ length: 5 }, () => commands.map((command, i) => seconds(command, runs[i])));
  return peaks.map((megabytes, i) => ({ megabytes, ms: medianMs(rounds.flatMap((round) => round[i])) }));
}

/** The same for jflame and a peer, if it is on PATH. */
export const measureBeside = (own, peer) => (onPath(peerOf(peer)) ? measureInTurns([own, peer], [5, 1]) : [measure(own, 15)]);

export const cost = ({ ms, megabytes }) => `${Math.round(ms).toLocaleString('en')} ms, ${Math.round(megabytes)} MB`;
