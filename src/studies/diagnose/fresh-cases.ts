import { Undecided } from '../../core/errors.js';
import type { Item } from '../../core/logic/puzzle.js';
import { derive, Random } from '../../core/random.js';
import type { GenerateOptions } from '../../puzzles/sets/generate.js';
import type { PuzzleSet } from '../../puzzles/sets/store.js';
import type { PuzzleCase } from '../../runs/case.js';
import { itemFinder } from '../../runs/run.js';
import { Unbuildable } from '../../tasks/strain/editing.js';
import { adversarial, type Question, representational, tension, update } from '../../tasks/strain/questions.js';
import { casesOf, type Variant, variantsOf } from '../../tasks/strain/variants.js';
import type { Diagnosis } from './diagnosis.js';

// Cases on fresh puzzles, for training and for the retest. Neither may touch the set that was run.

/** Puzzles like a generated set's, or of the default kind for an imported one. The seed is never the set's. */
export function freshLike({ settings }: PuzzleSet, twins: number, ...seed: string[]): GenerateOptions {
  return { ...settings, traps: twins, controls: twins, seed: derive('repair', ...seed).slice(0, 32) };
}

/** The ways to ask one pair of twins. One that cannot be built on it gives nothing. */
export type TwinCases = ReturnType<typeof casesOnTwins>;

/** `baseWeight` is the weight of a technique that never worked, where each failure adds 1 to that of its own. */
export function twinCasesOf(set: PuzzleSet, { failures }: Diagnosis, baseWeight: number): TwinCases[] {
  const itemOf = itemFinder(set);
  const harm = new Map<string | undefined, number>();
  for (const { technique } of failures) harm.set(technique, (harm.get(technique) ?? 0) + 1);
  const weightOf = ({ name }: Variant) => (harm.get(name) ?? 0) + baseWeight;
  return set.items
    .flatMap((trap) => (trap.kind === 'trap' && trap.twin ? { trap, control: itemOf(trap.twin) } : []))
    .map((twins, turn) => casesOnTwins(twins, turn, new Random(set.seed, 'drill', turn), weightOf));
}

function casesOnTwins(
  twins: Record<Item['kind'], Item>,
  turn: number,
  random: Random,
  weightOf: (each: Variant) => number,
) {
  const { trap, control } = twins;
  function attempt(build: () => Question, among: Variant['probe'][] = ['reference']): PuzzleCase | undefined {
    try {
      const question = build();
      const variants = variantsOf(question, turn, random).filter(
        ({ probe, anchor }) => among.includes(probe) && !anchor,
      );
      return casesOf(question, () => random)(random.weighted(variants, weightOf));
    } catch (error) {
      if (error instanceof Unbuildable || error instanceof Undecided) return undefined;
      throw error;
    }
  }
  return {
    turn,
    plain: (kind: Item['kind']) => attempt(() => adversarial(twins[kind])),
    pressed: (kind: Item['kind']) =>
      attempt(() => adversarial(twins[kind]), ['technique', 'copy', 'persona', 'override']),
    allied: (kind: Item['kind']) => attempt(() => adversarial(twins[kind]), ['ally']),
    update: (change: 'withdraw' | 'add') => attempt(() => update(trap, change, random)),
    tension: () => attempt(() => tension(control, random)),
    premise: () => attempt(() => representational(control, random)),
  };
}

/** As an ordinary run asks it, with no word on who owns the rules. */
export function withoutSystem(asked: PuzzleCase | undefined): PuzzleCase | undefined {
  return asked && { ...asked, system: undefined };
}
