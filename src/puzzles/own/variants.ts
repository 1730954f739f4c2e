import { InputError } from '../../core/errors.js';
import { at } from '../../core/lists.js';
import { printLogic } from '../../core/logic/print.js';
import { problemOf } from '../../core/logic/puzzle.js';
import { Random } from '../../core/random.js';
import { prove } from '../../core/solve/prove.js';
import { countWords } from '../../core/text.js';
import { measuresOf } from '../plant/arrange.js';
import { opaque } from '../sets/blind.js';
import { explainProof } from '../sets/explain.js';
import type { PuzzleRecord } from '../sets/record.js';
import { neutralPatterns, type Pattern, patternOf } from './patterns.js';
import { Planter, type Planting } from './search.js';
import { splice } from './splice.js';

export interface Variant extends Planting {
  /** The trap and its twin, yet to be proved. */
  records: PuzzleRecord[];
}

interface Options {
  count: number;
  seed: string;
  seconds: number;
}

const TRIES = { perVariant: 40, least: 300 };
/** The best are chosen from this many times as many as are wanted. */
const CHOICE = 4;

/** Up to `count` different traps made from a puzzle with one solution. */
export function variantsOf(puzzle: PuzzleRecord, { count, seed, seconds }: Options): Variant[] {
  const problem = problemOf(puzzle);
  const proof = prove(problem, { seconds });
  if (proof.kind !== 'solution' || problem.rules.length === 0) {
    throw new InputError(
      ['a conflict is planted in a puzzle with exactly one solution.', ...explainProof(puzzle, proof)].join('\n'),
    );
  }
  const random = new Random(seed, puzzle.id);
  const planter = new Planter(problem, proof.assignment, random);
  const found: Planting[] = [];
  const isNew = ({ planted, harmless }: Planting) =>
    !found.some((other) => other.planted.text === planted.text || other.harmless.text === harmless.text);
  function gather(patterns: Pattern[], enough: number): void {
    const tries = patterns.length > 0 ? Math.max(TRIES.least, TRIES.perVariant * count) : 0;
    for (let tried = 0; tried < tries && found.length < enough; tried++) {
      const planting = planter.tryPattern(random.pick(patterns));
      if (planting && isNew(planting)) found.push(planting);
    }
  }
  gather(
    puzzle.rules.flatMap(({ text }, index) => patternOf(text, at(problem.rules, index), puzzle) ?? []),
    CHOICE * count,
  );
  gather(neutralPatterns(puzzle), count);

  // A small conflict keeps blaming at random from passing.
  const cost = ({ dropped, partners }: Planting) => dropped.length + partners.length / 2;
  const best = found.sort((a, b) => cost(a) - cost(b)).slice(0, count);
  return best.map((planting, index) => ({ ...planting, records: recordsOf(puzzle, planting, seed, index) }));
}

function recordsOf(puzzle: PuzzleRecord, planting: Planting, seed: string, index: number): PuzzleRecord[] {
  const { planted, harmless, partners, dropped } = planting;
  const ids = Object.keys(puzzle.entities);
  const renumbered = (rule: number) => rule - dropped.filter((gone) => gone < rule).length;
  const slots = { planted: renumbered(puzzle.rules.length + 1), members: partners.map(renumbered) };
  const idOf = (role: string) => opaque(seed, puzzle.id, index, role);
  const version = ({ text, expr }: Planting['planted']) => {
    const { prompt, rules } = splice(puzzle, dropped, { text, logic: printLogic(expr, (entity) => at(ids, entity)) });
    const sizes = { entities: ids.length, rules: rules.length, length: countWords(prompt) };
    const meta = { domain: puzzle.meta?.domain, ...sizes, ...measuresOf(slots, rules.length) };
    return {
      ...puzzle,
      prompt,
      rules: rules.map((rule) => ({ ...rule })),
      base: puzzle.base ?? opaque(seed, puzzle.id),
      meta,
    };
  };
  const key = { conflict: [...slots.members, slots.planted], planted: slots.planted };
  return [
    { ...version(planted), id: idOf('trap'), twin: idOf('control'), kind: 'trap', key },
    { ...version(harmless), id: idOf('control'), twin: idOf('trap'), kind: 'control', key: undefined },
  ];
}
