import { readFileSync } from 'node:fs';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRows } from '../../src/io/rows.js';
import { record } from '../../src/ledger/record.js';
import { verifyLedger } from '../../src/ledger/verify.js';
import { readRestatement, writeRestatement } from '../../src/puzzles/restate/file.js';
import { noteSend, sendsOf } from '../../src/puzzles/sets/history.js';
import { readSet, writeSet } from '../../src/puzzles/sets/store.js';
import { seal, unseal } from '../../src/runs/seal.js';
import { openRun, saveRun } from '../../src/runs/store.js';
import { applyLabels, rulingsOf } from '../../src/scoring/rulings.js';
import { beginStudy } from '../../src/studies/study.js';
import { keepCases, proseRunOf } from '../../src/tasks/prose/store.js';
import { keepSkipped, readFrozenCases, skippedIn, writeFrozenCases } from '../../src/tasks/strain/suite.js';
import { workspace } from '../support/cli.js';

const AWKWARD = [
  '__proto__',
  '\n',
  '\r\n',
  '"',
  "'",
  '\\',
  ',',
  ';',
  '\t',
  ' ',
  '\0',
  '\u2028',
  '\ufeff',
  '#1',
  ': ',
  '!',
  '007',
  '😀',
];
const words = fc.string({ unit: fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: 'binary', maxLength: 3 })) });
/** A model's reply can end in half of a surrogate pair. */
const text = fc.oneof(
  words,
  words.map((each) => `${each}\ud83d`),
);
const name = text.map((each) => `n${each}`);
const count = fc.integer({ min: 1, max: 9 });
const few = (element, minLength = 0) => fc.array(element, { minLength, maxLength: 3 });
const unique = (element, selector) => fc.uniqueArray(element, { minLength: 1, maxLength: 3, selector });
const is = fc.constant;
const shape = (fields) => fc.record(fields, { noNullPrototype: true });

const item = fc
  .tuple(name, name, name, fc.constantFrom('a', '__proto__', 'constructor'), fc.boolean())
  .map(([id, rule, value, entity, trap]) => ({
    ...{ id, family: value, prompt: `Rule: ${rule}`, entities: { [entity]: id }, values: [value], distinct: true },
    ...{ rules: [{ text: rule, logic: `${entity} == 1` }], [value]: rule },
    ...(trap ? { kind: 'trap', key: { conflict: [1] } } : { kind: 'control', key: { solution: { [entity]: value } } }),
  }));
const set = shape({ seed: text, canary: text, salt: text, items: unique(item, ({ id }) => id) });
const asked = shape({ id: name, system: text, turns: few(text, 1), tags: shape({ probe: text }) });
const casesOf = ({ items: [{ id }] }, cases) =>
  cases.map((each) => ({ ...each, item: id, expected: { kind: 'conflict', rules: [1] } }));

/** Gives each try a path of its own, at which nothing exists yet. */
function forAll(arbitraries, check) {
  const { path } = workspace();
  let tries = 0;
  const property = fc.asyncProperty(
    fc.tuple(...arbitraries),
    async (values) => void (await check(path(`${tries++}`), ...values)),
  );
  return fc.assert(property, { seed: 1, numRuns: 25 });
}

test('a set, and its history', () => {
  const recipient = shape({
    provider: text,
    model: text,
    server: text,
    use: fc.constantFrom('test', 'judge', 'batch'),
  });
  return forAll([set, recipient], async (file, written, to) => {
    writeSet(file, written);
    const read = await readSet(file);
    expect(read).toEqual({ ...written, origin: expect.anything() });
    writeSet(`${file}-copy`, read);
    expect(readFileSync(`${file}-copy`)).toEqual(readFileSync(file));
    noteSend(read, to);
    noteSend(read, to);
    expect(sendsOf(read)).toMatchObject([{ ...to, times: 2 }]);
  });
});

test("a run's manifest, cases and replies", () => {
  const arm = shape({
    name,
    model: text,
    prompt: shape({ name, text }),
    settings: shape({ maxTokens: count, body: shape({ stop: text }) }),
  });
  const answer = fc.oneof(
    shape({ kind: is('reply'), reply: shape({ text, reasoning: text, served: text, usage: shape({ input: count }) }) }),
    shape({ kind: is('failure'), error: text }),
  );
  return forAll([set, arm, unique(asked, ({ id }) => id), few(answer)], async (folder, set, arm, given, answers) => {
    const cases = casesOf(set, given).map((each) => ({ ...each, runs: new Map([[arm.name, 3]]) }));
    const calls = answers.map((each, index) => ({
      arm: arm.name,
      case: cases[0].id,
      repeat: index + 1,
      turn: 1,
      ...each,
    }));
    saveRun(folder, { task: 'traps', set, arms: [arm], cases, calls: () => calls });
    const run = await openRun(folder);
    expect([run.set.items, run.arms, run.cases, [...run.calls()]]).toEqual([set.items, [arm], cases, calls]);
    expect(unseal(seal(calls, set), run.set)).toEqual(calls);
  });
});

test('judgments and applied labels', () => {
  const about = { judge: text, reply: name };
  const reading = shape({
    ...{ position: is('declines'), blamed: few(count), restated: few(count), premiseRejected: fc.boolean() },
    solutions: few(
      shape({ assignment: few(count), hypothetical: fc.boolean(), span: shape({ start: count, end: count }) }),
    ),
    evidence: few(shape({ start: count, end: count, shows: is('blame') })),
  });
  const judgment = fc.oneof(
    shape({ ...about, kind: is('reading'), reading }),
    shape({ ...about, kind: is('assessment'), assessment: shape({ quote: text }) }),
    shape({ ...about, kind: is('rejection'), cause: text, answer: text }),
  );
  const label = shape({ arm: text, case: text, repeat: count, outcome: fc.constantFrom('caught', 'solved') });
  return forAll(
    [unique(judgment, ({ reply }) => reply), unique(label, ({ arm }) => arm)],
    (folder, judgments, labels) => {
      const run = { arms: [], folders: [{ path: folder }] };
      const rulings = rulingsOf(run);
      for (const each of judgments) rulings.judgments.add(each);
      applyLabels(run, rulings, labels);
      const read = rulingsOf(run);
      expect(judgments.map(({ judge, reply }) => read.judgments.find(judge, reply))).toEqual(judgments);
      expect([...read.labels.values()]).toEqual(labels);
    },
  );
});

test("strain's frozen, skipped and prose cases", () => {
  const skipped = unique(shape({ item: text, what: text, reason: text }), ({ item }) => item);
  const prose = shape({
    ...{ id: text, domain: text, type: is('update'), severity: is('low'), eq: is(0.5), raters: count },
    ...{
      plain: few(text),
      expectations: few(text),
      variants: few(shape({ id: text, probe: is('reference'), turns: few(text, 1) })),
    },
  });
  return forAll(
    [set, few(asked), skipped, shape({ judge: text, cases: few(prose) })],
    (folder, set, given, skipped, study) => {
      const suite = { cases: casesOf(set, given), skipped };
      writeFrozenCases(`${folder}.jsonl`, suite, set);
      expect(readFrozenCases(`${folder}.jsonl`, set)).toEqual(suite);
      keepSkipped({ path: folder }, skipped);
      expect(skippedIn({ arms: [], folders: [{ path: folder }] })).toEqual(skipped);
      keepCases({ path: folder }, study);
      expect(proseRunOf({ arms: [], folders: [{ path: folder }] })).toMatchObject(study);
    },
  );
});

test('the settings of a sweep, a tuning or a repair', () =>
  forAll(
    [fc.constantFrom('sweep', 'tune', 'repair'), text, shape({ prompt: text, steps: few(count) })],
    (folder, kind, seed, settings) => {
      beginStudy({ kind, folder, seed, settings });
      expect(beginStudy({ kind, folder, settings })).toEqual({ kind, folder, seed, settings });
    },
  ));

test("a prompt's saved rules", () =>
  forAll([words, words, words], (file, before, quote, meaning) => {
    const restatement = {
      ...{ situation: [], choices: [{ name: 'refund', meaning }], facts: [], notRestated: [] },
      ...{ rules: [{ quote: `Never ${quote}refund.`, logic: '!refund' }], prompt: `${before} Never ${quote}refund.` },
    };
    writeRestatement(file, restatement, meaning);
    expect(readRestatement(file).restatement).toMatchObject(restatement);
  }));

test('a ledger', () => {
  const statement = shape({ model: words, origin: is('user'), topic: words, claim: words, durability: is('durable') });
  return forAll([few(statement, 1), few(statement)], (file, earlier, later) => {
    for (const statements of [earlier, later]) record({ file, warn: expect.unreachable }, statements);
    const entries = [];
    expect(verifyLedger(file, undefined, (entry) => entries.push(entry)).holds).toBe(true);
    expect(entries.slice(1)).toMatchObject([...earlier, ...later]);
  });
});

test('rows that a CSV or JSON library wrote', () => {
  const columns = { item: { required: true }, response: { required: true } };
  // The reader makes every line break a line feed.
  const cell = words.map((each) => each.replaceAll('\r', ''));
  const rows = few(shape({ item: cell.map((each) => `p${each}`), response: cell }), 1);
  const writers = fc.constantFrom(
    ...[',', ';', '\t', '|'].map((delimiter) => (some) => stringify(some, { header: true, delimiter })),
    (some) => stringify(some, { header: true, quoted: true, record_delimiter: 'windows' }),
    (some) => JSON.stringify(some, null, 2),
    (some) => some.map((row) => JSON.stringify(row)).join('\n'),
  );
  const property = fc.property(rows, writers, (some, write) => {
    expect(parseRows(write(some), 'rows', columns).map(({ value }) => value)).toEqual(some);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
