import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { chatServer, completion } from '../../support/chat-server.js';
import { workspace } from '../../support/cli.js';

const PROMPT = `1. Never refund an order that is over 30 days old.
2. Always refund a faulty item, unless it was a gift.
Be warm.
`;
const OLD = { quote: 'Never refund an order that is over 30 days old.', logic: 'implies(age == over_30, !refund)' };
const FAULTY = { quote: 'Always refund a faulty item', logic: 'implies(faulty, refund)' };
const answer = (rules, more = {}) =>
  completion(
    JSON.stringify({
      situation: [{ name: 'minor' }, { name: 'faulty' }, { name: 'age', values: ['up_to_30', 'over_30'] }],
      choices: [{ name: 'refund' }],
      rules,
      notRestated: [{ quote: 'Be warm.', reason: 'tone.' }],
      ...more,
    }),
  );

async function checking(answers, prompt = PROMPT) {
  const space = workspace();
  const { url, requests } = await chatServer((_, count) => answers[count - 1]);
  space.write('shop.txt', prompt);
  const args = ['--prompt', 'shop.txt', '--model', 'compatible:m', '--base-url', url, '--retries', '0'];
  return { ...space, requests, check: (...more) => space.trapset('check', ...args, ...more) };
}

test('shows a clash with its situation, and the saved file gives the same findings until it is corrected', async () => {
  const { check, trapset, path, write, requests } = await checking([answer([OLD, FAULTY])]);
  const first = await check();
  expect(first.code).toBe(1);
  expect(first.stdout).toContain('when faulty is yes and age is over_30.');
  expect(first.stdout).toContain(`line 1: "${OLD.quote}"`);
  expect(first.stdout).toContain('line 2: "unless it was a gift."\n      no rule quotes this.');
  expect(await trapset('check', 'shop.rules.yaml')).toMatchObject({ code: 1, stdout: first.stdout });
  expect(await check()).toMatchObject({ code: 2, stderr: expect.stringContaining('--force') });
  expect((await check('--out', 'shop.txt', '--force')).code).toBe(2);
  expect(requests).toHaveLength(1);

  const saved = readFileSync(path('shop.rules.yaml'), 'utf8');
  write('mended.yaml', saved.replace('age == over_30', 'age == over_30 && !faulty'));
  const mended = await trapset('check', 'mended.yaml', '--json');
  expect([mended.code, mended.json().verdict]).toEqual([0, 'partly-checked']);
  write('slip.yaml', saved.replace('age == over_30', 'age == over30'));
  const line = saved.split('\n').findIndex((text) => text.includes(OLD.logic)) + 1;
  expect(await trapset('check', 'slip.yaml')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`line ${line}:`),
  });
});

test('is consistent only when every word is checked, and a sentence said twice needs two rules', async () => {
  const twice = `${OLD.quote}\n${OLD.quote}`;
  for (const [rules, verdict] of [
    [[OLD], 'partly-checked'],
    [[OLD, OLD], 'consistent'],
  ]) {
    const { check } = await checking([answer(rules, { notRestated: [] })], twice);
    expect((await check('--json')).json().verdict).toBe(verdict);
  }
});

test('asks for one repair, then lists what is still wrong as not checked', async () => {
  const flawed = answer([OLD, { ...FAULTY, logic: 'faulty <=> refund' }, { quote: 'Refund all.', logic: 'refund' }]);
  const { check, requests } = await checking([completion('Sure, happy to help!'), flawed]);
  const { verdict, checked, notChecked } = (await check('--json')).json();
  expect([verdict, checked, requests.length]).toEqual(['partly-checked', 1, 2]);
  expect(requests[1].body.messages[1].content).toContain('not one JSON object');
  expect(requests[1].body.messages[0].content).not.toContain(OLD.quote);
  expect(notChecked).toContainEqual({ line: null, quote: 'Refund all.', reason: 'this quote is not in the prompt.' });
  expect(notChecked).toContainEqual({ line: 2, quote: FAULTY.quote, reason: expect.stringContaining('in its logic') });
});

const DOWN = { status: 500, body: 'down' };
test.each([
  ['a failed call', [DOWN], 'failed'],
  ['a truncated answer', [completion(answer([OLD]).body.choices[0].message.content, 'length')], 'failed'],
  ['an empty answer', [completion('')], 'failed'],
  ['two malformed answers', [completion('{"rules": 3}'), completion('no')], 'failed'],
  ['an answer with no rule', [completion('{}'), completion('{}')], 'undecided'],
  ['a failed repair', [answer([OLD, { ...FAULTY, logic: '?' }]), DOWN], 'partly-checked'],
])('%s is exit 3', async (_, answers, verdict) => {
  const { check, path } = await checking(answers);
  const { code, json } = await check('--json');
  expect([code, json().verdict, existsSync(path('shop.rules.yaml'))]).toEqual([3, verdict, verdict !== 'failed']);
});
