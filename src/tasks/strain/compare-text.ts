import { counted } from '../../core/text.js';
import type { Block } from '../../output/blocks.js';
import { withInterval } from '../../output/layout.js';
import { change, pValue } from '../../output/words.js';
import type { StrainComparison } from './compare.js';
import { METRICS } from './report.js';

export function comparisonBlocks(comparisons: StrainComparison[]): Block[] {
  const blocks = comparisons.flatMap(({ a, b, verdict, reason, gaps }): Block[] => [
    { kind: 'table', head: ['A', a], rows: [['B', b]] },
    { kind: 'lead', text: `B against A: ${verdict}. ${reason}` },
    {
      kind: 'table',
      head: ['', '   A', '   B', 'B - A, in points', "Holm's p"],
      rows: gaps.map((gap) => [
        ...[METRICS[gap.figure][0], withInterval(gap.a), withInterval(gap.b)],
        ...[change(gap.difference), pValue(gap.adjustedP)],
      ]),
    },
  ]);
  const puzzles = Math.max(0, ...comparisons.flatMap(({ gaps }) => gaps.map(({ difference }) => difference.puzzles)));
  const method = `Paired over ${counted(puzzles, 'puzzle')}, on the variants that both arms were asked. Brackets hold 95% intervals. The p-values take every unsettled reply against the difference.`;
  return [...blocks, { kind: 'note', text: method }];
}
