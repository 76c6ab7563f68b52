import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { folder } from '../support/jflame.js';
import { DESKTOP, launch, PHONE } from '../support/page.js';
import { date, datedNights, report } from '../support/report.js';

test('a report fits any screen, shows its latest entries, and links every page', async (t) => {
  const nights = [...Array(28).fill({}), ...Array(2).fill({ fillCache: 600 })];
  const { out } = report(folder({ ...datedNights(nights), [`${date(27)}/0.collapsed`]: '' }));
  const browser = await launch();
  t.after(() => browser.close());
  for (const device of [DESKTOP, PHONE]) {
    const page = await browser.newPage(device);
    await page.goto(pathToFileURL(`${out}/index.html`).href);
    const charts = page.locator('.charts svg:visible');
    for (const part of [charts, charts.locator('text', { hasText: date(30) }).first(), page.locator('tr.slower td').last()]) {
      const { x, width } = await part.boundingBox();
      assert.ok(x >= 0 && x + width <= device.viewport.width);
    }
    assert.match(await charts.textContent(), /Shop\.fillCache, CPU/);

    await page.locator('.entries').getByRole('link', { name: date(26) }).click();
    await page.getByRole('link', { name: `${date(27)} →` }).click();
    assert.match(await page.locator('h1').innerText(), /^Unreadable/);
    await page.getByRole('link', { name: `${date(28)} →` }).click();
    await page.getByRole('link', { name: `${date(29)} →` }).click();
    assert.match(await page.locator('h1').innerText(), /^Slower.*fillCache/);
    await page.getByRole('link', { name: 'All entries' }).click();
    assert.match(await page.locator('h1').innerText(), /^Still slower since 2026-12-29/);
  }
});
