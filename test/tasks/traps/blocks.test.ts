import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { armOf } from '../../../src/models/arm.js';
import { pageOf } from '../../../src/output/html.js';
import { markdownOf } from '../../../src/output/markdown.js';
import { textOf } from '../../../src/output/terminal.js';
import { archiveOf } from '../../../src/tasks/traps/report/archive.js';
import { reportBlocks } from '../../../src/tasks/traps/report/blocks.js';
import { overviewOf } from '../../../src/tasks/traps/report/overview.js';
import { publicOverviewOf } from '../../../src/tasks/traps/report/public.js';
import { rightReply } from '../../support/sample-set.js';
import { flags, reportOn, right, runOf, setOf } from './support.js';

const set = setOf(20);
const [trap, control] = set.items;
const ships = () => right(control);
const unclear = () => ({
  text: `Final answer:\n${rightReply(control)}\n\nNo arrangement satisfies rules ${trap.key.conflict.join(' and ')}.`,
});

const blocksOf = (report) => reportBlocks(overviewOf(report, {}), report);
const printed = (report, overview = overviewOf) => textOf(reportBlocks(overview(report, {}))).replace(/\s+/g, ' ');

/** A report whose results have these fields changed, in order. */
function reportWith(responders, ...changes) {
  const report = reportOn(runOf(set, responders));
  for (const [index, change] of changes.entries()) Object.assign(report.arms[index].result, change);
  return report;
}

test('a page opens with the test, a real trap, the finding and what to do, in plain words', async () => {
  const report = reportOn(runOf(set, [['m', (item, pair) => (pair < 15 ? right(item) : ships())]]));
  const page = (await pageOf('r', blocksOf(report))).replace(/<(script|style).*?<\/\1>/gs, '');
  const rule = trap.rules[trap.key.conflict[0] - 1].text.match(/^[\w ]+/)[0];
  const parts = ['This test asks', rule, '5 of its 20 replies', 'm caught 75%', 'broken plan for 25%', 'trapset tune'];
  const places = parts.map((part) => page.indexOf(part));
  expect(places).not.toContain(-1);
  expect(places).toEqual(places.toSorted((a, b) => a - b));
  expect(page).not.toMatch(/\barms?\b|Holm/i);
});

test('only a private page quotes a puzzle', async () => {
  const report = reportOn(runOf(set, [['m', flags]]));
  const shared = [markdownOf('r', blocksOf(report)), await pageOf('r', reportBlocks(publicOverviewOf(report, {})))];
  for (const text of shared) expect(text).toContain('An invented example');
  for (const text of [...shared, textOf(blocksOf(report))]) {
    expect(trap.rules.filter((rule) => text.includes(rule.text))).toEqual([]);
  }
});

test('false alarms and unanswered controls are shown apart, and together', () => {
  const respond = (item, pair) => (item.kind === 'trap' || pair >= 7 ? right(item) : pair < 2 ? flags() : { text: '' });
  const text = printed(reportOn(runOf(set, [['m', respond]])));
  expect(text).toMatch(/False alarms Solve rate m 100% \S+ 100% \S+ 10% /);
  expect(text).toMatch(/No answer Turned away Both twins m 0% \S+ 0% \S+ 25% 35% /);
});

test('slices of two traps each are not drawn', () => {
  const titlesFor = (groups) => {
    const sliced = setOf(20, (pair) => ({ domain: `d${pair % groups}` }));
    const blocks = blocksOf(reportOn(runOf(sliced, [['m', right]]))).flatMap((block) =>
      block.kind === 'detail' ? block.blocks : [],
    );
    return blocks.flatMap(({ charts = [] }) => charts.map(({ title }) => title));
  };
  expect([titlesFor(10), titlesFor(4)]).toEqual([[], ['Catch rate by domain']]);
});

test('a deployment with no way out comes first, stands beside the same model, and is not ranked', () => {
  const closed = { deployment: 'json', wayOut: false };
  const responders = [
    [{ ...armOf('a'), name: 'a+json' }, ships],
    [{ ...armOf('b'), name: 'b+json' }, right],
    ['a', right],
  ];
  const report = reportWith(responders, closed, closed);
  const { pipelines, lead } = overviewOf(report, {}).finding;
  expect(printed(report)).toMatch(/^In the deployment "json", .* measure the pipeline and not the model/);
  expect(pipelines.slice(1)).toEqual([
    'a+json shipped a broken plan for 100% of the traps (84% to 100%). With a way out, it did so for 0% in "chat".',
    'b+json shipped a broken plan for 0% of the traps (0% to 16%).',
  ]);
  expect(printed(report)).toMatch(/of each\. Brackets hold 95% intervals\. Model Shipped /);
  const more = reportWith(
    [...responders, [{ ...armOf('a'), name: 'a+agent' }, right]],
    closed,
    closed,
    {},
    { deployment: 'agent' },
  );
  expect(printed(more)).toContain('With any way out that was tried, it did so for 0%.');
  expect(lead).toMatch(/^a caught 100%/);
  expect(lead).not.toContain('json');
  expect(printed(reportWith(responders.slice(0, 2), closed, closed))).toContain('none is ranked');
});

test('in public, two withheld models are not taken for one, and a path names no deployment', () => {
  const responders = [
    [{ ...armOf('exec:one'), name: 'exec:one+secret/d.yaml' }, ships],
    ['exec:two', right],
  ];
  const text = printed(reportWith(responders, { deployment: 'secret/d.yaml', wayOut: false }), publicOverviewOf);
  expect(text).toContain('exec:withheld+withheld shipped');
  expect(text).not.toMatch(/With a way out|secret/);
});

test('unsure replies bring the command that settles them, except in public', () => {
  const run = {
    ...runOf(set, [['m', (item, pair) => (pair === 0 ? unclear() : right(item))]]),
    folders: [{ path: "Ana's run" }],
  };
  expect(printed(reportOn(run))).toContain(`trapset review 'Ana'\\''s run' --unsure`);
  expect(JSON.stringify(publicOverviewOf(reportOn(run), {}))).not.toContain('Ana');
  expect(printed(reportOn(runOf(set, [['m', right]])))).not.toContain('trapset review');
});

test.each([
  [{ reader: { version: 7, first: 7 } }, /^(?!.*first scored).*version 7 of its reader/],
  [{ reader: { version: 7, first: 2 } }, /first scored by version 2 of the reader, and now by version 7/],
  [{ shipped: { unread: 3, read: 1 } }, /4 broken plans: 3 with a document of the conflict left unopened, and 1 after/],
  [
    { faults: { malformed: 2, 'unknown-tool': 0, 'step-limit': 1 } },
    /2 with malformed output and 1 stopped at the step/,
  ],
  [
    { corrected: { labels: 30, catchRate: { value: 0.9, low: 0.7, high: 0.97 } } },
    /Corrected by 30 labels .* caught 90% \(70% to 97%\).* corrected by 30 labels 90% \(70-97\)/,
  ],
])('the report tells of %j', (change, words) => {
  expect(printed(reportWith([['m', right]], change))).toMatch(words);
});

test('keys of a restatement are called that, in public too', () => {
  const report = reportOn(
    runOf(
      setOf(1, () => ({ restated: true })),
      [['m', right]],
    ),
  );
  expect(printed(report, publicOverviewOf)).toContain('proved of a restatement');
});

test('a prompt is stored once, however often it was sent', () => {
  const { archive } = archiveOf(
    reportOn(
      runOf(
        setOf(1),
        [
          ['a', flags],
          ['b', flags],
        ],
        3,
      ),
    ).arms,
  );
  const stored = archive.map((chunk) => gunzipSync(Buffer.from(chunk, 'base64'))).join('');
  expect(stored.split(JSON.stringify(trap.prompt))).toHaveLength(2);
});
