import assert from 'node:assert/strict';
import { test } from 'node:test';

import { file } from '../support/jflame.js';
import { pageOf, readTooltip, useBrowser } from '../support/page.js';
import { shopAfter, shopDiff } from './shop.js';

const visit = useBrowser();
const one = shopAfter();

async function search(page, pattern) {
  await page.getByRole('searchbox').fill(pattern);
  return page.locator('.search output').textContent();
}

test('the matched share counts each sample once, inside the zoom', async (t) => {
  const { page, flame, choose } = await visit(t, one);
  assert.equal(await search(page, 'Tree\\.walk'), 'Matched 20% (2,000 samples)');
  assert.deepEqual(await flame.paintOf('shop.Tree.walk'), ['matches the search 10']);
  assert.equal(await search(page, 'parse|scan'), 'Matched 80% (8,000 samples)');
  await flame.click('shop.Config.parse');
  assert.equal(await search(page, 'text'), 'Matched 67% (2,000 samples)');
  assert.equal(await search(page, 'TEXT'), 'No match');
  assert.equal(await search(page, 'App'), 'No match');
  await search(page, '');
  await choose('Reversed');
  await flame.click('shop.Text.scan');
  assert.equal(await search(page, 'preload'), 'Matched 50% (2,000 samples)');
});

test('a diff has a share for each side', async (t) => {
  const { page } = await visit(t, shopDiff());
  assert.equal(await search(page, 'scan'), 'Matched before 62% (5,000 samples), after 70% (7,000 samples)');
});

test('next and previous go through the matches, heaviest first, however narrow', async (t) => {
  const { page, press, choose, crumbs } = await visit(
    t,
    pageOf(['render', file('a;x 20\nb;x 30\nc;d;x 1\ne 100000\n'), '--full']),
  );
  const total = async () => (await readTooltip(page)).total[0];
  await press('/', 'x', 'Enter');
  assert.equal(await total(), '30');
  await choose('Next match (n)');
  assert.equal(await total(), '20');
  await press('n');
  assert.equal(await total(), '1');
  assert.match(await page.locator('.search output').innerText(), /3 of 3$/);
  await press('n', 'N');
  assert.equal(await total(), '1');
  await press('Enter');
  assert.deepEqual(await crumbs(), ['all', 'd +1', 'x']);
});

test('a bad pattern is a message, and Back undoes a whole search', async (t) => {
  const { page, flame, press, settle } = await visit(t, one);
  await press('/', 's', 'c', '(');
  assert.match(await page.locator('.search output').innerText(), /^Bad pattern: \w/);
  assert.ok((await flame.labels()).includes('shop.Config.parse'));
  await page.goBack();
  await settle();
  assert.equal(await page.getByRole('searchbox').inputValue(), '');
  assert.equal(await page.locator('.search output').textContent(), '');
});
