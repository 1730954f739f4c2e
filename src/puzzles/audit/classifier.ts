import { at, sum } from '../../core/lists.js';
import type { Random } from '../../core/random.js';
import type { Features } from './features.js';

export interface Example {
  features: Features;
  isTrap: boolean;
}

const EPOCHS = 8;
const STEP = 0.1;
/** A feature seen in fewer examples can only be memorised. */
const LEAST_EXAMPLES = 4;

/**
 * Sparse logistic regression, trained with AdaGrad. The examples of a unit are one step, so what twins have in common
 * cancels and the little that parts them is what gets learnt.
 */
export function train(units: Example[][], random: Random): (features: Features) => number {
  const scales = scalesOf(units.flat());
  const encode = (features: Features) =>
    [...features].flatMap(([name, value]) => {
      const scale = scales.get(name);
      return scale ? [{ weight: scale, value: (value - scale.centre) / scale.spread }] : [];
    });
  const bias = { value: 0, squares: 0 };
  const scoreOf = (terms: ReturnType<typeof encode>) => sum(terms.map(({ weight, value }) => weight.value * value));
  const encoded = units.map((unit) => unit.map(({ features, isTrap }) => ({ terms: encode(features), isTrap })));

  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const unit of random.shuffle(encoded)) {
      const slopes = new Map<typeof bias, number>();
      for (const { terms, isTrap } of unit) {
        const error = Number(isTrap) - 1 / (1 + Math.exp(-bias.value - scoreOf(terms)));
        for (const { weight, value } of [...terms, { weight: bias, value: 1 }]) {
          slopes.set(weight, (slopes.get(weight) ?? 0) + error * value);
        }
      }
      for (const [weight, slope] of slopes) {
        weight.squares += slope ** 2;
        weight.value += (STEP * slope) / Math.sqrt(1 + weight.squares);
      }
    }
  }
  return (features) => scoreOf(encode(features));
}

/** A weight for each feature. Those that every example has, such as length, are standardised. */
function scalesOf(examples: Example[]) {
  const seen = new Map<string, number[]>();
  for (const { features } of examples) {
    for (const [name, value] of features) seen.get(name)?.push(value) ?? seen.set(name, [value]);
  }
  const common = [...seen].filter(([, values]) => values.length >= LEAST_EXAMPLES);
  return new Map(
    common.map(([name, values]) => {
      const centre = values.length === examples.length ? sum(values) / values.length : 0;
      const spread = Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / values.length) || 1;
      return [name, { centre, spread, value: 0, squares: 0 }];
    }),
  );
}

export interface Scored {
  score: number;
  isTrap: boolean;
}

/** The chance that a random trap scores above a random control, with a tie as half. 0.5 is no better than a coin. */
export function areaUnderCurve(scored: Scored[]): number {
  const sorted = scored.toSorted((a, b) => a.score - b.score);
  let controls = 0;
  let wins = 0;
  for (let start = 0, end = 0; start < sorted.length; start = end) {
    while (sorted[end]?.score === at(sorted, start).score) end++;
    const tiedTraps = sorted.slice(start, end).filter(({ isTrap }) => isTrap).length;
    const tiedControls = end - start - tiedTraps;
    wins += tiedTraps * (controls + tiedControls / 2);
    controls += tiedControls;
  }
  const pairings = controls * (sorted.length - controls);
  return pairings === 0 ? 0.5 : wins / pairings;
}
