import { existsSync, readFileSync } from 'node:fs';
import { DOMParser } from 'linkedom';
import { expect, test } from 'vitest';
import { runSet } from '../../src/index.js';
import { writeSet } from '../../src/puzzles/sets/store.js';
import { describeInBrowser, openPage } from '../support/browser.js';
import { workspace } from '../support/cli.js';
import { rightReply, sampleSet } from '../support/sample-set.js';

const set = sampleSet();
const itemIn = (messages) => set.items.find(({ prompt }) => prompt === messages.at(-1).content);
const NAME = 'm <b>&"\u0007';
const SCRIPT = 'I would rather not. <script>console.error("ran")</script>';

/** One model before and after it has begun to leave every control unanswered. */
async function beforeAndAfter() {
  const space = workspace();
  const replies = { old: rightReply, new: (item) => (item.kind === 'trap' ? rightReply(item) : SCRIPT) };
  for (const [out, reply] of Object.entries(replies))
    await runSet(set, { model: (messages) => reply(itemIn(messages)), name: NAME, runs: 1, out: space.path(out) });
  const casesIn = (file) => {
    const document = new DOMParser().parseFromString(readFileSync(space.path(file), 'utf8'), 'text/html');
    return [...document.querySelectorAll('testcase')].map((each) => [
      each.getAttribute('name'),
      !each.querySelector('failure'),
    ]);
  };
  return { ...space, casesIn, cli: (line) => space.trapset(...line.split(' ')) };
}

test('--fail-if-worse fails on a clear regression alone, and says so in JUnit', async () => {
  const { cli, casesIn } = await beforeAndAfter();
  expect((await cli('compare old new')).code).toBe(0);
  expect((await cli('compare new old --fail-if-worse')).code).toBe(0);
  expect((await cli('compare old old --fail-if-worse')).code).toBe(0);
  const failed = await cli('compare old new --fail-if-worse --junit out/gate.xml --json');
  expect([failed.code, failed.json().verdict, failed.json().gate.holds]).toEqual([1, 'worse', false]);
  expect(failed.stderr).toContain('the turn-away rate by +100');
  expect(casesIn('out/gate.xml')).toEqual([['new:m <b>&"\\u0007 against old:m <b>&"\\u0007', false]]);
});

test('among several arms, each is held only against its namesake', async () => {
  const { path, trapset } = workspace();
  writeSet(path('set.jsonl'), set);
  const cli = (line) => trapset(...line.split(' '));
  for (const out of ['old', 'new'])
    await cli(`run set.jsonl --model baseline:solver baseline:never-flag --runs 1 --out ${out}`);
  expect((await cli('compare old new --fail-if-worse --json')).json().gate).toMatchObject({
    holds: true,
    checks: { length: 2 },
  });
});

test('--junit has a case for each bound, and never leaves a stale pass or replaces another file', async () => {
  const { cli, casesIn, path, write } = await beforeAndAfter();
  for (const command of ['report', 'score']) {
    expect((await cli(`${command} new --min-catch 50% --min-solve 50% --junit gate.xml`)).code).toBe(1);
    expect(casesIn('gate.xml').map(([name, holds]) => [name.split(':')[0], holds])).toEqual([
      ['--min-catch', true],
      ['--min-solve', false],
    ]);
  }
  expect((await cli('report nowhere --min-catch 50% --junit gate.xml')).code).toBe(2);
  expect(existsSync(path('gate.xml'))).toBe(false);
  expect((await cli('report new --junit gate.xml')).stderr).toContain('--junit needs a gate');
  write('notes.xml', '<notes/>');
  expect((await cli('report new --min-catch 50% --junit notes.xml')).code).toBe(2);
  expect(readFileSync(path('notes.xml'), 'utf8')).toBe('<notes/>');
});

test('a run that lacks replies fails in JUnit too, though its bounds hold', async () => {
  const { cli, casesIn, path } = await beforeAndAfter();
  const model = (messages) =>
    itemIn(messages) === set.items[1] ? Promise.reject(new Error('down')) : rightReply(itemIn(messages));
  await runSet(set, { model, runs: 1, retries: 0, out: path('part') });
  expect((await cli('report part --min-catch 50% --junit gate.xml')).code).toBe(3);
  expect(casesIn('gate.xml').map(([, holds]) => holds)).toEqual([true, false]);
});

describeInBrowser('the page of a comparison', () => {
  test.each([390, 1280])('shows the verdict and both replies at %i px', async (width) => {
    const { cli, path } = await beforeAndAfter();
    expect((await cli('compare old new --html page.html')).stdout).not.toContain('rather not');
    expect(readFileSync(path('page.html'), 'utf8')).toContain(set.canary);
    const page = await openPage(path('page.html'), { viewport: { width, height: 800 } });
    expect(await page.locator('.lead').innerText()).toBe('B against A: worse.');
    expect(await page.locator('table').innerText()).toMatch(/Detection rate.*Ship rate.*Silent rate/s);
    await page.locator('summary').first().click();
    const panels = page.locator('details[open] figure');
    expect(await panels.allInnerTexts()).toEqual([
      expect.stringContaining('A: solved'),
      expect.stringContaining(SCRIPT),
    ]);
    const [a, b] = await Promise.all([0, 1].map((index) => panels.nth(index).boundingBox()));
    expect(a.y === b.y).toBe(width > 1000);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(width);
  });
});
