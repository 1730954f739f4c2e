// Draws docs/report.png from a run of baselines. It needs a build, and Chromium on the PATH or in CHROMIUM.
import { fileURLToPath } from 'node:url';
import { inScratch, openInChromium } from './support.js';

const BASELINES = ['forgetful:0.1', 'forgetful:0.3', 'always-flag'].map((name) => `baseline:${name}`);
const WIDTH = 1120;

await inScratch(async (trapset, path) => {
  trapset('generate', '--out', 'set.jsonl', '--seed', 'screenshot');
  trapset('run', 'set.jsonl', '--model', ...BASELINES, '--out', 'run');
  trapset('report', 'run', '--html', 'report.html');
  await openInChromium(path('report.html'), { viewport: { width: WIDTH, height: 800 } }, async (page) => {
    const charts = await page.locator('.figures:has(.chart)').first().boundingBox();
    const clip = { x: 0, y: 0, width: WIDTH, height: charts.y + charts.height + 24 };
    await page.screenshot({
      path: fileURLToPath(new URL('../docs/report.png', import.meta.url)),
      fullPage: true,
      clip,
    });
  });
});
