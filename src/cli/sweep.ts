import { type Command, InvalidArgumentError } from 'commander';
import { InputError } from '../core/errors.js';
import { derive } from '../core/random.js';
import { counted, listOf } from '../core/text.js';
import { connectEntries } from '../models/connect.js';
import { percent } from '../output/layout.js';
import { textOf } from '../output/terminal.js';
import { paragraphs } from '../output/words.js';
import { loadPrompt } from '../runs/prompts.js';
import { puzzlesFor } from '../scoring/gate.js';
import { KNOBS, type Knob, ladderOf } from '../studies/steps.js';
import { sweep } from '../studies/sweep.js';
import { sweepBlocks } from '../studies/sweep-text.js';
import { judgeForecast } from './judge.js';
import { knobsOf } from './knobs.js';
import { oneOf, several, share, wholeNumber } from './options.js';
import { note, printResult } from './output.js';
import { addStudyOptions, entriesOf, Sitting, type StudyOptions } from './study.js';

interface Options extends StudyOptions {
  knob: Knob;
  steps?: number[];
  pairs: number;
  threshold: number;
  prompt?: string[];
}

const KNOB_NAMES = Object.keys(KNOBS) as Knob[];

export function define(command: Command): void {
  command
    .option('--knob <name>', `what to climb: ${listOf(KNOB_NAMES, 'or')}`, oneOf(KNOB_NAMES), 'level')
    .option('--steps <value...>', "the knob's values, as in 2,3,5 (default: five or six that span it)", several(step))
    .option('--pairs <n>', 'traps at each step, each with its twin', wholeNumber(1), 20)
    .option('--threshold <share>', 'a model has broken when it is clearly below this', share, 0.5)
    .option('--prompt <prompt...>', 'system messages: plain (the default), a built-in one or a file');
  addStudyOptions(command).action(climb);
}

async function climb(options: Options): Promise<void> {
  const { knob, pairs, runs, threshold } = options;
  refuseHopeless(options);
  const ladder = ladderOf(knob, options.steps, pairs, knobsOf(options));
  const entries = entriesOf(options, options.prompt?.map(loadPrompt));
  const names = entries.flatMap(({ arms }) => arms.map(({ name }) => name));
  const callsAStep = 2 * pairs * runs * names.length;
  const calls = callsAStep * ladder.steps.length;
  const outline = paragraphs(
    `The sweep makes at most ${counted(calls, 'call')}: ${callsAStep} at each of ${knob} ${listOf(ladder.steps)}.
    It stops once a model has clearly broken.`,
  );
  if (options.dryRun) {
    const judgeCalls = options.judge ? calls : undefined;
    return printResult(
      options,
      { knob, steps: ladder.steps, callsAStep, calls, judgeCalls },
      () => `${outline}${judgeForecast(judgeCalls)}\nNothing was sent.`,
    );
  }
  const live = await connectEntries(entries);
  const sitting = await Sitting.begin('sweep', { knob, ...ladder.settings }, entries, options);
  note(outline);
  const swept = await sweep(ladder, names, threshold, async (value, climbing) => {
    const folder = sitting.path(`${knob}-${value}`);
    const seed = derive(sitting.study.seed, knob, KNOBS[knob].rewords ? 'all' : value).slice(0, 32);
    const set = await sitting.puzzles(folder, { ...ladder.settings, [knob]: value, seed });
    const arms = live.filter(({ arm }) => climbing.includes(arm.name));
    return sitting.ask({ folder, set, arms }, `${knob} ${value}`);
  });
  printResult(options, swept, () => textOf(sweepBlocks(swept)));
  await sitting.finish(`Sweep of ${knob}`, sweepBlocks(swept));
}

/** Too few pairs could neither hold nor break. */
function refuseHopeless({ pairs, threshold }: Options): void {
  const needed = puzzlesFor(Math.max(threshold, 1 - threshold));
  if (needed === null) throw new InputError('--threshold must lie between 0 and 100%, such as 50%.');
  if (pairs >= needed) return;
  const cause = `${counted(pairs, 'pair')} cannot show a rate to lie on either side of ${percent(threshold)}.`;
  throw new InputError(`${cause} Give --pairs ${needed} or more.`);
}

function step(text: string): number {
  if (text.endsWith('%')) return share(text);
  if (/^\d*\.?\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give numbers, as in 2,3,5.');
}
