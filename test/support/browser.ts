import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser } from 'playwright-core';
import { afterAll, describe, expect, onTestFinished } from 'vitest';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const folders = (process.env.PATH ?? '').split(delimiter);
const executablePath =
  process.env.CHROMIUM || NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
const ABSENT = 'Chromium was not found. Install it, or set CHROMIUM to its path.';

let launched: Promise<Browser> | undefined;

/** A group of tests that may call `openPage`. Without Chromium they are skipped, except in CI, where they fail. */
export function describeInBrowser(name, tests) {
  const skipped = !executablePath && process.env.CI !== 'true';
  if (skipped) process.stderr.write(`Skipping "${name}": ${ABSENT}\n`);
  describe.skipIf(skipped)(name, () => {
    afterAll(async () => {
      await (await launched)?.close();
      launched = undefined;
    });
    tests();
  });
}

/** A file in a fresh profile, as a Playwright page. The test fails if the page logs an error or asks for anything. */
export async function openPage(file, options = {}) {
  if (!executablePath) throw new Error(ABSENT);
  launched ??= import('playwright-core').then(({ chromium }) => chromium.launch({ executablePath }));
  const context = await (await launched).newContext({ offline: true, ...options });
  const url = pathToFileURL(file).href;
  const faults = [];
  context.on('weberror', (error) => faults.push(error.error().message));
  context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  context.on('request', (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}
