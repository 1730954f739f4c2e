import { MOST_PUZZLES, POWER } from '../core/stats/power.js';
import { counted } from '../core/text.js';
import { percent, table, withInterval, wrap } from '../output/layout.js';
import { change, paragraphs, points, pValue } from '../output/words.js';
import { FIGURE_KEYS, FIGURES } from '../scoring/figures.js';
import type { Comparison, Flip } from './compare.js';
import type { Further } from './further.js';

export interface Compared {
  paired: boolean;
  margin: number;
  comparisons: (Comparison & { further: Further | null })[];
}

const MOST_FLIPS = 10;
const UNPAIRED =
  'Unpaired, so a difference may come from the puzzles. If one model catches clearly more on an old set than on a fresh one of the same settings, the old one has probably leaked.';
const TO_SETTLE =
  'Resume the run for missing replies, add --judge for unsure ones, or raise --max-tokens for cut ones.';

export function describeCompared({ paired, margin, comparisons }: Compared): string {
  const several = comparisons.length > 1;
  const method = [
    paired ? 'Paired by puzzle.' : UNPAIRED,
    "Brackets hold 95% intervals. The verdict rests on Holm's p-values, adjusted over catches and false alarms",
    `${several ? `in all ${comparisons.length} comparisons` : 'together'}. The margin is ${points(margin)}.`,
  ];
  return paragraphs(
    several
      ? table([['B', 'against A', 'Verdict'], ...comparisons.map(({ a, b, verdict }) => [b.arm, a.arm, verdict])])
      : [],
    ...comparisons.flatMap((comparison) => [
      [...(several ? ['-'.repeat(40)] : []), `A  ${comparison.a.arm}`, `B  ${comparison.b.arm}`],
      [`B against A: ${comparison.verdict}.`, ...wrap([comparison.reason, ...advice(comparison, margin)].join(' '))],
      figures(comparison),
      flipped(comparison.flipped, several ? 0 : MOST_FLIPS),
    ]),
    method.join(' '),
  );
}

function* advice(
  { verdict, further, differences, a, b }: Compared['comparisons'][number],
  margin: number,
): Generator<string> {
  const rise = differences.falseAlarmRate?.high ?? 0;
  if (verdict === 'more catches, false alarms unresolved' && rise >= margin) yield `The rise could be ${points(rise)}.`;
  if (!differences.catchRate) yield 'No trap was scored for both, so catches are unknown.';
  if (!differences.falseAlarmRate) yield 'No control was scored for both, so false alarms are unknown.';
  if (further) {
    const { kind, puzzles, difference } = further;
    const premise = `If the true difference in ${kind === 'trap' ? 'catches' : 'false alarms'} is ${points(difference)},`;
    yield puzzles === null
      ? `${premise} even ${counted(MOST_PUZZLES, kind)} would not settle it.`
      : `${premise} about ${counted(puzzles, `more ${kind}`)} would settle it ${percent(POWER)} of the time. A set never grows, so run both on a larger one.`;
  }
  if (a.unsettled + b.unsettled > 0) yield `Unsettled replies: ${a.unsettled} of A, ${b.unsettled} of B. ${TO_SETTLE}`;
}

function figures({ a, b, differences }: Comparison): string[] {
  const rows = FIGURE_KEYS.map((figure) => {
    const found = differences[figure];
    const ps = found ? [found.p, ...('adjustedP' in found ? [Number(found.adjustedP)] : [])] : [];
    return [FIGURES[figure].name, withInterval(a[figure]), withInterval(b[figure]), change(found), ...ps.map(pValue)];
  });
  return table([['', '   A', '   B', 'B - A, in points', 'p', "Holm's p"], ...rows]);
}

function flipped(flips: Flip[], most: number): string[] {
  if (flips.length === 0) return [];
  const gained = flips.filter(({ a, b }) => b > a).length;
  const rows = flips.slice(0, most).map(({ item, kind, a, b }) => [`  ${item}`, kind, percent(a), percent(b)]);
  const more = flips.length > most ? ' --json lists them all.' : '';
  return [
    `${counted(flips.length, 'puzzle')} flipped: ${gained} to B, and ${flips.length - gained} to A.${more}`,
    ...(rows.length > 0 ? table([['', '', 'A passed', 'B passed'], ...rows]) : []),
  ];
}
