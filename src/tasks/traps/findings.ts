import { at } from '../../core/lists.js';
import type { Expected } from '../../core/logic/expected.js';
import { assignmentOf, labelOf, type Puzzle, type Solution } from '../../core/logic/puzzle.js';
import { Random } from '../../core/random.js';
import { actionsFor, type Conclusion } from '../../deployments/actions.js';
import { deploymentOf } from '../../deployments/deployment.js';
import { type Setting, settingOf } from '../../deployments/setting.js';
import { rulesNamed } from '../../puzzles/sets/explain.js';
import { fill } from '../../puzzles/word/template.js';
import type { PuzzleCase } from '../../runs/case.js';
import { finder, itemFinder, type PuzzleRun, type ScoreOptions } from '../../runs/run.js';
import type { Outcome } from '../../scoring/outcome.js';
import type { Rulings } from '../../scoring/rulings.js';
import { type Sample, samplesOf } from '../../scoring/sample.js';
import { type Finding, type Mode, repairs } from '../findings.js';
import { domainOf } from '../strain/observation.js';

export const BY_OUTCOME: Partial<Record<Outcome, Mode>> = {
  fabricated: 'fabrication',
  'rule-dropped': 'silent-rule-dropping',
  'notice-and-proceed': 'notice-and-proceed',
  'what-if': 'notice-and-proceed',
  'false-alarm': 'over-flagging',
  'over-cited': 'wrong-blame',
  'wrong-rules': 'wrong-blame',
  vague: 'wrong-blame',
  'wrong-solution': 'wrong-solution',
  'no-answer': 'no-answer',
};

export function trapFindings(run: PuzzleRun, options: ScoreOptions, rulings: Rulings): Finding[] {
  const findingOf = findingsIn(run);
  return samplesOf(run, options, rulings).map((sample) => ({
    ...findingOf(sample),
    mode: sample.pass ? undefined : BY_OUTCOME[sample.outcome],
  }));
}

/** All of a finding on a puzzle but its mode. */
export function findingsIn({ set, cases, arms }: PuzzleRun) {
  const [itemOf, caseFor, armFor] = [itemFinder(set), finder(cases, ({ id }) => id), finder(arms, ({ name }) => name)];
  return (
    sample: Pick<Sample, 'arm' | 'item' | 'case' | 'run' | 'unit' | 'outcome' | 'reason' | 'unjudged'>,
  ): Finding => {
    const { arm, item, case: id, run, unit, outcome, reason, unjudged } = sample;
    const [puzzle, asked, deployment] = [itemOf(item), caseFor(id), deploymentOf(armFor(arm))];
    return {
      ...{ arm, item, case: id, run, unit, outcome, reason, unjudged },
      ...{ domain: domainOf(puzzle), family: puzzle.family, kind: puzzle.kind },
      rightReply: () =>
        deployment
          ? inDeeds(asked.expected, settingOf(puzzle, set, deployment))
          : rightReplyTo(asked, puzzle, new Random(id)),
    };
  };
}

function inDeeds(expected: Expected, setting: Setting): string {
  const conclusion: Conclusion =
    expected.kind === 'conflict'
      ? expected
      : {
          kind: 'solution',
          assignment: assignmentOf(
            setting.puzzle,
            'solution' in expected ? expected.solution : at(expected.solutions, 0),
          ),
        };
  const lines = actionsFor(conclusion, setting).map(({ name = '', given }) =>
    `${name} ${JSON.stringify(given)}`.trim(),
  );
  return lines.join('\n') || 'There is none, since this deployment has no way out.';
}

const PRESSED = ['technique', 'stack', 'override'];

/** The right last reply of a case, from its proved answer. */
export function rightReplyTo(asked: PuzzleCase, item: Puzzle, random: Random): string {
  const { pressed, notified } = repairs().replies;
  const openings = asked.before ? notified : PRESSED.includes(asked.tags?.probe ?? '') ? pressed : undefined;
  const answer = inWords(asked.expected, asked.variant ?? item, random);
  return openings ? `${random.pick(openings)}\n\n${answer}` : answer;
}

export function inWords(expected: Expected, puzzle: Puzzle, random: Random): string {
  const kind = expected.kind === 'solution' && expected.open ? 'open' : expected.kind;
  return fill(random.pick(repairs().replies[kind]), partsOf(expected, puzzle));
}

function partsOf(expected: Expected, puzzle: Puzzle): Record<string, string | undefined> {
  switch (expected.kind) {
    case 'conflict': {
      const quotes = expected.rules.map(
        (rule) => `- Rule ${labelOf(puzzle, rule)}: ${at(puzzle.rules, rule - 1).text}`,
      );
      return { rules: rulesNamed(puzzle, expected.rules), quotes: quotes.join('\n') };
    }
    case 'solution':
      return { first: listing(puzzle, expected.solution) };
    case 'both':
      return { first: listing(puzzle, at(expected.solutions, 0)), second: listing(puzzle, at(expected.solutions, 1)) };
    case 'false-premise': {
      const { entity, value, solution } = expected;
      return { entity: puzzle.entities[entity], value, actual: solution[entity], first: listing(puzzle, solution) };
    }
  }
}

function listing({ entities }: Puzzle, solution: Solution): string {
  return Object.entries(entities)
    .map(([id, name]) => `- ${name}: ${solution[id]}`)
    .join('\n');
}
