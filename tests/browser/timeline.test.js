// The start over time. main waits on a Future, whose task gained a sleep of 800 ms; telemetry works beside them.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';

import { assertNear, data, file, sample } from '../support/jflame.js';
import { chunk, period, samples } from '../support/jfr.js';
import { CanvasReader, pageOf, PHONE, readTooltip, useBrowser } from '../support/page.js';
import { shopDiff } from './shop.js';

const visit = useBrowser();
const future = pageOf([
  'diff',
  data('path/future-with-decoy/before'),
  data('path/future-with-decoy/after'),
  '--view',
  'timeline',
]);
const SLEEPER = 'com.acme.shop.Vault.retryBackoff';

async function visitTimeline(t, url, options) {
  const visited = await visit(t, url, options);
  const { page } = visited;
  const lanes = new CanvasReader(page, 'Threads over time');
  return {
    ...visited,
    lanes,
    before: new CanvasReader(page, 'Flame chart, before'),
    after: new CanvasReader(page, 'Flame chart, after'),
    range: () =>
      page.evaluate(() => new URLSearchParams(location.hash.slice(1)).get('range')?.split(/[-,]/).map(Number)),
    /** Where a lane has a time, by the axis's labels. */
    at: async (lane, nth, ms) => {
      const [zero, one] = [await lanes.position('0 s'), await lanes.position('1 s')];
      return { x: zero.x - 1 + ((one.x - zero.x) * ms) / 1000, y: (await lanes.position(lane, nth)).y };
    },
  };
}

async function drag({ page, lanes }, ...points) {
  await lanes.canvas.scrollIntoViewIfNeeded();
  const { x, y } = await lanes.canvas.boundingBox();
  await page.mouse.move(x + points[0].x, y + points[0].y);
  await page.mouse.down();
  await page.mouse.move(x + points[1].x, y + points[1].y, { steps: 3 });
  await page.mouse.up();
}

test('each busy thread has a lane in the colours of its states, before over after, and the rest fold away', async (t) => {
  const { page, lanes, at } = await visitTimeline(t, future);
  const names = async () =>
    (await lanes.texts())
      .filter(({ x }) => !x)
      .sort((a, b) => a.y - b.y)
      .map(({ text }) => text);
  assert.match(
    (await names()).join('|'),
    /^before.*\|main\|pool-1-thread-1\|.*quieter threads\|phases\|phases\|after.*\|main\|pool-1-thread-1\|.*telemetry/,
  );
  assert.ok(!(await names()).includes('Finalizer'));
  for (const [lane, ms, state] of [
    ['pool-1-thread-1', 300, 'running'],
    ['pool-1-thread-1', 900, 'waiting'],
    ['main', 900, 'waiting'],
  ]) {
    const position = await at(lane, 1, ms);
    assert.equal(await lanes.meaningAt({ ...position, y: position.y + 4 }), state);
    await lanes.canvas.hover({ position });
    assert.match(await page.locator('.tooltip').innerText(), new RegExp(`^${lane}\\s+at [\\d.]+ s: ${state}`));
  }
  const underLane = async (lane) => lanes.meaningAt(await at(lane, 1, 900).then(({ x, y }) => ({ x, y: y + 7 })));
  assert.deepEqual(
    [await underLane('pool-1-thread-1'), await underLane('main')],
    ['line: the path to Ready', undefined],
  );
  await lanes.canvas.click({ position: { x: 20, y: (await lanes.position((await names()).at(-1))).y } });
  assert.equal((await names()).filter((name) => name === 'Finalizer').length, 2);
});

test('Ready is that of the median run, and GC pauses are drawn', async (t) => {
  const { lanes } = await visitTimeline(t, future);
  const readies = [1, 2, 3].map((run) =>
    parseFloat(fs.readFileSync(data(`path/future-with-decoy/after/${run}/facts.txt`), 'utf8').split('=')[1]),
  );
  assert.ok((await lanes.labels()).includes(`Ready at ${readies.sort()[1].toFixed(2)} s`));

  const paused = file(
    chunk({ events: [period('10 ms'), ...samples(400), ['jdk.GCPhasePause', 2000, 500]] }),
    'run.jfr',
  );
  const one = await visitTimeline(t, pageOf(['render', paused, '--from', '0', '--view', 'timeline']));
  const above = async (ms) => one.lanes.meaningAt(await one.at('▸ main', 0, ms).then(({ x, y }) => ({ x, y: y - 8 })));
  assert.deepEqual(
    [await above(1900), await above(2250), await above(2600)],
    [undefined, 'paused by the JVM', undefined],
  );
});

test('the path opens as a flame chart in order of time, by frame type, and so does a chosen lane', async (t) => {
  const { page, lanes, before, after, at } = await visitTimeline(t, future);
  const labels = await after.labels();
  const order = [/\[launch\]/, /Shop\.main$/, /decodeAll$/, /retryBackoff$/].map((name) =>
    labels.findIndex((label) => name.test(label)),
  );
  assert.ok(
    order.every((place, i) => place > (order[i - 1] ?? -1)),
    labels.join(),
  );
  assert.ok(!(await before.labels()).includes(SLEEPER));
  assertNear(parseFloat((await after.hover(SLEEPER)).judgement.split('(')[1]), 800, 30);
  assert.equal(await after.meaningAt(await after.position('com.acme.shop.Catalog.load')), 'interpreted');

  await lanes.canvas.click({ position: await at('telemetry', 1, 900) });
  const shared = await visitTimeline(t, await page.evaluate('location.href'));
  assert.match((await shared.after.hover('com.acme.shop.Shop.spin')).chain.join(), /Telemetry\.compressOldLogs/);
  assert.ok(!(await shared.after.labels()).includes(SLEEPER));
});

test('the phase that grew is marked, and a click takes its time on each side', async (t) => {
  const { lanes, range } = await visitTimeline(t, future);
  assert.equal(await lanes.meaningAt(await lanes.position(SLEEPER)), 'phase that holds growth');
  await lanes.click(SLEEPER);
  const [beforeFrom, beforeTo, from, to] = await range();
  assert.equal(beforeTo, beforeFrom);
  assertNear(to - from, 800, 30);
});

test('a dragged range limits the graph and the table, is shown, and can be lifted', async (t) => {
  const timeline = await visitTimeline(t, future);
  const { page, flame, choose, range, at } = timeline;
  await drag(timeline, await at('main', 1, 1100), await at('main', 1, 700));
  const [from, to] = await range();
  assertNear(from, 700, 5);
  assertNear(to, 1100, 5);
  await choose('Graph');
  const [before, after] = (await flame.hover('all')).total;
  assert.equal(before, '0 ms');
  assertNear(parseFloat(after), to - from, 1);
  await choose('Methods');
  assert.equal(await page.locator(`tr:has([title="${SLEEPER}"]) .total-after`).innerText(), after);
  assert.equal(await page.locator('.method-table [title$=decodeAll]').count(), 0);
  await page
    .getByRole('group', { name: 'Scope' })
    .getByText(/^0\.\d+ s to 1\.\d+ s/)
    .click();
  assertNear(parseFloat(await page.locator(`tr:has([title="${SLEEPER}"]) .total-after`).innerText()), 800, 30);
});

test('ranges add up to the whole, in every measure', async (t) => {
  const url = pageOf(['render', data('jfr/async-cpu-wall-2cpu.jfr.zst')]);
  const totals = async (fragment) => {
    const { total, CPU, 'wall time': wall } = await (await visit(t, url + fragment)).flame.hover('all');
    return [total, CPU, wall].map(([text]) => parseFloat(text) * (text.endsWith('ms') ? 1 : 1000));
  };
  const [whole, early, late] = [await totals(''), await totals('#range=0-1234'), await totals('#range=1234-9000')];
  assertNear(early[0], 1234, 5);
  whole.forEach((total, measure) => assertNear(early[measure] + late[measure], total, 20));
});

test('the keyboard chooses a lane, a phase and a range, and walks the chart', async (t) => {
  const { page, after, press, range } = await visitTimeline(t, future);
  await press('g', 'ArrowDown', 'ArrowDown');
  assert.ok((await after.labels()).includes('after: pool-1-thread-1'));
  await press('+');
  const [from, to] = await range();
  assertNear(to - from, 1430 / 2, 10);
  await press('ArrowRight');
  assertNear((await range())[0], from + (to - from) / 4, 1);
  await press('Escape');
  assert.equal(await range(), undefined);
  await press(']');
  assert.equal((await range())[0], 0);
  await press('Escape', 'Tab', 'Tab', 'ArrowDown');
  assert.match((await readTooltip(page)).judgement, /s to .* s/);
  await press('Enter');
  assert.ok((await range())[0] > 0);
});

test('on a phone it fits, a finger drags a range, and a tap explains a lane', async (t) => {
  const { page, lanes, at, range } = await visitTimeline(t, future, PHONE);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  await lanes.canvas.tap({ position: await at('pool-1-thread-1', 1, 900) });
  assert.match(await page.locator('.tooltip:visible').innerText(), /waiting/);
  const box = await lanes.canvas.boundingBox();
  const touches = await page.context().newCDPSession(page);
  for (const [type, ms] of [
    ['touchStart', 500],
    ['touchMove', 800],
    ['touchMove', 1200],
  ]) {
    const { x, y } = await at('main', 1, ms);
    await touches.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x: box.x + x, y: box.y + y }] });
  }
  await touches.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await page.locator('.scope button').waitFor();
  const [from, to] = await range();
  assertNear(from, 500, 15);
  assertNear(to, 1200, 15);
});

test('a damaged link, a side without times and profiles without any do no harm', async (t) => {
  for (const fragment of [
    'range=9-1&lane=absent&hidden=0.x.99999',
    'range=1e9-2e9',
    'range=5-5.00001',
    'range=-',
    'hidden=1&view=both',
  ])
    assert.ok((await (await visitTimeline(t, `${future}#${fragment}`)).lanes.labels()).includes('phases'), fragment);
  const timed = data('jfr/async-cpu-wall-2cpu.jfr.zst');
  const collapsed = sample('spring/2cpu/cpu-1.collapsed.zst');
  const mixed = await visitTimeline(t, `${pageOf(['diff', collapsed, timed, '--interval', '10ms'])}#tab=timeline`);
  assert.ok((await mixed.lanes.labels()).includes('before: its recordings have no times'));
  await mixed.press('g', '+');
  assert.ok((await mixed.after.labels()).includes('after: the path'));
  const { page, flame } = await visit(t, `${shopDiff()}#tab=timeline&range=0-5`);
  assert.equal(await page.getByRole('button', { name: 'Timeline' }).count(), 0);
  assert.equal((await flame.hover('all')).total[0], '8,000');
});

test("the page of two starts' JFR files is under 400 KB", () => {
  const url = pageOf(['diff', data('jfr/async-cpu-wall-2cpu.jfr.zst'), data('jfr/async-cpu-wall-1cpu.jfr.zst')]);
  assert.ok(fs.statSync(new URL(url)).size < 400_000);
});
