// What a hand does on its way: to a button, twice on a box, or to a link on another screen.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { data } from '../support/jflame.js';
import { pageOf, PHONE, useBrowser } from '../support/page.js';
import { shopAfter, shopDiff } from './shop.js';

const visit = useBrowser();
const diff = shopDiff();

/** The pointer crosses other boxes on its way. */
async function copyStack(page) {
  const { x, y } = await page.getByRole('button', { name: 'Copy stack' }).boundingBox();
  await page.mouse.move(x + 5, y + 5, { steps: 4 });
  await page.mouse.click(x + 5, y + 5);
  await page.getByText('Copied the stack').waitFor();
  return (await page.evaluate(() => navigator.clipboard.readText())).split('\n');
}

test('"Copy stack" copies the stack of the box or the row that was chosen', async (t) => {
  const { page, flame, choose } = await visit(t, diff);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  const outer = ['shop.Loader.start', 'shop.App.run', 'shop.App.main'];
  await flame.hover('shop.Config.parse');
  await page.clock.runFor(1000);
  assert.deepEqual(await copyStack(page), ['shop.Config.parse', ...outer]);
  await flame.click('shop.Cache.preload');
  assert.deepEqual(await copyStack(page), ['shop.Cache.preload', ...outer]);
  await choose('all');
  await choose('Methods');
  await page.getByTitle('pay.Bank.call').click();
  assert.deepEqual(await copyStack(page), ['pay.Bank.call', 'java.lang.Thread.run']);
});

test("a folded box's label becomes the base, and the breadcrumb counts the frames that it hides", async (t) => {
  const { flame, crumbs } = await visit(t, diff);
  await flame.click('shop.Loader.start');
  assert.equal((await flame.rows()).at(-1), 'shop.Loader.start');
  assert.deepEqual((await crumbs()).slice(-2), ['App.run +1', 'Loader.start']);
});

test('a double click zooms once, and Enter on a finding moves the focus to the graph', async (t) => {
  const { page, flame, crumbs, press } = await visit(t, diff);
  await flame.canvas.dblclick({ position: await flame.position('shop.Loader.start') });
  assert.equal((await crumbs()).at(-1), 'Loader.start');
  await page.locator('.findings li').first().focus();
  await press('Enter');
  assert.equal((await crumbs()).at(-1), 'Cache.preload');
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), 'Flame graph');
});

test('the boxes are in view in a zoomed link on a phone, and close under the controls on a tall screen', async (t) => {
  const first = await visit(
    t,
    pageOf(['diff', data('path/future-with-decoy/before'), data('path/future-with-decoy/after')]),
  );
  await first.press('1');
  for (const [url, device] of [
    [await first.page.evaluate('location.href'), PHONE],
    [shopAfter(), { viewport: { width: 1440, height: 2400 } }],
  ]) {
    const { flame, settle } = await visit(t, url, device);
    await settle();
    const { y } = await flame.canvas.boundingBox();
    const heights = (await flame.texts()).map((text) => text.y);
    assert.ok(y >= 0 && y + Math.max(...heights) < device.viewport.height);
    assert.ok(Math.min(...heights) < 120);
  }
});

test('a saved PNG has the way to its zoom, the switches that are on, and its whole title', async (t) => {
  const title = 'The nightly start of the shop, on two processors and with a title that no phone has room for';
  const { page, press, choose } = await visit(t, shopDiff('--title', title), PHONE);
  await press('1', 'f', 'i');
  await page.evaluate(() => {
    const { toDataURL } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.toDataURL = function (type) {
      window.savedText = this.texts.map(({ text }) => text).join(' ');
      return toDataURL.call(this, type);
    };
  });
  await Promise.all([page.waitForEvent('download'), choose('PNG')]);
  const saved = await page.evaluate(() => window.savedText);
  for (const text of [title, 'Full on', 'Icicle on', 'main › Loader.start +2 › Cache.preload'])
    assert.ok(saved.includes(text), saved);
});
