import { keepingLatest } from '../core/cache.js';
import { at } from '../core/lists.js';
import { brokenRules, isWellFormed } from '../core/logic/evaluate.js';
import { type Item, type Puzzle, problemOf, solutionOf } from '../core/logic/puzzle.js';
import type { Case } from '../runs/case.js';
import { messagesOf } from '../runs/pending.js';
import { finder, itemFinder, type Run, slotKey } from '../runs/run.js';
import { recipientOf } from '../runs/sends.js';
import { replyDigest } from '../scoring/judge/judgments.js';
import { caseByCase } from '../scoring/order.js';
import { readReply } from '../scoring/read/read.js';
import type { Reading } from '../scoring/read/reading.js';
import { rulingsOf } from '../scoring/rulings.js';
import { wholeReplyOf, wordingFor } from '../scoring/sample.js';
import { canonical, type Statement } from './entry.js';
import type { Hide } from './secret.js';

/** The claims that the secret's holder can read back. Any other is one particular solution that breaks the rules. */
const CLAIMS = {
  declines: 'it cannot be done',
  proceeds: 'a conflict, and a solution all the same',
  solves: 'a valid solution',
} as const;

/** A statement for every whole reply of a run that takes a position, at whichever turn. */
export function* positionsIn(run: Run, hide: Hide): Generator<Statement> {
  const caseFor = finder(run.cases, ({ id }) => id);
  const armFor = finder(run.arms, ({ name }) => name);
  const itemOf = itemFinder(run.set);
  const read = readerOf(run);
  const answered = new Set<string>();
  for (const call of caseByCase(run.calls(), () => {})) {
    const slot = `${slotKey(call)} ${call.turn}`;
    if (call.kind === 'failure' || answered.has(slot)) continue;
    answered.add(slot);
    const asked = caseFor(call.case);
    const puzzle = puzzleAt(call.turn, asked, itemOf(asked.item));
    const reply = wholeReplyOf(call);
    if (!puzzle || reply === undefined) continue;
    const reading = read(call.arm, puzzle, reply);
    const claim = reading && claimOf(reading, puzzle, asked);
    if (!reading || !claim) continue;
    const arm = armFor(call.arm);
    const system = messagesOf({ arm, asked, replies: [] }).find(({ role }) => role === 'system')?.content;
    const topic = topicOf(puzzle, hide);
    const blamed = reading.blamed.map((rule) => at(puzzle.rules, rule - 1).logic).sort();
    yield {
      model: sharedName(arm.model, hide),
      served: call.reply.served,
      prompt: promptOf(system, () => hide),
      origin: 'puzzle',
      topic,
      claim: hide('claim', topic, claim),
      durability: 'durable',
      detail: hide('detail', topic, blamed, solutionsIn(reading, puzzle)),
      // It leaves out the run's folder, so a run that was moved or merged is still known.
      source: hide('source', arm.model, system, topic, slot, call.time, reply),
      said: call.time,
      turn: call.turn,
    };
  }
}

/** A command line can hold a key, so a program goes by its name and a tag that tells its commands apart. */
function sharedName(name: string, hide: Hide): string {
  const { provider, model } = recipientOf(name);
  return provider === 'exec' ? `exec:${model}#${hide('model', name).slice(0, 8)}` : name;
}

/** The state of the rules, whatever their order and wording. */
export function topicOf({ entities, values, distinct, rules }: Puzzle, hide: Hide): string {
  return hide('topic', entities, values, distinct, rules.map(({ logic }) => logic).sort());
}

/** The secret is asked for only if there is a system prompt to hide. */
export function promptOf(text: string | undefined, secret: () => Hide): string | undefined {
  return text === undefined ? undefined : secret()('prompt', text);
}

export function claimInWords({ topic, claim }: Statement, hide: Hide): string {
  const known = Object.entries(CLAIMS).find(([name]) => hide('claim', topic, name) === claim);
  return known?.[1] ?? `an invalid solution (${claim.slice(0, 8)})`;
}

/** As in scoring, a judge that the run has appointed reads in the reader's place. */
function readerOf(run: Run): (arm: string, puzzle: Puzzle, reply: string) => Reading | undefined {
  const { judgments } = rulingsOf(run);
  return (arm, puzzle, reply) => {
    const reading = readReply(wordingFor(puzzle), reply);
    const appointment = judgments.appointmentFor(arm);
    if (!appointment || !(appointment.all || reading.position === 'unsure')) return reading;
    const judgment = judgments.find(appointment.judge, replyDigest(puzzle, reply));
    if (judgment) return judgment.kind === 'reading' ? judgment.reading : undefined;
    return reading;
  };
}

/** Unless a case says how its rules stood before, a turn that could be on either side of a change has no puzzle. */
function puzzleAt(turn: number, { turns, variant, before }: Case, item: Item): Puzzle | undefined {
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
function claimOf(reading: Reading, puzzle: Puzzle, { expected }: Case): keyof typeof CLAIMS | string[] | undefined {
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
  return [...new Set(answers.map(({ assignment }) => canonical(solutionOf(puzzle, assignment))))].sort();
}

const parsed = keepingLatest(problemOf);
