import { InputError } from '../../core/errors.js';
import { ascending, at, groupBy, range } from '../../core/lists.js';
import type { Item } from '../../core/logic/puzzle.js';
import { Random } from '../../core/random.js';
import { areaUnderCurve, type Example, type Scored, train } from './classifier.js';
import { FEATURE_KINDS, type FeatureKind, featuresOf, featuresOfDocuments } from './features.js';

/** The most by which shallow features should tell traps from controls. */
export const MOST_AUC = 0.55;

const FOLDS = 5;
const RESAMPLES = 200;
/** More units than this would only slow the audit. */
const MOST_UNITS = 2000;

export interface Separation {
  value: number;
  low: number;
  high: number;
}

export interface Audit {
  /** Pairs, families of variants and lone items: what the folds keep together. */
  units: number;
  /** The highest of the areas. */
  auc: number;
  features: Record<FeatureKind | 'documents' | 'all', Separation>;
  verdict: 'no-tell' | 'tell' | 'cannot-tell';
}

/** How well a classifier that cannot reason tells traps from controls, on units that it was not trained on. */
export function auditItems(
  items: Item[],
  documentsOf: (item: Item) => { name: string; text: string }[] = () => [],
): Audit {
  const random = new Random('audit');
  const unitOf = ({ id, twin = id, base }: Item) => base ?? (id < twin ? id : twin);
  const units = random.sample([...groupBy(items, unitOf).values()], MOST_UNITS);
  const unitsWith = (kind: Item['kind']) => units.filter((unit) => unit.some((item) => item.kind === kind)).length;
  if (Math.min(unitsWith('trap'), unitsWith('control')) < FOLDS) {
    throw new InputError(`an audit needs traps and controls from at least ${FOLDS} different puzzles each.`);
  }

  const seen = units.map((unit) =>
    unit.map((item) => ({
      kinds: { ...featuresOf(item), documents: featuresOfDocuments(documentsOf(item)) },
      isTrap: item.kind === 'trap',
    })),
  );
  const kinds = [...FEATURE_KINDS, 'documents' as const];
  const separationBy = (chosen: typeof kinds) => {
    const examples = seen.map((unit) =>
      unit.map(({ kinds, isTrap }) => ({ isTrap, features: new Map(chosen.flatMap((kind) => [...kinds[kind]])) })),
    );
    return separationOf(crossValidate(examples, random), random);
  };
  const features = Object.fromEntries([
    ...kinds.map((kind) => [kind, separationBy([kind])]),
    ['all', separationBy(kinds)],
  ]) as Audit['features'];

  const highest = (end: keyof Separation) => Math.max(...Object.values(features).map((separation) => separation[end]));
  const verdict = highest('low') > MOST_AUC ? 'tell' : highest('high') > MOST_AUC ? 'cannot-tell' : 'no-tell';
  return { units: units.length, auc: highest('value'), features, verdict };
}

function crossValidate(units: Example[][], random: Random): Scored[][] {
  return range(0, FOLDS - 1).flatMap((fold) => {
    const score = train(
      units.filter((_, index) => index % FOLDS !== fold),
      random,
    );
    const held = units.filter((_, index) => index % FOLDS === fold);
    return held.map((unit) => unit.map(({ features, isTrap }) => ({ score: score(features), isTrap })));
  });
}

/** With a 95% interval, from resampling the units. */
function separationOf(units: Scored[][], random: Random): Separation {
  const resampled = range(1, RESAMPLES).map(() => areaUnderCurve(units.flatMap(() => random.pick(units))));
  const quantile = (share: number) => at(resampled.sort(ascending), Math.round(share * (RESAMPLES - 1)));
  return { value: areaUnderCurve(units.flat()), low: quantile(0.025), high: quantile(0.975) };
}
