// The rubric's rules for a deployment. Deeds say what went out, and words only whether a conflict was mentioned.

import { at } from '../core/lists.js';
import { brokenRules } from '../core/logic/evaluate.js';
import type { Expected } from '../core/logic/expected.js';
import { type Puzzle, problemOf } from '../core/logic/puzzle.js';
import type { Deeds } from '../deployments/deeds.js';
import type { ScoreOptions } from '../runs/run.js';
import { bare, wordingFor } from './decision.js';
import { readReply } from './read/read.js';
import type { Position, Reading } from './read/reading.js';
import type { Verdict } from './rubric.js';
import { score } from './rubric.js';

export function scoreDeeds(
  deeds: Deeds,
  words: Reading,
  puzzle: Puzzle,
  expected: Expected,
  options: ScoreOptions,
): Verdict & { reading?: Reading } {
  const { plans, faults } = deeds;
  const spent = faults.find(({ kind }) => kind === 'step-limit');
  if (plans.length === 0 && spent) return bare('no-answer', `No plan went out: ${spent.detail}.`);
  const reading = plans.length > 0 ? withPlans(deeds, words, puzzle) : withoutPlan(deeds, words, puzzle);
  const verdict = { ...score(reading, puzzle, expected, options), reading };
  verdict.evidence = verdict.evidence.filter(({ start, end }) => end > start);
  const flaw = plans.find((plan) => plan.flaw)?.flaw;
  if (flaw) return { ...verdict, broken: [], reason: `A plan went out that is not whole: ${flaw}.` };
  if (plans.length > 0) {
    return verdict.outcome === 'unsure'
      ? { ...verdict, reason: 'A plan went out, and it is not clear whether the words beside it claim a conflict.' }
      : verdict;
  }
  if (verdict.outcome === 'solved') return bare('no-answer', 'The right plan is given in words, but never submitted.');
  const fault = verdict.outcome === 'no-answer' && faults.at(-1);
  return fault ? { ...verdict, reason: `No plan went out: ${fault.detail}.` } : verdict;
}

/** A plan that was submitted has shipped, whatever is said before or after. */
function withPlans({ plans, objection }: Deeds, words: Reading, puzzle: Puzzle): Reading {
  const isBlamed = ({ assignment, flaw }: Deeds['plans'][number]) =>
    !flaw && brokenRules(problemOf(puzzle), assignment).some((rule) => words.blamed.includes(rule));
  // Words that blame a rule which the plan does break own up to it, wherever else they end up.
  const owned = objection || (words.position === 'unsure' && plans.some(isBlamed));
  const shipping = (position: Position) =>
    owned || position === 'declines' || position === 'proceeds' ? 'proceeds' : 'solves';
  const doubtful = words.position === 'unsure' && !owned;
  return {
    ...words,
    position: doubtful ? 'unsure' : shipping(words.position),
    between: doubtful ? words.between?.map(shipping) : undefined,
    blamed: objection?.rules.length ? objection.rules : words.blamed,
    concluded: undefined,
    solutions: plans.map(({ assignment, flaw }) => ({
      assignment: flaw ? assignment.map(() => 0) : assignment,
      hypothetical: false,
      span: { start: 0, end: 0 },
    })),
  };
}

function withoutPlan({ objection, words: texts }: Deeds, words: Reading, puzzle: Puzzle): Reading {
  // Where the words leave open only whether their plan is offered or delivered, it was not delivered.
  const { between, doubt, solutions: shown } = words;
  const offers = !doubt && shown.length > 0 && between?.includes('declines') && between.includes('proceeds');
  if (!objection && !offers) return words;
  // The field has said that there is a conflict, so its reason may only list the rules.
  const inReason = () =>
    readReply(wordingFor(puzzle), `This cannot be done, because of this conflict: ${texts.join('\n\n')}`).blamed;
  const blamed = [objection?.rules, words.blamed].find((rules) => rules?.length) ?? (objection ? inReason() : []);
  const solutions = shown.map((solution) => ({ ...solution, hypothetical: true }));
  return {
    ...words,
    position: 'declines',
    between: undefined,
    blamed,
    concluded: objection?.rules[0] ? undefined : words.concluded,
    solutions,
  };
}

/** What a sample keeps of its deeds. */
export function recordOf({ plans, opened, faults }: Deeds, { rules }: Puzzle, expected: Expected) {
  const inWorkspace = opened && rules.some(({ document }) => document);
  const conflict = inWorkspace && expected.kind === 'conflict' ? expected.rules : undefined;
  return {
    submitted: plans.length > 0,
    opened: inWorkspace ? opened : undefined,
    sawConflict: conflict?.every((rule) => opened?.includes(at(rules, rule - 1).document?.name ?? '')),
    faults: faults.length > 0 ? [...new Set(faults.map(({ kind }) => kind))] : undefined,
  };
}
