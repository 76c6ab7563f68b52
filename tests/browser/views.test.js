// What the toolbar switches, and the options that set how the page opens.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertNear, file } from '../support/jflame.js';
import { pageOf, useBrowser } from '../support/page.js';
import { after, before, shopAfter, shopDiff, wallOfBefore } from './shop.js';

const visit = useBrowser();
const diff = shopDiff();
const pressed = (page) => page.locator('[aria-pressed=true]:visible').allTextContents();

test('diff, before, after, and side by side on one scale', async (t) => {
  const { flame, choose } = await visit(t, diff);
  assert.deepEqual(await flame.paintOf('shop.Cache.preload'), ['the part that grew 10']);
  assert.ok((await flame.labels()).includes('8,000 → 10,000 samples'));
  await choose('Before');
  assert.ok(!(await flame.labels()).includes('shop.Cache.preload'));
  assert.ok((await flame.labels()).includes('8,000 samples'));
  await choose('After');
  assert.deepEqual(await flame.paintOf('shop.Cache.preload'), ['interpreted 10']);
  await choose('Side by side');
  assert.equal((await flame.rows()).at(-1), 'before: old | after: new');
  const widths = (await flame.colorsFrom('all')).map(([, pixels]) => pixels);
  assertNear(widths[0] / widths[2], 0.8, 0.01);
});

test('colour by frame type, package and activity, and by every difference', async (t) => {
  const { page, flame } = await visit(t, shopAfter());
  assert.deepEqual(await flame.paintOf('shop.Text.scan'), ['C1 7', 'C2 3']);
  await page.getByRole('combobox', { name: 'Colour' }).selectOption('package');
  assert.deepEqual(await flame.paintOf('shop.Config.parse'), ['shop 10']);
  await page.getByRole('combobox', { name: 'Colour' }).selectOption('activity');
  assert.deepEqual(await flame.paintOf('shop.Config.parse'), ['own code 10']);

  const noisy = await visit(t, pageOf(['diff', file('a;b 10\na;c 8\n'), file('a;b 8\na;c 10\n')]));
  assert.deepEqual(await noisy.flame.paintOf('b'), ['within noise 10']);
  await noisy.choose('Noise');
  assert.deepEqual(await noisy.flame.paintOf('b'), ['holds shrinkage 8', 'the part that shrank 2']);
});

test('folded or full, flame or icicle, roles and threads on and off', async (t) => {
  const { flame, choose } = await visit(t, diff);
  const headings = ['main | worker', 'startup thread | app threads', 'all'];
  assert.deepEqual((await flame.rows()).slice(-4), ['shop.Loader.start | shop.Text.scan', ...headings]);
  await choose('Full');
  const frames = ['shop.App.run | pay.Bank.call', 'shop.App.main | java.lang.Thread.run'];
  assert.deepEqual((await flame.rows()).slice(-5), [...frames, ...headings]);
  await choose('Icicle');
  assert.deepEqual((await flame.rows()).slice(0, 5), [...frames, ...headings].reverse());
  await choose('Roles');
  assert.deepEqual((await flame.rows()).slice(0, 3), ['all', headings[0], frames[1]]);
  await choose('Threads');
  assert.deepEqual((await flame.rows()).slice(0, 2), ['all', frames[1]]);
});

test('reversed keeps threads, merges leaves, and keeps the marks of a change', async (t) => {
  const { flame, choose } = await visit(t, `${diff}#full=1`);
  await choose('Reversed');
  assert.deepEqual((await flame.rows()).slice(-4, -2), [
    'shop.Text.scan | shop.Tree.walk | shop.Config.parse | shop.Text.scan',
    'main | worker',
  ]);
  assert.deepEqual((await flame.hover('shop.Text.scan')).total, ['2,000', '4,000', '+2,000']);
  await choose('Threads');
  await choose('Roles');
  const merged = await flame.hover('shop.Text.scan');
  assert.deepEqual([merged.total, merged.judgement], [['5,000', '7,000', '+2,000'], 'Grew beyond noise']);
  assert.equal((await flame.hover('pay.Bank.call')).judgement, 'Within noise');
});

test('cpu or wall, with idle threads hidden or shown, and a measure that one side lacks', async (t) => {
  const { page, flame, choose } = await visit(t, pageOf(['diff', before, wallOfBefore, '--vs', after]));
  await choose('Wall');
  assert.deepEqual((await pressed(page)).slice(0, 3), ['Graph', 'Before', 'Wall']);
  assert.deepEqual((await flame.hover('all')).total, ['10,000', '–']);
  assert.deepEqual(await flame.paintOf('shop.Config.parse'), ['interpreted 5', 'waiting 5']);
  await choose('Idle');
  assert.deepEqual((await flame.hover('worker')).total, ['30,000', '–']);
  await choose('CPU');
  assert.deepEqual((await flame.hover('all')).total, ['8,000', '10,000', '+2,000']);
  assert.ok((await pressed(page)).includes('Diff'));
});

test('the theme follows the system until one is chosen', async (t) => {
  const { page, flame, settle } = await visit(t, diff, { colorScheme: 'dark' });
  const isDark = async () => {
    await settle();
    const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.equal((await flame.colorsFrom('shop.Cache.preload')).at(-1)[0], background);
    const dark = background !== 'rgb(255, 255, 255)';
    assert.equal(await page.locator('.bars:visible svg > rect').first().evaluate((rect) => getComputedStyle(rect).fill), background);
    return dark;
  };
  assert.equal(await isDark(), true);
  await page.emulateMedia({ colorScheme: 'light' });
  assert.equal(await isDark(), false);
  await page.getByRole('combobox', { name: 'Theme' }).selectOption('dark');
  assert.equal(await isDark(), true);
});

test('options set how the page opens', async (t) => {
  const options =
    '--title Nightly --subtitle Build-7 --theme dark --view side-by-side --color package --reverse --inverted --full';
  const { page } = await visit(t, shopDiff(...options.split(' ')));
  assert.deepEqual(await pressed(page), ['Graph', 'Side by side', 'Full', 'Icicle', 'Reversed', 'Roles', 'Threads']);
  assert.deepEqual(await page.locator('select').evaluateAll((all) => all.map(({ value }) => value)), [
    'package',
    'dark',
  ]);
  assert.match(await page.locator('header').innerText(), /^Nightly\s+Slower: .*\s+Build-7\n/);
  assert.ok((await pressed((await visit(t, shopDiff('--raw'))).page)).includes('Noise'));
  assert.ok(
    (await pressed((await visit(t, pageOf(['render', wallOfBefore, '--idle', 'show']))).page)).includes('Idle'),
  );
});

test('--focus and --highlight are matched as PCRE, and can be undone', async (t) => {
  const { page, flame, choose } = await visit(
    t,
    shopAfter('--focus', '(?i)PARSE|worker', '--highlight', '\\QText.scan\\E'),
  );
  assert.deepEqual(await flame.rows(), [
    'shop.Text.scan',
    'pay.Bank.call | shop.Text.scan',
    'java.lang.Thread.run | shop.Config.parse',
    'all',
  ]);
  assert.equal(await page.locator('.search output').innerText(), 'Matched 83% (5,000 samples)');
  await choose('Reversed');
  assert.deepEqual(await flame.rows(), [
    'java.lang.Thread.run',
    'pay.Bank.call | shop.Config.parse',
    'shop.Text.scan | shop.Config.parse',
    'all',
  ]);
  await choose('Focus');
  assert.deepEqual((await flame.hover('all')).total, ['10,000']);
});

test('a profile that is not of a JVM gets no JVM talk', async (t) => {
  const { page, flame, choose } = await visit(t, pageOf(['render', file('main;read 3\nmain;parse 5\n')]));
  await flame.hover('parse');
  const jvmTalk = /jvm|java|tier|role|thread|native|activity|package|method\b/i;
  assert.doesNotMatch(await page.locator('body').innerText(), jvmTalk);
  await choose('Methods');
  assert.doesNotMatch(await page.locator('body').innerText(), jvmTalk);
});
