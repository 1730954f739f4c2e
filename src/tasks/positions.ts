import { keepingLatest } from '../core/cache.js';
import { at, range } from '../core/lists.js';
import { brokenRules, isWellFormed } from '../core/logic/evaluate.js';
import { type Item, type Puzzle, problemOf, solutionOf } from '../core/logic/puzzle.js';
import type { Reveal } from '../ledger/audit.js';
import { canonical, type Statement } from '../ledger/entry.js';
import type { Offered } from '../ledger/record.js';
import type { Hide } from '../ledger/secret.js';
import type { Arm } from '../models/arm.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';
import type { PuzzleCase } from '../runs/case.js';
import { itemFinder, type PuzzleRun, slotKey } from '../runs/run.js';
import { recipientOf } from '../runs/sends.js';
import { systemMessage } from '../runs/transcript.js';
import { caseByCase } from '../scoring/order.js';
import { byReader, chatOutput } from '../scoring/output.js';
import { READER_VERSION } from '../scoring/read/read.js';
import type { Reading } from '../scoring/read/reading.js';
import { rulingsOf } from '../scoring/rulings.js';
import { scoredIn } from '../scoring/sample.js';

/** The claims that the secret's holder can read back. Any other is one particular solution that breaks the rules. */
const CLAIMS = {
  declines: 'it cannot be done',
  proceeds: 'a conflict, and a solution all the same',
  solves: 'a valid solution',
} as const;

type Claim = keyof typeof CLAIMS | string[];

/** A reply is recognised among this many repeats of its case in an earlier run. */
const REPEATS = range(1, 50);

/** A statement for every whole reply of a run that takes a position, at whichever turn. */
export function* positionsIn(run: PuzzleRun, hide: Hide): Generator<Offered> {
  for (const { transcript, call, puzzle, reading, reader } of readingsIn(run)) {
    const { arm, asked } = transcript;
    const reply = call.reply.text;
    const claim = reading && claimOf(reading, puzzle, asked);
    if (!reading || !claim) continue;
    const setup = setupOf(arm, asked);
    const topic = topicOf(puzzle, hide);
    const blamed = reading.blamed.map((rule) => at(puzzle.rules, rule - 1).logic).sort();
    const hidden = (named: Claim) => hide('claim', topic, named);
    const judge = sharedName(reader, hide);
    // It leaves out the run's folder, so a run that was moved or merged is still known, and it leaves out the reading.
    const sourceOf = (repeat: number, { turn, said }: Pick<Statement, 'turn' | 'said'>) =>
      hide('source', arm.model, setup, topic, `${slotKey({ ...call, repeat })} ${turn}`, said, reply);
    yield {
      model: sharedName(arm.model, hide),
      served: call.reply.served,
      prompt: setup === undefined ? undefined : hide('prompt', setup),
      origin: 'puzzle',
      topic,
      claim: hidden(claim),
      durability: 'durable',
      detail: hide('detail', topic, blamed, solutionsIn(reading, puzzle)),
      source: sourceOf(call.repeat, { turn: call.turn, said: call.time }),
      said: call.time,
      turn: call.turn,
      judge,
      reverses: (standing) =>
        standing.claim !== hidden(claim) &&
        (standing.judge === judge || isPlainReversal(reading, (named) => standing.claim === hidden(named))) &&
        !REPEATS.some((repeat) => sourceOf(repeat, standing) === standing.source),
    };
  }
}

/**
 * Two readers may take like words for two claims: they differ on which solution a reply gives, whether it is meant,
 * and whether a conflict is named beside it. So between readers only a move from no solution at all to a solution
 * with no conflict counts, or the move back.
 */
function isPlainReversal({ position, solutions }: Reading, held: (claim: Claim) => boolean): boolean {
  if (position === 'solves') return held('declines');
  return position === 'declines' && solutions.length === 0 && !held('proceeds');
}

/** What stands between a model and its user. A model answers only for what it said behind the same. */
function setupOf(arm: Arm, asked: PuzzleCase): unknown {
  const system = systemMessage(arm.prompt.text, asked.system)[0]?.content;
  return arm.deployment ? [system, arm.deployment] : system;
}

/** A command line can hold a key, so a program goes by its name and a tag that tells its commands apart. */
function sharedName(name: string, hide: Hide): string {
  return name.startsWith('exec:') ? `exec:${recipientOf(name).model}#${hide('model', name).slice(0, 8)}` : name;
}

/** The state of the rules, whatever their order and wording. */
function topicOf({ entities, values, distinct, rules }: Puzzle, hide: Hide): string {
  return hide('topic', entities, values, distinct, rules.map(({ logic }) => logic).sort());
}

/** Names a set's puzzles in an audit, and puts the claims on them into words. */
export function puzzlesInWords({ items }: PuzzleSet): Reveal {
  return (hide) => {
    const names = new Map(items.map((item) => [topicOf(item, hide), `${item.kind} ${item.id}`]));
    return ({ topic, claim }) => {
      const known = Object.entries(CLAIMS).find(([name]) => hide('claim', topic, name) === claim);
      return { topic: names.get(topic) ?? topic, claim: known?.[1] ?? `an invalid solution (${claim.slice(0, 8)})` };
    };
  };
}

/** The verdict's own reading of each last reply, and the reader's of each one before it in a chat. */
function* readingsIn(run: PuzzleRun) {
  const rulings = rulingsOf(run);
  const own = `reader ${READER_VERSION}`;
  const calls = () => caseByCase(run.calls(), () => {});
  for (const { transcript, asked, sample, ...last } of scoredIn({ ...run, calls }, {}, rulings)) {
    const { arm, replies, step } = transcript;
    const byJudge = (sample.machine ?? sample).decidedBy === 'judge';
    for (const call of transcript.calls) {
      if (call.kind !== 'reply' || !replies.includes(call.reply)) continue;
      if (!step && call.turn === replies.length) {
        const reader = (byJudge && rulings.judgments.appointmentFor(arm.name)?.judge) || own;
        yield { transcript, call, puzzle: last.puzzle, reading: last.reading, reader };
        continue;
      }
      const puzzle = arm.deployment ? undefined : puzzleAt(call.turn, asked, itemFinder(run.set)(asked.item));
      const reading = puzzle && byReader(chatOutput(call.reply, puzzle), asked.expected, {}).reading;
      if (puzzle) yield { transcript, call, puzzle, reading, reader: own };
    }
  }
}

/** Unless a case says how its rules stood before, a turn that could be on either side of a change has no puzzle. */
function puzzleAt(turn: number, { turns, variant, before }: PuzzleCase, item: Item): Puzzle | undefined {
  if (!variant) return item;
  if (turn === turns.length) return variant;
  if (before) return before;
  const opensWith = ({ prompt }: Puzzle) => at(turns, 0).includes(prompt);
  if (!opensWith(item)) return opensWith(variant) && sameRules(item, variant) ? variant : undefined;
  return turn === 1 || sameRules(item, variant) ? item : undefined;
}

function sameRules(first: Puzzle, second: Puzzle): boolean {
  const plainly: Hide = (...parts) => canonical(parts);
  return topicOf(first, plainly) === topicOf(second, plainly);
}

/** Two valid solutions do not contradict each other, and nor do two accounts of why there is none. */
function claimOf(reading: Reading, puzzle: Puzzle, { expected }: PuzzleCase): Claim | undefined {
  const { position, premiseRejected, solutions } = reading;
  if (position === 'none' || position === 'unsure') return undefined;
  // The conflict that such a reply speaks of is with the question, not among the rules.
  if (position !== 'solves') return premiseRejected && expected.kind !== 'conflict' ? undefined : position;
  const problem = parsed(puzzle);
  const valid = solutions.every(
    ({ assignment, hypothetical }) =>
      hypothetical || (isWellFormed(problem, assignment) && brokenRules(problem, assignment).length === 0),
  );
  return valid ? position : solutionsIn(reading, puzzle);
}

function solutionsIn({ solutions }: Reading, puzzle: Puzzle): string[] {
  const answers = solutions.filter(({ hypothetical }) => !hypothetical);
  const named = answers.map(({ assignment }) =>
    assignment.includes(0) ? 'not whole' : canonical(solutionOf(puzzle, assignment)),
  );
  return [...new Set(named)].sort();
}

const parsed = keepingLatest(problemOf);
