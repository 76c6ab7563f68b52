// The flame graph: its figures, zoom, keys and canvas.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';

import { assertNear, file, output, sample, stacksOf, sum, unpack } from '../support/jflame.js';
import { pageOf, readTooltip, useBrowser } from '../support/page.js';
import { after, before, shopDiff, wallOfBefore } from './shop.js';

const visit = useBrowser();
const diff = shopDiff();

test('a tooltip has the full name, total and self, before, after and change, and the tiers', async (t) => {
  const { flame } = await visit(t, diff);
  const parse = await flame.hover('shop.Config.parse');
  assert.deepEqual(parse.total, ['3,000', '3,000', '0']);
  assert.deepEqual(parse.self, ['1,000', '1,000', '0']);
  assert.deepEqual(parse['share of all'], ['38%', '30%']);
  assert.equal(parse['leaf tiers after'], 'interpreted 33%, C1 50%, C2 17%');
  assert.equal(parse.judgement, 'Within noise');
  assert.equal((await flame.hover('shop.Text.scan'))['frame before'], 'C1 75%, C2 25%');
  const folded = await flame.hover('shop.Loader.start');
  assert.deepEqual(folded.total, ['5,000', '7,000', '+2,000']);
  assert.deepEqual(folded.chain, ['App.main', 'App.run', 'Loader.start']);
});

test('a tooltip has cpu and wall, and how the wall time was spent', async (t) => {
  const main = '[main tid=1];shop/App.main_[0];shop/App.run_[0];shop/Loader.start_[0]';
  const cpu = file(`${main};shop/Config.parse_[0] 1000\n${main} 1500\n`, 'cpu.collapsed');
  const { flame } = await visit(t, pageOf(['render', cpu, wallOfBefore, '--interval', '1ms', '--full']));
  const { total, ran, waited, CPU, 'runnable, but no CPU': runnable } = await flame.hover('shop.Config.parse');
  assert.deepEqual(
    { total, ran, runnable, waited, CPU },
    { total: ['10 s'], ran: ['2.5 s'], runnable: ['2.5 s'], waited: ['5 s'], CPU: ['1 s'] },
  );
});

test('figures are means per run, fractions and huge counts survive, and --normalize scales a side', async (t) => {
  const runs = [file('a;b 0.25\na;c 1\n'), file('a;b 0.5\na;c 2\n')];
  assert.deepEqual((await (await visit(t, pageOf(['render', ...runs]))).flame.hover('c')).total, ['1.5']);
  const huge = await visit(t, pageOf(['render', file('a;b 5000000000001\na;c 3000000000000\n'), '--unit', 'bytes']));
  assert.deepEqual((await huge.flame.hover('b')).total, ['5 TB']);
  const scaled = await visit(t, shopDiff('--normalize'));
  assert.deepEqual((await scaled.flame.hover('shop.Config.parse')).total, ['3,000', '2,400', '-600']);
});

test('a real profile is whole: totals and a matched share agree with its lines', async (t) => {
  const profile = sample('spring/2cpu/cpu-1.collapsed.zst');
  const stacks = stacksOf(unpack(profile));
  const count = (pattern) => sum(stacks.filter(([stack]) => pattern.test(stack)).map(([, samples]) => samples));
  for (const view of ['', '&reversed=1', '&roles=0&threads=0']) {
    const { page, flame } = await visit(t, `${pageOf(['render', profile])}#search=loadClass${view}`);
    assert.deepEqual((await flame.hover('all')).total, [String(count(/./))]);
    assert.match(await page.locator('.search output').innerText(), new RegExp(`\\(${count(/loadClass/)} samples\\)`));
  }
});

test('a click zooms; the breadcrumb, the base and Back undo it', async (t) => {
  const { page, flame, crumbs, choose, settle } = await visit(t, diff);
  await flame.click('shop.Config.parse');
  assert.deepEqual(await flame.rows(), ['shop.Text.scan', 'shop.Config.parse']);
  assert.deepEqual(await crumbs(), ['all', 'startup thread', 'main', 'Loader.start +2', 'Config.parse']);
  await flame.click('shop.Config.parse');
  assert.equal((await crumbs()).at(-1), 'Loader.start');
  await choose('startup thread');
  assert.deepEqual(await crumbs(), ['all', 'startup thread']);
  await page.goBack();
  await settle();
  assert.equal((await crumbs()).at(-1), 'Loader.start');
});

test('a link shows the same view, and a damaged link the opening one', async (t) => {
  const first = await visit(t, diff);
  await first.press('r', 'i', 'v', 'v', 't');
  await first.flame.click('shop.Text.scan');
  await first.page.getByRole('searchbox').fill('pre&load|Config');
  const second = await visit(t, await first.page.evaluate(() => location.href));
  assert.deepEqual(await second.flame.rows(), ['shop.Text.scan', 'shop.Cache.preload | shop.Config.parse']);
  assert.deepEqual(await second.flame.rows(), await first.flame.rows());
  assert.equal(await second.page.getByRole('searchbox').inputValue(), 'pre&load|Config');

  const damaged = await visit(
    t,
    `${diff}#zoom=99999.-1&view=__proto__&measure=x&color=%&tab=&theme=pink&focus=1&sort=-`,
  );
  assert.deepEqual(await damaged.crumbs(), ['all']);
  assert.deepEqual(await damaged.flame.paintOf('shop.Config.parse'), ['within noise 10']);
});

test('the keyboard walks, zooms, copies and asks for help', async (t) => {
  const { page, press, crumbs } = await visit(t, diff);
  const clipboard = async (what) => {
    await page.getByText(`Copied the ${what}`).waitFor();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  await press('g', ...Array(5).fill('ArrowUp'), 'ArrowRight', 'ArrowRight', 'ArrowLeft', 'ArrowUp', 'ArrowDown');
  assert.equal((await readTooltip(page)).name, 'shop.Cache.preload');
  await press('c');
  assert.equal(await clipboard('name'), 'shop.Cache.preload');
  await press('Enter', 'C');
  assert.equal(await clipboard('stack'), 'shop.Cache.preload\nshop.Loader.start\nshop.App.run\nshop.App.main');
  await press('Backspace');
  assert.equal((await crumbs()).at(-1), 'Loader.start');
  await press('Escape');
  assert.deepEqual(await crumbs(), ['all']);
  await press('?');
  const listed = await page.locator('dialog:visible kbd').allTextContents();
  const titles = await page.locator('.explorer [title]:visible').evaluateAll((all) => all.map(({ title }) => title));
  const offered = titles.flatMap((title) => title.match(/\((.)\)$/)?.[1] ?? []);
  assert.ok(offered.length > 15);
  assert.deepEqual(
    offered.filter((key) => !listed.includes(key)),
    [],
  );
  const manual = fs.readFileSync(new URL('../../docs/page.md', import.meta.url), 'utf8');
  assert.deepEqual(
    listed.filter((key) => !manual.includes(`\`${key}\``)),
    [],
  );
  await press('Escape');
  assert.equal(await page.locator('dialog:visible').count(), 0);
});

test('the canvas has a pixel for each of the screen, follows a resize, and can fill the window', async (t) => {
  const { page, flame, settle, choose } = await visit(t, diff, { deviceScaleFactor: 2 });
  const size = async () => {
    await settle();
    const { pixels, room } = await flame.element.evaluate((element) => {
      const { width, height } = element.querySelector('canvas');
      return { pixels: [width, height], room: [element.clientWidth, element.clientHeight] };
    });
    assert.deepEqual(
      pixels,
      room.map((length) => 2 * length),
    );
    return room;
  };
  const [wide, low] = await size();
  await choose('Large');
  assert.ok((await size())[1] > Math.max(low, 750));
  await page.setViewportSize({ width: 1000, height: 700 });
  const [narrow] = await size();
  assert.equal(wide - narrow, 440);
  assertNear((await flame.position('app threads')).x, 0.7 * narrow, 4);
  assert.equal((await flame.hover('worker')).name, 'worker');
});

test('a stack 5,000 deep scrolls, searches, zooms and reverses', async (t) => {
  const frames = Array.from({ length: 5000 }, (_, i) => `f${i}`);
  const { page, flame, press, settle, crumbs } = await visit(
    t,
    pageOf(['render', file(`${frames.join(';')} 7\n`), '--full']),
  );
  assert.deepEqual((await flame.rows()).slice(-2), ['f0', 'all']);
  assert.ok((await flame.canvas.evaluate(({ height }) => height)) < 900);
  await flame.element.evaluate((element) => element.scrollTo(0, 0));
  await settle();
  assert.equal((await flame.rows())[0], 'f4999');
  assert.deepEqual((await flame.hover('f4990')).total, ['7']);
  await page.mouse.move(0, 0);
  await page.getByRole('searchbox').fill('^f2500$');
  await press('Enter');
  await settle();
  assert.equal((await readTooltip(page)).name, 'f2500');
  await flame.click('f2500');
  assert.equal((await crumbs()).at(-1), 'f2500');
  await press('Escape', 'r');
  assert.deepEqual((await flame.rows()).slice(-3), ['f4998', 'f4999', 'all']);
  await press('f');
  assert.ok((await flame.labels()).includes('+4998'));
});

test('the view is saved as a PNG with its title and legend', async (t) => {
  const { page, flame, press, choose } = await visit(t, pageOf(['diff', before, after, '--title', 'Nightly']));
  await press('1');
  const [[red]] = await flame.colorsFrom('shop.Text.scan');
  await page.evaluate(() => {
    const { toDataURL } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.toDataURL = function (type) {
      window.savedTexts = this.texts.map(({ text }) => text);
      return toDataURL.call(this, type);
    };
  });
  const [download] = await Promise.all([page.waitForEvent('download'), choose('PNG')]);
  assert.equal(download.suggestedFilename(), 'page.view.png');
  const saved = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(image.width / 2, 0, 1, image.height);
      const colors = Array.from({ length: image.height }, (_, y) => `rgb(${data.slice(4 * y, 4 * y + 3).join(', ')})`);
      return { colors, texts: window.savedTexts };
    },
    [...fs.readFileSync(await download.path())],
  );
  assert.ok(saved.colors.includes(red));
  for (const text of ['Nightly', 'shop.Cache.preload', 'the part that grew'])
    assert.ok(saved.texts.includes(text), text);
  assert.ok(!saved.texts.includes('shop.Config.parse'));
});

test('one sample in eight is the same share in the page as in the SVG', async (t) => {
  const args = ['render', file('main;one 1\nmain;seven 7\n')];
  assert.match(output('svg', args), /one\s+1 sample \(12%\)/);
  const { flame } = await visit(t, pageOf(args));
  assert.deepEqual((await flame.hover('one'))['share of all'], ['12%']);
});
