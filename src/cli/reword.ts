import type { Command } from 'commander';
import { readSet } from '../puzzles/sets/store.js';
import { rewordSet } from '../studies/own-sets.js';
import { addModelOptions, type ModelFlags } from './models.js';
import { action, note, printResult } from './output.js';
import { addNewSetOptions, type NewSetOptions } from './sets.js';
import { watching } from './watch.js';
import { connectWriter, describeRewording, exitAfter } from './writer.js';

export function define(command: Command): void {
  command.argument('<set>', 'the set whose rules --model is to reword');
  addModelOptions(addNewSetOptions(command)).action(action(rewordRules));
}

async function rewordRules(name: string, options: NewSetOptions & ModelFlags) {
  const original = await readSet(name);
  const { set, contents, wording } = await watching(async (hooks) =>
    rewordSet(original, { ...options, ...hooks, writer: await connectWriter(options, hooks.signal) }),
  );
  printResult(
    options,
    { set, ...contents, wording },
    () => `Wrote ${contents.headline()} to ${set}.\n${describeRewording(wording)}`,
  );
  if (original.origin?.locked) note(`${name} is locked, and the new set is not. Use: trapset lock ${options.out}`);
  return exitAfter(wording.failures[0]);
}
