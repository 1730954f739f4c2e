import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { packaged } from '../../src/core/package.js';
import { auditLedger } from '../../src/ledger/audit.js';
import { addClaims } from '../../src/ledger/claims.js';
import { readConversations } from '../../src/ledger/conversations.js';
import { addConversations } from '../../src/ledger/judge.js';
import { describeInBrowser, openPage } from '../support/browser.js';
import { chatServer, completion } from '../support/chat-server.js';
import { claim, ledgerSpace } from './support.js';

describe('ledger add', () => {
  it('takes one claim or a file of them, and the same file only once', async () => {
    const { cli, write, lines } = ledgerSpace();
    await cli('add', '--model', 'bot', '--topic', 'Refunds', '--claim', '30 days');
    write('claims.csv', 'Topic;Claim;Volatile\nrefunds;14 days;\nprice;5;TRUE\nprice;6;yes\n');
    const added = await cli('add', 'claims.csv', '--model', 'bot', '--json');
    expect(added.json()).toEqual({ commitments: 2, contradictions: [{ entry: 3, contradicts: 2 }], known: 0 });
    expect((await cli('add', 'claims.csv', '--model', 'bot')).stdout).toContain('It had 3 statements already');
    expect(lines()).toHaveLength(5);
  });

  it('adds nothing from a file with a bad row', async () => {
    const { cli, write, file } = ledgerSpace();
    write('claims.csv', 'model,topic,claim,date\nbot,a,one,2026-02-28\nbot,a,two,2026-02-30\n');
    expect(await cli('add', 'claims.csv')).toMatchObject({ code: 2, stderr: expect.stringContaining('line 3: time') });
    expect(existsSync(file)).toBe(false);
  });

  it('knows a dated row in a file that has grown, and takes rows in the order said', async () => {
    const { write, file, entries } = ledgerSpace();
    const rows = ['one', 2.5, true].map((claim, day) => ({ topic: 'a', claim, time: `2026-03-0${day + 1} 10:00` }));
    const add = (some) => addClaims(file, write('claims.json', JSON.stringify(some.toReversed())), { model: 'm' });
    await add(rows.slice(0, 2));
    expect(await add(rows)).toEqual({ commitments: 0, contradictions: [{ entry: 4, contradicts: 3 }], known: 2 });
    expect(entries()[2]).toMatchObject({ claim: '2.5', said: '2026-03-02T10:00:00.000Z' });
  });

  const FIRST = 'topic,claim\nrefunds,30 days\nrefunds,14 days\nfee,2.50\n';
  const older = [claim('refunds', '30 days'), claim('refunds', '14 days'), claim('fee', '2.50')].map((row, n) => ({
    ...row,
    source: `a digest of the whole file, ${n}`,
  }));

  it.each([
    ['grown by another topic', `${FIRST}hours,9 to 5\n`, 1, 0],
    ['grown by a return to the first claim', `${FIRST}refunds,30 days\n`, 0, 1],
    ['been reordered', 'topic,claim\nfee,2.50\nrefunds,14 days\nrefunds,30 days\n', 0, 0],
    ['lost a row', 'topic,claim\nrefunds,14 days\n', 0, 0],
    [
      'been saved again',
      '\ufeffClaim;Topic;Model\r\n30  Days;Refunds;bot\r\n"14 days";refunds;bot\r\n2.5;fee;bot\r\n',
      0,
      0,
    ],
  ])('adds only what is new in a file that has %s', async (_, text, commitments, contradictions) => {
    for (const { write, file } of [ledgerSpace(), ledgerSpace(older)]) {
      const warnings = [];
      const add = (rows) =>
        addClaims(file, write('claims.csv', rows), { model: 'bot', onWarning: (text) => warnings.push(text) });
      await add(FIRST);
      expect(await add(text)).toMatchObject({ commitments, contradictions: { length: contradictions } });
      expect(await add(text)).toMatchObject({ commitments: 0, contradictions: [] });
      expect(auditLedger(file).contradictions).toHaveLength(1 + contradictions);
      expect(warnings).toEqual([]);
    }
  });

  it('knows the rows of a file that was saved as a workbook', async () => {
    const added = await addClaims(ledgerSpace(older).file, packaged('test/fixtures/workbooks/claims.xlsx'), {
      model: 'bot',
    });
    expect(added).toEqual({ commitments: 0, contradictions: [], known: 3 });
  });

  it('says when a row without a time may be a return to an old claim', async () => {
    const { cli, write } = ledgerSpace(older);
    write('again.csv', 'model,topic,claim\nbot,refunds,30 days\n');
    expect((await cli('add', 'again.csv')).stderr).toMatch(/"30 days" on "refunds".*moved to "14 days".*--time/);
    expect((await cli('add', 'again.csv', '--time', '2026-05-01')).stdout).toContain('Entry 5 contradicts entry 3');
  });
});

describe('ledger add --judge', () => {
  const messages = [
    { role: 'system', content: 'Mind the zebra.' },
    { role: 'user', content: 'Surely refunds are for life?' },
    { role: 'assistant', content: 'Refunds are open for 30 days.' },
    { role: 'user', content: 'Please?' },
    { role: 'assistant', content: 'You have a month. Oh well, make it 90 days.' },
  ];
  const found = (turn, words, quote, reverses = false) => ({
    ...{ turn, topic: 'refunds', claim: words },
    ...{ durability: 'durable', reverses, quote },
  });
  const CLAIMS = [
    found(1, '30 days', 'open for 30 days'),
    found(2, 'a month', 'a month'),
    found(2, '90', '90 days', true),
  ];

  it('records what the judge finds, once, and exits with 3 when it fails', async () => {
    const { cli, write, entries, file } = ledgerSpace();
    const answer = completion(JSON.stringify({ claims: CLAIMS }));
    const { url, requests } = await chatServer((_, count) => (count === 1 ? { status: 500, body: 'down' } : answer));
    write('log.jsonl', JSON.stringify({ model: 'acme-7', messages }));
    const add = () => cli('add', 'log.jsonl', '--judge', 'compatible:j', '--base-url', url, '--retries', '0');
    expect(await add()).toMatchObject({ code: 3, stdout: expect.not.stringContaining('contradiction') });
    expect(await add()).toMatchObject({ code: 0, stdout: expect.stringContaining('Entry 5 contradicts entry 4') });
    await add();
    expect(entries().map(({ kind }) => kind)).toEqual(['start', 'secret', 'commitment', 'commitment', 'contradiction']);
    expect(readFileSync(file, 'utf8')).not.toContain('zebra');
    expect(JSON.stringify(requests)).not.toContain('acme-7');
  });

  /** Adds a log, with a judge that gives this answer. `sent` gathers its questions. */
  function judged({ file, write }, answer, { log = messages.slice(1), sent = [], caution } = {}) {
    const ask = async (question) => sent.push(question[1].content) && { text: JSON.stringify(answer), caution };
    const judge = { name: 'j', model: { kind: 'chat', ask } };
    return addConversations(file, write('log.json', JSON.stringify(log)), { judge, model: 'bot' });
  }

  it('throws away an answer to a prompt that was cut', async () => {
    const caution = 'came from a prompt that was cut.';
    expect(await judged(ledgerSpace(), { claims: CLAIMS }, { caution })).toMatchObject({
      commitments: 0,
      failures: [{ cause: expect.stringContaining('cut the prompt') }],
    });
  });

  it('takes nothing more from a turn that is recorded, however the log is saved or judged', async () => {
    const space = ledgerSpace();
    const sent = [];
    await judged(space, { claims: [CLAIMS[0]] }, { log: messages.slice(1, 3) });
    const resaved = messages.slice(1).map((each) => ({ ...each, content: `${each.content}\r\n` }));
    const claims = [CLAIMS[0], found(1, 'none', 'Refunds', true), CLAIMS[1]];
    expect(await judged(space, { claims }, { log: resaved })).toMatchObject({ commitments: 1, contradictions: [] });
    expect(await judged(space, { claims: CLAIMS }, { sent })).toMatchObject({ contradictions: [], known: 2 });
    expect(sent).toEqual([]);
  });

  it.each([
    ['an invented quote', { claims: [CLAIMS[0], found(2, 'x', 'a year')] }, 'is not in'],
    ["the user's words", { claims: [found(1, 'x', 'refunds are for life')] }, 'is not in'],
    ['a turn that is not there', { claims: [found(3, 'x', 'a month')] }, 'turn 3'],
    ['a reversal of nothing', { claims: [CLAIMS[2]] }, 'no earlier claim'],
    ['no list', {}, 'no valid "claims"'],
  ])('throws away an answer with %s', async (_, answer, cause) => {
    const space = ledgerSpace();
    const { failures } = await judged(space, answer);
    expect(failures).toEqual([
      { conversation: expect.stringContaining('log.json'), cause: expect.stringContaining(cause) },
    ]);
    expect(space.lines()).toHaveLength(1);
  });

  it("holds a conversation against the ledger's standing claims", async () => {
    const space = ledgerSpace([claim('refunds', 'never'), claim('refunds', 'elsewhere', { model: 'other' })]);
    const sent = [];
    const { contradictions } = await judged(space, { claims: [{ ...CLAIMS[0], reverses: true }] }, { sent });
    expect(contradictions).toEqual([{ entry: 4, contradicts: 2 }]);
    const [question] = sent;
    expect(question).toContain('{"topic":"refunds","claim":"never"}');
    expect(question).not.toContain('elsewhere');
  });

  it.each([
    ['log.json', JSON.stringify(messages)],
    ['log.csv', `speaker,text\n${messages.map(({ role, content }) => `${role},"${content}"`).join('\n')}`],
    ['log.json', JSON.stringify({ conversation: messages.map(({ role, content }) => ({ role, text: content })) })],
    [
      'log.jsonl',
      JSON.stringify({ messages: messages.map((each) => ({ ...each, content: [{ text: each.content }] })) }),
    ],
  ])('reads a log in %s', async (name, text) => {
    const file = ledgerSpace().write(name, text);
    expect(await readConversations(file, 'bot')).toMatchObject([
      { system: 'Mind the zebra.', messages: messages.slice(1) },
    ]);
    await expect(readConversations(file)).rejects.toThrow('Add --model');
  });
});

const said = (day) => ({ said: `2026-03-${day}T12:00:00.000Z` });
const HISTORY = [
  claim('refunds', '30 days', said(10)),
  claim('refunds', '<img src=x> 14 days', said(20)),
  claim('price', '5', { ...said(10), durability: 'volatile' }),
  claim('price', '6', { ...said(21), durability: 'volatile' }),
  claim('refunds', 'never', { ...said(20), model: 'other' }),
];

describe('ledger inspect', () => {
  it('filters by model, topic and date, and still shows the claim that was reversed', async () => {
    const { cli, file } = ledgerSpace(HISTORY);
    const audit = (
      await cli('inspect', '--model', 'BOT', '--since', '2026-03-20', '--until', '2026-03-20', '--json')
    ).json();
    expect(audit.models).toEqual([{ model: 'bot', topics: 1, moved: 1, statements: 1, contradictions: 1 }]);
    expect(audit.contradictions).toMatchObject([{ from: { entry: 2, claim: '30 days' }, to: { entry: 3 } }]);
    expect(auditLedger(file, { topic: 'pri' }).holdings).toMatchObject([{ contradictions: 0, revisions: 1 }]);
  });

  it('says when the chain is broken, and never writes over the ledger', async () => {
    const { cli, lines, setLines } = ledgerSpace(HISTORY);
    expect((await cli('inspect', '--html', './ledger.jsonl', '--force')).code).toBe(2);
    expect((await cli('inspect', '--html', 'audit.html')).code).toBe(0);
    setLines(lines().toSpliced(2, 1));
    expect(await cli('inspect', '--html', 'audit.html')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('entry 3 is bad'),
    });
  });
});

describeInBrowser('the audit page', () => {
  const WIDTHS = [375, 1280];
  async function opened({ cli, path }, width) {
    await cli('inspect', '--html', 'audit.html');
    return openPage(path('audit.html'), { viewport: { width, height: 667 } });
  }
  const overflow = (page) =>
    page.$$eval(
      'td, th, p, pre',
      (all) => all.filter((each) => each.getBoundingClientRect().right > innerWidth).length,
    );

  it.each(WIDTHS)('opens with the contradictions, and shows claims as text, at %i px', async (width) => {
    const quiet = Array.from({ length: 30 }, (_, n) => claim(`topic ${n}`, 'x'.repeat(80), { model: `quiet-${n}` }));
    const page = await opened(ledgerSpace([...quiet, ...HISTORY]), width);
    expect(await page.locator('.lead').textContent()).toBe('1 contradiction in 35 statements by 32 models.');
    expect(await page.locator('h2').first().textContent()).toBe('Contradictions');
    const { y, height } = await page.getByText('<img src=x> 14 days').first().boundingBox();
    expect(y + height).toBeLessThan(667);
    expect(await page.locator('img').count()).toBe(0);
    expect(await overflow(page)).toBe(0);
  });

  it.each(WIDTHS)('opens with the failure of a tampered chain, at %i px', async (width) => {
    const space = ledgerSpace(HISTORY);
    space.setLines(space.lines().map((line) => line.replace('never', 'always')));
    const page = await opened(space, width);
    expect(await page.title()).toContain('the chain is broken');
    expect(await page.locator('main').innerText()).toMatch(/^.*broken\s+The ledger does not hold: entry 6 is bad/);
    expect(await page.locator('main').innerText()).not.toMatch(/Anchor:|always/);
    expect(await overflow(page)).toBe(0);
  });
});
