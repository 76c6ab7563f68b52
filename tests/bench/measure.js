// Times whole shell commands with hyperfine, and prints Markdown tables.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';

import { file } from '../support/jflame.js';

const onPath = (program) => spawnSync('sh', ['-c', 'command -v "$0"', program]).status === 0;
export const peerOf = (command) => command.match(/inferno-flamegraph|jfrconv|flamegraph\.pl|pprof/)[0];
export const quoted = (...words) => words.flat().map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');

function peakMegabytes(command) {
  const record = file('');
  execFileSync('time', ['-f', '%M', '-o', record, 'sh', '-c', command], { stdio: ['ignore', 'ignore', 'pipe'] });
  return Number(fs.readFileSync(record, 'utf8')) / 1024;
}

function seconds(command, runs) {
  const record = file('');
  execFileSync('hyperfine', ['--runs', String(runs), '--style', 'none', '--export-json', record, command], { stdio: 'ignore' });
  return JSON.parse(fs.readFileSync(record)).results[0].times;
}

export const median = (numbers) => [...numbers].sort((a, b) => a - b)[numbers.length >> 1];

const medianMs = (times) => 1000 * median(times);

/** The median in milliseconds, and the peak memory of the largest process in megabytes. */
export const measure = (command, runs = 5) => ({ megabytes: peakMegabytes(command), ms: medianMs(seconds(command, runs)) });

/** The same for jflame and a peer, if it is on PATH. They take turns, so that a slow minute slows both. */
export function measureBeside(own, peer) {
  if (!onPath(peerOf(peer))) return [measure(own, 15)];
  const peaks = [own, peer].map(peakMegabytes);
  const rounds = Array.from({ length: 5 }, () => [seconds(own, 5), seconds(peer, 1)]);
  return peaks.map((megabytes, i) => ({ megabytes, ms: medianMs(rounds.flatMap((round) => round[i])) }));
}

export const cost = ({ ms, megabytes }) => `${Math.round(ms).toLocaleString('en')} ms, ${Math.round(megabytes)} MB`;
export const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);

export function heading(...cells) {
  console.log();
  row(...cells);
  row(':--', ...cells.slice(1).map(() => '--:'));
}
