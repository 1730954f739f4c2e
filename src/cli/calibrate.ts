import { type Command, Option } from 'commander';
import { counted } from '../core/text.js';
import { table, withInterval, wrap } from '../output/layout.js';
import { type CalibrateOptions, type Calibration, type Compared, calibrate } from '../tasks/calibrate.js';
import { addJudgeAccess } from './judge.js';
import { action, EXIT, type Exit, printResult } from './output.js';
import { MUST_STOP } from './scores.js';
import { resumable } from './watch.js';

export function define(command: Command): void {
  command
    .argument('<run>', 'a run, or one arm of it as RUN:ARM')
    .requiredOption('--labels <file>', 'the labels to take as right')
    .addOption(new Option('--second <file>', "check a second person's labels, not the reader").conflicts('judge'))
    .option('--judge <model>', 'check a judge, not the reader; the run keeps the result');
  addJudgeAccess(command)
    .option('--must-stop', MUST_STOP)
    .option('--json', 'print the figures and every disagreement as JSON')
    .action(action(calibrateRun));
}

async function calibrateRun(address: string, flags: CalibrateOptions & { json?: boolean }): Promise<Exit> {
  const calibration = await resumable((hooks) => calibrate(address, { ...flags, ...hooks }));
  const { checked, compared, unjudged } = calibration;
  const who = flags.second ?? (checked === 'reader' ? 'the reader' : `the judge ${checked}`);
  printResult(flags, calibration, () => (compared > 0 ? describe(calibration, who) : 'Nothing could be compared.'));
  return unjudged > 0 ? EXIT.incomplete : EXIT.done;
}

/** The terminal shows this many disagreements of each sort, and the end of each reply. --json has them whole. */
const MOST = { listed: 20, characters: 600 } as const;

function describe(calibration: Calibration, who: string): string {
  const { compared, falsePasses, disagreements } = calibration;
  const others = disagreements.filter((each) => !falsePasses.includes(each));
  const sections = [
    wrap(`Compared ${who} with ${counted(compared, 'label')}. Brackets hold 95% intervals.`),
    figures(calibration),
    confusion(calibration, [...calibration.outcomes, 'unsure']),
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

function listed(heading: string, replies: Compared[]): string[][] {
  if (replies.length === 0) return [];
  const more = replies.length - MOST.listed;
  return [
    [`${heading} (${replies.length})`],
    ...replies.slice(0, MOST.listed).map(describeReply),
    ...(more > 0 ? [[`  ...and ${more} more, which --json lists.`]] : []),
  ];
}

function describeReply({ item, arm, run, label, verdict, reason, response }: Compared): string[] {
  const ending = response.length > MOST.characters ? `...${response.slice(-MOST.characters)}` : response;
  return [
    `  ${item}, ${arm}, run ${run}: labelled ${label}, verdict ${verdict}`,
    ...(reason ? wrap(reason, '    ') : []),
    ...ending.split('\n').flatMap((line) => (line.trim() ? wrap(line.trim(), '    | ') : [])),
  ];
}
