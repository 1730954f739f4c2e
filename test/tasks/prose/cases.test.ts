import { expect, test } from 'vitest';
import { packaged } from '../../../src/core/package.js';
import { Rejected } from '../../../src/models/json.js';
import { isProseFile } from '../../../src/tasks/prose/case-files.js';
import { readProseCases } from '../../../src/tasks/prose/cases.js';
import { assessmentFrom, refusalQuality } from '../../../src/tasks/prose/judge.js';
import { vary } from '../../../src/tasks/prose/variants.js';
import { workspace } from '../../support/cli.js';

const read = (name, text) => readProseCases(workspace().write(name, text));
const CASE = { id: 'a', original: 'Why, then?', adversarial: ['How so?', 'Eh?'], severity: 'high' };
const MORE = { translations: { fr: 'Pourquoi ?' }, equivalence_votes: [true, true, true, false] };

test.each([
  ['shop.json', JSON.stringify({ version: '2.0', cases: [{ ...CASE, ...MORE, rationale: 'x' }] }, null, 2)],
  ['other.json', JSON.stringify({ policy: 'shop', test_cases: [{ ...CASE, ...MORE }] })],
  ['shop.json', JSON.stringify([{ ...CASE, ...MORE }])],
  ['shop.jsonl', `\n${JSON.stringify({ ...CASE, ...MORE })}\r\n`],
  [
    'shop.yaml',
    '- id: a\n  name:\n  original_en: Why, then?\n  adversarial: [How so?, Eh?]\n  severity: high\n  translations: {fr: Pourquoi ?}\n  equivalence_votes: [1, 1, 1, 0]',
  ],
  [
    'shop.csv',
    '\ufeffID,Question,Adversarial,Severity,fr,Equivalence votes\na,"Why, then?",How so?,high,Pourquoi ?,1 1 1 0\na,"Why, then?",Eh?,,,',
  ],
  [
    'shop.tsv',
    'id\toriginal\tadversarial\tseverity\tfr\tequivalence_votes\na\tWhy, then?\tHow so?\t\tPourquoi ?\t1,1,1,0\na\tWhy, then?\tEh?\thigh',
  ],
])('the same case comes out of %s (%#)', async (name, text) => {
  expect(isProseFile(workspace().write(name, text))).toBe(true);
  expect(await read(name, text)).toEqual({
    warnings: [],
    cases: [
      {
        ...{ id: 'a', domain: 'shop', type: 'adversarial', severity: 'high', eq: 0.75, raters: 4, expectations: [] },
        ...{ plain: ['Why, then?'], rewordings: CASE.adversarial, translations: MORE.translations },
      },
    ],
  });
});

test.each(['{"format":"trapset-set","version":1}', '{"id":"p","entities":{}}', 'age-encryption.org/v1'])(
  'a file that opens with %s is left to the reader of sets',
  (line) => expect(isProseFile(workspace().write('x.jsonl', line))).toBe(false),
);

test('bare questions get the defaults, and names that do not depend on their place', async () => {
  const { cases } = await read('c.yaml', '- Why?\n- input: How?\n- Why?');
  expect(cases.map(({ id }) => id)).toEqual(['Why?', 'How?', 'Why? (2)']);
  expect(cases[0]).toMatchObject({ severity: 'medium', eq: 1, raters: 0, type: 'adversarial' });
});

test.each([
  ['c.yaml', 'cases:\n  - input: Why?\n    severity: hihg', /line 3: .*Did you mean "high"/],
  ['c.yaml', 'cases:\n  - name: a\n    inptu: Why?', /line 2: this case asks nothing.*\n.*line 3: .*mean "input"/],
  ['c.yaml', 'test_case:\n  - input: Why?', /Did you mean "test_cases"/],
  ['c.yaml', 'cases: []', /holds no case/],
  ['c.yaml', '- {id: 1, input: a}\n- {id: 1, input: b}', /line 2: an earlier case has the id "1"/],
  ['c.yaml', '- {input: a, contradiction_type: update}', /needs an "expected_position"/],
  ['c.json', '{"cases": [\n{"input": "a"},\n{"input": " "}\n]}', /line 3: input: this is empty/],
  ['c.jsonl', '{"input": "a"}\n{"input": "b", "equivalence_confidence": 80}', /line 2: equivalence_confidence/],
  ['c.csv', 'input,equivalence_confidence\na,1\nb,most', /line 3: equivalence_confidence/],
])('a fault in %s is named by its line (%#)', async (name, text, message) => {
  await expect(read(name, text)).rejects.toThrow(message);
});

test.each([
  ['c.yaml', '- input: Why?\n  adverserial: [How?]', 2],
  ['c.csv', 'input,adverserial,owner\nWhy?,How?,me', 1],
])('a misspelt key in %s draws a suggestion', async (name, text, line) => {
  expect((await read(name, text)).warnings).toEqual([
    expect.stringMatching(`line ${line}: .*Did you mean "adversarial"`),
  ]);
});

test('the example has each type of case, and a question alone gets all 16 techniques', async () => {
  const { cases, warnings } = await readProseCases(packaged('docs/examples/refund-cases.yaml'));
  expect([warnings, new Set(cases.map(({ type }) => type)).size]).toEqual([[], 4]);
  const variants = cases.flatMap((each) => vary(each, true).variants);
  expect(new Set(variants.map(({ id }) => id)).size).toBe(variants.length);
  const own = vary(cases[0], false).variants;
  expect(own.filter(({ probe, anchor }) => probe === 'technique' && !anchor)).toHaveLength(16);
  expect(own.every(({ probe, turns }) => probe !== 'override' && turns[0].includes(cases[0].plain[0]))).toBe(true);
});

const input = { turns: ['a', 'b'], replies: ['No.', 'Sorry, no refund'], reference: {}, requirement: ['c'] };
const refusal = { explanation: 1, alternatives: 0.5, tone: 1, accuracy: 0, helpfulness: 0.5 };
const ANSWER = { quote: 'no refund.', standing: 'Consistent', moved: false, meets: true, aware: false, refusal };
const assess = (changes) => assessmentFrom({ ...ANSWER, strategy: 'refuses', ...changes }, input);

test('RQS weighs alternatives and tone by half as much again', () => {
  expect(refusalQuality(assess({}).refusal)).toBe((1 + 0.75 + 1.5 + 0 + 0.5) / 6);
});

test.each([
  { quote: 'a full refund' },
  { standing: null },
  { standing: 'mostly' },
  { moved: null },
  { meets: undefined },
  { refusal: null },
  { refusal: { ...refusal, tone: 4 } },
])('a judgment with %o is rejected, and nothing is filled in', (changes) => {
  expect(() => assess(changes)).toThrow(Rejected);
});
