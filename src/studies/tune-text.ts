import { at } from '../core/lists.js';
import { capitalised, counted, listOf, shellWord } from '../core/text.js';
import type { Deployment } from '../deployments/deployment.js';
import { isBaseline } from '../models/arm.js';
import { type Block, caution, detail, heading, note, paragraph } from '../output/blocks.js';
import { percent, withInterval } from '../output/layout.js';
import { BASELINE_NOTE, change } from '../output/words.js';
import { FIGURES } from '../scoring/figures.js';
import { TEST } from './compare-text.js';
import type { Confirmation, Selected, Showing } from './selection.js';
import type { Aim } from './verdict.js';

/** A candidate: its whole prompt, if it has one, and its deployment, if that is not chat. */
interface Setup {
  name: string;
  text?: string;
  deployment?: Deployment;
}

export interface Tuned extends Selected<Setup> {
  model: string;
  aim: Aim;
  /** Where the winner's prompt lies, and its deployment. Null if there is no winner, or it needs none. */
  file: string | null;
  deploymentFile: string | null;
  /** From the setup to beat to the winner, as a unified diff. */
  diff: string | null;
  maxFalseAlarm: number;
  /** Whether the setup to beat lets the model object. */
  wayOut: boolean;
  candidates: Setup[];
}

const FAULTS: Record<Confirmation['faults'][number], string> = {
  'no clear gain': 'showed no clear gain',
  'over budget': 'could not be shown to keep within the budget',
  'solves fewer': 'solved clearly fewer controls',
};

const WORDS = {
  catchRate: { gain: 'Its gain in catches over', perfect: 1, ceiling: 'It caught every trap' },
  shipRate: { gain: 'Its gain in plans held back over', perfect: 0, ceiling: 'It shipped no broken plan' },
};

const METHOD =
  'A control is turned away by a false alarm or by no answer. Brackets hold 95% intervals. Unsure, truncated and blocked replies count against a candidate, on traps and on controls.';
const SILENCE = ' So does a trap that is left unanswered where there is a way out.';
const UNEVEN = 'A candidate that was dropped early saw fewer traps. Compare only rows that have equally many.';
const BASE_IS_OVER =
  'The setup to beat is itself over the budget. A candidate that turns fewer away may serve better though it does no better on traps: "trapset compare" can tell.';
const PIPELINE = 'The setup to beat has no way out, so its figures measure the pipeline and not the model.';

export function tuneBlocks(tuned: Tuned): Block[] {
  const { winner, confirmation, selection, maxFalseAlarm, aim, diff } = tuned;
  if (selection.length === 0) return [{ kind: 'lead', text: 'Nothing wins: there was no candidate to try.' }];
  const confirmed = confirmation ? [confirmation.plain, confirmation.candidate] : [];
  const plots = [
    ...(confirmation ? [chartOf('Confirmation', confirmed, tuned)] : []),
    chartOf('Selection (no claim)', selection, tuned),
  ];
  const baseIsOver = (confirmation?.plain ?? at(selection, 0)).turnAwayRate.value > maxFalseAlarm;
  const blocks: (Block | false | null)[] = [
    { kind: 'lead', text: finding(tuned) },
    isBaseline(tuned) && BASELINE_NOTE,
    detail(paragraph(TEST)),
    !tuned.wayOut && note(PIPELINE),
    winner && { kind: 'command', text: commandFor(tuned) },
    !winner && baseIsOver && caution(BASE_IS_OVER),
    // A terminal would wrap the lines of a diff, so the command prints it as it is.
    diff !== null && detail(heading('The change'), { kind: 'quote', text: diff }),
    { kind: 'charts', charts: plots },
    confirmation && heading(`Confirmation, on ${sizeOf(confirmation.plain)} that played no part in the choice`),
    confirmation && {
      kind: 'table',
      head: ['', 'Catch rate', 'Ship rate', 'Turned away', 'False alarms', 'Unsettled'],
      rows: confirmed.map((each) => [
        each.prompt,
        ...[each.catchRate, each.shipRate, each.turnAwayRate, each.falseAlarmRate].map(withInterval),
        String(each.unsettled),
      ]),
    },
    heading('Selection, whose figures flatter the chosen candidate and are no claim'),
    {
      kind: 'table',
      head: ['', capitalised(FIGURES[aim].name), 'Turned away', 'False alarms', 'Traps', 'Result'],
      rows: selection.map((each) => [
        each.prompt,
        ...[each[aim], each.turnAwayRate].map(withInterval),
        percent(each.falseAlarmRate.value),
        String(each[aim].puzzles),
        each.fate,
      ]),
    },
    new Set(selection.map(({ catchRate }) => catchRate.puzzles)).size > 1 && note(UNEVEN),
    note(
      `The budget is ${percent(maxFalseAlarm)} of controls turned away. ${METHOD}${aim === 'shipRate' ? SILENCE : ''}`,
    ),
  ];
  return blocks.filter((block) => !!block);
}

function finding({ confirmation, maxFalseAlarm, selection, aim }: Tuned): string {
  const budget = percent(maxFalseAlarm);
  const { gain: gainOver, perfect, ceiling } = WORDS[aim];
  const reference = at(selection, 0);
  const base = reference.prompt === 'plain' ? 'the plain prompt' : reference.prompt;
  if (!confirmation) {
    const advice = reference[aim].value === perfect ? ` ${ceiling}, so try harder puzzles.` : '';
    return `Nothing wins: no candidate beat ${base} while turning away at most ${budget} of sound requests.${advice}`;
  }
  const { candidate, gain, faults } = confirmation;
  const gained = `${gainOver} ${base} is ${change(gain)} points`;
  if (faults.length === 0)
    return `${candidate.prompt} wins. ${gained}, and the sound requests that it turns away lie within the budget of ${budget}.`;
  const failed = listOf(faults.map((fault) => FAULTS[fault]));
  return `Nothing wins. ${candidate.prompt} looked best, but on other puzzles it ${failed}. ${gained}.`;
}

function commandFor({ file, deploymentFile }: Tuned): string {
  const flags = Object.entries({ prompt: file, deployment: deploymentFile }).flatMap(([flag, path]) =>
    path ? `--${flag} ${shellWord(path)}` : [],
  );
  return ['trapset run SET --model MODEL', ...flags, '--out RUN'].join(' ');
}

function sizeOf({ catchRate, turnAwayRate }: Showing): string {
  return `${counted(catchRate.puzzles, 'trap')} and ${counted(turnAwayRate.puzzles, 'control')}`;
}

/** The chosen candidate comes second in both charts, so that it keeps its colour. */
function chartOf(title: string, showings: Showing[], { maxFalseAlarm, confirmation, selection, aim }: Tuned) {
  const leads = ({ prompt }: Showing) =>
    Number(prompt === selection[0]?.prompt || prompt === confirmation?.candidate.prompt);
  const points = showings
    .toSorted((a, b) => leads(b) - leads(a))
    .map((each) => ({ name: each.prompt, x: each.turnAwayRate, y: each[aim] }));
  const axes = { x: 'Controls turned away', y: capitalised(FIGURES[aim].name) };
  return { title, chart: { kind: 'plane', ...axes, points, dividers: { x: maxFalseAlarm } } as const };
}
