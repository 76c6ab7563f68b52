import assert from 'node:assert/strict';
import { test } from 'node:test';

import { data } from '../support/jflame.js';
import { DESKTOP, pageOf, PHONE, useBrowser } from '../support/page.js';

const visit = useBrowser();

test('the strip and the facts are in the page, at any width', async (t) => {
  const url = pageOf(['diff', data('jfr/async-cpu-wall-2cpu.jfr.zst'), '--vs', data('jfr/async-cpu-wall-1cpu.jfr.zst'), data('pod'), '--from', '0']);
  for (const device of [DESKTOP, PHONE]) {
    const { page } = await visit(t, url, device);
    assert.match(await page.locator('.bars:visible').textContent(), /Over time[^]*JIT settles at/);
    assert.match(await page.locator('tr', { hasText: 'time throttled' }).innerText(), /\?\s+30\.5 s/);
  }
});

test("Spring's steps can be explored", async (t) => {
  const { flame } = await visit(t, pageOf(['render', data('actuator/1cpu.json'), '--full']));
  assert.ok((await flame.labels()).includes('spring.context.config-classes.parse'));
});
