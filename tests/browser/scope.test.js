// One scope for the graph and the table, and the ways from one to the other.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { file } from '../support/jflame.js';
import { pageOf, useBrowser } from '../support/page.js';
import { shopAfter } from './shop.js';

const visit = useBrowser();
const shop = shopAfter();

const column = (page, key) =>
  page
    .locator('.method-table tbody tr')
    .evaluateAll(
      (rows, key) =>
        Object.fromEntries(
          rows.map((row) => [row.querySelector('button').title, row.querySelector(`td.${key}`).textContent]),
        ),
      key,
    );

test('the zoom limits the table, and Escape there keeps it', async (t) => {
  const { page, flame, choose, press, crumbs } = await visit(t, shop);
  await flame.click('shop.Config.parse');
  await choose('Methods');
  await page.getByTitle('shop.Text.scan').click();
  await press('Escape');
  assert.deepEqual(await column(page, 'total'), { 'shop.Text.scan': '2,000', 'shop.Config.parse': '3,000' });
  await choose('Graph');
  assert.equal((await crumbs()).at(-1), 'Config.parse');
});

test("a click on a role's bar hides it everywhere, and a double click leaves it alone", async (t) => {
  const { page, flame, choose } = await visit(t, shop);
  const bar = page.getByRole('button', { name: /^app threads 3,000/ });
  const scope = page.getByRole('group', { name: 'Scope' });
  await bar.click();
  assert.equal(await scope.innerText(), 'without app threads');
  assert.deepEqual((await flame.hover('all')).total, ['7,000']);
  await choose('Methods');
  assert.equal((await column(page, 'self'))['shop.Text.scan'], '4,000');
  await scope.getByRole('button').click();
  assert.equal((await column(page, 'self'))['shop.Text.scan'], '7,000');
  await bar.dblclick();
  assert.equal(await scope.innerText(), 'without startup thread');
  assert.equal((await column(page, 'self'))['shop.Text.scan'], '3,000');
});

test('a thread is hidden by its box, and a link keeps that', async (t) => {
  const { page, flame, press } = await visit(t, shop);
  await flame.hover('worker');
  await press('h');
  const shared = await visit(t, await page.evaluate('location.href'));
  assert.equal(await shared.page.locator('.scope').innerText(), 'without worker');
  assert.deepEqual((await shared.flame.hover('all')).total, ['7,000']);
});

test('a row and a caller lead to their places in the graph', async (t) => {
  const { page, callers, choose, crumbs } = await visit(t, `${shop}#tab=methods`);
  await page.getByTitle('shop.Cache.preload').dblclick();
  assert.deepEqual((await crumbs()).slice(-2), ['Loader.start +2', 'Cache.preload']);
  assert.equal(await page.getByRole('application', { name: 'Flame graph' }).isVisible(), true);
  await choose('all');
  await choose('Methods');
  await page.locator('.method-table').getByTitle('shop.Text.scan').click();
  await callers.hover('pay.Bank.call');
  await page.keyboard.press('s');
  assert.deepEqual([(await crumbs())[2], (await crumbs()).at(-1)], ['worker', 'Bank.call']);
});

test('search takes a literal name and an activity, in the graph and the table', async (t) => {
  const main = '[main tid=1];a/App.main_[0]';
  const stacks = `${main};a/Outer$Inner.run_[0] 30\n${main};java/lang/ClassLoader.loadClass_[0];java/util/zip/Inflater.inflate_[0] 50\n${main};java/util/zip/Inflater.inflate_[0] 20\n`;
  const { page, choose } = await visit(t, pageOf(['render', file(stacks)]));
  await page.getByRole('searchbox').fill('a.Outer$Inner.run');
  assert.equal(await page.locator('.search output').innerText(), 'Matched 30% (30 samples)');
  await page.getByRole('searchbox').fill('class loading');
  assert.equal(await page.locator('.search output').innerText(), 'This activity: 50% (50 samples)');
  await choose('Methods');
  assert.deepEqual(await column(page, 'total'), {
    'java.util.zip.Inflater.inflate': '50',
    'java.lang.ClassLoader.loadClass': '50',
  });
});

test('the tiers column shows and sorts by interpreted time, not by share', async (t) => {
  const stacks = 'a/A.tiny_[0] 1\na/A.mixed_[0] 40\na/A.mixed_[j] 60\na/A.small_[0] 9\na/A.hot_[j] 500\n';
  const { page, choose } = await visit(t, `${pageOf(['render', file(stacks)])}#tab=methods`);
  await choose('self interpreted');
  assert.deepEqual(Object.entries(await column(page, 'tiers')), [
    ['a.A.mixed', '40'],
    ['a.A.small', '9'],
    ['a.A.tiny', '1'],
    ['a.A.hot', '0'],
  ]);
});
