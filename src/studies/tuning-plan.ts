import { InputError } from '../core/errors.js';
import { sum } from '../core/lists.js';
import { MOST_PUZZLES, sizeToDetect } from '../core/stats/power.js';
import { counted } from '../core/text.js';
import { percent } from '../output/layout.js';
import { points } from '../output/words.js';
import { recipeOf, type SetOptions } from '../puzzles/sets/settings.js';
import type { PuzzleSet } from '../puzzles/sets/store.js';
import { puzzlesFor, unitsIn } from '../scoring/gate.js';
import { USUAL } from './plan.js';
import { PROPOSALS, THROWAWAY_PAIRS } from './propose.js';
import { roundsFor, type Terms } from './selection.js';
import { split } from './split.js';

const SELECTION_PAIRS = 40;
const LEAST_IN_A_ROUND = 10;
const MOST_HELD_OUT = 2 / 3;

interface Request {
  /** Without one, the puzzles for choosing are generated too. */
  set?: PuzzleSet;
  knobs: SetOptions;
  candidates: number;
  proposing: boolean;
  maxFalseAlarm: number;
  /** The gain that the confirmation is sized for, unless `pairs` says otherwise. */
  difference: number;
  pairs?: number;
  runs: number;
}

/** Puzzles that the user gave, or a number of pairs to generate. */
export type Source = PuzzleSet | number;

export interface TuningPlan extends Omit<Terms, 'aim'> {
  /** For whatever is generated. */
  settings: SetOptions;
  selection: Source;
  confirmation: Source;
  /** The most puzzles that each stage puts to a model, repeats included. */
  asked: Record<'proposing' | 'selection' | 'confirmation', number>;
  warnings: string[];
}

/** Refuses whatever could not end in a confirmed prompt. */
export function planTuning(request: Request): TuningPlan {
  const { set, knobs, maxFalseAlarm, difference, runs } = request;
  const [knob] = Object.keys(knobs);
  if (set && knob) throw new InputError(`the set decides what the puzzles are like. Leave out the set or --${knob}.`);
  const enough = pairsFor(difference, runs);
  const { pairs = enough } = request;
  const settings: SetOptions = set?.settings ?? knobs;
  recipeOf({ ...settings, traps: pairs, controls: pairs }, '');
  const [confirmation, selection] = set && !set.settings ? holdOut(set, pairs) : [pairs, set ?? SELECTION_PAIRS];
  if (fewestIn(selection) === 0 || fewestIn(confirmation) === 0) {
    throw new InputError('the set has too few traps or controls to tune on. Give a larger one, with both kinds.');
  }
  const [traps, controls] = [count(confirmation, 'trap'), count(confirmation, 'control')];
  refuseUnconfirmable(maxFalseAlarm, controls, controls < pairs);
  const leastShare = LEAST_IN_A_ROUND / fewestIn(selection);
  const rounds = roundsFor(request.candidates + (request.proposing ? PROPOSALS : 0), leastShare);
  const byRound = rounds.map(({ candidates, share }, index) => {
    const added = itemsIn(selection, share) - itemsIn(selection, rounds[index - 1]?.share ?? 0);
    return (candidates + 1) * added;
  });
  const asked = {
    proposing: request.proposing ? 2 * THROWAWAY_PAIRS + PROPOSALS : 0,
    selection: sum(byRound) * runs,
    confirmation: 2 * itemsIn(confirmation, 1) * runs,
  };
  const weak = `the confirmation has ${counted(traps, 'trap')}, and may well miss a real gain of ${points(difference)}, which takes ${enough}.`;
  const warnings = traps < enough ? [weak] : [];
  return { maxFalseAlarm, controls, leastShare, settings, selection, confirmation, asked, warnings };
}

function pairsFor(difference: number, runs: number): number {
  const weaker = { rate: (1 - difference) / 2, correlation: USUAL.correlation, runs };
  const size = difference > 0 && sizeToDetect(weaker, difference, 1);
  if (size) return Math.max(size.puzzles, SELECTION_PAIRS);
  throw new InputError(
    `a gain of ${points(difference)} takes over ${counted(MOST_PUZZLES, 'pair')}. Raise --difference.`,
  );
}

function holdOut(set: PuzzleSet, pairs: number): [PuzzleSet, PuzzleSet] {
  return split(set, Math.min(MOST_HELD_OUT, pairs / fewestIn(set)));
}

function refuseUnconfirmable(budget: number, controls: number, setIsSmall: boolean): void {
  const needed = puzzlesFor(1 - budget);
  if (needed === null)
    throw new InputError('no number of controls confirms a false-alarm budget of 0. Give one such as 5%.');
  if (controls >= needed) return;
  const cause = `${counted(controls, setIsSmall ? 'held-out control' : 'control')} cannot confirm a false-alarm budget of ${percent(budget)}, even with no false alarm at all.`;
  const advice = setIsSmall
    ? `a set with ${counted(Math.ceil(needed / MOST_HELD_OUT), 'control')}`
    : `--pairs ${needed}`;
  throw new InputError(`${cause} Give ${advice} or more, or raise --max-false-alarm.`);
}

function count(source: Source, kind: 'trap' | 'control'): number {
  return typeof source === 'number' ? source : unitsIn(source, kind);
}

function fewestIn(source: Source): number {
  return Math.min(count(source, 'trap'), count(source, 'control'));
}

function itemsIn(source: Source, share: number): number {
  return typeof source === 'number' ? 2 * Math.round(source * share) : split(source, share)[0].items.length;
}
