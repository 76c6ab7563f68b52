// Every output gives one value for one quantity, and parts add up to their whole.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { assertNear, data, file, folder, json, run, sample, sum } from '../support/jflame.js';
import { pageOf, PHONE, useBrowser } from '../support/page.js';

const visit = useBrowser();
const cpus = [data('jfr/async-cpu-wall-2cpu.jfr.zst'), data('jfr/async-cpu-wall-1cpu.jfr.zst')];
const ROLES = {
  startup: 'startup thread',
  app: 'app threads',
  c1: 'C1 compiler',
  c2: 'C2 compiler',
  gc: 'GC',
  vm: 'VM threads',
};

const ms = (text) => parseFloat(text) * (text.endsWith(' s') ? 1000 : 1);
/** A figure has three digits, or a tenth of a millisecond. */
const rounding = (value) => 0.005 * Math.abs(value) + 0.05;

function writeAll(args) {
  const out = folder();
  const names = ['txt', 'md', 'json', 'svg', 'html'].map((format) => [format, path.join(out, `all.${format}`)]);
  assert.equal(run([...args, '-q', ...names.flatMap(([, name]) => ['-o', name])]).status, 0);
  const outputs = Object.fromEntries(names.map(([format, name]) => [format, fs.readFileSync(name, 'utf8')]));
  return { ...outputs, json: JSON.parse(outputs.json), url: pathToFileURL(names.at(-1)[1]).href };
}

/** The summary's tables of weights, by heading. A row is its name, before, its share, after, its share and the change. */
function tablesOf(text) {
  const tables = text.split('\n\n').map((table) => table.split('\n').map((line) => line.trim().split(/ {2,}/)));
  const rowOf = ([name, ...cells]) => ({
    name,
    amounts: cells.filter((cell) => !cell.endsWith('%')),
    shares: cells.filter((cell) => cell.endsWith('%')),
  });
  return Object.fromEntries(
    tables
      .filter(([[heading]]) => /^\w+ time by /.test(heading))
      .map(([[heading], ...rows]) => [heading, rows.map(rowOf)]),
  );
}

const CASES = {
  'a path': cpus,
  'whole recordings': [...cpus, '--from', '0'],
  'several runs': [data('path/cpu-quota/before'), data('path/cpu-quota/after')],
  'collapsed stacks': [sample('spring/2cpu'), sample('spring/1cpu'), '--interval', '10ms'],
};

for (const [name, args] of Object.entries(CASES)) {
  test(`the figures of every output agree, and parts add up: ${name}`, async (t) => {
    const outputs = writeAll(['diff', ...args]);
    const tables = tablesOf(outputs.txt);
    const row = (heading, name) => tables[heading].find((each) => each.name === name);
    const sides = [outputs.json.before.measures, outputs.json.after.measures];
    const { page, flame, choose, press } = await visit(t, outputs.url);
    const inPage = await page.locator('.tables tr').evaluateAll((rows) =>
      rows.map(({ cells }) =>
        [...cells]
          .map((cell) => cell.textContent.trim())
          .filter(Boolean)
          .join('|'),
      ),
    );
    const bars = await page.locator('.bars:visible g').evaluateAll((parts) => parts.map(({ ariaLabel }) => ariaLabel));

    for (const measure of sides.flatMap(Object.values))
      for (const parts of [measure.roles, measure.activities, measure.states].filter(Boolean))
        assertNear(sum(Object.values(parts)), measure.total, 0.01);
    for (const [heading, rows] of Object.entries(tables)) {
      for (const { name, amounts, shares } of rows) {
        const [before, after, change] = amounts.map(ms);
        assertNear(after - before, change, rounding(before) + rounding(after) + rounding(change));
        const cells = [name, amounts[0], shares[0], amounts[1], shares[1], amounts[2]].filter(Boolean);
        assert.ok(inPage.includes(cells.join('|')), cells.join('|'));
        if (/role|state/.test(heading))
          assert.match(outputs.md, new RegExp(cells.map((cell) => cell.replace('+', '\\+')).join('[ |]+')));
      }
      const whole = rows.find(({ name }) => name === 'all' || name === 'to Ready')?.amounts.map(ms);
      for (const side of whole ? [0, 1] : [])
        assertNear(
          sum(rows.filter(({ shares }) => shares.length).map(({ amounts }) => ms(amounts[side]))),
          whole[side],
          2 * rounding(whole[side]),
        );
    }

    for (const [side, { cpu }] of sides.entries()) {
      for (const [key, label] of Object.entries(ROLES).filter(([key]) => cpu.roles[key] > 0.01 * cpu.total)) {
        const figure = row('CPU time by role', label).amounts[side];
        assertNear(ms(figure), cpu.roles[key], rounding(cpu.roles[key]));
        assert.ok(
          bars.includes(`${label} ${figure}`) && outputs.svg.includes(`<title>${label} ${figure}<`),
          `${label} ${figure}`,
        );
      }
      const interpreted = row('CPU time by Java tier', 'interpreted').shares[side];
      assertNear(parseFloat(interpreted), (100 * cpu.tiers.interpreted) / sum(Object.values(cpu.tiers)), 0.5);
      assert.ok(bars.includes(`interpreted ${interpreted}`));
    }
    const { roles, total } = sides[1].cpu;
    const jitShares = [...outputs.txt.matchAll(/JIT takes (\d+)%/g)].map(([, share]) => Number(share));
    assert.deepEqual([...new Set(jitShares)], [Math.round((100 * (roles.c1 + roles.c2)) / total)]);

    const starved = tables['Path time by state']
      ? row('Path time by state', 'runnable but without a CPU')
      : row('Wall time by role', 'of which runnable but without a CPU');
    assert.deepEqual((await flame.hover('startup thread'))['runnable, but no CPU'], starved.amounts);
    await choose('CPU');
    const all = await flame.hover('all');
    assert.deepEqual(all.total, row('CPU time by role', 'all').amounts);
    assert.ok(
      all['leaf tiers after'].startsWith(`interpreted ${row('CPU time by Java tier', 'interpreted').shares[1]}`),
    );
    assert.match(all['leaf tiers after'], /\(of CPU\)$/);

    await choose('Wall');
    await press('g', 'ArrowUp');
    for (const label of ['all', 'startup thread', 'C2 compiler']) {
      const box = await flame.hover(label);
      const parts = ['ran', 'runnable, but no CPU', 'paused by the JVM', 'waited'].map((part) => ms(box[part][1]));
      assertNear(sum(parts), ms(box.total[1]), 2 * rounding(sum(parts)));
    }
  });
}

test("a compiler's wall time is at least its CPU time, and idle time changes no verdict", async (t) => {
  const { flame, choose } = await visit(t, `${pageOf(['diff', ...cpus, '--from', '0'])}#measure=cpu`);
  const c1 = await flame.hover('C1 compiler');
  for (const side of [0, 1]) assert.ok(ms(c1['wall time'][side]) >= ms(c1.total[side]));
  await choose('Wall');
  assert.match((await flame.hover('all')).judgement, /^(Grew|Holds growth)/);
  await choose('Idle');
  const all = await flame.hover('all');
  assert.ok(ms(all.total[2]) < 0);
  assert.equal(all.judgement, 'Not tested in this view');
  assert.doesNotMatch((await flame.paintOf('all')).join(), /gr[eo]w/);
});

test('no frame is runnable for longer than its thread, in the page or the SVG', async (t) => {
  const main = '[main tid=1];a/App.main_[0]';
  const header = (measure) => `# jflame format=1 measure=${measure} unit=samples\n`;
  const cpu = file(`${header('cpu')}${main};a/App.left_[0] 80\n${main};a/App.right_[0] 10\n`, 'cpu.collapsed');
  const wall = file(`${header('wall')}${main};a/App.left_[0] 50\n${main};a/App.right_[0] 50\n`, 'wall.collapsed');
  const { url, svg } = writeAll(['render', cpu, wall, '--interval', '10ms']);
  const { page, flame } = await visit(t, url);
  for (const [label, runnable] of [
    ['main', '100 ms'],
    ['a.App.right', '50 ms'],
    ['a.App.left', '50 ms'],
  ])
    assert.deepEqual((await flame.hover(label))['runnable, but no CPU'], [runnable]);
  assert.match(await page.locator('.tooltip').innerText(), /CPU is over wall time only because/);
  assert.match(svg, /a\.App\.right\n[^<]*runnable without a CPU 50 ms/);
});

test('a figure that is a part of a quantity gives the whole too', async (t) => {
  const stacks = (
    hot,
    other,
  ) => `[main tid=1];a/App.main_[0];a/App.hot_[0] ${hot}\n[main tid=1];a/App.main_[0];a/App.rest_[0] 80000
[pool tid=2];java/lang/Thread.run_[0];a/Job.run_[0];a/App.hot_[0] 10000\n[pool tid=2];java/lang/Thread.run_[0];a/Job.other_[0] ${other}\n`;
  const args = ['diff', file(stacks(5000, 5000)), file(stacks(25000, 15000))];
  const { headline, findings } = json(args);
  assert.match(headline, /^Slower: 20% more CPU, in App\.hot .*; 30% more in all$/);
  assert.deepEqual([findings[0].before, findings[0].after], [5000, 25000]);
  assert.match(findings[0].detail, /the whole method has 15,000 → 35,000 samples/);
  const { page, flame, press, choose } = await visit(t, pageOf(args));
  await press('1');
  assert.deepEqual((await flame.hover('a.App.hot'))['the whole method'], ['15,000', '35,000', '+20,000']);
  await choose('all');
  await choose('Methods');
  assert.equal(await page.locator('tr:has([title="a.App.hot"]) .total-after').innerText(), '35,000');
});

test('the strip has an axis, and a tap gives its values with their unit', async (t) => {
  const { page } = await visit(t, pageOf(['diff', ...cpus]), PHONE);
  const texts = await page.locator('.bars:visible text').allTextContents();
  assert.deepEqual(texts.filter((text) => /^\d$|CPUs/.test(text)).slice(-5), ['CPUs in use', '2', '0', '2', '0']);
  await page
    .getByRole('img', { name: /^1 s to 1\.2 s/ })
    .last()
    .tap();
  const loads = [...(await page.locator('.tooltip:visible').innerText()).matchAll(/([\d.]+) CPUs/g)];
  assertNear(sum(loads.map(([, load]) => Number(load))), 1, 0.15);
});
