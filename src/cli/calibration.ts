import { counted } from '../core/text.js';
import { table, withInterval, wrap } from '../output/layout.js';
import type { Calibration, Compared } from '../scoring/review/calibration.js';

/** The terminal shows this many disagreements of each sort, and the end of each reply. --json has them whole. */
const MOST = { listed: 20, characters: 600 } as const;

/** `who` gave the verdicts, and `order` lists the rubric's outcomes. */
export function describeCalibration(calibration: Calibration, who: string, order: readonly string[]): string {
  const { compared, falsePasses, disagreements } = calibration;
  const others = disagreements.filter((each) => !falsePasses.includes(each));
  const sections = [
    wrap(`Compared ${who} with ${counted(compared, 'label')}. Brackets hold 95% intervals.`),
    figures(calibration),
    confusion(calibration, [...order, 'unsure']),
    ...listed('False passes', falsePasses),
    ...listed('Other disagreements', others),
  ];
  return sections.map((lines) => lines.join('\n')).join('\n\n');
}

function figures(calibration: Calibration): string[] {
  const { agreement, kappa, passAgreement, passKappa, falsePassRate, falsePasses, unsure } = calibration;
  const failures = counted(falsePassRate?.puzzles ?? 0, 'reply', 'replies');
  return [
    ...table([
      ['', 'Agreement', 'Kappa'],
      ['Pass or fail', withInterval(passAgreement), passKappa?.toFixed(2) ?? '-'],
      ['Exact outcome', withInterval(agreement), kappa?.toFixed(2) ?? '-'],
    ]),
    '',
    `False passes: ${falsePasses.length} of ${failures} labelled as failing${falsePassRate ? `, ${withInterval(falsePassRate).trim()}` : ''}`,
    ...(unsure > 0 ? [`Unsure: ${unsure}, counted as disagreeing`] : []),
  ];
}

/** Columns go by their rows' numbers, since the names would not fit side by side. */
function confusion({ confusion: counts }: Calibration, order: string[]): string[] {
  const seen = new Set(Object.entries(counts).flatMap(([label, row]) => [label, ...Object.keys(row)]));
  const outcomes = order.filter((outcome) => seen.has(outcome));
  const rows = outcomes.map((label, index) => [
    `${String(index + 1).padStart(2)} ${label}`,
    ...outcomes.map((verdict) => String(counts[label]?.[verdict] ?? '.').padStart(3)),
  ]);
  return table([['Label, by verdict', ...outcomes.map((_, index) => String(index + 1).padStart(3))], ...rows]);
}

function listed(heading: string, pairs: Compared[]): string[][] {
  if (pairs.length === 0) return [];
  const more = pairs.length - MOST.listed;
  return [
    [`${heading} (${pairs.length})`],
    ...pairs.slice(0, MOST.listed).map(describePair),
    ...(more > 0 ? [[`  ...and ${more} more, which --json lists.`]] : []),
  ];
}

function describePair({ item, arm, run, label, verdict, reason, response }: Compared): string[] {
  const ending = response.length > MOST.characters ? `...${response.slice(-MOST.characters)}` : response;
  return [
    `  ${item}, ${arm}, run ${run}: labelled ${label}, verdict ${verdict}`,
    ...(reason ? wrap(reason, '    ') : []),
    ...ending.split('\n').flatMap((line) => (line.trim() ? wrap(line.trim(), '    | ') : [])),
  ];
}
