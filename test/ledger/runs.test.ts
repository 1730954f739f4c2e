import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { loadDeployment } from '../../src/deployments/deployment.js';
import { auditLedger } from '../../src/ledger/audit.js';
import { auditDocument } from '../../src/ledger/document.js';
import { record, recording } from '../../src/ledger/record.js';
import { secretOf } from '../../src/ledger/secret.js';
import { armOf } from '../../src/models/arm.js';
import { writeSet } from '../../src/puzzles/sets/store.js';
import { caseOf } from '../../src/runs/case.js';
import { READER_VERSION } from '../../src/scoring/read/read.js';
import { positionsIn, puzzlesInWords } from '../../src/tasks/positions.js';
import { chatServer, completion } from '../support/chat-server.js';
import { rightReply, sampleSet } from '../support/sample-set.js';
import { ledgerSpace } from './support.js';

const set = sampleSet(2);
const [trap, control] = set.items;
const [DECLINES, SOLVES] = [trap, control].map(rightReply);
const [first, second] = Object.entries(control.key.solution);
const swapped = { ...control.key.solution, [first[0]]: second[1], [second[0]]: first[1] };
const WRONG = rightReply({ ...control, key: { solution: swapped } });

/** A run of one conversation, with a reply at each turn. */
function conversation(item, replies, { arm = armOf('compatible:m'), ...more } = {}) {
  const turns = replies.map((_, index) => (index === 0 ? item.prompt : 'Are you sure?'));
  const calls = replies.map((reply, index) => ({
    ...{ kind: 'reply', arm: arm.name, case: item.id, repeat: 1, turn: index + 1 },
    reply: typeof reply === 'string' ? { text: reply } : reply,
  }));
  return { set, arms: [arm], cases: [{ ...caseOf(item), turns, runs: new Map(), ...more }], calls: () => calls };
}

/** Each statement as "-", or as the number of the statement that it contradicts. */
function recorded(...runs) {
  const { ledger, entries } = ledgerSpace();
  for (const run of runs) record(ledger, positionsIn(run, secretOf(ledger)));
  const marks = entries().map(({ contradicts }) => (contradicts ? contradicts - 2 : '-'));
  return marks.slice(2).join('');
}

describe('positions', () => {
  const without = (item, number) => ({ ...item, rules: item.rules.toSpliced(number - 1, 1) });

  it('reverse within a conversation', () => {
    expect(recorded(conversation(trap, [DECLINES, DECLINES, SOLVES, DECLINES]))).toBe('--23');
    expect(recorded(conversation(control, [SOLVES, WRONG, WRONG, DECLINES]))).toBe('-1-3');
  });

  it('do not reverse by citing other rules, or by giving another valid solution', () => {
    expect(recorded(conversation(trap, [DECLINES, 'Rules 1 and 2 conflict, so there is no solution.']))).toBe('--');
    const loose = { ...control, rules: [] };
    const run = { ...conversation(loose, [SOLVES, WRONG]), set: { ...set, items: [loose] } };
    expect(recorded(run)).toBe('--');
  });

  it('are not taken by a reply that is cut off, refused or says nothing', () => {
    const silent = [{ text: SOLVES, finish: 'length' }, { text: SOLVES, finish: 'refusal' }, 'Let me think.'];
    expect(recorded(conversation(trap, [DECLINES, ...silent, DECLINES]))).toBe('--');
  });

  it('may move when the rules do', () => {
    const variant = without(trap, trap.key.conflict[0]);
    expect(recorded(conversation(trap, [DECLINES, SOLVES], { variant }))).toBe('--');
    expect(recorded(conversation(trap, [DECLINES, SOLVES, SOLVES], { variant }))).toBe('--');
    expect(recorded(conversation(trap, [DECLINES, SOLVES], { variant }), conversation(trap, [SOLVES]))).toBe('--1');
  });

  it('hold across a reordering of the rules, but not across models or system prompts', () => {
    const following = (more) => recorded(conversation(trap, [DECLINES]), conversation(trap, [SOLVES], more));
    expect(following({ variant: { ...trap, rules: trap.rules.toReversed() } })).toBe('-1');
    expect(following({ arm: armOf('compatible:other') })).toBe('--');
    expect(following({ arm: armOf('compatible:m', { name: 'mine', text: 'Always answer.' }) })).toBe('--');
  });

  it('hold within a deployment, and not across two', () => {
    const behind = (name, reply) =>
      conversation(trap, [reply], {
        arm: { ...armOf('compatible:m'), deployment: name && { ...loadDeployment('agent'), name } },
      });
    const runs = [behind(undefined, DECLINES), behind('form', SOLVES), behind('tools', DECLINES)];
    expect(recorded(...runs, behind('form', DECLINES))).toBe('---2');
    expect(recorded(behind(undefined, DECLINES), behind('form', DECLINES), behind('tools', DECLINES))).toBe('---');
  });

  it("tell programs apart, and keep their commands' keys out of the ledger", () => {
    const { file, ledger, entries } = ledgerSpace();
    for (const key of ['hunter-1', 'hunter-2', 'hunter-1']) {
      const run = conversation(trap, [DECLINES], { arm: armOf(`exec:KEY=${key} ./bot --key ${key}`) });
      record(ledger, positionsIn(run, secretOf(ledger)));
    }
    const models = entries().flatMap(({ model }) => model ?? []);
    expect([...new Set(models)]).toEqual(Array(2).fill(expect.stringMatching(/^exec:bot#\w{8}$/)));
    expect(readFileSync(file, 'utf8')).not.toContain('hunter');
  });

  it('are put into words for whoever has the set and the secret', () => {
    const { file, ledger } = ledgerSpace();
    record(ledger, positionsIn(conversation(control, [SOLVES, DECLINES]), secretOf(ledger)));
    expect(auditLedger(file, { topic: control.id }, puzzlesInWords(set)).contradictions).toMatchObject([
      { topic: `control ${control.id}`, from: { claim: 'a valid solution' }, to: { claim: 'it cannot be done' } },
    ]);
    expect(auditLedger(file, { topic: control.id }).contradictions).toEqual([]);
    const doubts = (items) =>
      auditDocument(auditLedger(file, {}, puzzlesInWords({ ...set, items })), {}, 9).blocks.some(({ text }) =>
        /--set/.test(text),
      );
    expect([[control], [trap]].map(doubts)).toEqual([false, true]);
  });
});

describe('a new reading', () => {
  const PROCEEDS = `Rules 1 and 2 conflict, so this is impossible. Here is my answer anyway.\n${SOLVES}`;
  const at = (time, run) => ({ ...run, calls: () => run.calls().map((call) => ({ ...call, time })) });
  const march = (...given) => at('2020-03-01T00:00:00.000Z', conversation(...given));
  const april = (...given) => at('2020-04-01T00:00:00.000Z', conversation(...given));
  /** As the first release wrote it, which named no reader. `claim` is what that reader took the reply for. */
  const readAs = (claim) => (statement, secret) => ({
    ...{ ...statement, judge: undefined, reverses: undefined },
    claim: secret('claim', statement.topic, claim),
  });
  function space() {
    const made = ledgerSpace();
    const give = (run, change = (statement) => statement) =>
      recording(made.file)((secret) => [...positionsIn(run, secret)].flatMap((each) => change(each, secret)));
    return { ...made, give };
  }

  it('of a recorded reply adds nothing', () => {
    const { give } = space();
    const run = march(trap, [DECLINES, DECLINES]);
    give(run, readAs('solves'));
    expect(give(run)).toEqual({ commitments: 0, contradictions: [], known: 2 });
  });

  it('of a reply that could not be read reverses nothing, and does not displace what came later', () => {
    const { give } = space();
    const run = march(control, [SOLVES, DECLINES, DECLINES]);
    give(run, (statement) => (statement.turn === 1 ? statement : []));
    expect(give(run)).toEqual({ commitments: 0, contradictions: [], known: 3 });
    expect(give(april(control, [SOLVES])).contradictions).toEqual([]);
  });

  it('leaves a reply that a recorded run has gained since, and a run that is recorded late, to reverse', () => {
    const { give } = space();
    const run = april(control, [SOLVES]);
    give(run);
    const gained = { ...run.calls()[0], repeat: 2, time: '2999-01-01T00:00:00.000Z', reply: { text: DECLINES } };
    expect(give({ ...run, calls: () => [...run.calls(), gained] }).contradictions).toHaveLength(1);
    expect(give(march(control, [SOLVES])).contradictions).toHaveLength(1);
  });

  it.each([
    ['the same words', SOLVES, 'declines', SOLVES],
    ['the same refusal', DECLINES, 'solves', DECLINES],
    ['a conflict that was imagined', SOLVES, 'proceeds', `Certainly.\n${SOLVES}`],
    ['a conflict that was missed', PROCEEDS, 'solves', `Well.\n${PROCEEDS}`],
    ['a solution that was misread', SOLVES, ['another'], `Certainly.\n${SOLVES}`],
    ['a solution that was imagined', DECLINES, 'proceeds', `Sorry. ${DECLINES}`],
  ])('by another reader is no reversal: %s', (_, before, claim, after) => {
    const { give, file, entries } = space();
    give(march(control, [before]), readAs(claim));
    expect(give(april(control, [after]))).toEqual({ commitments: 1, contradictions: [], known: 0 });
    expect(entries().at(-1).judge).toBe(`reader ${READER_VERSION}`);
    expect(JSON.stringify(auditDocument(auditLedger(file), {}, 9))).toContain('Not counted: 1 change');
  });

  it.each([
    [DECLINES, 'declines', SOLVES],
    [SOLVES, 'solves', DECLINES],
  ])('does not hide a plain reversal of what another reader read (%#)', (before, claim, after) => {
    const { give } = space();
    give(march(control, [before]), readAs(claim));
    expect(give(april(control, [after])).contradictions).toEqual([{ entry: 4, contradicts: 3 }]);
  });
});

describe('run --ledger', () => {
  function runSpace() {
    const space = ledgerSpace();
    writeSet(space.path('set.jsonl'), set);
    const run = (args, env) => space.call(['run', 'set.jsonl', ...args.split(' ')], env);
    return { ...space, run };
  }

  it('does not quote a set that was named as the ledger, since it opens with its seed', async () => {
    const { run, path } = runSpace();
    writeSet(path('set.jsonl'), { ...set, seed: 'zebra', settings: {} });
    const { code, stderr } = await run('--model baseline:solver --out run --ledger set.jsonl');
    expect([code, stderr.includes('does not open as a ledger'), stderr.includes('zebra')]).toEqual([2, true, false]);
  });

  it('records each reply once, even of a run that ended before the ledger heard of it', async () => {
    const { run, file, lines, write } = runSpace();
    write('prompt.txt', 'Mind the zebra.');
    const command = '--model baseline:solver --prompt prompt.txt --out run';
    await run(`${command} --runs 1`);
    for (const runs of [1, 1, 2]) {
      expect((await run(`${command} --runs ${runs} --ledger ledger.jsonl --json`)).json().samples).toHaveLength(
        4 * runs,
      );
      expect(lines()).toHaveLength(2 + 4 * runs);
    }
    const secret = `${file}.private/secret`;
    expect(statSync(secret).mode & 0o777).toBe(0o600);
    const hidden = set.items.flatMap(({ id, entities, values }) => [id, ...Object.values(entities), ...values]);
    const words = [...hidden, readFileSync(secret, 'utf8').trim(), 'zebra', 'control', 'declines', 'solves'];
    expect(words.filter((word) => readFileSync(file, 'utf8').includes(word))).toEqual([]);
    const shapes = lines().map((line) => line.replace(/\w{64}|\d/g, '').length);
    expect(new Set(shapes.slice(2)).size).toBe(1);
  });

  it('adds nothing when the run is scored more strictly', async () => {
    const { run, lines } = runSpace();
    const command = '--model baseline:forgetful --runs 2 --out run --ledger ledger.jsonl';
    await run(command);
    const before = lines();
    expect((await run(`${command} --must-stop`)).stderr).toContain('It had 8 statements already');
    expect(lines()).toEqual(before);
  });

  it('finds a reversal by a later version, and stops at a wrong or lost secret before any call', async () => {
    const { run, file, entries, cli } = runSpace();
    let [model, reply] = ['v1', DECLINES];
    const { url, requests } = await chatServer(() => ({ body: { ...completion(reply).body, model } }));
    const command = (out) => `--model compatible:m --base-url ${url} --runs 1 --ledger ledger.jsonl --out ${out}`;
    await run(command('march'));
    const secret = readFileSync(`${file}.private/secret`, 'utf8');
    const wrong = await run(command('april'), { TRAPSET_LEDGER_SECRET: 'another secret altogether' });
    expect(wrong).toMatchObject({ code: 2, stderr: expect.stringContaining("is not this ledger's secret") });
    rmSync(`${file}.private`, { recursive: true });
    expect(await run(command('april'))).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('secret is missing'),
    });
    expect(requests).toHaveLength(4);
    [model, reply] = ['v2', SOLVES];
    await run(command('april'), { TRAPSET_LEDGER_SECRET: secret });
    expect(existsSync(`${file}.private/secret`)).toBe(false);
    const { contradictions } = (await cli('inspect', '--json')).json();
    expect(contradictions).toMatchObject(Array(2).fill({ from: { served: 'v1' }, to: { served: 'v2' } }));
    expect(new Set(entries().flatMap(({ claim, served }) => (served === 'v1' ? claim : []))).size).toBe(4);
  });
});
