import { expect, test } from 'vitest';
import { pageOf } from '../../src/output/html.js';
import { describeInBrowser, openPage } from '../support/browser.js';
import { workspace } from '../support/cli.js';

const HOSTILE = '</title></svg><img src=x onerror=alert(1)>"{{name}}&amp;';
const share = (value) => ({ value, low: value - 0.1, high: value + 0.1 });
const points = [
  { at: '1', share: share(0.8) },
  { at: HOSTILE, share: share(0.2) },
  { at: '3', share: null },
];
const [order, series] = [points.map(({ at }) => at), [{ name: HOSTILE, points }]];
const plane = [
  { name: HOSTILE, x: share(0.2), y: share(0.8) },
  { name: 'bare', x: { value: 0.7 }, y: { value: 0.3 } },
  { name: 'unmeasured', x: null, y: share(0.5) },
];

describeInBrowser('charts', () => {
  test.each([
    { kind: 'steps', x: HOSTILE, y: 'Rate', steps: order, series, threshold: 0.5 },
    { kind: 'intervals', x: HOSTILE, categories: order, series },
    { kind: 'plane', x: HOSTILE, y: 'Rate', points: plane, dividers: { x: 0.5 }, corners: { 'top-left': HOSTILE } },
  ])('$kind places what was measured, and keeps names as text', async (chart) => {
    const file = workspace().write(
      'page.html',
      await pageOf(HOSTILE, [{ kind: 'charts', charts: [{ title: HOSTILE, chart }] }]),
    );
    const page = await openPage(file);
    const dots = page.locator('.chart > svg [aria-label=dot] > *');
    expect(await dots.count()).toBe(2);
    expect((await dots.first().boundingBox()).y).toBeLessThan((await dots.last().boundingBox()).y);
    expect(await dots.first().textContent()).toContain(HOSTILE);
    expect(await dots.first().textContent()).toContain('80.0% (70.0 to 90.0)');
    expect(await page.locator('.legend span').first().textContent()).toBe(HOSTILE);
    expect(await page.locator('img').count()).toBe(0);
  });
});
