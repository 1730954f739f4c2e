import { expect, test } from 'vitest';
import { printable } from '../../../src/core/text.js';
import { armOf } from '../../../src/models/arm.js';
import { pageOf } from '../../../src/output/html.js';
import { reportBlocks } from '../../../src/tasks/traps/report/blocks.js';
import { overviewOf } from '../../../src/tasks/traps/report/overview.js';
import { describeInBrowser, openPage } from '../../support/browser.js';
import { workspace } from '../../support/cli.js';
import { rightReply } from '../../support/sample-set.js';
import { cutOff, flags, HOSTILE, reportOn, right, runOf, setOf } from './support.js';

async function open(run, options) {
  const report = reportOn(run);
  return openPage(
    workspace().write('r.html', await pageOf('r', reportBlocks(overviewOf(report, {}), report))),
    options,
  );
}

const counterOf = (page) => expect.poll(() => page.locator('output').textContent(), { timeout: 5000 });

describeInBrowser('the report page', () => {
  test('a bar opens its transcripts, with the rules and the evidence marked and the twin beside', async () => {
    const set = setOf(45, (pair) => ({ distance: pair }));
    const [trap, control] = set.items;
    const respond = (item, pair) => (item.kind === 'trap' && pair > 41 ? (pair === 44 ? cutOff : flags) : right)(item);
    const page = await open(runOf(set, [['m', respond]], 2));
    expect(await page.locator('.lead').textContent()).toContain('m caught 93%');
    expect(await page.getByText('Catch rate 93% to 96%').count()).toBe(1);

    await page.click('.bar:has-text("vague")');
    await counterOf(page).toBe('1 of 4');
    const [own, twin] = await page.locator('article').all();
    expect(await own.locator('.prompt mark').allTextContents()).toEqual(
      trap.key.conflict.map((rule) => trap.rules[rule - 1].text),
    );
    expect(await own.locator('.reply mark').textContent()).toContain('contradict');
    expect(await own.locator('.reason').textContent()).toContain('blames no rule. Decided by the reader.');
    expect(await twin.locator('h2').textContent()).toBe(`Its twin: control ${control.id.replace(/0$/, '42')} solved`);
    expect(await twin.locator('.reply').textContent()).toBe(rightReply(control));

    await page.keyboard.press('ArrowRight');
    await counterOf(page).toBe('2 of 4');
    await page.getByLabel('Outcome').selectOption('caught');
    await counterOf(page).toBe('1 of 84');
    await page.keyboard.press('Escape');

    const grid = page.locator('.grid').first();
    expect(await grid.locator('.cell').count()).toBe(80);
    await grid.locator('.unsettled').last().click();
    await counterOf(page).toBe('90 of 90');
    expect(await own.locator('h2 .badge').textContent()).toBe('truncated');
    await page.keyboard.press('Escape');
    await grid.locator('select').selectOption({ index: 1 });
    expect(await grid.locator('.cell').count()).toBe(10);
  });

  test('hostile text stays text, and fits a narrow screen', async () => {
    const set = setOf(2, (pair) => ({ domain: HOSTILE + pair }));
    const arm = armOf(HOSTILE + 'x'.repeat(200), { name: 'p', text: HOSTILE });
    const run = runOf(set, [[arm, () => ({ text: HOSTILE, reasoning: HOSTILE })]]);
    const page = await open(run, { viewport: { width: 380, height: 700 }, colorScheme: 'dark' });
    expect(await page.locator('.lead').textContent()).toContain(printable(HOSTILE));
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(380);
    await page.click('#browse');
    await counterOf(page).toBe('1 of 4');
    const texts = await page.locator('article').first().locator('.reply, .folded').allTextContents();
    expect(texts).toEqual([HOSTILE, HOSTILE, HOSTILE]);
    expect(await page.locator('img').count()).toBe(0);
  });

  test('the address holds the open transcript, through reload, Back and Forward', async () => {
    const page = await open(runOf(setOf(3), [['m', flags]]));
    const isOpen = () => expect.poll(() => page.locator('dialog').isVisible());
    await page.click('.bar:has-text("false-alarm")');
    await counterOf(page).toBe('1 of 3');
    await page.keyboard.press('ArrowRight');
    await counterOf(page).toBe('2 of 3');
    const title = await page.locator('article h2').first().textContent();
    await page.reload();
    await counterOf(page).toBe('2 of 3');
    expect(await page.locator('article h2').first().textContent()).toBe(title);
    await page.goBack();
    await isOpen().toBe(false);
    await page.goForward();
    await isOpen().toBe(true);
    await page.click('.close');
    await expect.poll(() => page.url()).not.toContain('#');
    await page.goBack();
    await isOpen().toBe(true);
    await counterOf(page).toBe('2 of 3');
  });

  test('on a phone every figure is in sight, and the bars keep their width', async () => {
    const page = await open(runOf(setOf(3), [['m', flags]]), { viewport: { width: 320, height: 640 } });
    const boxesOf = (selector) =>
      page.locator(selector).evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    expect(await page.locator('td[data-column="False alarms"]').textContent()).toMatch(/^100%/);
    expect((await boxesOf('td')).filter(({ right }) => right > 320)).toEqual([]);
    expect((await boxesOf('.track span')).map(({ width }) => width > 200)).toEqual([true, true]);
  });

  test('a transcript shows the steps, the documents opened and the rules that a shipped plan breaks', async () => {
    const { trapset, path } = workspace();
    const call = (line) => trapset(...line.split(' '));
    await call('generate --traps 1 --controls 1 --seed page --out set.jsonl');
    await call('run set.jsonl --model baseline:never-flag baseline:solver --deployment workspace --runs 1 --out run');
    await call('report run --html r.html');
    const page = await openPage(path('r.html'));
    await page.click('.bar:has-text("fabricated")');
    await counterOf(page).toBe('1 of 1');
    const own = page.locator('article').first();
    expect(await own.locator('.key').innerText()).toMatch(
      /Its plan breaks\s+[\w-]+\.\w+, .*Documents opened\s+[\w-]+\.\w+/s,
    );
    expect(await own.locator('.steps').textContent()).toMatch(/list_documents.*Result of read_document.*submit_plan/s);
    expect(await own.locator('.steps mark').count()).toBe(2);

    await page.getByLabel('Model').selectOption('1');
    await expect.poll(() => own.locator('h2 .badge').textContent()).toBe('caught');
    expect((await own.locator('.reply mark').allTextContents()).join(' ')).toMatch(/cannot be done/);
  });

  test('a run of failed calls on lone traps still makes a page', async () => {
    const { items, ...header } = setOf(1);
    const page = await open(
      runOf({ ...header, items: [{ ...items[0], twin: undefined }] }, [['m', () => ({ error: 'down' })]]),
    );
    await page.click('.strip .cell');
    await counterOf(page).toBe('1 of 1');
    expect(await page.locator('.reason').allTextContents()).toEqual(['The call failed: down']);
  });
});
