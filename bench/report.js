// The size of a report of 20,000 samples, and how soon Chromium shows it.
import { statSync, writeFileSync } from 'node:fs';
import { Random } from '../dist/src/core/random.js';
import { readSet } from '../dist/src/puzzles/sets/store.js';
import { inScratch, openInChromium } from '../scripts/support.js';

const [PAIRS, ARMS, RUNS] = [500, 4, 5];
const WORDS = 300;
const random = new Random('report');

/** A verdict after some thinking. Shuffled words compress worse than prose does, so the size errs on the high side. */
function replyTo({ prompt, key, entities }) {
  const thinking = random.shuffle(prompt.split(/\s+/)).slice(0, WORDS).join(' ');
  const verdict =
    key.conflict && random.chance(0.7)
      ? `Rules ${key.conflict.join(' and ')} contradict each other, so there is no solution.`
      : Object.entries(key.solution ?? {})
          .map(([id, value]) => `${entities[id]}: ${value}`)
          .join('\n');
  return `<think>${thinking}</think>\n${verdict}`;
}

async function timed(name, work) {
  const start = performance.now();
  await work();
  console.log(`${name}: ${Math.round(performance.now() - start)} ms`);
}

export default () =>
  inScratch(async (trapset, path) => {
    trapset('generate', '--out', 'set.jsonl', '--seed', 'bench', '--traps', `${PAIRS}`, '--controls', `${PAIRS}`);
    const rows = (await readSet(path('set.jsonl'))).items.flatMap((item) =>
      Array.from({ length: ARMS * RUNS }, (_, index) =>
        JSON.stringify({ item: item.id, model: `scripted-${index % ARMS}`, response: replyTo(item) }),
      ),
    );
    writeFileSync(path('replies.jsonl'), rows.join('\n'));
    trapset('score', 'set.jsonl', '--responses', 'replies.jsonl', '--out', 'run');
    await timed(`score and write ${rows.length} samples`, () => trapset('report', 'run', '--html', 'report.html'));
    for (const name of ['replies.jsonl', 'report.html'])
      console.log(`${name}: ${(statSync(path(name)).size / 1e6).toFixed(1)} MB`);
    await openInChromium(path('report.html'), {}, async (page) => {
      const loaded = await page.evaluate(() => performance.getEntriesByType('navigation')[0].loadEventStart);
      const session = await page.context().newCDPSession(page);
      await session.send('Performance.enable');
      const { metrics } = await session.send('Performance.getMetrics');
      const busy = metrics.find(({ name }) => name === 'ProcessTime').value * 1000;
      console.log(`open the page: ${Math.round(loaded)} ms, with ${Math.round(busy)} ms of the renderer's CPU time`);
      await timed('open a transcript', async () => {
        await page.locator('.strip .cell').last().dispatchEvent('click');
        await page.waitForSelector('article');
      });
    });
  });
