import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

export const MAIN = fileURLToPath(new URL('../dist/src/cli/main.js', import.meta.url));

/** Gives `work` the built command line, running in a folder that is then removed. */
export async function inScratch(work) {
  const cwd = mkdtempSync(join(tmpdir(), 'trapset-'));
  const trapset = (...args) => execFileSync(process.execPath, [MAIN, ...args], { cwd, stdio: 'pipe' });
  try {
    return await work(trapset, (name) => join(cwd, name));
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

export async function openInChromium(file, options, work) {
  const executablePath = process.env.CHROMIUM || execFileSync('which', ['chromium']).toString().trim();
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage({ offline: true, ...options });
    await page.goto(pathToFileURL(file).href);
    await work(page);
  } finally {
    await browser.close();
  }
}
