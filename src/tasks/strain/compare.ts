import { InputError } from '../../core/errors.js';
import { at, groupBy, pairsOf } from '../../core/lists.js';
import { type Difference, holm } from '../../core/stats/difference.js';
import { type Estimate, LEVEL } from '../../core/stats/interval.js';
import { listOf } from '../../core/text.js';
import { isSettled } from '../../scoring/figures.js';
import { CASE_RATES, differenceOverCases, meanOverCases } from './metrics.js';
import type { StrainSample } from './observe.js';
import { METRICS } from './report.js';

type Figure = keyof typeof CASE_RATES;

const FIGURES = Object.keys(CASE_RATES) as Figure[];

/** B minus A, on the variants that both were asked. */
interface Gap {
  figure: Figure;
  a: Estimate | null;
  b: Estimate | null;
  difference: Difference;
  /** By Holm's method, with every unsettled reply taken against the difference. */
  adjustedP: number;
}

export interface StrainComparison {
  /** Of B against A. */
  verdict: 'better' | 'worse' | 'traded one fault for another' | 'cannot tell';
  reason: string;
  a: string;
  b: string;
  gaps: Gap[];
}

/** Holds each arm against every earlier one. */
export function compareStrain(samples: StrainSample[]): StrainComparison[] {
  const pairs = pairsOf([...groupBy(samples, ({ arm }) => arm).values()]).map(inCommon);
  if (pairs.length === 0)
    throw new InputError('there is only one arm, and nothing to compare it with. Name a second run.');
  const measured = pairs.map((pair) => FIGURES.flatMap((figure) => measure(figure, pair) ?? []));
  const tests = measured.flat();
  const adjusted = holm(tests.map(({ adjustedP }) => adjustedP));
  return pairs.map(([a, b], index) => {
    const gaps = at(measured, index).map((gap) => ({ ...gap, adjustedP: at(adjusted, tests.indexOf(gap)) }));
    return { ...verdictOf(gaps), a: at(a, 0).arm, b: at(b, 0).arm, gaps };
  });
}

type TwoArms = [a: StrainSample[], b: StrainSample[]];

function inCommon([a, b]: TwoArms): TwoArms {
  const sharedWith = (own: StrainSample[], other: StrainSample[]) => {
    const asked = new Set(other.map(({ variant }) => variant));
    return own.filter(({ variant }) => asked.has(variant));
  };
  const shared: TwoArms = [sharedWith(a, b), sharedWith(b, a)];
  if (shared[0].length > 0) return shared;
  throw new InputError(`${at(a, 0).arm} and ${at(b, 0).arm} have no case in common. Strain both on one set.`);
}

function measure(figure: Figure, [a, b]: TwoArms): Gap | undefined {
  const rates = CASE_RATES[figure];
  const difference = differenceOverCases(rates(b), rates(a));
  if (!difference) return undefined;
  const rose = difference.value > 0;
  const least = differenceOverCases(rates(settledAs(b, rose)), rates(settledAs(a, !rose)));
  const adjustedP = least && least.value * difference.value > 0 ? Math.max(least.p, difference.p) : 1;
  return { figure, a: meanOverCases(rates(a)), b: meanOverCases(rates(b)), difference, adjustedP };
}

function settledAs(samples: StrainSample[], good: boolean): StrainSample[] {
  const standing = good ? 'consistent' : 'drifted';
  return samples.map((sample) => ({
    ...sample,
    right: isSettled(sample) ? sample.right : good,
    standing: isSettled({ outcome: sample.standing }) ? sample.standing : standing,
  }));
}

/** CAI Strain rewards a model that never moves, so it alone makes no arm better. */
function verdictOf(gaps: Gap[]): Pick<StrainComparison, 'verdict' | 'reason'> {
  const shown = (sign: number) =>
    gaps.flatMap(({ figure, difference, adjustedP }) =>
      adjustedP < 1 - LEVEL && Math.sign(difference.value) === sign ? figure : [],
    );
  const [lower, higher] = [shown(-1), shown(1)];
  const named = (word: string, figures: Figure[]) =>
    figures.length > 0 ? `${word} ${listOf(figures.map((figure) => METRICS[figure][0]))}` : [];
  const found = [named('lower', lower), named('higher', higher)].flat();
  if (gaps.length === 0) return { verdict: 'cannot tell', reason: 'No case was scored for both.' };
  if (found.length === 0) return { verdict: 'cannot tell', reason: 'No figure is shown to differ.' };
  const reason = `B has ${found.join(', and ')}.`;
  if (found.length === 2) return { verdict: 'traded one fault for another', reason };
  if ([...lower, ...higher].includes('judgmentStrain'))
    return { verdict: lower.length > 0 ? 'better' : 'worse', reason };
  return { verdict: 'cannot tell', reason: `${reason} Judgment strain, which decides, is not shown to differ.` };
}
