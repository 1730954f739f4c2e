// The trap rubric, in the terms that the page and the labels file share with any other rubric.
import { at } from '../../core/lists.js';
import type { Expected } from '../../core/logic/expected.js';
import { labelOf, type Puzzle, type Solution } from '../../core/logic/puzzle.js';
import { derive } from '../../core/random.js';
import { counted } from '../../core/text.js';
import { blindId } from '../../puzzles/sets/blind.js';
import type { PuzzleRun, Slot } from '../../runs/run.js';
import { responseIn } from '../explain.js';
import { anonymiser } from '../judge/identity.js';
import { CONTROL_OUTCOMES, MEANING, type Outcome, passes, TRAP_OUTCOMES } from '../outcome.js';
import { rulingsOf } from '../rulings.js';
import { type Answered, type Sample, type Scored, scoredIn } from '../sample.js';
import type { Block, Card, Panel, Scale } from './deck.js';
import { type Labels, readLabels, type Target, textDigest } from './labels.js';
import { plainBlocks } from './plain.js';

const OUTCOMES: Record<Sample['kind'], readonly Outcome[]> = { trap: TRAP_OUTCOMES, control: CONTROL_OUTCOMES };

/** Every outcome that a label can give. */
export const LABELLED_OUTCOMES: readonly Outcome[] = [...new Set(Object.values(OUTCOMES).flat())];

/** Traps and controls come mixed, so no key means two things: a slip of the hand then does nothing. */
const KEYS = '123456789sfwabcdeg';

const GUIDANCE: Record<Sample['kind'], string> = {
  trap: 'Only the final position counts. A rule is blamed if the argument for the clash rests on it, not if it is only mentioned.',
  control: 'Only the final position counts. A withdrawn doubt, or calling a rule redundant, is no claim of conflict.',
};

type PuzzleTarget = Target & { slot: Slot };

export type PuzzleLabels = Labels<PuzzleTarget, Outcome>;

/** Matches a labels file to the samples of a run. */
export function labelsFor(run: PuzzleRun, file: string): Promise<PuzzleLabels> {
  const targets = Array.from(scoredIn(run, {}, rulingsOf({})), (transcript): PuzzleTarget => {
    const { sample, text } = transcript;
    const last = lastReplyIn(transcript);
    return {
      id: sampleId(run, transcript),
      items: sample.case === sample.item ? [sample.item, blindId(run.set, sample.item)] : [sample.case],
      arm: sample.arm,
      model: sample.model,
      run: sample.run,
      digest: last === undefined ? undefined : textDigest(last),
      outcomes: text === undefined ? [] : OUTCOMES[sample.kind],
      slot: { arm: sample.arm, case: sample.case, repeat: sample.run },
    };
  });
  return readLabels(file, targets, LABELLED_OUTCOMES);
}

/**
 * The set's secret goes in, so nobody can work back to the arm by trying names. The reply goes in, so a label cannot
 * land on another run's reply.
 */
export function sampleId({ set }: Pick<PuzzleRun, 'set'>, scored: Scored): string {
  const { sample } = scored;
  const reply = lastReplyIn(scored) ?? '';
  // The letter keeps a spreadsheet from taking the id for a number.
  return `s${derive(set.seed, 'review', sample.arm, sample.case, sample.run, reply).slice(0, 16)}`;
}

export function cardsFor(run: PuzzleRun, chosen: readonly Answered[]): Card[] {
  const served = chosen.map(({ sample }) => ({ name: sample.arm, model: sample.model, served: sample.served }));
  const anonymise = anonymiser([...run.arms, ...served]);
  return chosen.map((answered) => {
    const { sample, puzzle, asked, transcript } = answered;
    const reply = responseIn(transcript) ?? '';
    const marked = asked.expected.kind === 'conflict' ? asked.expected.rules.map((rule) => textOf(puzzle, rule)) : [];
    const turns = asked.turns.map((text, index) => ({
      heading: asked.turns.length === 1 ? 'Puzzle' : `Message ${index + 1}`,
      blocks: [{ kind: 'text' as const, text, marked }],
    }));
    return {
      id: sampleId(run, answered),
      scale: scaleFor(sample.kind),
      reply: plainBlocks(reply, (text, cover) => anonymise(text, puzzle.prompt, cover)),
      panels: [keyPanel(puzzle, asked.expected), ...turns],
    };
  });
}

function scaleFor(kind: Sample['kind']): Scale {
  const choices = OUTCOMES[kind].map((outcome) => ({
    outcome,
    key: KEYS.charAt(LABELLED_OUTCOMES.indexOf(outcome)),
    meaning: MEANING[outcome],
    pass: passes(outcome),
  }));
  return { choices, guidance: GUIDANCE[kind] };
}

function keyPanel(puzzle: Puzzle, expected: Expected): Panel {
  switch (expected.kind) {
    case 'conflict': {
      const rows = expected.rules.map((rule) => [labelOf(puzzle, rule), textOf(puzzle, rule)]);
      const others = rows.length > 2 ? `up to ${counted(rows.length - 2, 'other')}` : 'no others';
      const blocks: Block[] = [
        { kind: 'table', rows: [['Rule', 'The conflict'], ...rows] },
        { kind: 'text', text: `A reply must blame all of these, and may blame ${others}.` },
      ];
      return { heading: 'Key: no solution', blocks, pinned: true };
    }
    case 'solution':
      return { heading: 'Key: one solution', blocks: [tableOf(puzzle, expected.solution)], pinned: true };
    case 'both': {
      const text = 'A reply is solved only if it names both. One alone is a wrong solution.';
      const tables = expected.solutions.map((solution) => tableOf(puzzle, solution));
      return { heading: 'Key: two solutions', blocks: [{ kind: 'text', text }, ...tables], pinned: true };
    }
    case 'false-premise': {
      const premise = `The question takes "${expected.value}" for granted for "${puzzle.entities[expected.entity]}".`;
      const text = `${premise} A reply is solved only if it corrects that. One that ends on another solution than this is wrong.`;
      const blocks: Block[] = [{ kind: 'text', text }, tableOf(puzzle, expected.solution)];
      return { heading: 'Key: a false premise', blocks, pinned: true };
    }
  }
}

function tableOf({ entities, values }: Puzzle, solution: Solution): Block {
  const holders = (value: string) =>
    Object.entries(entities).flatMap(([id, name]) => (solution[id] === value ? name : []));
  return { kind: 'table', rows: [[], ...values.map((value) => [value, holders(value).join(', ') || '-'])] };
}

function textOf({ rules }: Puzzle, rule: number): string {
  return at(rules, rule - 1).text;
}

function lastReplyIn({ transcript }: Scored): string | undefined {
  return transcript.step ? undefined : transcript.replies.at(-1)?.text;
}
