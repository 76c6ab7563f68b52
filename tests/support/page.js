// Opens jflame's pages in real Chromium, and reads them as a user would.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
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
