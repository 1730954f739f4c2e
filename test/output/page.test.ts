import { expect, test } from 'vitest';
import { renderPage, template } from '../../src/output/page.js';
import { describeInBrowser, openPage } from '../support/browser.js';
import { workspace } from '../support/cli.js';

const AWKWARD = '</script></title><!-- <script> <b>"x"</b> &amp; {{title}} \u2028\u2029 $& é';
const paragraph = template('<p title="{{text}}">{{text}}</p>');
const html = renderPage({
  title: AWKWARD,
  body: template('<main>{{inner}}</main>')({ inner: paragraph({ text: AWKWARD }) }),
  data: { text: AWKWARD },
});

test('a page allows nothing to be loaded, and no script but its own', () => {
  expect(html).toContain("default-src 'none'; script-src 'none'");
});

describeInBrowser('a page in Chromium', () => {
  test('keeps text as text in the title, the body and the data', async () => {
    const page = await openPage(workspace().write('page.html', html));
    expect(await page.locator('title').textContent()).toBe(AWKWARD);
    expect(await page.locator('main > p').textContent()).toBe(AWKWARD);
    expect(await page.locator('p').getAttribute('title')).toBe(AWKWARD);
    expect(JSON.parse(await page.locator('#page-data').textContent())).toEqual({ text: AWKWARD });
  });

  test('is dark on a dark screen, and light on paper', async () => {
    const page = await openPage(workspace().write('page.html', html), { colorScheme: 'dark' });
    const scheme = () => page.evaluate('getComputedStyle(document.body).colorScheme');
    expect(await scheme()).toBe('dark');
    await page.emulateMedia({ media: 'print' });
    expect(await scheme()).toBe('light');
  });
});
