import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertNear, data } from '../support/jflame.js';
import { pageOf, useBrowser } from '../support/page.js';

const visit = useBrowser();

/** main waits on a Future whose task gained a sleep of 800 ms. */
const future = pageOf(['diff', data('path/future-with-decoy/before'), data('path/future-with-decoy/after')]);

test('a start opens on its path, where a thread that was waited for has a box to itself', async (t) => {
  const { page, flame } = await visit(t, future);
  assert.equal(await page.getByRole('button', { name: 'Path', exact: true }).getAttribute('aria-pressed'), 'true');
  assert.match(await page.locator('.bars:visible').textContent(), /running.*waiting/s);
  const awaited = await flame.hover((await flame.labels()).find((label) => /pool/.test(label)));
  assert.deepEqual(awaited.chain, []);
  assertNear(parseFloat(awaited.waited[2]), 800, 50);
});
