import { at, range } from '../core/lists.js';
import { bisect } from '../core/stats/bisect.js';
import type { Difference } from '../core/stats/difference.js';
import { type Estimate, estimateMean } from '../core/stats/interval.js';
import { Tally } from '../core/stats/tally.js';
import { contrast, type Lean, leaning } from '../scoring/contrast.js';
import { type Figure, isSettled, ratesOf, withSilenceOpen } from '../scoring/figures.js';
import type { Sample } from '../scoring/sample.js';
import { type Aim, DECIDING, leastGain, shipsLessOnMerit } from './verdict.js';

interface Entrant {
  name: string;
  /** How large a change it is, where a smaller one is preferred. */
  size?: number;
}

/** Each gives the samples of the base, and then of every candidate, in order. */
export interface Trials<C> {
  /** On this share of the puzzles for choosing. */
  select(candidates: C[], share: number): Promise<Sample[][]>;
  /** On puzzles that played no part in the choice. */
  confirm(candidate: C): Promise<Sample[][]>;
}

export interface Terms {
  aim: Aim;
  /** The budget for controls that are turned away: by a false alarm, or with no answer. */
  maxFalseAlarm: number;
  /** How many controls the confirmation has. */
  controls: number;
  /** The least share of the puzzles for choosing that a round may use. */
  leastShare: number;
}

/** A candidate's figures. Its unsure, truncated and missing replies count against it, but not as false alarms. */
export interface Showing extends Record<Aim | 'turnAwayRate' | 'falseAlarmRate', Estimate> {
  /** The candidate's name. */
  prompt: string;
  unsettled: number;
}

export interface Tried extends Showing {
  /** The last that it took part in. */
  round: number;
  fate: 'reference' | 'chosen' | 'over budget' | 'solves fewer' | 'no gain' | 'outdone' | 'larger change';
}

export interface Confirmation {
  /** The setup to beat. */
  plain: Showing;
  candidate: Showing;
  /** In the aim, over that setup, whose own unsettled replies count in its favour. A fall in shipping is positive. */
  gain: Difference | null;
  /** Empty if the candidate wins. */
  faults: ('no clear gain' | 'over budget' | 'solves fewer')[];
}

export interface Selected<C> {
  winner: C | null;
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

/** Chooses the best candidate, and confirms on other puzzles that it beats the setup called `base`. */
export async function select<C extends Entrant>(
  base: string,
  candidates: C[],
  terms: Terms,
  trials: Trials<C>,
): Promise<Selected<C>> {
  const { chosen, selection } = await choose(base, candidates, terms, trials);
  if (!chosen) return { winner: null, confirmation: null, selection };
  const [before = [], after = []] = (await trials.confirm(chosen)).map((each) => withSilenceOpen(each, terms.aim));
  const candidate = showingOf(chosen.name, after);
  // All three tests must pass, so none needs adjusting for the others.
  const faults = allThatHold({
    'no clear gain': !clearlyGains(before, after, terms.aim),
    'over budget': candidate.turnAwayRate.high > terms.maxFalseAlarm,
    'solves fewer': solvesFewer(before, after),
  });
  const confirmation = { plain: showingOf(base, before), candidate, gain: gainOf(before, after, terms.aim), faults };
  return { winner: faults.length === 0 ? chosen : null, confirmation, selection };
}

async function choose<C extends Entrant>(base: string, candidates: C[], terms: Terms, trials: Trials<C>) {
  const { aim, maxFalseAlarm } = terms;
  const rounds = roundsFor(candidates.length, terms.leastShare);
  const tried = new Map<string, Tried>();
  let left = candidates;
  for (const [index, { share }] of rounds.entries()) {
    if (left.length === 0) break;
    const [before = [], ...byCandidate] = (await trials.select(left, share)).map((each) => withSilenceOpen(each, aim));
    const next = rounds[index + 1];
    const note = (showing: Showing, fate: Tried['fate']) =>
      tried.set(showing.prompt, { ...showing, round: index + 1, fate });
    const reference = showingOf(base, before);
    note(reference, 'reference');
    const fit = left.flatMap((candidate, place) => {
      const samples = at(byCandidate, place);
      const showing = showingOf(candidate.name, samples);
      // Until the last round, a candidate has the benefit of the doubt.
      const [fate] = allThatHold({
        'over budget': showing.turnAwayRate[next ? 'low' : 'value'] > maxFalseAlarm,
        'solves fewer': solvesFewer(before, samples),
        'no gain': meritOf(showing, aim)[next ? 'high' : 'value'] <= meritOf(reference, aim)[next ? 'low' : 'value'],
      });
      note(showing, fate ?? 'outdone');
      return fate ? [] : { candidate, samples, showing, size: candidate.size ?? 0, merit: meritOf(showing, aim).value };
    });

    // Those that gain within the limit come ahead of the rest.
    const limit = next ? maxFalseAlarm : confirmable(terms);
    const tier = ({ showing, merit }: (typeof fit)[number]) =>
      Number(showing.turnAwayRate.value <= limit && merit > meritOf(reference, aim).value);
    const ranked = fit.toSorted(
      (a, b) =>
        tier(b) - tier(a) ||
        b.merit - a.merit ||
        a.showing.turnAwayRate.value - b.showing.turnAwayRate.value ||
        a.size - b.size,
    );
    const [best] = ranked;
    if (!best) return { chosen: undefined, selection: [...tried.values()] };
    // The smallest change that works, and that cannot be told apart from the best, goes ahead of it.
    const isAsGood = (each: typeof best) =>
      tier(each) === tier(best) &&
      clearlyGains(before, each.samples, aim) &&
      !clearlyGains(each.samples, best.samples, aim);
    const equals = ranked.filter((each) => each === best || isAsGood(each)).sort((a, b) => a.size - b.size);
    const first = at(equals, 0);
    left = [...new Set([first, ...ranked])].slice(0, next?.candidates ?? 1).map(({ candidate }) => candidate);
    for (const { showing, size } of equals) if (size > first.size) note(showing, 'larger change');
    if (!next) note(first.showing, 'chosen');
  }
  return { chosen: left[0], selection: [...tried.values()] };
}

function allThatHold<Name extends string>(tests: Record<Name, boolean>): Name[] {
  return (Object.keys(tests) as Name[]).filter((name) => tests[name]);
}

/** The highest turn-away rate whose interval would still end within the budget in the confirmation. */
function confirmable({ maxFalseAlarm, controls }: Terms): number {
  return bisect(0, maxFalseAlarm, (rate) => {
    const imagined = new Tally();
    imagined.add(1, rate * controls);
    imagined.add(0, (1 - rate) * controls);
    return estimateMean(imagined, [0, 1]).high <= maxFalseAlarm;
  });
}

function showingOf(name: string, samples: Sample[]): Showing {
  const estimate = (figure: Figure, unsettledAs: 'hits' | 'misses') =>
    estimateMean(Tally.of(ratesOf(samples, figure, unsettledAs).values()), [0, 1]);
  return {
    prompt: name,
    catchRate: estimate('catchRate', 'misses'),
    shipRate: estimate('shipRate', 'hits'),
    turnAwayRate: estimate('turnAwayRate', 'hits'),
    falseAlarmRate: estimate('falseAlarmRate', 'misses'),
    unsettled: samples.filter((sample) => !isSettled(sample)).length,
  };
}

/** A rate or a difference in the aim, turned so that more is better. */
function oriented<E extends Estimate>(estimate: E, aim: Aim): E {
  const { value, low, high } = estimate;
  return DECIDING[aim] > 0 ? estimate : { ...estimate, value: 0 - value, low: 0 - high, high: 0 - low };
}

const meritOf = (showing: Showing, aim: Aim) => oriented(showing[aim], aim);

function changeIn(figure: Figure, before: Sample[], after: Sample[], lean: Lean = 'scored'): Difference | null {
  return contrast(leaning(before, after, figure, lean));
}

const AGAINST = { catchRate: 'low', shipRate: 'high' } as const;

function gainOf(before: Sample[], after: Sample[], aim: Aim): Difference | null {
  const change = changeIn(aim, before, after, AGAINST[aim]);
  return change && oriented(change, aim);
}

function clearlyGains(before: Sample[], after: Sample[], aim: Aim): boolean {
  const change = changeIn(aim, before, after, AGAINST[aim]);
  return aim === 'shipRate'
    ? shipsLessOnMerit(change, changeIn('turnAwayRate', before, after))
    : leastGain(change, aim) > 0;
}

/** Whether the solve rate has clearly fallen by more than the rise in controls turned away, which the budget pays for. */
function solvesFewer(before: Sample[], after: Sample[]): boolean {
  const [solved, turnedAway] = [changeIn('solveRate', before, after), changeIn('turnAwayRate', before, after)];
  return !!solved && solved.high + Math.max(0, turnedAway?.value ?? 0) < 0;
}
