// The static part of the page, and the file as a whole.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { data, file, folder, json, output, run, sample } from '../support/jflame.js';
import { pageOf, PHONE, useBrowser } from '../support/page.js';
import { after, before, shopDiff } from './shop.js';

const visit = useBrowser();
const slowBean = ['diff', sample('spring/2cpu'), sample('spring/slow-bean'), '--interval', '10ms'];
const slowBeanPage = pageOf(slowBean);

test('with scripts blocked, the verdict, bars, findings, notes, tables and a still graph remain', async (t) => {
  const { page } = await visit(t, slowBeanPage, { javaScriptEnabled: false });
  const { headline, notes } = json(slowBean);
  assert.equal(await page.locator('h1').innerText(), headline);
  assert.deepEqual((await page.locator('.notes li').allTextContents()).sort(), notes.map(({ text }) => text).sort());
  assert.match(await page.locator('.findings li').first().innerText(), /com\.example\.orders\.PriceCache\.preload/);
  assert.match(await page.locator('.bars:visible').textContent(), /startup thread/);
  assert.match(await page.locator('.still:visible').textContent(), /PriceCache\.preload/);
  assert.match(await page.locator('.tables').innerText(), /CPU time by role/);
  assert.equal(await page.locator('button').count(), 0);
});

test('with styles blocked too, the bars show once', async (t) => {
  const unstyled = file(output('html', slowBean).replace(/<style>.*?<\/style>/s, ''), 'page.html');
  const { page } = await visit(t, `file://${unstyled}`, { javaScriptEnabled: false });
  assert.equal(await page.locator('.bars:visible').count(), 1);
});

test('clicking the finding of a real profile zooms to it', async (t) => {
  const { page, flame, crumbs } = await visit(t, slowBeanPage);
  assert.equal(await page.locator('.still:visible').count(), 0);
  await page.locator('.findings li').first().click();
  assert.equal((await crumbs()).at(-1), 'PriceCache.preload');
  assert.deepEqual((await flame.rows()).slice(-2), [
    'com.example.orders.Work.hashRows',
    'com.example.orders.PriceCache.preload',
  ]);
});

test('a finding with several callers zooms to where they part', async (t) => {
  const parts = (line) => Array.from({ length: 20 }, (_, i) => line(`[main tid=1];shop/App.main;${i < 4 ? 'shop/Beans.create;' : ''}shop/Part${i}.load`, i)).join('');
  const steady = parts((stack) => `${stack} 30\n`);
  const grown = steady + parts((stack, i) => (i < 4 ? `${stack};shop/Index.build 60\n` : ''));
  const { press, crumbs } = await visit(t, pageOf(['diff', file(steady), file(grown)]));
  await press('1');
  assert.equal((await crumbs()).at(-1), 'Beans.create');
});

test('a finding is reached by its number from any view', async (t) => {
  const { press, crumbs, flame } = await visit(t, `${shopDiff()}#tab=methods&reversed=1&view=before`);
  await press('1');
  assert.equal((await crumbs()).at(-1), 'Cache.preload');
  assert.equal((await flame.hover('shop.Cache.preload')).judgement, 'Grew beyond noise: finding 1');
});

test('at phone width nothing overflows, and a first tap selects and a second zooms', async (t) => {
  const { page, flame, crumbs, choose } = await visit(t, slowBeanPage, PHONE);
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(await overflow(), PHONE.viewport.width);
  assert.equal(await page.locator('.bars:visible').count(), 1);
  const position = await flame.position('main');
  await flame.canvas.tap({ position });
  assert.equal(await page.locator('.tooltip b').innerText(), 'main');
  assert.deepEqual(await crumbs(), ['all']);
  await flame.canvas.tap({ position });
  assert.deepEqual(await crumbs(), ['all', 'startup thread', 'main']);
  await choose('Methods');
  assert.equal(await overflow(), PHONE.viewport.width);
});

test('hostile names run nothing and show everything', async (t) => {
  const names = [
    'a&b<c>"d\'',
    '</script><script>document.title="x"</script>',
    ']]>|`*_x_* @all',
    '<img src=x onerror=alert(1)>',
    '<!--',
  ];
  const hostile = Buffer.concat([
    Buffer.from(`[워밍업-스레드 tid=1];${names.join(';')} 4\n[main tid=2];bad`),
    Buffer.from([0xff, 0x1b]),
    Buffer.from('[31m 3\n'),
  ]);
  const title = '</title><script>alert(1)</script>';
  const url = pageOf([
    'render',
    file(hostile),
    '--full',
    '--title',
    title,
    '--label',
    '<b>',
    '--highlight',
    '</script>',
  ]);
  const { page, flame, choose } = await visit(t, url);
  for (const name of [...names, '워밍업-스레드', 'bad\\xFF\\x1B[31m'])
    assert.equal((await flame.hover(name)).name, name);
  await page.getByRole('searchbox').fill('');
  await choose('Methods');
  assert.deepEqual(
    (await page.locator('td.name button').evaluateAll((all) => all.map((each) => each.title))).sort(),
    [...names, 'bad\\xFF\\x1B[31m'].sort(),
  );
  assert.equal(await page.title(), title);
  assert.equal(await page.locator('script:not([data-block]), img').count(), 1);
});

test('the hostile sample shows its names', async (t) => {
  const { page, flame } = await visit(t, pageOf(['render', data('inputs/hostile-names.collapsed'), '--full']));
  const name = '</script><script>document.title="x"</script>';
  assert.deepEqual((await flame.hover(name)).total, ['4']);
  assert.notEqual(await page.title(), 'x');
});

test('facts without a profile make a page without an explorer', async (t) => {
  const log = file(
    '2027-01-02T10:00:00.000Z  INFO 1 --- [main] shop.App : Started App in 4.5 seconds (process running for 5.25)\n',
    'app.log',
  );
  const { page } = await visit(t, pageOf(['render', log]), { expectsNoExplorer: true });
  assert.match(await page.locator('.tables').innerText(), /4\.5 s/);
  assert.equal(await page.locator('script').count(), 0);
});

test('the policy refuses any other script, and then the still graph appears', async (t) => {
  const tampered = output('html', ['render', after]).replace('<script type="module">', '$&document.title = "ran";');
  const { page, problems } = await visit(t, `file://${file(tampered, 'page.html')}`, { expectsNoExplorer: true });
  await page.locator('.still').waitFor();
  assert.notEqual(await page.title(), 'ran');
  assert.match(problems.pop(), /Content Security Policy/);
});

test('the page is a default output, and is not taken for a profile in its folder', () => {
  const cwd = folder({ 'a.collapsed': fs.readFileSync(before) });
  const alone = json(['render', '.'], { cwd }).measures;
  assert.equal(run(['render', 'a.collapsed', '--threads', 'each'], { cwd }).status, 0);
  assert.match(fs.readFileSync(path.join(cwd, 'a.flame.html'), 'utf8'), /^<!DOCTYPE html>/);
  fs.writeFileSync(path.join(cwd, 'bean.html'), output('html', slowBean));
  assert.deepEqual(json(['render', '.'], { cwd }).measures, alone);
});

test('the bytes do not depend on --jobs', () => {
  assert.equal(output('html', [...slowBean, '-j', '1']), output('html', [...slowBean, '-j', '7']));
});

test('the page for one small run a side is under 250 KB', () => {
  const page = output('html', [
    'diff',
    sample('spring/2cpu/cpu-1.collapsed.zst'),
    sample('spring/1cpu/cpu-1.collapsed.zst'),
  ]);
  assert.ok(Buffer.byteLength(page) < 250_000, `it has ${Buffer.byteLength(page)} bytes`);
});
