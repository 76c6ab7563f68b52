// Times whole shell commands with hyperfine, and prints Markdown tables.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';

import { file } from '../support/jflame.js';

export const onPath = (program) => spawnSync('sh', ['-c', 'command -v "$0"', program]).status === 0;
export const quoted = (...words) => words.flat().map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');

/** The median in milliseconds, and the peak memory of the largest process in megabytes. */
export function measure(command, runs = 5) {
  const record = file('');
  execFileSync('time', ['-f', '%M', '-o', record, 'sh', '-c', command], { stdio: ['ignore', 'ignore', 'pipe'] });
  const megabytes = Number(fs.readFileSync(record, 'utf8')) / 1024;
  execFileSync('hyperfine', ['--runs', String(runs), '--style', 'none', '--export-json', record, command], { stdio: 'ignore' });
  return { ms: 1000 * JSON.parse(fs.readFileSync(record)).results[0].median, megabytes };
}

export const cost = ({ ms, megabytes }) => `${Math.round(ms).toLocaleString('en')} ms, ${Math.round(megabytes)} MB`;
export const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);

export function heading(...cells) {
  console.log();
  row(...cells);
  row(':--', ...cells.slice(1).map(() => '--:'));
}
