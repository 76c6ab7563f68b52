// Measures the page of one profile, or of two: its size, its first paint, and how long zooms and switches take.
// Usage: node tests/bench/page.js PROFILE [AFTER]
import fs from 'node:fs';

import { DESKTOP, launch, pageOf } from '../support/page.js';
import { median } from './measure.js';

const LOADS = 5;

/** Runs in the page: promises the time from navigation to the end of the first frame that has the explorer. */
function notePaint() {
  window.painted = new Promise((done) => {
    const look = () =>
      document.querySelector('.explorer') ? setTimeout(() => done(performance.now())) : requestAnimationFrame(look);
    look();
  });
}

/** Runs in the page: the milliseconds from each action until the canvas has its new pixels. */
async function timeActions(keys) {
  const probe = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.offsetWidth);
  const time = async (target, event) => {
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const start = performance.now();
    target.dispatchEvent(event);
    for (const canvas of shown('canvas')) probe.drawImage(canvas, 0, 0);
    probe.getImageData(0, 0, 1, 1);
    return performance.now() - start;
  };
  const press = (key) => time(window, new KeyboardEvent('keydown', { key }));

  let opening = 0;
  for (const key of keys) opening = await press(key);
  const [canvas] = shown('.flame canvas');
  const hangs = shown('.lanes').length > 0;
  const zooms = [];
  for (const across of [0.02, 0.3, 0.6]) {
    for (let step = 0; step < 5; step++) {
      const { left, top, bottom, width } = canvas.getBoundingClientRect();
      const before = location.hash;
      const taken = await time(
        canvas,
        new PointerEvent('click', { clientX: left + (step && !hangs ? 0.01 : across) * width, clientY: hangs ? top + 42 + 17 * step : bottom - 60 }),
      );
      if (location.hash !== before) zooms.push(taken);
    }
    zooms.push(await press('Escape'));
  }
  return { opening, zooms };
}

const report = (name, value) => console.log(`${name.padEnd(36)}${value}`);
const spread = (times) =>
  `${median(times).toFixed(0)} ms median, ${Math.max(...times).toFixed(0)} ms at most, of ${times.length}`;

async function open(browser, url) {
  const page = await browser.newPage(DESKTOP);
  await page.addInitScript(notePaint);
  await page.goto(url);
  await page.locator('.explorer').waitFor();
  return page;
}

const profiles = process.argv.slice(2).map((name) => fs.realpathSync(name));
if (!profiles.length || profiles.length > 2) {
  console.error('usage: node tests/bench/page.js PROFILE [AFTER]');
  process.exit(2);
}
const url = pageOf([profiles.length > 1 ? 'diff' : 'render', ...profiles]);
report('page size', `${fs.statSync(new URL(url)).size.toLocaleString('en')} bytes`);

const browser = await launch();
const loads = [];
for (let load = 0; load < LOADS; load++) {
  const page = await open(browser, url);
  loads.push(await page.evaluate(() => window.painted));
  await page.close();
}
report('first paint of the explorer', spread(loads));
for (const [name, keys] of Object.entries({ folded: [], full: ['f'], reversed: ['r'], timeline: ['m', 'm'] })) {
  const page = await open(browser, url);
  if (name === 'timeline' && !(await page.getByRole('button', { name: 'Timeline' }).count())) break;
  const { opening, zooms } = await page.evaluate(timeActions, keys);
  if (keys.length) report(`switch to ${name}`, `${opening.toFixed(0)} ms`);
  report(`zoom, ${name}`, spread(zooms));
  await page.close();
}
await browser.close();
