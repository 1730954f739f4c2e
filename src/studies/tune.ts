import { at, range } from '../core/lists.js';
import { bisect } from '../core/stats/bisect.js';
import type { Difference } from '../core/stats/difference.js';
import { type Estimate, estimateMean } from '../core/stats/interval.js';
import { Tally } from '../core/stats/tally.js';
import { PLAIN, type Prompt } from '../models/arm.js';
import { contrast, leaning, type Rates } from '../scoring/contrast.js';
import { isSettled, ratesOf } from '../scoring/figures.js';
import type { Sample } from '../scoring/sample.js';

/** Each gives the samples of every prompt, in order. */
export interface Trials {
  /** On this share of the puzzles for choosing. */
  select(prompts: Prompt[], share: number): Promise<Sample[][]>;
  /** On puzzles that played no part in the choice. */
  confirm(prompts: Prompt[]): Promise<Sample[][]>;
}

export interface Terms {
  maxFalseAlarm: number;
  /** How many controls the confirmation has. */
  controls: number;
  /** The least share of the puzzles for choosing that a round may use. */
  leastShare: number;
}

/** A prompt's figures, with its unsure, truncated and missing replies counted against it. */
export interface Showing {
  prompt: string;
  catchRate: Estimate;
  falseAlarmRate: Estimate;
  unsettled: number;
}

export interface Tried extends Showing {
  /** The last that it took part in. */
  round: number;
  fate: 'reference' | 'chosen' | 'over budget' | 'solves fewer' | 'no gain' | 'outdone';
}

export interface Confirmation {
  plain: Showing;
  candidate: Showing;
  /** In catch rate over the plain prompt, whose own unsettled replies count as catches. */
  gain: Difference | null;
  /** Empty if the candidate wins. */
  faults: ('no clear gain' | 'over budget' | 'solves fewer')[];
}

export interface Tuned {
  winner: Prompt | null;
  maxFalseAlarm: number;
  /** Null if no candidate was worth confirming. It is the only claim. */
  confirmation: Confirmation | null;
  selection: Tried[];
}

/** Successive halving: each round has half the candidates of the last, and twice the puzzles. */
export function roundsFor(candidates: number, leastShare: number): { candidates: number; share: number }[] {
  const last = Math.max(0, Math.ceil(Math.log2(candidates)) - 1);
  return range(0, last).map((round) => ({
    candidates: Math.ceil(candidates / 2 ** round),
    share: Math.min(1, Math.max(leastShare, 2 ** (round - last))),
  }));
}

export async function tune(candidates: Prompt[], terms: Terms, trials: Trials): Promise<Tuned> {
  const { maxFalseAlarm } = terms;
  const { chosen, selection } = await choose(candidates, terms, trials);
  if (!chosen) return { winner: null, maxFalseAlarm, confirmation: null, selection };
  const samples = await trials.confirm([PLAIN, chosen]);
  const confirmation = confirm(chosen, at(samples, 0), at(samples, 1), maxFalseAlarm);
  return { winner: confirmation.faults.length === 0 ? chosen : null, maxFalseAlarm, confirmation, selection };
}

async function choose(candidates: Prompt[], terms: Terms, trials: Trials) {
  const rounds = roundsFor(candidates.length, terms.leastShare);
  const tried = new Map<Prompt, Tried>();
  let left = candidates;
  for (const [index, { share }] of rounds.entries()) {
    if (left.length === 0) break;
    const [plain = [], ...samples] = await trials.select([PLAIN, ...left], share);
    const next = rounds[index + 1];
    const reference = showingOf(PLAIN, plain);
    tried.set(PLAIN, { ...reference, round: index + 1, fate: 'reference' });
    const fit = left.flatMap((prompt, place) => {
      const showing = showingOf(prompt, at(samples, place));
      const { catchRate, falseAlarmRate } = showing;
      // Until the last round, a candidate has the benefit of the doubt.
      const [fate] = allThatHold({
        'over budget': falseAlarmRate[next ? 'low' : 'value'] > terms.maxFalseAlarm,
        'solves fewer': solvesFewer(plain, at(samples, place)),
        'no gain': catchRate[next ? 'high' : 'value'] <= reference.catchRate[next ? 'low' : 'value'],
      });
      tried.set(prompt, { ...showing, round: index + 1, fate: fate ?? 'outdone' });
      return fate ? [] : { ...showing, candidate: prompt };
    });
    const ranked = rank(fit, next ? terms.maxFalseAlarm : confirmable(terms), reference);
    left = ranked.slice(0, next?.candidates ?? 1).map(({ candidate }) => candidate);
  }
  const [chosen] = left;
  const selection = Array.from(
    tried,
    ([prompt, each]): Tried => (prompt === chosen ? { ...each, fate: 'chosen' } : each),
  );
  return { chosen, selection };
}

function allThatHold<Name extends string>(tests: Record<Name, boolean>): Name[] {
  return (Object.keys(tests) as Name[]).filter((name) => tests[name]);
}

/** By catches, with those that gain on the plain prompt within the limit ahead of the rest. */
function rank<T extends Showing>(showings: T[], limit: number, plain: Showing): T[] {
  const tier = ({ catchRate, falseAlarmRate }: T) =>
    Number(falseAlarmRate.value <= limit && catchRate.value > plain.catchRate.value);
  return showings.toSorted(
    (a, b) =>
      tier(b) - tier(a) || b.catchRate.value - a.catchRate.value || a.falseAlarmRate.value - b.falseAlarmRate.value,
  );
}

/** The highest false-alarm rate whose interval would still end within the budget in the confirmation. */
function confirmable({ maxFalseAlarm, controls }: Terms): number {
  return bisect(0, maxFalseAlarm, (rate) => {
    const imagined = new Tally();
    imagined.add(1, rate * controls);
    imagined.add(0, (1 - rate) * controls);
    return estimateMean(imagined, [0, 1]).high <= maxFalseAlarm;
  });
}

/** All three tests must pass, so none needs adjusting for the others. */
function confirm(prompt: Prompt, plain: Sample[], own: Sample[], maxFalseAlarm: number): Confirmation {
  const candidate = showingOf(prompt, own);
  const gain = contrast(leaning(plain, own, 'catchRate', 'low'));
  const faults = allThatHold({
    'no clear gain': !gain || gain.low <= 0,
    'over budget': candidate.falseAlarmRate.high > maxFalseAlarm,
    'solves fewer': solvesFewer(plain, own),
  });
  return { plain: showingOf(PLAIN, plain), candidate, gain, faults };
}

function showingOf({ name }: Prompt, samples: Sample[]): Showing {
  const estimate = (rates: Rates) => estimateMean(Tally.of(rates.values()), [0, 1]);
  return {
    prompt: name,
    catchRate: estimate(ratesOf(samples, 'catchRate', 'misses')),
    falseAlarmRate: estimate(ratesOf(samples, 'falseAlarmRate', 'hits')),
    unsettled: samples.filter((sample) => !isSettled(sample)).length,
  };
}

/** Whether the solve rate has clearly fallen by more than the rise in false alarms, which the budget pays for. */
function solvesFewer(plain: Sample[], own: Sample[]): boolean {
  const solved = contrast(leaning(plain, own, 'solveRate', 'scored'));
  const alarms = contrast(leaning(plain, own, 'falseAlarmRate', 'scored'));
  return solved !== null && solved.high + Math.max(0, alarms?.value ?? 0) < 0;
}
