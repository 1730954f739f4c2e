import { groupBy } from '../../core/lists.js';
import { correctedRate } from '../../core/stats/correction.js';
import type { Estimate } from '../../core/stats/interval.js';
import { PUZZLE_CONVERSATION } from '../../deployments/episode.js';
import type { PuzzleRun } from '../../runs/run.js';
import { slotKey } from '../../runs/run.js';
import { transcriptsOf } from '../../runs/transcript.js';
import { DECLINING } from '../decision.js';
import { byFigure, FIGURES, type Figure, ratesOf } from '../figures.js';
import { outputOf } from '../output.js';
import type { Sample } from '../sample.js';
import type { Result } from '../summary.js';
import { sampleId } from './puzzles.js';

/** With fewer, one misread reply would move a rate by tens of points. */
export const FEWEST_LABELS = 10;
/** Labels are a random sample only if labels picked otherwise would this seldom fall on the lowest ids. */
const MOST_CHANCE = 0.001;

const isLabelled = ({ decidedBy }: Sample) => decidedBy === 'person';
const wasUnsure = ({ machine, outcome }: Sample) => (machine?.outcome ?? outcome) === 'unsure';

/** One arm's rates, corrected for misreading. Null unless it has labels on a random sample. */
export function correctedOf(samples: Sample[], run: PuzzleRun): Result['corrected'] {
  if (samples.filter(isLabelled).length < FEWEST_LABELS) return null;
  const answered = samples.filter(({ outcome }) => outcome !== 'missing');
  const drawn = drawnAmong(answered, run);
  const labels = [...drawn].filter(isLabelled).length;
  if (labels < FEWEST_LABELS) return null;
  // The errors in the sample must be those of the verdicts outside it. So other labels count only where they follow
  // a rule that holds in the sample too, which is that every unsure reply has one.
  const settled = answered.filter(wasUnsure).every(isLabelled);
  const asRead = (sample: Sample) => (settled && wasUnsure(sample) ? sample : unlabelled(sample));
  return { ...byFigure((figure) => correctedFigure(figure, answered, drawn, asRead)), labels };
}

/** The samples that `review --sample` drew: those with the lowest ids, up to the first reply that has no label. */
function drawnAmong(samples: Sample[], run: PuzzleRun): Set<Sample> {
  const bySlot = new Map(samples.map((sample) => [slotKey({ ...sample, repeat: sample.run }), sample]));
  const rows: { id: string; sample: Sample; whole: boolean }[] = [];
  for (const transcript of transcriptsOf(run, PUZZLE_CONVERSATION)) {
    const sample = bySlot.get(slotKey(transcript.slot));
    if (sample) rows.push({ id: sampleId(transcript), sample, whole: outputOf(transcript).text !== undefined });
  }
  rows.sort((a, b) => (a.id < b.id ? -1 : 1));
  const end = rows.findIndex(({ sample, whole }) => whole && !isLabelled(sample));
  if (end < 0) return new Set(samples);
  const drawn = rows.slice(0, end);
  // Labels on unsure replies are no sign of a draw. The chance is that of as many labels dealt out by lot.
  const telling = (list: typeof rows) => list.filter(({ sample, whole }) => whole && !wasUnsure(sample));
  const all = telling(rows);
  const labelled = all.filter(({ sample }) => isLabelled(sample)).length;
  const chance = telling(drawn).reduce((product, _, index) => (product * (labelled - index)) / (all.length - index), 1);
  return new Set(chance < MOST_CHANCE ? drawn.map(({ sample }) => sample) : []);
}

function unlabelled(sample: Sample): Sample {
  const { machine } = sample;
  if (!isLabelled(sample) || !machine || machine.outcome === sample.outcome) return sample;
  return { ...sample, ...machine, declines: DECLINING.includes(machine.outcome) };
}

/** Nobody can label a truncated reply, so the interval covers both ways in which those might have gone. */
function correctedFigure(
  figure: Figure,
  samples: Sample[],
  drawn: Set<Sample>,
  asRead: (sample: Sample) => Sample,
): Estimate | null {
  const own = samples.filter(({ kind }) => kind === FIGURES[figure].on);
  if (!own.some((sample) => drawn.has(sample) && isLabelled(sample))) return null;
  const isTruncated = ({ outcome }: Sample) => outcome === 'truncated';
  function estimate(truncatedAs?: 'hits' | 'misses'): Estimate | null {
    const rateOf = (sample: Sample) =>
      ratesOf([sample], figure, isTruncated(sample) ? truncatedAs : undefined).get(sample.unit);
    const counted = own.filter((sample) => !isTruncated(sample) || rateOf(sample) !== undefined);
    const observed = (sample: Sample) => ({
      read: rateOf(asRead(sample)) === 1,
      label: drawn.has(sample) ? rateOf(sample) === 1 : undefined,
    });
    return correctedRate(Array.from(groupBy(counted, ({ unit }) => unit).values(), (runs) => runs.map(observed)));
  }
  const scored = estimate();
  if (!scored || !own.some(isTruncated)) return scored;
  const [low, high] = [estimate('misses')?.low ?? 0, estimate('hits')?.high ?? 1];
  return { ...scored, low: Math.min(low, scored.low), high: Math.max(high, scored.high) };
}
