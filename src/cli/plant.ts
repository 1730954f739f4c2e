import type { Command } from 'commander';
import { counted } from '../core/text.js';
import { plantSet, TRAPS } from '../studies/own-sets.js';
import { addModelOptions, type ModelFlags } from './models.js';
import { wholeNumber } from './options.js';
import { action, printResult } from './output.js';
import { addNewSetOptions, type NewSetOptions } from './sets.js';
import { watching } from './watch.js';
import { connectWriter, describeRewording, exitAfter } from './writer.js';

interface Options extends NewSetOptions, ModelFlags {
  traps?: number;
  seed?: string;
}

export function define(command: Command): void {
  command
    .argument('<file>', 'solvable puzzles (YAML, JSON or JSON Lines), or the file that "trapset restate" saved')
    .option(
      '--traps <n>',
      `the most traps to make (default: ${TRAPS.puzzle} from each puzzle, ${TRAPS.request} from each restated request)`,
      wholeNumber(1, 1000),
    )
    .option('--seed <text>', 'the same seed gives the same set (default: 128 random bits)');
  addModelOptions(addNewSetOptions(command)).action(action(plant));
}

async function plant(source: string, options: Options) {
  const { contents, ...planted } = await watching(async (hooks) => {
    const writer = options.model && (await connectWriter(options, hooks.signal));
    return plantSet(source, { ...options, ...hooks, writer });
  });
  const { set, independent, restated, variants, wording } = planted;
  printResult(options, { ...contents, ...planted }, () =>
    [
      ...variants.flatMap(({ trap, puzzle, planted, harmless, clash }) => [
        `${trap}, from ${puzzle}`,
        `  Planted: ${planted}`,
        `  In its twin: ${harmless}`,
        `  It clashes with your ${clash}.`,
        '',
      ]),
      `Wrote ${contents.headline()} to ${set}. Every item is proved${restated ? ' of the restatement' : ''}.`,
      `In an interval they count as ${counted(independent, 'puzzle')}, since variants of one are not independent.`,
      ...(wording ? [describeRewording(wording)] : []),
    ].join('\n'),
  );
  return exitAfter(wording?.failures[0]);
}
