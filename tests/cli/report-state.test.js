import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';

import { folder, sample } from '../support/jflame.js';
import { date, datedNights, profile, report } from '../support/report.js';

const [quiet, cache, retry] = [{}, { fillCache: 600 }, { retry: 400 }];
const of = (nights, ...options) => report(folder(datedNights(nights)), ...options);
const states = ({ regressions }) => regressions.map(({ status, since, until, cause }) => [status, since, until, cause]);

test('the night after a regression, every output says that it is still there', () => {
  const made = of([quiet, quiet, quiet, cache, cache]);
  assert.deepEqual(states(made), [['open', date(4), null, 'a.Shop.fillCache']]);
  for (const text of [made.headline, made.stdout, made.read('summary.md').replaceAll(/[`\\]/g, ''), made.read('index.html').match(/<h1.*/)[0]])
    assert.match(text, /Still slower since 2026-12-04, in Shop\.fillCache/);
  assert.match(of([quiet, quiet, quiet, cache]).headline, /^Slower: .*Shop\.fillCache/);
});

test('each regression is fixed by its own fix, and can come back', () => {
  const both = { ...cache, ...retry };
  const nights = [quiet, quiet, cache, cache, both, both, retry, retry, quiet, quiet, cache];
  assert.match(of(nights.slice(0, 6)).headline, /^Still slower since 2026-12-03, in Shop\.fillCache.*1 later regression is open too/);
  assert.match(of(nights.slice(0, 7)).headline, /^Still slower since 2026-12-05, in Shop\.retry/);
  assert.match(of(nights.slice(0, 10)).headline, /^No change/);
  const made = of(nights);
  assert.deepEqual(states(made), [
    ['fixed', date(3), date(7), 'a.Shop.fillCache'],
    ['fixed', date(5), date(9), 'a.Shop.retry'],
    ['open', date(11), null, 'a.Shop.fillCache'],
  ]);
  assert.match(made.read('index.html'), /Open since 2026-12-11[^]*Fixed in 2026-12-09, open since 2026-12-05/);
  assert.deepEqual(made.methods.map(({ name, weights }) => [name, weights]), [
    ['a.Shop.fillCache', [0, 0, 600, 600, 600, 600, 0, 0, 0, 0, 600]],
    ['a.Shop.retry', [null, null, 0, 0, 400, 400, 400, 400, 0, 0, 0]],
  ]);
});

test('half a fix leaves a regression open, and a swap opens another', () => {
  assert.deepEqual(states(of([quiet, quiet, { fillCache: 1500 }, { fillCache: 1500 }, cache])), [['open', date(3), null, 'a.Shop.fillCache']]);
  assert.deepEqual(states(of([quiet, quiet, cache, cache, { scan: 1000 }])).map(([status]) => status), ['fixed', 'open']);
});

test('the way back from one quick night is no regression', () => {
  const made = of([cache, cache, cache, quiet, cache, cache]);
  assert.deepEqual([made.verdicts.slice(3), made.regressions], [['faster', 'slower', 'unchanged'], []]);
});

test('against a baseline, a regression lasts while entries are slower than that', () => {
  assert.deepEqual(states(of([quiet, cache, cache, quiet, retry], '--baseline', date(1))), [
    ['fixed', date(2), date(4), 'a.Shop.fillCache'],
    ['open', date(5), null, 'a.Shop.retry'],
  ]);
});

test('a link, a copy or a baseline is not the latest entry', () => {
  const files = datedNights([quiet, quiet, quiet, cache]);
  const names = (made) => [made.status, made.entries.map(({ name }) => name)];
  const dates = [1, 2, 3, 4].map(date);
  const judged = (more, ...options) => report(folder({ ...files, ...more }), '--fail-over', '3%', ...options);
  const linked = folder(files);
  fs.symlinkSync(date(4), `${linked}/newest`);
  assert.deepEqual(names(report(linked, '--fail-over', '3%')), [1, dates]);
  assert.deepEqual(names(judged({ 'latest/0.collapsed': files[`${date(4)}/0.collapsed`], 'latest/1.collapsed': files[`${date(4)}/1.collapsed`] })), [1, dates]);
  assert.deepEqual(names(judged({ 'baseline-v1/0': profile(quiet, 20) })), [1, ['baseline-v1', ...dates]]);
  assert.deepEqual(names(judged({ 'main/0': profile(quiet, 20) }, '--baseline', 'main')), [1, ['main', ...dates]]);
  assert.deepEqual(names(judged({ 'latest/0': profile(cache, 20) })), [0, [...dates, 'latest']]);

  const unclear = report(folder({ ...datedNights([quiet, quiet, quiet]), 'main/0': profile(quiet, 20) }), '--fail-over', '3%');
  assert.equal(unclear.status, 2);
  assert.match(unclear.stderr, /main has no date or number/);
});

const contents = ({ files, out }) => Object.fromEntries(files.filter((name) => name !== 'steps.cache').map((name) => [name, fs.readFileSync(`${out}/${name}`, 'latin1')]));
const inodes = ({ files, out }) => new Map(files.map((name) => [name, fs.statSync(`${out}/${name}`).ino]));

test('a rerun redoes only the new night, and gives what a first run would', () => {
  const nights = [...Array(24).fill(quiet), cache, cache, quiet];
  const history = folder(datedNights(nights.slice(0, 24)));
  for (const night of [2, 20])
    fs.writeFileSync(`${history}/${date(night)}/notes.md`, 'Reading this night warns of this file.');
  let former = report(history);
  assert.match(former.stderr, /12-02\/notes\.md/);
  for (let night = 25; night <= nights.length; night++) {
    const before = inodes(former);
    fs.cpSync(`${folder(datedNights(nights))}/${date(night)}`, `${history}/${date(night)}`, { recursive: true });
    former = report(history, '-o', former.out, '--fail-over', '500%');
    const written = [...inodes(former)].filter(([name, inode]) => name.startsWith('entry') && before.get(name) !== inode);
    assert.deepEqual(written.map(([name]) => name), [`entry-${date(night - 1)}.html`, `entry-${date(night)}.html`, `entry-${date(night)}.png`]);
    assert.doesNotMatch(former.stderr, /12-02\/notes\.md/);
  }
  assert.deepEqual(contents(former), contents(report(history, '--fail-over', '500%')));
});

test('nights that are judged side by side give what they would in turn', () => {
  const files = datedNights([...Array(10).fill(quiet), ...Array(5).fill(cache), quiet, retry, retry, retry, retry]);
  const history = folder({ ...files, [`${date(5)}/0.collapsed`]: '', [`${date(13)}/0.collapsed`]: '[main tid=1];a/App.main_[0' });
  for (const options of [[], ['--baseline', date(3)]]) {
    const [inTurn, beside] = ['1', '5'].map((jobs) => report(history, '--jobs', jobs, ...options));
    assert.deepEqual(contents(beside), contents(inTurn));
    assert.deepEqual(beside.entries[11].compared_with, options.length ? [date(3)] : [date(11)]);
    assert.deepEqual(beside.entries[9].compared_with, (options.length ? [3] : [2, 3, 4, 6, 7, 8, 9]).map(date));
    assert.deepEqual(fs.readdirSync(beside.out), [...beside.files].sort());
  }
});

test('a rerun notices a changed night, other options, a lost page and a damaged cache', () => {
  const history = folder(datedNights([quiet, quiet, cache, cache]));
  const { out } = report(history);
  const again = (...options) => assert.deepEqual(contents(report(history, '-o', out, ...options)), contents(report(history, ...options)));
  const night = `${history}/${date(2)}/0.collapsed`;
  const { atime, mtime } = fs.statSync(night);
  fs.writeFileSync(night, fs.readFileSync(night, 'utf8').replace(' 1002', ' 1009'));
  fs.utimesSync(night, atime, mtime);
  again();
  fs.rmSync(`${out}/entry-${date(3)}.png`);
  again();
  fs.writeFileSync(`${out}/steps.cache`, fs.readFileSync(`${out}/steps.cache`, 'utf8').replaceAll('fillCache', 'other'));
  again();
  again('--interval', '10ms');
});

test('a warm-up report says where the gain levels off, or that it has not', () => {
  const series = (costs) => report(folder(Object.fromEntries(costs.flatMap((serve, i) =>
    [0, 1].map((run) => [`warmup-${100 * i}/${run}`, profile({ serve }, 2 * i + run)])))));
  const level = series([9000, 4000, 1200, 1050, 1000]);
  assert.deepEqual([level.warm_up, level.regressions], [{ outcome: 'level', levels_off_at: 'warmup-200' }, []]);
  assert.match(level.headline, /^The gain levels off at warmup-200/);
  assert.equal(series([1000, 1000, 1000]).warm_up.outcome, 'no-gain');
  assert.match(report(sample('warmup'), '--interval', '1ms').headline, /^The gain has not levelled off: warmup-5000 takes 503 ms of CPU/);
  assert.equal(of([cache, quiet, quiet]).warm_up, undefined);
});

test('a change of set-up is marked on the night it came, and on no other', () => {
  const limits = [2, 2, 4, 4, 4].map((cpus, i) => [`${date(i + 1)}/facts`, `cpu_limit=${cpus}\nclasses_loaded=${5000 + i}\n`]);
  const { entries, read } = report(folder({ ...datedNights(Array(5).fill(quiet)), ...Object.fromEntries(limits) }));
  assert.deepEqual(entries.map((entry) => entry.setup_change), [undefined, undefined, 'CPU limit 2 → 4', undefined, undefined]);
  assert.match(read('index.html'), />Classes loaded<[^]*2026-12-03: CPU limit 2 → 4/);
});

test("a dot has the colour of its own chart's change, not of the entry's verdict", () => {
  const dots = (nights, seconds) => {
    const facts = seconds.map((each, i) => [`${date(i + 1)}/facts`, `ready_seconds=${each}\nclasses_loaded=5000\n`]);
    const html = report(folder({ ...datedNights(nights), ...Object.fromEntries(facts) }), '--theme', 'light').read('index.html');
    const names = { '59636e': 'grey', c2301f: 'red', '1560b8': 'blue' };
    const last = html.match(/<svg[^]*?<\/svg>/)[0].matchAll(/<title>2026-12-03: [^]*?fill="#(\w+)"[^>]*>\s*(?:<text|<\/g)/g);
    return [...last].map(([, color]) => names[color]);
  };
  // Ready, CPU, classes, and then the methods.
  assert.deepEqual(dots([cache, cache, quiet], [1.55, 1.55, 1.52]), ['grey', 'blue', 'grey', 'blue']);
  assert.deepEqual(dots([quiet, quiet, quiet], [1.5, 1.5, 3]), ['red', 'grey', 'grey']);
  assert.deepEqual(dots([quiet, cache, { ...cache, ...retry }], [1.5, 1.5, 1.5]), ['grey', 'red', 'grey', 'red', 'grey']);
});
