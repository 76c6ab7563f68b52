// Opens jflame's pages in real Chromium, and reads them as a user would.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after } from 'node:test';
import { pathToFileURL } from 'node:url';

import { chromium } from 'playwright-core';

import { folder, run } from './jflame.js';

export function launch() {
  const found = process.env.PATH.split(path.delimiter)
    .map((directory) => path.join(directory, 'chromium'))
    .find((candidate) => fs.existsSync(candidate));
  assert.ok(found, 'chromium is not on PATH; `make deps` installs it');
  return chromium.launch({ executablePath: found });
}

/** Run jflame and return the URL of the page that it wrote. */
export function pageOf(args) {
  const written = path.join(folder(), 'page.html');
  const result = run([...args, '-q', '-o', written]);
  assert.equal(result.status, 0, result.stderr);
  return pathToFileURL(written).href;
}

export const DESKTOP = { viewport: { width: 1440, height: 900 } };
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

/** Runs in the page: notes each text that a canvas shows, and where, since a canvas cannot be asked. */
function recordCanvasText() {
  const { fillText, setTransform } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.setTransform = function (...args) {
    this.canvas.texts = [];
    setTransform.apply(this, args);
  };
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y, ...rest) {
    this.canvas.texts.push({ text, x, y });
    fillText.call(this, text, x, y, ...rest);
  };
}

/** One flame graph of a page, or its lanes. Boxes are found by their labels. */
export class CanvasReader {
  constructor(page, label) {
    this.page = page;
    this.element = page.getByRole('application', { name: label });
    this.canvas = this.element.locator('canvas');
  }

  /** The texts in view, left to right, with their positions on the canvas. */
  texts() {
    return this.canvas.evaluate((canvas) =>
      canvas.texts.filter(({ y }) => y > 0 && y < canvas.clientHeight).sort((a, b) => a.x - b.x),
    );
  }

  async labels() {
    return (await this.texts()).map(({ text }) => text);
  }

  /** The labels row by row from the top, without counts, weights and markers. */
  async rows() {
    const named = (await this.texts()).filter(({ text }) => !/^\+?\d/.test(text));
    const heights = [...new Set(named.map(({ y }) => y))].sort((a, b) => a - b);
    return heights.map((height) =>
      named
        .filter(({ y }) => y === height)
        .map(({ text }) => text)
        .join(' | '),
    );
  }

  async position(label, nth = 0) {
    const texts = await this.texts();
    const found = texts.filter(({ text }) => text === label)[nth];
    assert.ok(found, `no box is labelled ${label}; there are: ${texts.map(({ text }) => text).join(', ')}`);
    return { x: found.x - 2, y: found.y - 4 };
  }

  async click(label, nth) {
    await this.canvas.click({ position: await this.position(label, nth) });
  }

  /** Point at a box, and read the tooltip. */
  async hover(label, nth) {
    await this.canvas.hover({ position: await this.position(label, nth) });
    return readTooltip(this.page);
  }

  /** The colours along the row of a label, from its box to the canvas's edge, as runs of [colour, pixels]. */
  async colorsFrom(label, nth) {
    return this.canvas.evaluate(
      (canvas, { x, y }) => {
        const copy = new OffscreenCanvas(canvas.width, 1).getContext('2d', { willReadFrequently: true });
        copy.drawImage(canvas, 0, -Math.round((y - 10) * devicePixelRatio));
        const { data } = copy.getImageData(0, 0, canvas.width, 1);
        const runs = [];
        for (let at = Math.round(x * devicePixelRatio) * 4; at < data.length; at += 4) {
          const color = `rgb(${data[at]}, ${data[at + 1]}, ${data[at + 2]})`;
          if (runs.at(-1)?.[0] === color) runs.at(-1)[1]++;
          else runs.push([color, 1]);
        }
        return runs;
      },
      await this.position(label, nth),
    );
  }

  /** The meaning of each colour in the legends. */
  legend() {
    return this.page
      .locator('.legend span:has(i[style])')
      .evaluateAll((entries) =>
        Object.fromEntries(entries.map((entry) => [entry.firstChild.style.backgroundColor, entry.textContent])),
      );
  }

  /** What the legend says of one pixel. */
  async meaningAt(position) {
    const color = await this.canvas.evaluate((canvas, { x, y }) => {
      const copy = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
      copy.drawImage(canvas, -Math.round(x * devicePixelRatio), -Math.round(y * devicePixelRatio));
      return `rgb(${copy.getImageData(0, 0, 1, 1).data.slice(0, 3).join(', ')})`;
    }, position);
    return (await this.legend())[color];
  }

  /** What the legend says of a box's colours, left to right, each with its share of the box in tenths. */
  async paintOf(label, nth) {
    const legend = await this.legend();
    const runs = await this.colorsFrom(label, nth);
    const end = runs.findIndex(([color]) => !legend[color]);
    const bands = end < 0 ? runs : runs.slice(0, end);
    const width = bands.reduce((sum, [, pixels]) => sum + pixels, 0);
    return bands.map(([color, pixels]) => `${legend[color]} ${Math.round((10 * pixels) / width)}`);
  }
}

/** The name, and each row and line under its heading. */
export function readTooltip(page) {
  return page.locator('.tooltip:visible').evaluate((tooltip) => {
    const texts = (selector, parent = tooltip) =>
      [...parent.querySelectorAll(selector)].map(({ textContent }) => textContent);
    const rows = [...tooltip.querySelectorAll('tr:has(td)')].map((row) => [
      texts('td', row)[0],
      texts('td', row).slice(1),
    ]);
    const lines = texts('dt').map((heading, i) => [heading, texts('dd')[i]]);
    return {
      name: texts('b')[0],
      judgement: texts('b + p')[0],
      chain: texts('.chain div'),
      ...Object.fromEntries([...rows, ...lines]),
    };
  });
}

/**
 * Open a page for one test, which fails if the page logs an error or a warning, throws, or asks for anything but
 * itself.
 */
async function visit(test, browser, url, options = {}) {
  const context = await browser.newContext({
    ...DESKTOP,
    permissions: ['clipboard-read', 'clipboard-write'],
    ...options,
  });
  const page = await context.newPage();
  const problems = [];
  page.setDefaultTimeout(20_000);
  page.on('console', (message) => problems.push(message.text()));
  page.on('pageerror', (error) => problems.push(error.stack));
  page.on('request', (request) => request.url().split('#')[0] === url.split('#')[0] || problems.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  await page.addInitScript(recordCanvasText);
  await page.goto(url);
  if (options.javaScriptEnabled !== false && !options.expectsNoExplorer) await page.locator('.explorer').waitFor();
  return {
    page,
    problems,
    flame: new CanvasReader(page, 'Flame graph'),
    callers: new CanvasReader(page, 'Callers'),
    callees: new CanvasReader(page, 'Callees'),
    choose: (name) => page.getByRole('button', { name, exact: true }).first().click(),
    crumbs: () => page.locator('.breadcrumb button').allTextContents(),
    /** Lets observers and scroll events run. */
    settle: () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))),
    press: async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    },
  };
}

/** One browser for a file of tests. Returns `visit`, bound to it. */
export function useBrowser() {
  const launched = launch();
  after(async () => (await launched).close());
  return async (test, url, options) => visit(test, await launched, url, options);
}
