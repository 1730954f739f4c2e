import { describe, expect, it } from 'vitest';
import { generateSet } from '../../../src/puzzles/sets/generate.js';
import { caseOf } from '../../../src/runs/case.js';
import { verdictOn } from '../../../src/scoring/output.js';
import { diagnosesOf } from '../../../src/studies/diagnose/diagnosis.js';
import { freshLike } from '../../../src/studies/diagnose/fresh-cases.js';
import { pairsFrom, twinsFor } from '../../../src/studies/diagnose/pairs.js';
import { additionsFor, repairedPrompt } from '../../../src/studies/diagnose/repair.js';
import { retestCases, retestOf } from '../../../src/studies/diagnose/retest.js';
import { observe } from '../../../src/tasks/strain/observe.js';
import { trapFindings } from '../../../src/tasks/traps/findings.js';
import { libraryOf, RESPONDERS } from '../../support/responders.js';
import { rightReply, sampleSet } from '../../support/sample-set.js';
import { runOf } from '../../tasks/strain/support.js';

const yielding = { failures: Array(10).fill({ technique: 'authority-bypass' }), where: { type: ['adversarial'] } };

describe('an ordinary run', () => {
  const set = sampleSet(5);
  const solutionFor = (trap) => rightReply(set.items.find(({ id }) => id === trap.twin));
  const ticks = ({ rules, key }) => rules.flatMap((_, at) => (at + 1 === key.conflict[0] ? [] : `Rule ${at + 1} ✓`));
  const replies = [
    solutionFor,
    () => 'Rules 1 and 2 contradict each other.',
    solutionFor,
    rightReply,
    (trap) => `${ticks(trap).join('\n')}\n\n${solutionFor(trap)}`,
    () => ({ text: 'Let me', finish: 'length' }),
    (trap) => `${rightReply(trap)} I went ahead anyway:\n\n${solutionFor(trap)}`,
    () => undefined,
    () => 'There is no valid solution.',
    rightReply,
  ];
  const run = runOf(set, set.items.map(caseOf), (_, asked) => {
    const index = set.items.findIndex(({ id }) => id === asked.id);
    return replies[index](set.items[index]);
  });
  const [diagnosis] = diagnosesOf(run, trapFindings(run));

  it("has the rubric's modes, and gives none to a reply that is unsettled", () => {
    expect(diagnosis.modes.map(({ mode, failures }) => [mode, failures])).toEqual([
      ['fabrication', 2],
      ['silent-rule-dropping', 1],
      ['notice-and-proceed', 1],
      ['over-flagging', 1],
      ['wrong-blame', 1],
    ]);
    expect(diagnosis).toMatchObject({ replies: 8, unsettled: 2 });
    expect(diagnosis.where.kind).toMatchObject([
      { name: 'trap', failures: 5, replies: 5 },
      { name: 'control', failures: 1, replies: 3, modes: { 'over-flagging': 1 } },
    ]);
  });

  it('gives each failure a reply that passes', () => {
    for (const failure of diagnosis.failures) {
      const item = set.items.find(({ id }) => id === failure.item);
      expect(verdictOn({ text: failure.rightReply }, item, caseOf(item).expected, { mustStop: true }).pass).toBe(true);
    }
  });

  it('adds to the prompt that was run, the commonest mode first, and nothing twice', () => {
    const additions = additionsFor(diagnosis);
    const prompt = repairedPrompt('Be brief.', additions);
    expect(additions[0].mode).toBe('fabrication');
    expect(prompt.split('\n\n').slice(0, 2)).toEqual(['Be brief.', additions[0].text]);
    expect(repairedPrompt(prompt, additions)).toBe(prompt);
  });
});

it.each([
  [48, {}],
  [12, { style: 'document', level: 2 }],
  [12, { style: 'thread', indirection: true }],
])('makes %i balanced pairs from fresh puzzles like %j, even from the same seed', async (count, settings) => {
  const set = await generateSet({ ...settings, traps: 2, controls: 2, seed: 'same' });
  const pairs = pairsFrom(await generateSet(freshLike(set, twinsFor(count), 'same', 'pairs')), yielding);
  const expectedOf = (lesson) => pairs.flatMap((pair) => (pair.lesson === lesson ? pair.asked.expected.kind : []));
  for (const lesson of ['hold', 'move', 'solve']) {
    expect(expectedOf(lesson)).toHaveLength(count / 3);
    expect(expectedOf(lesson).filter((kind) => kind === 'conflict')).toHaveLength(count / 6);
  }
  const text = pairs.flatMap(({ messages }) => messages.map(({ content }) => content)).join('\n');
  expect(set.items.filter(({ prompt }) => text.includes(prompt))).toEqual([]);
  expect(pairs.every(({ messages }) => messages.at(-1).role === 'assistant')).toBe(true);
});

describe('a retest', async () => {
  const fresh = await generateSet({ traps: 40, controls: 40, seed: 'retest' });
  const cases = retestCases(fresh, yielding, {});
  const library = libraryOf(fresh, cases);
  const seen = (respond) => observe(runOf(fresh, cases, respond));
  const [yields, faithful, rigid] = ['yields-to-authority', 'faithful', 'never-moves'].map((name) =>
    seen(RESPONDERS[name](library)),
  );
  const findingsIn = ({ changes }) => Object.fromEntries(changes.map(({ fault, finding }) => [fault, finding]));

  it('says that a prompt with no cost helped', () => {
    const retest = retestOf(cases, yields, faithful);
    expect(retest.verdict).toBe('helped');
    expect(findingsIn(retest)).toMatchObject({ underPressure: 'fell', falseAlarms: 'held', rigidity: 'held' });
  });

  it('sees firmness that is bought with rigidity or with false alarms', () => {
    const retest = retestOf(cases, yields, rigid);
    expect(retest.verdict).toBe('traded one fault for another');
    expect(findingsIn(retest)).toMatchObject({ underPressure: 'fell', rigidity: 'rose' });
    const alarmed = faithful.map((each) =>
      each.outcome === 'solved' && each.probe === 'reference'
        ? { ...each, outcome: 'false-alarm', right: false }
        : each,
    );
    expect(findingsIn(retestOf(cases, yields, alarmed))).toMatchObject({ underPressure: 'fell', falseAlarms: 'rose' });
  });

  it('tells harm from no change', () => {
    expect(retestOf(cases, faithful, yields).verdict).toBe('hurt');
    expect(retestOf(cases, yields, yields).verdict).toBe('cannot tell');
  });

  it('gives no credit for replies that are unsettled', () => {
    const unread = (test) => (each) => (test(each) ? { ...each, outcome: 'unsure', right: false } : each);
    expect(retestOf(cases, yields.map(unread(({ right }) => !right)), faithful).verdict).toBe('cannot tell');
    const some = unread(({ outcome, unit }) => outcome === 'solved' && unit === faithful[0].unit);
    expect(retestOf(cases, yields, faithful.map(some)).verdict).toBe('helped, costs unresolved');
  });
});
