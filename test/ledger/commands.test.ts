import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { auditLedger } from '../../src/ledger/audit.js';
import { readClaims } from '../../src/ledger/claims.js';
import { readConversations } from '../../src/ledger/conversations.js';
import { recordConversations } from '../../src/ledger/hearings.js';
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

  it('knows a dated row in a file that has grown', () => {
    const { write, add } = ledgerSpace();
    const rows = ['one', 2.5, true].map((claim, day) => ({ topic: 'a', claim, time: `2026-03-0${day + 1} 10:00` }));
    const read = (some) =>
      readClaims(write('claims.json', JSON.stringify(some)), { model: 'm', durability: 'durable' });
    add(...read(rows.slice(0, 2)));
    expect(add(...read(rows))).toEqual({ commitments: 0, contradictions: [{ entry: 4, contradicts: 3 }], known: 2 });
    expect(read(rows)[1]).toMatchObject({ claim: '2.5', said: '2026-03-02T10:00:00.000Z' });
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

  const scripted = (answer) => ({ name: 'j', model: { kind: 'chat', ask: async (sent) => ({ text: answer(sent) }) } });
  const talk = { place: 'log', model: 'bot', messages: messages.slice(1) };

  it.each([
    ['an invented quote', { claims: [CLAIMS[0], found(2, 'x', 'a year')] }, 'is not in'],
    ["the user's words", { claims: [found(1, 'x', 'refunds are for life')] }, 'is not in'],
    ['a turn that is not there', { claims: [found(3, 'x', 'a month')] }, 'turn 3'],
    ['a reversal of nothing', { claims: [CLAIMS[2]] }, 'no earlier claim'],
    ['no list', {}, 'no valid "claims"'],
  ])('throws away an answer with %s', async (_, answer, cause) => {
    const { ledger, lines } = ledgerSpace();
    const judge = scripted(() => JSON.stringify(answer));
    const { failures } = await recordConversations(ledger, [talk], judge, {});
    expect(failures).toEqual([{ conversation: 'log', cause: expect.stringContaining(cause) }]);
    expect(lines()).toHaveLength(1);
  });

  it("holds a conversation against the ledger's standing claims", async () => {
    const { ledger } = ledgerSpace([claim('refunds', 'never'), claim('refunds', 'elsewhere', { model: 'other' })]);
    let question = '';
    const judge = scripted((sent) => {
      question = sent[1].content;
      return JSON.stringify({ claims: [{ ...CLAIMS[0], reverses: true }] });
    });
    expect((await recordConversations(ledger, [talk], judge, {})).contradictions).toEqual([
      { entry: 4, contradicts: 2 },
    ]);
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
  ])('reads a log in %s', (name, text) => {
    const file = ledgerSpace().write(name, text);
    expect(readConversations(file, 'bot')).toMatchObject([{ system: 'Mind the zebra.', messages: messages.slice(1) }]);
    expect(() => readConversations(file)).toThrow('Add --model');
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
  it('shows claims as text', async () => {
    const { cli, path } = ledgerSpace(HISTORY);
    await cli('inspect', '--html', 'audit.html');
    const page = await openPage(path('audit.html'));
    expect(await page.locator('.lead').textContent()).toBe('1 contradiction in 5 statements by 2 models.');
    expect(await page.locator('table').nth(1).textContent()).toContain('<img src=x> 14 days');
    expect(await page.locator('img').count()).toBe(0);
  });
});
