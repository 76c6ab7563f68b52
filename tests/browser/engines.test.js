// The page from file://, in the engines other than Chromium.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { eventually, firefox, webkit } from '../support/drivers.js';
import { assertNear, data } from '../support/jflame.js';
import { pageOf } from '../support/page.js';

/** main waits on a Future whose task gained a sleep of 800 ms, from 0.5 s to 1.3 s. */
const url = pageOf(['diff', data('path/future-with-decoy/before'), data('path/future-with-decoy/after')]);

/** Runs in the page: how many colours the canvas has, and where it is. */
function readCanvas(selector) {
  const canvas = document.querySelector(selector);
  canvas.scrollIntoView({ block: 'nearest' });
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  return { colors: new Set(new Uint32Array(data.buffer)).size, ...canvas.getBoundingClientRect().toJSON() };
}

for (const start of [firefox, webkit]) {
  test(`in ${start.name} the page draws, zooms, takes a range and fills its table`, async (t) => {
    const { open, execute, perform } = await start(t);
    const text = (selector) => eventually(() => execute(`return document.querySelector('${selector}').textContent`));
    const canvas = (selector) => execute(`return (${readCanvas})('${selector} canvas')`);
    const press = (...keys) =>
      perform([
        {
          type: 'key',
          id: 'keys',
          actions: keys.flatMap((value) => [
            { type: 'keyDown', value },
            { type: 'keyUp', value },
          ]),
        },
      ]);

    await open(url);
    assert.equal(await text('.breadcrumb'), 'all');
    await execute('addEventListener("error", ({ message }) => (document.body.dataset.error = message))');
    assert.ok((await canvas('.flame')).colors > 5);
    await press('1');
    assert.equal(await text('.breadcrumb div [aria-current]'), 'Vault.retryBackoff');

    await press('m', 'm');
    assert.ok((await canvas('.timeline .flame')).colors > 5);
    const { colors, left, top, width } = await canvas('.lanes');
    assert.ok(colors > 5);
    const moveTo = (share) => ({ type: 'pointerMove', x: Math.round(left + share * width), y: Math.round(top + 42) });
    const drag = [
      moveTo(0.6),
      { type: 'pointerDown', button: 0 },
      moveTo(0.7),
      moveTo(0.8),
      { type: 'pointerUp', button: 0 },
    ];
    await perform([{ type: 'pointer', id: 'mouse', actions: drag }]);
    const length = /\((\d+) ms\)/.exec(await text('.scope button'))[1];

    await press('m', 'm');
    assertNear(parseFloat(await text('td.self-after')), Number(length), 1);
    assert.equal(await execute('return document.body.dataset.error ?? ""'), '');
  });
}
