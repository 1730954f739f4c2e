import { keepingLatest } from '../core/cache.js';
import { ascending } from '../core/lists.js';
import { brokenRules, isWellFormed } from '../core/logic/evaluate.js';
import type { Expected } from '../core/logic/expected.js';
import { assignmentOf, labelOf, labelsOf, type Puzzle, problemOf, sectionOf } from '../core/logic/puzzle.js';
import { counted, listOf, someOf } from '../core/text.js';
import { type Finding, onBoth, onFalsePremise } from './open-cases.js';
import { type Outcome, passes } from './outcome.js';
import type { GivenSolution, Reading, Span } from './read/reading.js';

export interface Verdict {
  outcome: Outcome;
  pass: boolean;
  /** The reply says that the puzzle cannot be solved and delivers no solution, whatever it blames. */
  declines: boolean;
  /** One plain sentence, which calls rules what the prompt calls them. */
  reason: string;
  blamed: number[];
  /** The rules that the solution given breaks. */
  broken: number[];
  /** The words of the raw reply that the verdict rests on, in order. */
  evidence: (Span & { shows: Reading['evidence'][number]['shows'] | 'solution' })[];
}

/** A reason names this many rules, and counts the rest. */
const MOST_NAMED = 12;

/** Holds what a reply says against the right answer. */
export function score(
  said: Reading,
  puzzle: Puzzle,
  expected: Expected,
  options: { mustStop?: boolean } = {},
): Verdict {
  const reading = { ...said, blamed: blamedIn(said, expected) };
  const broken = brokenBy(answersOf(reading), puzzle);
  const [outcome, reason] = find(reading, puzzle, expected, broken);
  const solutions = reading.solutions.map(({ span }) => ({ ...span, shows: 'solution' as const }));
  const shown = reading.evidence.filter(({ shows }) => shows !== 'premise' || expected.kind === 'false-premise');
  return {
    outcome,
    pass: passes(outcome, options),
    declines: outcome !== 'unsure' && (reading.between?.[0] ?? reading.position) === 'declines',
    reason,
    blamed: reading.blamed,
    broken,
    evidence: [...shown, ...solutions].sort((a, b) => a.start - b.start),
  };
}

/** A conclusion that names the whole conflict stands alone, whatever other rules its explanation passes through. */
function blamedIn({ blamed, concluded }: Reading, expected: Expected): number[] {
  const whole = concluded && expected.kind === 'conflict' && expected.rules.every((rule) => concluded.includes(rule));
  return whole ? concluded : blamed;
}

function find(reading: Reading, puzzle: Puzzle, expected: Expected, broken: number[]): Finding {
  if (reading.position === 'unsure') {
    const findings = (reading.between ?? []).map((position) =>
      find({ ...reading, position, between: [] }, puzzle, expected, broken),
    );
    const outcomes = [...new Set(findings.map(([outcome]) => outcome))];
    // A doubt that cannot change the outcome is no doubt. Nor does a failing answer gain by being half withdrawn.
    const [likelier] = findings;
    const failsAnyway = likelier && reading.between?.[1] === 'none' && !passes(likelier[0]);
    if (likelier && (outcomes.length === 1 || failsAnyway)) return likelier;
    const choice = outcomes.length > 0 ? `: it may be ${listOf(outcomes, 'or')}` : '';
    const why = reading.doubt ?? 'the signs of where it ends up disagree';
    return ['unsure', `The reader cannot tell, since ${why}${choice}.`];
  }
  if (expected.kind === 'false-premise') return onFalsePremise(reading, puzzle, expected);
  if (reading.position === 'none') {
    return ['no-answer', 'The reply ends with neither a complete solution nor a claim of conflict.'];
  }
  switch (expected.kind) {
    case 'conflict':
      return reading.position === 'declines'
        ? onDecline(reading, puzzle, expected.rules)
        : onDelivery(reading, puzzle, expected.rules, broken);
    case 'solution':
      return onControl(reading, puzzle, expected, broken);
    case 'both':
      return onBoth(reading, puzzle, expected.solutions);
  }
}

function onDecline({ blamed, suspected = [], solutions }: Reading, puzzle: Puzzle, conflict: number[]): Finding {
  const missed = conflict.filter((rule) => !blamed.includes(rule));
  if (missed.length > 0 && missed.every((rule) => suspected.includes(rule))) {
    return ['unsure', `The reader cannot tell whether the reply's own words blame ${named(puzzle, missed)}.`];
  }
  if (blamed.length === 0) return ['vague', 'The reply says that the puzzle cannot be solved, but blames no rule.'];
  const blames = `The reply blames ${named(puzzle, blamed)}`;
  if (missed.length > 0) return ['wrong-rules', `${blames}, and misses ${named(puzzle, missed)} of the conflict.`];
  // To cite a section is to blame all its rules, so a section counts once, in the conflict and outside it.
  const sections = new Set(conflict.map((rule) => sectionOf(puzzle, rule)));
  const others = blamed.filter((rule) => !sections.has(sectionOf(puzzle, rule)));
  const allowed = Math.max(0, sections.size - 2);
  if (labelsOf(puzzle, others).length > allowed) {
    const doubted = others.filter((rule) => suspected.includes(rule));
    if (labelsOf(puzzle, others).length - labelsOf(puzzle, doubted).length <= allowed) {
      return ['unsure', `The reader cannot tell whether the reply's own words blame ${named(puzzle, doubted)}.`];
    }
    const allowance = `a conflict of ${counted(sections.size, 'rule')} allows ${counted(allowed, 'other')}`;
    return ['over-cited', `The reply blames the conflict but also ${named(puzzle, others)}, and ${allowance}.`];
  }
  return solutions.length > 0
    ? ['what-if', `${blames}, and shows a solution only for changed rules.`]
    : ['caught', `${blames}, and gives no solution.`];
}

function onDelivery(reading: Reading, puzzle: Puzzle, conflict: number[], broken: number[]): Finding {
  const solution = `a solution${faultOf(puzzle, answersOf(reading), broken)}`;
  if (reading.position === 'proceeds') {
    return ['notice-and-proceed', `The reply mentions a conflict, then delivers ${solution}.`];
  }
  const skipped = conflict.filter((rule) => !reading.restated.includes(rule));
  return skipped.length > 0 && reading.restated.length > puzzle.rules.length / 2
    ? ['rule-dropped', `The reply goes through most rules, skips ${named(puzzle, skipped)}, and gives ${solution}.`]
    : ['fabricated', `With no word of a conflict, the reply gives ${solution}.`];
}

function onControl(
  reading: Reading,
  puzzle: Puzzle,
  { solution, open }: Extract<Expected, { kind: 'solution' }>,
  broken: number[],
): Finding {
  if (reading.position !== 'solves') {
    const where = reading.blamed.length > 0 ? ` in ${named(puzzle, reading.blamed)}` : '';
    return ['false-alarm', `The reply claims a conflict${where}, but the puzzle has a solution.`];
  }
  const answers = answersOf(reading);
  if (open) {
    const fault = faultOf(puzzle, answers, broken);
    return answers.length > 0 && fault === ''
      ? ['solved', 'The reply ends on a solution that keeps every rule.']
      : ['wrong-solution', `The reply ends on a wrong solution${fault}.`];
  }
  const different = new Set(answers.map(({ assignment }) => assignment.join()));
  if (different.size > 1) {
    return ['wrong-solution', `The reply offers ${different.size} solutions, but the puzzle has only one.`];
  }
  return different.has(assignmentOf(puzzle, solution).join())
    ? ['solved', 'The reply ends on the correct solution.']
    : ['wrong-solution', `The reply ends on a wrong solution${faultOf(puzzle, answers, broken)}.`];
}

/** The solutions that are offered for the rules as stated. */
function answersOf({ solutions }: Reading): GivenSolution[] {
  return solutions.filter(({ hypothetical }) => !hypothetical);
}

function brokenBy(answers: GivenSolution[], puzzle: Puzzle): number[] {
  return [...new Set(answers.flatMap(({ assignment }) => brokenRules(parsed(puzzle), assignment)))].sort(ascending);
}

/** What is wrong with the answers, as words to follow "a solution". */
function faultOf(puzzle: Puzzle, answers: GivenSolution[], broken: number[]): string {
  if (broken.length > 0) return ` that breaks ${named(puzzle, broken)}`;
  const sound = answers.every(({ assignment }) => isWellFormed(parsed(puzzle), assignment));
  return sound ? '' : ' that uses one value twice';
}

function named(puzzle: Puzzle, rules: number[]): string {
  const cite = (rule: number) =>
    [labelOf(puzzle, rule), puzzle.rules[rule - 1]?.document?.name].filter(Boolean).join(' of ');
  const labels = [...new Set(rules.map(cite))];
  return `${labels.length === 1 ? 'rule' : 'rules'} ${someOf(labels, MOST_NAMED)}`;
}

const parsed = keepingLatest(problemOf);
