import { at } from '../core/lists.js';
import { counted, listOf } from '../core/text.js';
import type { Block } from '../output/blocks.js';
import { percent, withInterval } from '../output/layout.js';
import { change } from '../output/words.js';
import type { Confirmation, Showing, Tuned } from './tune.js';

const FAULTS: Record<Confirmation['faults'][number], string> = {
  'no clear gain': 'showed no clear gain in catches',
  'over budget': 'could not be shown to keep within the budget',
  'solves fewer': 'solved clearly fewer controls',
};

const METHOD =
  'Brackets hold 95% intervals. Unsettled replies (unsure, truncated or blocked) count against a prompt: as misses on traps, and as false alarms on controls.';

const UNEVEN = 'A prompt that was dropped early saw fewer traps. Compare only rows that have equally many.';

const PLAIN_IS_OVER =
  'The plain prompt is itself over the budget. A candidate with fewer false alarms may serve better though it catches no more: "trapset compare" can tell.';

/** `file` is where the winning prompt lies. */
export function tuneBlocks(tuned: Tuned, file: string): Block[] {
  const { winner, confirmation, selection, maxFalseAlarm } = tuned;
  if (selection.length === 0) return [{ kind: 'lead', text: 'Nothing wins: there was no candidate to try.' }];
  const confirmed = confirmation ? [confirmation.plain, confirmation.candidate] : [];
  const plots = [
    ...(confirmation ? [chartOf('Confirmation', confirmed, tuned)] : []),
    chartOf('Selection (no claim)', selection, tuned),
  ];
  const plainIsOver = (confirmation?.plain ?? at(selection, 0)).falseAlarmRate.value > maxFalseAlarm;
  const head = ['', 'Catch rate', 'False alarms', 'Unsettled'];
  const blocks: (Block | false | null)[] = [
    { kind: 'lead', text: finding(tuned) },
    winner && { kind: 'paragraph', text: `To use it: trapset run SET --model MODEL --prompt ${file} --out RUN` },
    !winner && plainIsOver && { kind: 'caution', text: PLAIN_IS_OVER },
    { kind: 'charts', charts: plots },
    confirmation && {
      kind: 'heading',
      text: `Confirmation, on ${sizeOf(confirmation.plain)} that played no part in the choice`,
    },
    confirmation && { kind: 'table', head, rows: confirmed.map(rowOf) },
    { kind: 'heading', text: 'Selection, whose figures flatter the chosen prompt and are no claim' },
    {
      kind: 'table',
      head: [...head, 'Traps', 'Fate'],
      rows: selection.map((each) => [...rowOf(each), String(each.catchRate.puzzles), each.fate]),
    },
    new Set(selection.map(({ catchRate }) => catchRate.puzzles)).size > 1 && { kind: 'note', text: UNEVEN },
    winner && { kind: 'heading', text: 'The prompt' },
    winner && { kind: 'paragraph', text: winner.text ?? '' },
    { kind: 'note', text: `The false-alarm budget is ${percent(maxFalseAlarm)}. ${METHOD}` },
  ];
  return blocks.filter((block) => !!block);
}

function finding({ confirmation, maxFalseAlarm, selection }: Tuned): string {
  const budget = percent(maxFalseAlarm);
  if (!confirmation) {
    const perfect = selection[0]?.catchRate.value === 1 ? ' It caught every trap, so try harder puzzles.' : '';
    return `Nothing wins: no candidate beat the plain prompt within the false-alarm budget of ${budget}.${perfect}`;
  }
  const { candidate, gain, faults } = confirmation;
  const gained = `Its gain in catches over the plain prompt is ${change(gain)} points`;
  if (faults.length === 0)
    return `${candidate.prompt} wins. ${gained}, and its false alarms lie within the budget of ${budget}.`;
  const failed = listOf(faults.map((fault) => FAULTS[fault]));
  return `Nothing wins. ${candidate.prompt} looked best, but on other puzzles it ${failed}. ${gained}.`;
}

function sizeOf({ catchRate, falseAlarmRate }: Showing): string {
  return `${counted(catchRate.puzzles, 'trap')} and ${counted(falseAlarmRate.puzzles, 'control')}`;
}

function rowOf({ prompt, catchRate, falseAlarmRate, unsettled }: Showing): string[] {
  return [prompt, withInterval(catchRate), withInterval(falseAlarmRate), String(unsettled)];
}

/** The chosen prompt comes second in both charts, so that it keeps its colour. */
function chartOf(title: string, showings: Showing[], { maxFalseAlarm, confirmation }: Tuned) {
  const leads = ({ prompt }: Showing) => Number(prompt === 'plain' || prompt === confirmation?.candidate.prompt);
  const points = showings
    .toSorted((a, b) => leads(b) - leads(a))
    .map(({ prompt, catchRate, falseAlarmRate }) => ({ name: prompt, x: falseAlarmRate, y: catchRate }));
  const axes = { x: 'False-alarm rate', y: 'Catch rate' };
  return { title, chart: { kind: 'plane', ...axes, points, dividers: { x: maxFalseAlarm } } as const };
}
