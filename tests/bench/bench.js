// Usage: bench.js WORK_FOLDER [SECTION...]. LARGE names a folder with 2cpu.collapsed.zst, 1cpu.collapsed.zst and
// cpu-wall.jfr.zst; without it, generated profiles of about their size stand in, and the large JFR is left out.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

import { binary, data, filesIn, root, sample } from '../support/jflame.js';
import { seeded } from '../support/random.js';
import { cost, heading, measure, measureBeside, quoted, row } from './measure.js';
import { shapes, writeShape } from './shapes.js';

const [work, ...chosen] = process.argv.slice(2);
fs.mkdirSync(work, { recursive: true });
process.chdir(work);

function made(name, command) {
  if (!fs.existsSync(name)) execFileSync('sh', ['-c', `${command} > part && mv part ${quoted(name)}`]);
  return name;
}

const unpacked = (from, name) => made(name, `zstd -dc ${quoted(from)}`);
const recorded = process.env.LARGE && ((name) => unpacked(path.resolve(root, process.env.LARGE, `${name}.zst`), name));
const large = recorded ? ['2cpu.collapsed', '1cpu.collapsed'].map(recorded) : [1, 2].map((seed) => writeShape(`large-${seed}`, 'a random walk, shuffled', seed));
const largeJfr = recorded?.('cpu-wall.jfr');
const small = ['2cpu', '1cpu'].map((side) => unpacked(sample(`spring/${side}/cpu-1.collapsed.zst`), `small-${side}.collapsed`));
const jflame = (command, inputs, format, ...options) => quoted(binary, command, inputs, options, '-q', '-o', `out.${format}`);
const inferno = (pair) => `inferno-diff-folded ${quoted(pair)} | inferno-flamegraph`;

function history(name, nights) {
  if (fs.existsSync(name)) return name;
  const random = seeded(name);
  const runs = filesIn(sample('spring/2cpu'), 'cpu');
  for (let night = 0; night < nights; night++) {
    fs.mkdirSync(`${name}/night-${night}`, { recursive: true });
    const pool = night % 60 < 50 ? runs : filesIn(sample('spring/slow-bean'));
    random.shuffled(pool).slice(0, 3).forEach((run, i) => fs.copyFileSync(run, `${name}/night-${night}/${i}.zst`));
  }
  return name;
}

const sections = {
  peers() {
    const jobs = [
      ['render large to SVG', jflame('render', large[0], 'svg'), `inferno-flamegraph ${large[0]} > peer.svg`, large[0]],
      ['render large to SVG', jflame('render', large[0], 'svg'), `flamegraph.pl ${large[0]} > peer.svg`],
      ['render large to SVG, reversed', jflame('render', large[0], 'svg', '--reverse'), `inferno-flamegraph --reverse ${large[0]} > peer.svg`],
      ['render large to HTML', jflame('render', large[0], 'html'), `jfrconv ${large[0]} peer.html`],
      ['diff large to SVG', jflame('diff', large, 'svg'), `${inferno(large)} > peer.svg`, large],
      ['diff large to HTML', jflame('diff', large, 'html'), `jfrconv --diff ${quoted(large)} peer.html`],
      ['diff small to SVG', jflame('diff', small, 'svg'), `${inferno(small)} > peer.svg`],
      ['diff small to HTML', jflame('diff', small, 'html'), `jfrconv --diff ${quoted(small)} peer.html`],
      ['diff small to PNG', jflame('diff', small, 'png'), `${inferno(small)} | rsvg-convert > peer.png`],
      ...(largeJfr ? [['JFR to HTML'], ['JFR to HTML, cpu alone', '--event', 'cpu']] : [])
        .map(([title, ...options]) => [title, jflame('render', largeJfr, 'html', ...options), `jfrconv --cpu ${largeJfr} peer.html`]),
    ];
    heading('Job', 'jflame', 'Peer', 'Its cost', 'Times faster', "Share of md5sum's time");
    for (const [title, own, peer, inputs] of jobs) {
      const [program] = peer.split(' ');
      const [ours, theirs] = measureBeside(own, peer);
      row(title, cost(ours), program.replace(/^inferno.*/, 'inferno'), theirs ? cost(theirs) : 'not on PATH', theirs ? (theirs.ms / ours.ms).toFixed(1) : '',
        inputs ? (ours.ms / measure(quoted('md5sum', inputs)).ms).toFixed(2) : '');
    }
  },

  writers() {
    heading('Output', 'render small', 'diff small', 'render large', 'diff large');
    for (const format of ['txt', 'json', 'md', 'svg', 'png', 'html', 'collapsed', 'collapsed.zst'])
      row(format, ...[small, large].flatMap((pair) => [cost(measure(jflame('render', pair[0], format))), format.startsWith('collapsed') ? '' : cost(measure(jflame('diff', pair, format)))]));
    row('svg --full', ...[small, large].flatMap((pair) => [cost(measure(jflame('render', pair[0], 'svg', '--full'))), cost(measure(jflame('diff', pair, 'svg', '--full')))]));
    row('svg --reverse', ...[small, large].flatMap((pair) => [cost(measure(jflame('render', pair[0], 'svg', '--reverse'))), cost(measure(jflame('diff', pair, 'svg', '--reverse')))]));
  },

  readers() {
    const inputs = [
      ['small collapsed', small[0]], ['large collapsed', large[0]], ['small JFR', unpacked(data('jfr/async-cpu-wall-1cpu.jfr.zst'), 'small.jfr')],
      ...(largeJfr ? [['large JFR', largeJfr]] : []), ["async-profiler's HTML", unpacked(data('html/1cpu.html.zst'), 'small.html')], ["Spring's steps", made('steps.json', `cat ${quoted(data('actuator/1cpu.json'))}`)],
    ];
    heading('Input, rendered to JSON', 'file', 'pipe', 'zstd', 'gzip');
    for (const [title, name] of inputs) {
      const forms = [name, '-', made(`${name}.zst`, `zstd -c ${name}`), made(`${name}.gz`, `gzip -c ${name}`)];
      row(title, ...forms.map((form) => cost(measure(`${form === '-' ? `cat ${name} | ` : ''}${jflame('render', form, 'json')}`))));
    }
    row('a folder with JVM logs', '', '', cost(measure(jflame('render', data('logs/1cpu'), 'json'))), '');
  },

  shapes() {
    heading('Shape', 'Size', 'render to SVG', 'inferno', 'diff to SVG', 'inferno', 'diff to PNG and HTML', 'A tenth of it: time ratio');
    for (const [i, shape] of Object.keys(shapes).entries()) {
      const pair = [1, 2].map((seed) => writeShape(`shape-${i}-${seed}`, shape, seed));
      const [whole, peer] = measureBeside(jflame('render', pair[0], 'svg'), `inferno-flamegraph ${pair[0]} > peer.svg`);
      const [diff, peerDiff] = measureBeside(jflame('diff', pair, 'svg'), `${inferno(pair)} > peer.svg`);
      const tenth = measure(jflame('render', writeShape(`shape-${i}-tenth`, shape, 1, 0.1), 'svg'));
      row(shape, `${Math.round(fs.statSync(pair[0]).size / 1e6)} MB`, ...[whole, peer, diff, peerDiff].map((each) => (each ? cost(each) : '')),
        cost(measure(jflame('diff', pair, 'png', '-o', 'out.html'), 3)), (whole.ms / tenth.ms).toFixed(1));
    }
  },

  scaling() {
    const repeated = (repeats) => writeShape(`repeated-${repeats}`, 'a random walk, shuffled', 1, 0.2, repeats);
    const sides = ['a', 'b'].map((side) => {
      fs.mkdirSync(`many-${side}`, { recursive: true });
      const runs = filesIn(sample('spring/2cpu'), 'cpu');
      for (let i = 0; i < 200; i++) fs.copyFileSync(runs[i % runs.length], `many-${side}/${i}.zst`);
      return `many-${side}`;
    });
    heading('Job', 'jflame');
    for (const repeats of [1, 10]) row(`the same stacks, ${repeats} times over`, cost(measure(jflame('render', repeated(repeats), 'svg'))));
    for (const jobs of ['1', '2']) row(`render large, --jobs ${jobs}`, cost(measure(jflame('render', large[0], 'svg', '--jobs', jobs))));
    row('diff, 200 runs a side', cost(measure(jflame('diff', sides, 'png'), 3)));
    for (const nights of [30, 365]) row(`report, ${nights} nights of three runs`, cost(measure(quoted(binary, 'report', history(`history-${nights}`, nights), '-q', '-o', `report-${nights}`), 3)));
  },

  page() {
    console.log();
    execFileSync('node', [path.join(root, 'tests/bench/page.js'), ...large], { stdio: 'inherit' });
  },
};

for (const name of chosen.length ? chosen : Object.keys(sections)) sections[name]();
