import assert from 'node:assert/strict';
import { test } from 'node:test';

import { file } from '../support/jflame.js';
import { pageOf, useBrowser } from '../support/page.js';
import { after, before, wallOfBefore } from './shop.js';

const visit = useBrowser();

const COUNTERS = ['cache-misses', 'page-faults', 'branches', 'cycles', 'context-switches'];

/** Config.parse weighs so much, and Tree.walk three times that. */
const counted = (measure, weight) =>
  file(
    `# jflame format=1 measure=${measure} unit=count
[main tid=1];shop/App.main_[0];shop/App.run_[0];shop/Loader.start_[0];shop/Config.parse_[0] ${weight}
[main tid=1];shop/App.main_[0];shop/App.run_[0];shop/Loader.start_[0];shop/Tree.walk_[0] ${3 * weight}
`,
    `${measure}.collapsed`,
  );

test('each of seven measures has a button, and its own weights on each side', async (t) => {
  const side = (least) => COUNTERS.map((measure, i) => counted(measure, least + i));
  const url = pageOf(['diff', before, wallOfBefore, ...side(100), '--vs', after, wallOfBefore, ...side(200), '--full']);
  const { page, flame, choose } = await visit(t, url);
  const buttons = await page.getByRole('group', { name: 'Measure' }).getByRole('button').allTextContents();
  assert.deepEqual(buttons.sort(), ['CPU', 'Wall', ...COUNTERS].sort());

  for (const [i, measure] of COUNTERS.entries()) {
    await choose(measure);
    const tooltip = await flame.hover('shop.Config.parse');
    assert.deepEqual(tooltip.total, [`${100 + i}`, `${200 + i}`, '+100']);
    assert.deepEqual(tooltip['share of all'], ['25%', '25%']);
    assert.equal(tooltip.waited, undefined);
    assert.equal(await page.getByRole('button', { name: 'Idle' }).isVisible(), false);
  }

  await choose('Wall');
  const tooltip = await flame.hover('shop.Config.parse');
  assert.deepEqual(tooltip.waited, ['5,000', '5,000', '0']);
  assert.deepEqual(tooltip.cycles, ['103', '203', '+100']);
  assert.equal(await page.getByRole('button', { name: 'Idle' }).isVisible(), true);
});
