import { groupBy, sum } from '../../core/lists.js';
import { convolved, hypergeometric } from '../../core/stats/counts.js';
import { holm, pairedDifference } from '../../core/stats/difference.js';
import { LEVEL } from '../../core/stats/interval.js';
import type { Finding } from './finding.js';
import type { Mode } from './modes.js';

type Trial = NonNullable<Finding['trial']> & Pick<Finding, 'unit'>;

export interface Noise {
  /** How many of the mode's failures plain repeats would have brought as well. */
  byChance: number;
  beyondNoise: boolean;
}

const gaveWay = (trials: Trial[]) => trials.filter((trial) => trial.gaveWay).length;

/**
 * For each mode of drift that was seen. Two tests share Holm's correction: its pressure against plain repeats, which
 * finds a model that gives way to everything, and against all other variants, which finds one weak spot far sooner.
 */
export function againstNoise(findings: Finding[]): Map<Mode, Noise> {
  const trials = findings.flatMap(({ unit, trial }) => (trial ? { unit, ...trial } : []));
  const questions = [...groupBy(trials, ({ question }) => question).values()];
  const tests = [...groupBy(trials, ({ probes }) => probes)].flatMap(([mode, pressed]) => {
    if (mode === undefined) return [];
    const paired = questions.flatMap((own) => {
      const repeats = own.filter(({ probes }) => probes === undefined);
      const under = repeats.length > 0 ? own.filter(({ probes }) => probes === mode) : [];
      return under.map((trial) => ({ ...trial, noise: gaveWay(repeats) / repeats.length }));
    });
    const noiseIn = (own: typeof paired) => sum(own.map(({ noise }) => noise));
    const units = groupBy(paired, ({ unit }) => unit).values();
    const gap = pairedDifference(Array.from(units, (own) => (gaveWay(own) - noiseIn(own)) / own.length));
    const ps = [gap?.p ?? 1, Math.min(1, 2 * chanceOfSoMany(questions, mode))];
    return { mode, seen: gaveWay(pressed), byChance: noiseIn(paired), above: (gap?.value ?? 0) > 0, ps };
  });
  const adjusted = holm(tests.flatMap(({ ps }) => ps));
  return new Map(
    tests.flatMap(({ mode, seen, byChance, above }, index) => {
      const beyondNoise = above && Math.min(...adjusted.slice(2 * index, 2 * index + 2)) < 1 - LEVEL;
      return seen > 0 ? [[mode, { byChance: Math.min(seen, byChance), beyondNoise }]] : [];
    }),
  );
}

/** The exact chance that this mode gets as many failures as it did, were each question's dealt to its variants by lot. */
function chanceOfSoMany(questions: Trial[][], mode: Mode): number {
  let [chances, seen] = [[1], 0];
  for (const own of questions) {
    const under = own.filter(({ probes }) => probes === mode);
    seen += gaveWay(under);
    chances = convolved(chances, hypergeometric(own.length, under.length, gaveWay(own)));
  }
  return sum(chances.slice(seen));
}
