// Files as kubectl, curl, container runtimes and frameworks leave them, and files that are no profile.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';

import { data, file, folder, json, onlyMeasure, output, refusal, run, unpack } from '../support/jflame.js';

const saved = (content) => file(content, 'saved.txt');
const factsOf = (content) => json(['render', saved(content)]).facts;
const clean = fs.readFileSync(data('inputs/clean.collapsed'), 'utf8');
const started = '2027-01-02T10:00:41.120Z  INFO 1 --- [main] c.e.App : Started App in 36.2 seconds (process running for 40.9)\n';
const gcLog = unpack(data('logs/2cpu/gc.log.zst'));

const secretLines = [
  '2027-01-02T10:00:05.120Z  INFO 1 --- [main] c.e.Db : jdbc:sqlserver://db:1433;user=sa;password=hunter2, pool size 10',
  '10:00:05.120 [main] c.e.Db - hunter2;retry 10',
  '[INFO] hunter2;retry 10',
  'jdbc:sqlserver://db:1433;user=sa;password=hunter2 10',
  'Server=db;User Id=sa;Password=hunter2;Max Pool Size 10',
  'the password is hunter2, attempt 10',
  'jdbc:oracle:thin:scott/hunter2@db:1521;pool 10',
  'amqp://sa:hunter2@mq;heartbeat 30',
];

for (const line of secretLines) {
  test(`a log line is never a stack: ${line}`, () => {
    assert.doesNotMatch(refusal(['render', saved(`${line}\n`)]), /hunter2/);
    const log = json(['render', saved(`${line}\n${started}`)]);
    assert.deepEqual([log.measures, log.facts.spring_started_seconds], [{}, 36.2]);
    assert.equal(onlyMeasure(json(['render', folder({ 'cpu.collapsed': clean, 'app.log': `${line}\n` })])).runs, 1);
    for (const stacks of [clean, 'a;b 30\na;c 12\n']) {
      const result = run(['render', file(`${line}\n${stacks}${line}\n`), '-o', '-', '--format', 'collapsed']);
      assert.doesNotMatch(result.stdout + result.stderr, /hunter2/);
      assert.match(result.stderr, /:1: skipped 2 lines of console output/);
    }
  });
}

test('among stacks with thread ids, a sentence with a semicolon is console output', () => {
  assert.equal(onlyMeasure(json(['render', file(`${clean}Logging in with hunter2;attempt 10\n`)])).total, 42);
});

test('short lines that open with a setting do not make a file a profile', () => {
  for (const line of ['level=info msg=login;hunter2;retry 10', 'export KEY=hunter2;sleep 10', 'Content-Type: text/html;hunter2 200'])
    assert.match(refusal(['render', saved(`${line}\n`.repeat(9))]), /not a profile/);
  assert.equal(onlyMeasure(json(['render', saved('pid=7;a;b;c;d 5\n')])).total, 5);
  assert.equal(onlyMeasure(json(['render', saved('f https://cdn.example/a@1/b.js;g 5\n')])).total, 5);
});

test('odd names are still stacks', () => {
  const stacks = ['[Timer 10:00:00 INFO tid=7];a 1', 'std::map<a, b>::at;A::operator=(A&&) 2', 'block in run - a.rb:3;each;name= - b.rb:4 4', 'main (a.py:1);f (b.py:2) 8'];
  stacks.forEach((stack, i) => assert.equal(onlyMeasure(json(['render', saved(`${stack}\n`)])).total, 2 ** i));
});

test('stacks amid a console are found', () => {
  const chatter = 'Starting\n'.repeat(30);
  assert.equal(onlyMeasure(json(['render', saved(`${chatter}${'a;b 2\n'.repeat(8)}${chatter}`)])).total, 16);
});

test('names and numbers are a profile only in a file that is named like one', () => {
  assert.match(refusal(['render', saved('anon 4096\nfile 8192\n')]), /not a profile/);
  assert.equal(onlyMeasure(json(['render', file('parse 5\nlink 3\n')])).total, 8);
});

test('a file of a kind that is not read is named as what it is, whatever the options', () => {
  const kinds = [
    ['1.204: [GC (Allocation Failure) 8192K->910K(30720K), 0.0031 secs]\nAdaptiveSizeStop: collection: 1\n', /GC log .* JDK 8/],
    [output('svg', ['render', file(clean)]), /an SVG/],
    ['PERFILE2\0\0\0', /perf script/],
    ['<!DOCTYPE html>\n<p>Sign in;please 1\nor\nnot\n', /web page/],
    ['dd 5 1.0: cycles:\r\t4a main (/dd)\r', /carriage return/],
    ['{"status": 404}', /JSON/],
    ['<svg onload="init(evt)"><g><title>a (5 samples, 1.00%; -0.20%)</title></g></svg>', /difference of two/],
    ['```json\n{}\n```\n', /Markdown/],
    [started.replaceAll(' ', '\xa0'), /no-break spaces/],
    ['2027-01-02T10:00:41Z Full thread dump OpenJDK:\n', /a prefix on each line/],
    ['# jflame format=1 measure=cpu\ra;b 1\r', /carriage return/],
  ];
  for (const [content, says] of kinds) assert.match(refusal(['render', file(content), '--skip-bad-lines']), says);
});

test("kubectl's notices and curl's headers are passed over, and lines keep their numbers", () => {
  const notice = 'Defaulted container "app" out of: app, istio-proxy\n';
  assert.deepEqual(factsOf(`${notice}200000 100000\nusage_usec 41250000\n`).cpu_seconds, 41.25);
  assert.match(refusal(['render', saved(`${notice}usage_usec 1\nnr_periods x\n`)]), /saved\.txt:3: /);
  const steps = fs.readFileSync(data('actuator/1cpu.json'), 'utf8');
  const headers = 'HTTP/1.1 302 \r\nLocation: /x\r\n\r\nHTTP/2 200 \r\nSet-Cookie: a=b;c 1\r\n\r\n';
  assert.deepEqual(json(['render', saved(headers + steps)]).measures, json(['render', saved(steps)]).measures);
});

test('facts may have a colon, and times a space', () => {
  assert.equal(factsOf('---\nready_seconds: 41.2\nwarmup_seconds: 3\n').ready_seconds, 41.2);
  assert.equal(factsOf('2027-01-02 11:00:00+01:00\n2027-01-02 10:00:43,5 +0000\n').ready_seconds, 43.5);
  assert.equal(onlyMeasure(json(['render', folder({ a: clean, 'otel.yaml': 'collector:\n  port: 1\n' })])).total, 42);
});

const pod = (ready) => `apiVersion: v1
kind: Pod
spec:
  containers:
  - env:
    - {name: DB_PASSWORD, value: hunter2}
    name: app
    resources:
      limits:
        cpu: 1500m
status:
  conditions:
  - lastTransitionTime: "2027-01-02T10:00:${ready}Z"
    status: "True"
    type: Ready
  containerStatuses:
  - name: app
    state:
      running:
        startedAt: "2027-01-02T10:00:00Z"
`;

test('pods are read from YAML: one, a list, or several documents', () => {
  const item = (ready) => `- ${pod(ready).replaceAll('\n', '\n  ').trimEnd()}\n`;
  assert.deepEqual([factsOf(pod(43)).ready_seconds, factsOf(pod(43)).cpu_limit], [43, 1.5]);
  assert.equal(factsOf(`apiVersion: v1\nitems:\n${item(40)}${item(50)}kind: List\n`).ready_seconds, 45);
  assert.equal(factsOf(`${pod(40)}---\n${pod(44)}`).ready_seconds, 42);
  assert.match(refusal(['render', saved(`${pod(43)}x: "hunter2`)]), /^(?!.*hunter2).*saved\.txt:21: the YAML is malformed/);
  assert.match(refusal(['render', saved(`${pod(43)}x: ${'['.repeat(200)}`)]), /nested more than 100/);
});

test('a log gives the same facts with any decorators, and as any runtime stores it', () => {
  const log = gcLog + unpack(data('logs/1cpu/classes.log.zst')) + started;
  const lines = log.trimEnd().split('\n');
  const time = '2027-01-02T10:00:41.123456789Z';
  const bare = (line) => line.replace(/^(\[[^\]]*\])+ /, '');
  const forms = [
    bare,
    (line) => `[2027-01-04T17:13:55.136+0000] ${bare(line)}`,
    (line) => `[pod/orders-0/app] ${line}`,
    (line) => `${time} ${bare(line)}`,
    (line) => JSON.stringify({ log: `${line}\n`, stream: 'stdout', time }),
    (line) => `${time} stdout P ${line.slice(0, 9)}\n${time} stderr F other\n${time} stdout F ${line.slice(9)}`,
  ];
  const expected = factsOf(log);
  assert.equal(expected.classes_loaded, lines.filter((line) => line.includes(' source: ')).length);
  assert.equal(expected.gc_count, lines.filter((line) => / Pause .*ms$/.test(line)).length);
  for (const form of forms) assert.deepEqual(factsOf(`${lines.map(form).join('\n')}\n`), expected, form(lines[0]));
  assert.match(refusal(['render', saved(`${forms[4](lines[0])}\n{"log":"cut`)]), /saved\.txt:2: .*container's log/);
});

test('"Data source" is not a loaded class', () => {
  assert.equal(factsOf(`[main] Data source: h2\n${started}`).classes_loaded, undefined);
});

test('a no-break space is a space, and a NUL in a JSON string is no damage', () => {
  assert.deepEqual(factsOf(`${started}[0.1s][info][class,load]\xa0a.B\xa0source:\xa0jrt:/java.base\n`).classes_loaded, 1);
  const text = fs.readFileSync(data('pod/pod.json'), 'utf8');
  assert.deepEqual(factsOf(text.replace('{', '{"note": "\\u0000",')), factsOf(text));
});

test('other servers say how long they took', () => {
  const lines = [
    'INFO [io.quarkus] (main) shop 1.0 on JVM (powered by Quarkus 3.8.1) started in 3.120s. Listening on: http://0.0.0.0:8080',
    '[main] INFO io.micronaut.runtime.Micronaut - Startup completed in 3120ms. Server Running: http://localhost:8080',
    'INFO [main] org.apache.catalina.startup.Catalina.start Server startup in [3120] milliseconds',
    'INFO [main] org.apache.catalina.startup.Catalina.start Server startup in [3,120] milliseconds',
    '(powered by Quarkus \x1b[38;5;2m3.8.1\x1b[39m) started in \x1b[38;5;2m3.120\x1b[39ms. Listening',
    'INFO: Server startup in 3120 ms',
    'INFO: Server startup in [3\xa0120] milliseconds',
    ':INFO:oejs.Server:main: Started @3120ms',
    ':INFO :oejs.Server:main: Started oejs.Server@5c7933ad{STARTING}[12.0.5,sto=5000] @3120ms',
  ];
  for (const line of lines) assert.equal(factsOf(`${line}\n`).server_started_seconds, 3.12, line);
});

test('odd bytes in a property do not damage a compilation log', () => {
  const log = "<?xml version='1.0' encoding='UTF-8'?>\n<hotspot_log>\n<properties>\na=\x01\x1b\xe9\n</properties>\n<tty>\n<nmethod level='3'/>\n</tty>\n";
  assert.equal(factsOf(Buffer.from(log, 'latin1')).compilation_count, 1);
});

test('a slash may end the package of a Java frame', () => {
  assert.match(output('collapsed', ['render', saved('com.shop.web/Home.show;com.shop/Cart.total 90\n')]), /^com\.shop\.web\.Home\.show;com\.shop\.Cart\.total 90$/m);
});

test('records with semicolons between their fields are no stacks', () => {
  for (const record of ['alice;hunter2;2027-01-05 10:00:1;login 200', '20270105;alice;hunter2;took 1', 'alice;INFO;hunter2;took 1', 'alice;hunter2;05.01.2027 7'])
    assert.doesNotMatch(refusal(['render', saved(`${record}\n`.repeat(12))]), /hunter2/);
});

test('a table is no stacks, though it has no date and each row ends in a number', () => {
  const rows = (row) => ['alice', 'bob', 'carol', 'dave'].map((name, i) => `${row(name, i)}\r\n`).join('');
  const tables = {
    plain: rows((name, i) => `${name};hunter2;Main Street ${i}`),
    headed: `sep=;\nteam;password;place\n${rows((name, i) => `ops;hunter2;${name} ${i}`)}`,
    quoted: rows((name, i) => `ops;"hunter2${i ? '' : ';x'}";${name} ${i}`),
    numbered: 'ops;1.042,50;hunter2;room 7\n',
    addressed: 'alice@example.org;hunter2;room 7',
    'ragged.CSV': 'ops;hunter2;room 7\nops;hunter2 1\n',
  };
  for (const [name, text] of Object.entries(tables)) assert.match(refusal(['render', folder({ [name]: text }) + `/${name}`]), /looks like a table/, name);
  const beside = run(['render', folder({ ...tables, run: 'main;a 3\nmain;b 4\nmain;c 5\n' }), '-o', '-', '--format', 'collapsed']);
  assert.match(beside.stderr, /skipped, as no known kind of file: .* and 1 more/);
  assert.match(beside.stdout, /^#.*\nmain;a 3\nmain;b 4\nmain;c 5\n$/);
  assert.match(output('collapsed', ['render', folder({ 'a.collapsed': 'a;x 1\nb;y 2\nc;a z 3\n' })]), /^c;a z 3$/m);
});

test('stacks of one depth are no table, even from a pipe', () => {
  for (const input of ['a;x 1\nb;y 2\nc;z 3\n', 'main;a;x 1\nmain;b;y 2\nmain;c;itable stub 3\n'])
    assert.equal(output('collapsed', ['render', '-'], { input }).replace(/^#.*\n/, ''), input);
});
