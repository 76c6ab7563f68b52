// Usage: bench.js WORK_FOLDER [SECTION...]. LARGE names a folder with 2cpu.collapsed.zst, 1cpu.collapsed.zst and
// cpu-wall.jfr.zst; without it, generated profiles of about their size stand in, and the large JFR is left out.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

import { binary, data, filesIn, root, sample } from '../support/jflame.js';
import { seeded } from '../support/random.js';
import { heading, row } from '../support/table.js';
import { longInputs } from './long-inputs.js';
import { cost, measure, measureBeside, measureInTurns, peerOf, quoted } from './measure.js';
import { shapes, writeLines, writeShape } from './shapes.js';
import { writeStarts } from './starts.js';

const [work, ...chosen] = process.argv.slice(2);
fs.mkdirSync(work, { recursive: true });
process.chdir(work);

function made(name, command) {
  if (!fs.existsSync(name)) execFileSync('sh', ['-c', `${command} > part && mv part ${quoted(name)}`]);
  return name;
}

/** Each begins a nanosecond after the one before, since a copy would be skipped. */
function repeatedChunk(name, count) {
  const START_AT = 32;
  const chunks = Array.from({ length: count }, () => fs.readFileSync(name));
  chunks.forEach((bytes, i) => bytes.writeBigUInt64BE(bytes.readBigUInt64BE(START_AT) + BigInt(i), START_AT));
  fs.writeFileSync(`${count}-of-${name}`, Buffer.concat(chunks));
  return `${count}-of-${name}`;
}

const unpacked = (from, name) => made(name, `zstd -dcf ${quoted(from)}`);
const packed = (name, tool) => made(`${name}.${tool}`, `${tool} -c ${name}`);
const recorded = process.env.LARGE && ((name) => unpacked(path.resolve(root, process.env.LARGE, `${name}.zst`), name));
const large = recorded ? ['2cpu.collapsed', '1cpu.collapsed'].map(recorded) : [1, 2].map((seed) => writeShape(`large-${seed}`, 'a random walk, shuffled', seed));
const largeJfr = recorded?.('cpu-wall.jfr');
const jdkJfr = unpacked(data('jfr/jdk17-1cpu.jfr.zst'), 'jdk.jfr');
const chunkedJfr = repeatedChunk(jdkJfr, 50);
const small = ['2cpu', '1cpu'].map((side) => unpacked(sample(`spring/${side}/cpu-1.collapsed.zst`), `small-${side}.collapsed`));
const long = (kind) => writeLines(`long-${kind.replace(/\W+/g, '-')}`, () => longInputs[kind](seeded(kind)));
const exported = (extension) => made(`large.${extension}`, quoted(binary, 'render', large[0], '-o', '-', '--format', extension));
const jflame = (command, inputs, format, ...options) => quoted(binary, command, inputs, options, '-q', '-o', `out.${format}`);
const rerun = (nights) => quoted(binary, 'report', nights, '-q', '-o', `report-of-${nights}`);
const report = (nights) => `${quoted('rm', '-f', `report-of-${nights}/steps.cache`)}; ${rerun(nights)}`;
const sizeOf = (name) => `${(fs.statSync(name).size / 1e6).toFixed(1)} MB`;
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
      ['render large to SVG, `--full`', jflame('render', large[0], 'svg', '--full'), `inferno-flamegraph ${large[0]} > peer.svg`],
      ...['zstd', 'gzip'].map((tool) => [`render large to SVG, from ${tool}`, jflame('render', packed(large[0], tool), 'svg'), `${tool} -dc ${packed(large[0], tool)} | inferno-flamegraph > peer.svg`]),
      ['render large to HTML', jflame('render', large[0], 'html'), `jfrconv ${large[0]} peer.html`],
      ['diff large to SVG', jflame('diff', large, 'svg'), `${inferno(large)} > peer.svg`, large],
      ['diff large to HTML', jflame('diff', large, 'html'), `jfrconv --diff ${quoted(large)} peer.html`],
      ['diff small to SVG', jflame('diff', small, 'svg'), `${inferno(small)} > peer.svg`],
      ['diff small to SVG, `--full`', jflame('diff', small, 'svg', '--full'), `${inferno(small)} > peer.svg`],
      ['diff small to HTML', jflame('diff', small, 'html'), `jfrconv --diff ${quoted(small)} peer.html`],
      ['diff small to PNG', jflame('diff', small, 'png'), `${inferno(small)} | rsvg-convert > peer.png`],
      ...(largeJfr ? [['JFR to HTML'], ['JFR to HTML, cpu alone', '--event', 'cpu']] : [])
        .map(([title, ...options]) => [title, jflame('render', largeJfr, 'html', ...options), `jfrconv --cpu ${largeJfr} peer.html`]),
      ['`perf script` text to SVG', jflame('render', long('perf script'), 'svg'), `inferno-collapse-perf ${long('perf script')} | inferno-flamegraph > peer.svg`],
      ['pprof to SVG', jflame('render', exported('pb.gz'), 'svg'), `pprof -top ${exported('pb.gz')} > peer.txt`],
      ["the JDK's JFR to HTML, 50 chunks", jflame('render', chunkedJfr, 'html'), `jfrconv ${chunkedJfr} peer.html`],
    ];
    heading('Job', 'jflame', 'Peer', 'Its cost', 'Times faster', "Share of md5sum's time");
    for (const [title, own, peer, inputs] of jobs) {
      const [ours, theirs] = measureBeside(own, peer);
      row(title, cost(ours), peerOf(peer).split('-')[0], theirs ? cost(theirs) : 'not on PATH', theirs ? (theirs.ms / ours.ms).toFixed(1) : '',
        inputs ? (ours.ms / measure(quoted('md5sum', inputs)).ms).toFixed(2) : '');
    }
  },

  writers() {
    heading('Output', 'render small', 'diff small', 'render large', 'diff large');
    for (const format of ['txt', 'json', 'md', 'svg', 'png', 'html', 'collapsed', 'collapsed.zst', 'pb.gz', 'speedscope.json'])
      row(format, ...[small, large].flatMap((pair) => [cost(measure(jflame('render', pair[0], format))), /^(collapsed|pb|speedscope)/.test(format) ? '' : cost(measure(jflame('diff', pair, format)))]));
    row('svg --full', ...[small, large].flatMap((pair) => [cost(measure(jflame('render', pair[0], 'svg', '--full'))), cost(measure(jflame('diff', pair, 'svg', '--full')))]));
    row('svg --reverse', ...[small, large].flatMap((pair) => [cost(measure(jflame('render', pair[0], 'svg', '--reverse'))), cost(measure(jflame('diff', pair, 'svg', '--reverse')))]));
  },

  readers() {
    const recordings = { "async-profiler's HTML": 'html/1cpu.html.zst', "Spring's steps": 'actuator/1cpu.json', 'a JVM log': 'logs/1cpu/classes.log.zst', 'a compilation log': 'logs/1cpu/compilation.log.zst' };
    const inputs = [
      ['collapsed, small', small[0]], ['collapsed, large', large[0]],
      ['JFR, small', unpacked(data('jfr/async-cpu-wall-1cpu.jfr.zst'), 'small.jfr')], ...(largeJfr ? [['JFR, large', largeJfr]] : []),
      ["the JDK's JFR, small", jdkJfr], ["the JDK's JFR, 50 chunks", chunkedJfr],
      ["Datadog's JFR", unpacked(data('jfr/datadog.jfr.zst'), 'datadog.jfr')],
      ...Object.entries(recordings).flatMap(([kind, recording], i) => [
        [`${kind}, small`, unpacked(data(recording), `short-${i}`)], [`${kind}, large`, long(kind)],
      ]),
      ...['perf script', 'thread dumps', 'a flame graph SVG'].map((kind) => [`${kind}, large`, long(kind)]),
      ['pprof, large', made('large.pb', `gzip -dc ${exported('pb.gz')}`)], ['speedscope, large', exported('speedscope.json')],
      ['OTLP', unpacked(data('exchange/jfrconv-wall.otlp.zst'), 'wall.otlp')],
      ['a pod', unpacked(data('pod/pod.json'), 'pod.json')], ['cpu.stat', unpacked(data('pod/cpu.stat'), 'cpu.stat')],
      ['a pod as YAML', made('pod.yaml', `cat ${quoted(path.join(root, 'tests/fuzz/corpus/yaml-pod/pod.yaml'))}`)],
      ["Docker's log, large", made('docker.log', `jq -cR '{log: (. + "\\n"), stream: "stdout"}' ${long('a JVM log')}`)],
      ["the CRI's log, large", made('cri.log', `sed 's/^/2027-01-02T10:00:00.000000000Z stdout F /' ${long('a JVM log')}`)],
      ['timestamps', made('times', 'echo 2027-01-02T10:00:00Z 2027-01-02T10:00:41Z')], ['key=value', made('facts', 'echo ready_seconds=41')],
    ];
    heading('Input', 'Size', 'render', 'from a pipe', 'from zstd', 'from gzip', 'diff', 'report of two');
    for (const [title, name] of inputs) {
      const nights = `nights-of-${name}`;
      for (const night of fs.existsSync(nights) ? [] : ['1', '2']) {
        fs.mkdirSync(`${nights}/${night}`, { recursive: true });
        fs.linkSync(name, `${nights}/${night}/${name}`);
      }
      const commands = [
        jflame('render', name, 'json'), `cat ${name} | ${jflame('render', '-', 'json')}`,
        ...['zstd', 'gzip'].map((tool) => jflame('render', packed(name, tool), 'json')),
        jflame('diff', [`${nights}/1`, `${nights}/2`], 'json'), report(nights),
      ];
      row(title, sizeOf(name), ...commands.map((command) => cost(measure(command))));
    }
  },

  archives() {
    heading('Input', 'Size', 'render');
    const packers = { zip: 'zip -q -', tar: 'tar -cf -', 'tar.gz': 'tar -czf -' };
    for (const [title, inputs] of [['two small runs', small], ['two large runs', large]]) {
      row(`${title}, unpacked`, '', cost(measure(jflame('render', inputs, 'json'))));
      for (const [extension, packer] of Object.entries(packers)) {
        const archive = made(`${inputs[0]}.${extension}`, `${packer} ${quoted(inputs)}`);
        row(`${title}, ${extension}`, sizeOf(archive), cost(measure(jflame('render', archive, 'json'))));
      }
    }
  },

  shapes() {
    heading('Shape', 'Size', 'render to SVG', 'inferno', 'diff to SVG', 'inferno', 'diff to PNG and HTML', 'A tenth of it: time ratio');
    for (const shape of Object.keys(shapes)) {
      const name = shape.replace(/\W+/g, '-');
      const pair = [1, 2].map((seed) => writeShape(`${name}-${seed}`, shape, seed));
      const [whole, peer] = measureBeside(jflame('render', pair[0], 'svg'), `inferno-flamegraph ${pair[0]} > peer.svg`);
      const [diff, peerDiff] = measureBeside(jflame('diff', pair, 'svg'), `${inferno(pair)} > peer.svg`);
      const tenth = measure(jflame('render', writeShape(`${name}-tenth`, shape, 1, 0.1), 'svg'));
      row(shape, sizeOf(pair[0]), ...[whole, peer, diff, peerDiff].map((each) => (each ? cost(each) : '')),
        cost(measure(jflame('diff', pair, 'png', '-o', 'out.html'), 3)), (whole.ms / tenth.ms).toFixed(1));
    }
  },

  scaling() {
    const growths = {
      threads: { runs: 1, threads: 500, seconds: 5 },
      runs: { runs: 20, threads: 30, seconds: 5 },
      seconds: { runs: 1, threads: 50, seconds: 50 },
    };
    heading('Ten times the', 'Input', 'render', 'ten times', 'Ratio', 'diff', 'ten times', 'Ratio');
    for (const [what, size] of Object.entries(growths)) {
      for (const format of ['collapsed', 'jfr']) {
        const pairs = [size, { ...size, [what]: 10 * size[what] }].map((each) => ['a', 'b'].map((side) => writeStarts(side, format, each)));
        const cells = (command, sides) => {
          const [one, ten] = measureInTurns(pairs.map((pair) => jflame(command, pair.slice(0, sides), 'html')), [3, 1]);
          return [cost(one), cost(ten), (ten.ms / one.ms).toFixed(1)];
        };
        row(`${what}, from ${size[what]}`, format, ...cells('render', 1), ...cells('diff', 2));
      }
    }
    heading('Job', 'jflame');
    for (const jobs of ['1', '2']) row(`render large, --jobs ${jobs}`, cost(measure(jflame('render', large[0], 'svg', '--jobs', jobs))));
  },

  report() {
    heading('Nights of three runs', 'First report', 'After one more night', 'Again');
    for (const count of [30, 365]) {
      const nights = history(`history-${count}`, count);
      const last = [`${nights}/night-${count - 1}`, `last-of-${nights}`];
      const withoutLast = `${quoted('mv', last)} && ${rerun(nights)}; ${quoted('mv', last[1], last[0])}`;
      row(count, ...[measure(report(nights), 3), measure(rerun(nights), 3, withoutLast), measure(rerun(nights), 3)].map(cost));
    }
  },

  page() {
    console.log();
    for (const profiles of [large, [path.join(root, 'tests/data/jfr/async-large.jfr.zst')]])
      execFileSync('node', [path.join(root, 'tests/bench/page.js'), ...profiles], { stdio: 'inherit' });
  },
};

for (const name of chosen.length ? chosen : Object.keys(sections)) sections[name]();
