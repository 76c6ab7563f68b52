import assert from 'node:assert/strict';
import { execFile, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { test } from 'node:test';

import { serveGitHub } from '../support/github.js';
import { binary, file, folder, root, sample } from '../support/jflame.js';
import { steps } from '../support/record.js';

async function job({ comments, readOnly }, variables = {}) {
  const cwd = folder({ output: '', summary: '' });
  const env = {
    ...process.env, ...(await serveGitHub(comments, readOnly)), JFLAME: binary, no_proxy: '127.0.0.1',
    GITHUB_REPOSITORY: 'acme/shop', GITHUB_OUTPUT: `${cwd}/output`, GITHUB_STEP_SUMMARY: `${cwd}/summary`,
    JFLAME_BEFORE: sample('spring/2cpu'), JFLAME_AFTER: sample('spring/slow-bean'), JFLAME_FOLDER: `${cwd}/out`, JFLAME_PULL_REQUEST: '7', ...variables,
  };
  const read = (name) => fs.readFileSync(`${cwd}/${name}`, 'utf8');
  const step = (name, more) => new Promise((resolve) => {
    execFile(`${root}/scripts/pull-request.sh`, [name], { cwd, env: { ...env, ...more } }, (error, stdout) => resolve({ status: error?.code ?? 0, stdout }));
  });
  return { cwd, read, step, comments: () => comments };
}

test("one comment is made and then updated, and nobody else's is touched", async () => {
  const quoted = { id: 1, user: { login: 'reviewer' }, body: '<!-- jflame -->\nquoted' };
  const { cwd, read, step, comments } = await job({ comments: [quoted] });
  await step('diff');
  assert.equal((await step('github', { JFLAME_LINK: 'https://ci.example/1' })).status, 0);
  assert.match(comments()[1].body, /^<!-- jflame -->\n### Slower[^]*\(https:\/\/ci\.example\/1\)/);
  assert.match(read('summary'), /PriceCache\.preload/);
  assert.match(read('output'), /^verdict=slower$/m);
  assert.deepEqual(fs.readdirSync(`${cwd}/out`), ['.status', 'diff.html', 'diff.json', 'diff.md', 'diff.png']);

  await step('diff', { JFLAME_AFTER: sample('spring/2cpu') });
  await step('github');
  assert.deepEqual(comments().map(({ body }) => body.split('\n')[1].slice(0, 13)), ['quoted', '### No change']);
  await step('github', { JFLAME_NAME: 'wall' });
  assert.equal(comments().length, 3);
});

test("an app's token finds its own comment again", async () => {
  const { step, comments } = await job({ comments: [] }, { GH_TOKEN: 'startup-checks[bot]' });
  await step('diff');
  for (let push = 0; push < 2; push++) await step('github');
  assert.deepEqual(comments().map(({ user }) => user.login), ['startup-checks[bot]']);
});

test("names reach GitHub's log only while its commands are off", async () => {
  const { step } = await job({ comments: [] }, {
    GITHUB_ACTIONS: 'true', JFLAME_BEFORE: file('root;base 500\n'), JFLAME_AFTER: file('root;base 500\nroot;##[error]x 900\n'), JFLAME_FAIL_OVER: '5%',
  });
  assert.match((await step('diff')).stdout, /^::stop-commands::(\w{32})\n.*##\[error\]x[^]*\n::\1::\n$/);
});

test('an exceeded limit fails the job after the answer is posted, and bad input at once', async () => {
  const { step, comments } = await job({ comments: [] }, { JFLAME_INTERVAL: '10ms', JFLAME_FAIL_OVER: '50%\n200ms\n' });
  assert.equal((await step('diff')).status, 0);
  assert.equal((await step('github')).status, 1);
  assert.match(comments()[0].body, /limit 200ms is exceeded/);
  assert.equal((await step('diff', { JFLAME_AFTER: 'missing' })).status, 2);
});

test('a limit in doubt fails the job after the answer is posted too', async () => {
  const [before, after] = [10, 13].map((seconds) => folder({ 'facts.txt': `ready_seconds=${seconds}\n` }));
  const { step, comments } = await job({ comments: [] }, { JFLAME_BEFORE: before, JFLAME_AFTER: after, JFLAME_FAIL_OVER: '1%' });
  assert.deepEqual([(await step('diff')).status, (await step('github')).status, comments().length], [0, 3, 1]);
});

test('two commands are started, judged and posted', async () => {
  const { step, comments } = await job({ comments: [] }, {
    JFLAME_BEFORE_COMMAND: steps('say=up stay'), JFLAME_AFTER_COMMAND: steps('sleep=800 say=up stay'), JFLAME_READY: 'log:^up', JFLAME_LOCKSTEP: 'true',
    JFLAME_FAIL_OVER: '200ms', JFLAME_OPTIONS: '--runs=1\n--profiles=0',
  });
  assert.equal((await step('diff')).status, 0);
  assert.equal((await step('github')).status, 1);
  assert.match(comments()[0].body, /### Slower: Ready in[^]*outside the lockstep/);
  assert.equal((await step('diff', { JFLAME_AFTER_COMMAND: '' })).status, 2);
});

test('a token that cannot comment leaves a warning and the step summary', async () => {
  const { read, step } = await job({ comments: [], readOnly: true });
  await step('diff');
  const { status, stdout } = await step('github');
  assert.deepEqual([status, stdout.startsWith('::warning::'), read('summary').includes('Slower')], [0, true, true]);
});

test('inputs are never run as shell', async () => {
  const { cwd, read, step } = await job({ comments: [] }, { JFLAME_OPTIONS: '--label\n$(touch ran); `touch ran` *' });
  await step('diff');
  assert.equal(JSON.parse(read('out/diff.json')).before.label, '$(touch ran); `touch ran` *');
  assert.ok(!fs.existsSync(`${cwd}/ran`));
  assert.doesNotMatch(fs.readFileSync(`${root}/action.yml`, 'utf8'), /run:.*\$\{\{/);
});

test('on GitLab the picture is uploaded and one note is kept', async (context) => {
  const notes = [{ id: 1, author: { username: 'reviewer' }, body: '<!-- jflame -->' }];
  const server = http.createServer(async (request, response) => {
    let text = '';
    for await (const chunk of request) text += chunk;
    const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
    const body = new URLSearchParams(text).get('body');
    let answer = {};
    if (request.headers['private-token'] !== 'secret') response.statusCode = 401;
    else if (pathname === '/user') answer = { username: 'bot' };
    else if (pathname === '/projects/3/uploads') answer = { markdown: text.includes('PNG') ? '![diff](/uploads/diff.png)' : '' };
    else if (request.method === 'GET') answer = notes.slice(searchParams.get('page') - 1, searchParams.get('page'));
    else if (request.method === 'POST') notes.push({ id: notes.length + 1, author: { username: 'bot' }, body });
    else notes.find(({ id }) => pathname === `/projects/3/merge_requests/7/notes/${id}`).body = body;
    response.end(JSON.stringify(answer));
  }).listen(0, '127.0.0.1');
  context.after(() => server.close());
  await once(server, 'listening');
  const { step } = await job({}, { CI_API_V4_URL: `http://127.0.0.1:${server.address().port}`, CI_PROJECT_ID: '3', CI_MERGE_REQUEST_IID: '7', GITLAB_TOKEN: 'secret' });
  await step('diff');
  for (let i = 0; i < 2; i++) assert.equal((await step('gitlab')).status, 0);
  assert.equal(notes.length, 2);
  assert.match(notes[1].body, /Slower[^]*!\[diff\]/);
});

/** Runs the action's first step in a source folder, and gives its outputs. */
function prepare(source, given = '') {
  const temp = folder({ output: '' });
  const env = { ...process.env, RUNNER_TEMP: temp, GITHUB_OUTPUT: `${temp}/output`, JFLAME_BINARY: given };
  const { status, stderr } = spawnSync(`${source}/scripts/provide-binary.sh`, ['prepare'], { env, encoding: 'utf8' });
  return { status, stderr, ...Object.fromEntries(fs.readFileSync(`${temp}/output`, 'utf8').split('\n').map((line) => line.split('='))) };
}

test('the action takes a downloaded binary, and refuses one that is missing or does not run', async () => {
  const { status, path, key } = prepare(root, file(fs.readFileSync(binary), 'a download'));
  assert.deepEqual([status, key], [0, undefined]);
  const { read, step } = await job({ comments: [] }, { JFLAME: path });
  await step('diff');
  assert.match(read('output'), /^verdict=slower$/m);
  assert.match(prepare(root, 'missing').stderr, /names no file/);
  assert.match(prepare(root, file('Not Found')).stderr, /does not run here/);
});

test("the action's cache key follows the source, and not its place or its build", () => {
  const keyOf = (files) => {
    const source = folder({ ...files, 'scripts/install-packages.sh': '' });
    fs.chmodSync(`${source}/scripts/install-packages.sh`, 0o755);
    fs.copyFileSync(`${root}/scripts/provide-binary.sh`, `${source}/scripts/provide-binary.sh`);
    return prepare(source).key;
  };
  assert.equal(keyOf({ 'cli/main.c': 'a' }), keyOf({ 'cli/main.c': 'a', 'build/jflame': 'built' }));
  assert.notEqual(keyOf({ 'cli/main.c': 'a' }), keyOf({ 'cli/main.c': 'b' }));
});
