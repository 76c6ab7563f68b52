import assert from 'node:assert/strict';
import { test } from 'node:test';

import { file, textOf } from '../support/jflame.js';
import { pageOf, useBrowser } from '../support/page.js';
import { shopDiff } from './shop.js';

const visit = useBrowser();
const diff = shopDiff();

/** Each row as its full name and then its figures. */
const readTable = (page) =>
  page
    .locator('.method-table tbody tr')
    .evaluateAll((rows) =>
      rows.map((row) => [
        row.querySelector('button').title,
        ...[...row.querySelectorAll('td:not(.name, .tiers)')].map((cell) => cell.textContent),
      ]),
    );

test('the table has self, total, change and tiers, and counts recursion once', async (t) => {
  const { page, choose } = await visit(t, diff);
  await choose('Methods');
  const rows = await readTable(page);
  assert.deepEqual(rows[0], ['shop.Text.scan', '5,000', '7,000', '+2,000', '5,000', '7,000', '+2,000']);
  assert.deepEqual(rows.find(([name]) => name === 'shop.Tree.walk').slice(1), [
    '2,000',
    '2,000',
    '0',
    '2,000',
    '2,000',
    '0',
  ]);
  const tiers = await page
    .locator('tbody tr')
    .first()
    .getByRole('img')
    .evaluateAll((bars) => bars.map(({ title }) => title));
  assert.deepEqual(tiers, ['C1 90%, C2 10%', 'C1 64%, C2 36%']);
  await choose('Before');
  assert.deepEqual((await readTable(page))[1], ['shop.Tree.walk', '2,000', '25%', '2,000', '25%']);
});

test('the table sorts both ways, filters by the search, and shows more on request', async (t) => {
  const stacks = Array.from({ length: 150 }, (_, i) => [`top;f${1000 + i}`, i + 1]);
  const { page, choose } = await visit(t, `${pageOf(['render', file(textOf(stacks))])}#tab=methods`);
  const names = async () => (await readTable(page)).map(([name]) => name);
  assert.deepEqual((await names()).slice(0, 2), ['f1149', 'f1148']);
  await choose('total');
  assert.deepEqual((await names()).slice(0, 2), ['top', 'f1149']);
  await choose('total');
  assert.deepEqual((await names()).slice(0, 2), ['f1000', 'f1001']);
  await choose('Show more of 151');
  assert.equal((await names()).at(-1), 'top');
  await page.getByRole('searchbox').fill('104[12]');
  assert.deepEqual(await names(), ['f1041', 'f1042']);
  await page.getByRole('searchbox').fill('absent');
  assert.deepEqual(await names(), []);
});

test('callers and callees follow the selected method', async (t) => {
  const { page, flame, callers, callees, press, choose } = await visit(t, diff);
  await flame.click('shop.Config.parse');
  await choose('Callers');
  await choose('all');
  assert.deepEqual(await callees.rows(), ['shop.Config.parse', 'shop.Text.scan']);
  assert.deepEqual((await callers.rows()).slice(-2), ['shop.Loader.start', 'shop.Config.parse']);
  await callees.click('shop.Text.scan');
  assert.deepEqual((await callers.hover('pay.Bank.call')).total, ['3,000', '3,000', '0']);
  assert.deepEqual((await callers.hover('shop.Text.scan')).total, ['5,000', '7,000', '+2,000']);
  await page.getByTitle('shop.Tree.walk').click();
  assert.deepEqual((await callees.hover('shop.Tree.walk')).total, ['2,000', '2,000', '0']);
  const names = (await readTable(page)).map(([name]) => name);
  await press('ArrowUp');
  assert.equal(await page.locator('.neighbours h2').innerText(), names[names.indexOf('shop.Tree.walk') - 1]);
});
