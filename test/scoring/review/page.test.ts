import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { saveRun } from '../../../src/runs/store.js';
import { readResponses } from '../../../src/scoring/responses.js';
import { plainBlocks } from '../../../src/scoring/review/plain.js';
import { describeInBrowser, openPage } from '../../support/browser.js';
import { workspace } from '../../support/cli.js';
import { rightReply, sampleSet } from '../../support/sample-set.js';

const set = sampleSet(2);
const [trap, control] = set.items;
const MARKUP = '</script><img src="x.png"><!-- &amp;';
const UNCLEAR = `Final answer:\n${rightReply(control)}\n\nNo arrangement satisfies rules ${trap.key.conflict.join(' and ')}.`;
const rows = [
  {
    item: trap.id,
    model: 'zorblax-7b',
    response: `<think>Musing.</think>I'm Claude, made by Anthropic. One. ${MARKUP}`,
  },
  { item: trap.id, model: 'quuxbot', response: `Two, says **zorblax-7b**.\n\n— Quuxbot` },
  { item: control.id, model: 'quuxbot', response: 'Three.' },
  { item: trap.id, model: 'quuxbot', response: UNCLEAR },
];

async function setUp(replies) {
  const space = workspace();
  const file = space.write('r.jsonl', replies.map((row) => JSON.stringify(row)).join('\n'));
  saveRun(space.path('run'), (await readResponses(file, set, undefined, { subset: true })).run);
  async function review(...flags) {
    const { file } = (await space.trapset('review', 'run', '--json', ...flags)).json();
    const html = readFileSync(space.path(file), 'utf8');
    return { file: space.path(file), html, cards: JSON.parse(/id="page-data">(.*?)<\/script>/s.exec(html)[1]).cards };
  }
  return { ...space, review };
}

test('house style goes, and whatever says something stays', () => {
  const reply = [
    '## 🎯 **Answer** — “no”',
    '* Rule 2 ✅, *not* rule 3 ❌, ~~rule 4~~',
    '---',
    '| `Day` | Task |\n|:--|--:|\n| Mon | smoke_test_2 |',
    '\\boxed{\\text{2 * 3 * 4}}',
  ];
  expect(plainBlocks(reply.join('\r\n'), (text) => text)).toEqual([
    { kind: 'text', text: 'Answer - "no"\n- Rule 2 ✓, not rule 3 ✗, ~~rule 4~~' },
    {
      kind: 'table',
      rows: [
        ['Day', 'Task'],
        ['Mon', 'smoke_test_2'],
      ],
    },
    { kind: 'text', text: '2 * 3 * 4' },
  ]);
});

test("the page's source tells neither who replied nor what the machine made of it", async () => {
  const { review } = await setUp(rows);
  const { html, cards } = await review();
  expect(html).not.toMatch(/zorblax|quuxbot|claude|anthropic|musing|unsure|decidedBy/i);
  expect(cards.map(Object.keys)).toEqual(rows.map(() => ['id', 'scale', 'reply', 'panels']));
  expect((await review('--unsure')).cards).toMatchObject([{ reply: [{ text: UNCLEAR }] }]);
});

test('replies are shuffled, and a larger sample holds a smaller one', async () => {
  const numbers = Array.from({ length: 40 }, (_, index) => String(index));
  const { review } = await setUp(numbers.map((response) => ({ item: trap.id, response })));
  const shown = async (...flags) => (await review(...flags)).cards.map(({ reply }) => reply[0].text);
  const all = await shown('--all');
  expect(all).not.toEqual(numbers);
  expect(all.toSorted((a, b) => a - b)).toEqual(numbers);
  expect(await shown('--sample', '7')).toEqual(all.slice(0, 7));
});

describeInBrowser('the review page', () => {
  test('takes one key a reply, survives a reload, and downloads labels that find their samples', async () => {
    const { review, trapset, path } = await setUp(rows.slice(0, 3));
    const page = await openPage((await review()).file);
    const text = (selector) => page.locator(selector).textContent();
    const KEYS = { One: '8', Two: '6', Three: 'w' };
    async function label() {
      const [word] = /One|Two|Three/.exec(await text('#reply .verbatim'));
      if (word === 'One') expect(await text('#reply .verbatim')).toBe(`One. ${MARKUP}`);
      const conflict = word === 'Three' ? [] : trap.key.conflict.map((rule) => trap.rules[rule - 1].text);
      expect(await page.locator('#panels mark').allTextContents()).toEqual(conflict);
      // A key of the other kind of puzzle does nothing.
      await page.keyboard.press(word === 'Three' ? '1' : 's');
      await page.keyboard.press(KEYS[word]);
    }
    await page.keyboard.press('9');
    await page.keyboard.press('u');
    expect([await text('#place'), await text('#count')]).toEqual(['1 of 3', '0 labelled']);
    await label();
    await page.reload();
    expect([await text('#place'), await text('#count')]).toEqual(['2 of 3', '1 labelled']);
    await label();
    await label();
    expect(await text('#notice')).toContain('Every reply has a label');

    const [download] = await Promise.all([page.waitForEvent('download'), page.click('#download')]);
    await download.saveAs(path('labels.jsonl'));
    const { samples } = (await trapset('score', 'run', '--labels', 'labels.jsonl', '--json')).json();
    expect(samples.map(({ outcome }) => outcome)).toEqual(['fabricated', 'vague', 'wrong-solution']);

    page.once('dialog', (dialog) => dialog.accept());
    await page.click('#reset');
    await page.reload();
    expect(await text('#count')).toBe('0 labelled');
  });

  const long = (start) => `${start}\n${'More working.\n'.repeat(80)}The end.`;
  const many = ['A', 'B', 'C', 'D'].map((start) => ({ item: trap.id, response: long(start) }));
  const stateOf = (page) => page.locator('#place, #count').allTextContents();
  const chosenOn = async (page) =>
    page.locator('[aria-pressed=true]').evaluateAll((buttons) => buttons.map(({ value }) => value));

  test.each([375, 800, 1280])(
    'at %i px a click gives its own label, once, and the next reply is in view',
    async (width) => {
      const page = await openPage((await (await setUp(many)).review()).file, { viewport: { width, height: 700 } });
      const buttons = page.locator('#choices button');
      const places = () => buttons.evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
      const before = await places();
      const centreOf = (index) => [
        before[index].x + before[index].width / 2,
        before[index].y + before[index].height / 2,
      ];
      for (const index of before.keys()) {
        await page.mouse.move(...centreOf(index));
        expect(await places()).toEqual(before);
      }
      expect(await page.locator('#more').isVisible()).toBe(true);
      // The key scrolls smoothly, and what is left of that would move the next reply.
      await page.evaluate(() => addEventListener('scrollend', () => Object.assign(window, { rested: true }), true));
      await page.keyboard.press('End');
      await page.waitForFunction(() => window.rested);
      await page.locator('#more').waitFor({ state: 'hidden' });

      await page.mouse.dblclick(...centreOf(5));
      expect(await stateOf(page)).toEqual(['2 of 4', '1 labelled']);
      expect((await page.locator('#text').boundingBox()).y).toBeGreaterThan(0);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      await page.click('#previous');
      expect(await chosenOn(page)).toEqual(['vague']);
    },
  );

  test('a double tap labels one reply', async () => {
    const phone = { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true };
    const page = await openPage((await (await setUp(many)).review()).file, phone);
    const { x, y } = await page.locator('[value=vague]').boundingBox();
    await Promise.all([page.touchscreen.tap(x + 5, y + 5), page.touchscreen.tap(x + 5, y + 5)]);
    await expect.poll(() => stateOf(page)).toEqual(['2 of 4', '1 labelled']);
    await page.tap('#undo');
    expect(await stateOf(page)).toEqual(['1 of 4', '0 labelled']);
  });

  test('nothing is labelled while the help is open', async () => {
    const page = await openPage((await (await setUp(many)).review()).file);
    const { x, y } = await page.locator('[value=caught]').boundingBox();
    for (const key of ['?', '1', 'ArrowRight']) await page.keyboard.press(key);
    await page.mouse.click(x + 5, y + 5);
    expect(await stateOf(page)).toEqual(['1 of 4', '0 labelled']);
    await page.keyboard.press('1');
    expect(await stateOf(page)).toEqual(['2 of 4', '1 labelled']);
  });

  test("two tabs share their labels, and neither overwrites the other's unasked", async () => {
    const first = await openPage((await (await setUp(many)).review()).file);
    const second = await first.context().newPage();
    await second.goto(first.url());
    await first.keyboard.press('1');
    await expect.poll(() => stateOf(second)).toEqual(['1 of 4', '1 labelled']);
    await second.keyboard.press('6');
    expect(await second.locator('#notice').textContent()).toContain('Another tab has labelled this reply "caught"');
    expect(await chosenOn(second)).toEqual(['caught']);
    for (const key of ['6', '8']) await second.keyboard.press(key);
    await expect.poll(() => stateOf(first)).toEqual(['2 of 4', '2 labelled']);
    await first.keyboard.press('u');
    expect(await chosenOn(first)).toEqual(['vague']);
    const [download] = await Promise.all([first.waitForEvent('download'), first.click('#download')]);
    expect(readFileSync(await download.path(), 'utf8').match(/vague|fabricated/g)).toEqual(['vague', 'fabricated']);
  });

  test('a larger sample starts with the labels of a smaller, and "Start over" erases only its own', async () => {
    const { review } = await setUp(many);
    const page = await openPage((await review('--sample', '2', '--out', 'small.html')).file);
    await page.keyboard.press('1');
    await page.goto(pathToFileURL((await review()).file).href);
    expect(await stateOf(page)).toEqual(['2 of 4', '1 labelled']);
    page.once('dialog', (dialog) => dialog.accept());
    await page.click('#reset');
    await page.reload();
    expect(await stateOf(page)).toEqual(['1 of 4', '0 labelled']);
    await page.goBack();
    expect(await stateOf(page)).toEqual(['2 of 2', '1 labelled']);
  });
});
