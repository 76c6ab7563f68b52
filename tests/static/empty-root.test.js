// The static file, in a root that holds nothing but itself and its inputs, against the ordinary build in this one.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { binary, data, folder, sample } from '../support/jflame.js';
import { asyncProfiler, steps } from '../support/record.js';

const shell = (script, ...args) => execFileSync('sh', ['-ec', script, 'sh', ...args], { encoding: 'utf8' });
const filesUnder = (place) => shell('cd "$1"; find . -type f | sort', place).split('\n').filter(Boolean);

function newRoot(files) {
  const root = folder(files);
  fs.copyFileSync(binary, `${root}/jflame`);
  return root;
}

/** Runs a command, whose outputs go to out/, in both ways. They must agree in every byte. Returns the summary. */
function agree(root, command) {
  const [ordinary, alone] = [[process.env.JFLAME_ORDINARY], ['unshare', '-r', `--root=${root}`, '/jflame']].map(([program, ...args]) => {
    fs.mkdirSync(`${root}/out`);
    const { status, stdout, stderr } = spawnSync(program, [...args, ...command.split(' ')], { cwd: root, encoding: 'utf8', env: { PATH: process.env.PATH } });
    // A report's cache is keyed by the program that made it.
    const names = filesUnder(`${root}/out`).filter((name) => !name.endsWith('steps.cache'));
    const files = names.length ? shell('cd "$1"; shift; sha256sum "$@"', `${root}/out`, ...names) : '';
    fs.rmSync(`${root}/out`, { recursive: true });
    return { status, stdout, stderr, files };
  });
  assert.deepEqual(alone, ordinary);
  return alone;
}

const outputs = (...formats) => formats.map((format) => `-o out/x.${format}`).join(' ');

const root = newRoot();
fs.cpSync(sample(''), `${root}/samples`, { recursive: true });
fs.cpSync(data(''), `${root}/data`, { recursive: true });

for (const command of [
  `diff samples/spring/2cpu samples/spring/slow-bean --interval 10ms ${outputs('png', 'svg', 'html', 'md', 'json', 'txt')}`,
  `render samples/before.collapsed ${outputs('collapsed', 'collapsed.zst', 'pb.gz', 'speedscope.json')}`,
  `render data/path/future-with-decoy --view timeline ${outputs('png', 'json')}`,
  `diff data/jfr/jdk17-2cpu.jfr.zst data/jfr/jdk17-1cpu.jfr.zst ${outputs('html', 'json')}`,
  `diff data/logs/2cpu data/logs/1cpu ${outputs('json')}`,
  ...['pod', 'html/1cpu.html.zst', ...fs.readdirSync(data('exchange')).map((name) => `exchange/${name}`)].map((name) => `render data/${name} ${outputs('json')}`),
  `render data/inputs/hostile-names.collapsed ${outputs('json', 'txt', 'md', 'collapsed')}`,
  'report samples/warmup -o out/report',
]) {
  test(`in an empty root: ${command}`, () => {
    const { status, files } = agree(root, command);
    assert.deepEqual([status, files !== ''], [0, true]);
  });
}

test('in an empty root, every encoding reads as UTF-8 does, and a broken one is refused', () => {
  const stacks = 'żółć;线程池;😀 3\n'.repeat(20_000);
  for (const encoding of ['UTF-16LE', 'UTF-16BE', 'UTF-32LE', 'UTF-32BE']) {
    const bytes = execFileSync('iconv', ['-f', 'UTF-8', '-t', encoding], { input: `\ufeff${stacks}`, maxBuffer: 1 << 30 });
    const place = newRoot({ whole: bytes, cut: bytes.subarray(0, -1), broken: Buffer.concat([bytes, Buffer.alloc(8, 0xdc)]) });
    assert.match(agree(place, 'render whole -o - --format collapsed').stdout, /^żółć;线程池;😀 60000$/m);
    assert.match(agree(place, `render cut ${outputs('json')}`).stderr, /ends early/);
    assert.match(agree(place, `render broken ${outputs('json')}`).stderr, /invalid character/);
  }
});

const pod = `apiVersion: v1
kind: Pod
spec: {containers: [{name: app, resources: {limits: {cpu: 1500m}}}]}
status:
  conditions: [{type: Ready, status: "True", lastTransitionTime: "2027-01-02T12:00:43+02:00"}]
  containerStatuses: [{name: app, state: {running: {startedAt: "2027-01-02T10:00:00Z"}}}]
`;

test('in an empty root, archives keep their names, and YAML is read', () => {
  const place = newRoot({
    'żółć/a.collapsed': 'a;b 3\n',
    'żółć/线程.txt': 'not a profile\n',
    'żółć/pod.yaml': pod,
  });
  shell('cd "$1"; zip -qr a.zip żółć; tar -czf a.tgz żółć; tar -cJf a.txz --format=pax żółć; tar -cjf a.tbz2 żółć; rm -r żółć', place);
  for (const name of ['a.zip', 'a.tgz', 'a.txz', 'a.tbz2']) {
    const { stdout, stderr } = agree(place, `render ${name} -o - --format json`);
    assert.match(stderr, /żółć\/线程\.txt/);
    const { facts, measures } = JSON.parse(stdout);
    assert.deepEqual([measures.cpu.total, facts.cpu_limit, facts.ready_seconds], [3, 1.5, 43]);
  }
});

test('in an empty root, a name that no font has still gets a picture, and a missing family an error', () => {
  const draw = (...args) => spawnSync('unshare', ['-r', `--root=${root}`, '/jflame', 'render', 'data/inputs/hostile-names.collapsed', '-q', '-o', 'x.png', ...args], { encoding: 'utf8' });
  const { status, stderr } = draw();
  assert.deepEqual([status, stderr, fs.readFileSync(`${root}/x.png`, 'latin1').slice(1, 4)], [0, '', 'PNG']);
  assert.match(draw('--font', 'Liberation Serif').stderr, /^jflame: no font is installed[^\n]*\n$/);
});

test('in a root that lacks what starting a command needs, the error names it', () => {
  const files = {};
  for (const needed of ['bin/sh', 'dev/null', 'proc/self']) {
    const { stderr } = spawnSync('unshare', ['-r', `--root=${newRoot(files)}`, '/jflame', 'record', 'java -jar app.jar'], { encoding: 'utf8' });
    assert.match(stderr, new RegExp(`^jflame: /${needed} is missing`));
    files[needed] = '';
  }
});

/** A root whose inputs are a shell, a JVM and a TLS server, with their libraries. It has no /etc and no locale. */
function rootWithJava() {
  const place = newRoot();
  shell(`cd "$1"; mkdir bin dev proc tmp
    jlink --add-modules java.base,jdk.jfr,jdk.management --output jdk
    cp /bin/sh "$(command -v openssl)" "$2" bin; cp -r "$3" classes
    ldd bin/* jdk/bin/java jdk/lib/server/libjvm.so jdk/lib/libzip.so | grep -oE '\\s/\\S+' | grep -v "$1" | xargs cp --parents -t .
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -keyout server.pem -out server.pem 2>&1`, place, asyncProfiler, /-cp (\S+)/.exec(steps())[1]);
  return place;
}

test('beside a shell and a JVM alone, it records and tunes', async (context) => {
  const place = rootWithJava();
  const java = (list) => `/jdk/bin/java -cp classes Steps ${list}`;
  const enter = 'mount --rbind /proc "$0/proc" && mount --rbind /dev "$0/dev" && exec unshare --root="$0" /jflame "$@"';
  function inRoot(...args) {
    const { status, stdout, stderr } = spawnSync('unshare', ['-rm', 'sh', '-c', enter, place, ...args, '--runs', '1', '-o', '-', '--format', 'json'], { encoding: 'utf8', env: { PATH: process.env.PATH } });
    assert.deepEqual([status, stderr], [0, '']);
    return JSON.parse(stdout);
  }
  await context.test('an HTTP answer by the name localhost, with a profile', () => {
    const result = inRoot('record', java('serve={port} sleep=400 up'), '--ready', 'http://localhost:{port}/', '--profiles', '1', '--profiler', `/bin/${path.basename(asyncProfiler)}`);
    assert.ok(result.facts.ready_seconds >= 0.4 && result.measures.cpu.total > 0);
  });
  await context.test('an HTTPS answer', () => {
    const command = `${java('stay')} & ${java('sleep=400')}; /bin/openssl s_server -quiet -www -accept 127.0.0.1:{port}`;
    assert.ok(inRoot('record', command, '--ready', 'https://127.0.0.1:{port}/', '--profiles', '0').facts.ready_seconds >= 0.4);
  });
  await context.test('tune', () => {
    assert.ok(inRoot('tune', java('say=up stay'), '--ready', 'log:^up').remedies.length > 0);
  });
});
