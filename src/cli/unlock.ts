import { existsSync, rmSync } from 'node:fs';
import type { Command } from 'commander';
import { errorAt } from '../core/errors.js';
import { decrypt, gather, isLocked } from '../io/age.js';
import { writeUnlocked } from '../io/locking.js';
import { withFile } from '../io/text.js';
import { refuseToOverwrite } from '../io/write.js';
import { findSet, parseSet, plainName } from '../puzzles/sets/store.js';
import { holdsRuns, LOCKED_RUN, lockedNameOf, unlockRun } from '../runs/locked-run.js';
import { printResult } from './output.js';

interface Options {
  keep?: boolean;
  force?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<set-or-run>', 'a locked set or run, with or without its ending')
    .option('--keep', 'leave the locked file in place')
    .option('--force', 'replace the plain set if it exists')
    .option('--json', 'print the result as JSON')
    .action(unlock);
}

async function unlock(name: string, options: Options): Promise<void> {
  const original = lockedFile(name);
  const kind = original.endsWith(LOCKED_RUN) ? 'run' : 'set';
  const file = kind === 'run' ? original.slice(0, -LOCKED_RUN.length) : plainName(original);
  if (kind === 'run') {
    // The folder may hold replies that were paid for since, so not even --force replaces it.
    if (existsSync(file)) throw errorAt({ file }, 'this already exists. Move it or delete it first.');
    await unlockRun(original, file);
  } else {
    refuseToOverwrite(file, options.force);
    const plain = await gather(decrypt(original));
    parseSet(original, plain);
    writeUnlocked(file, plain);
  }
  // No signal is heard between the rename and this, so an interrupted command has done all or nothing.
  if (!options.keep) withFile(original, () => rmSync(original));
  printResult(options, { kind, file, original, removed: !options.keep }, () =>
    [`Unlocked, and read back: ${file}`, options.keep ? `${original} stays.` : `Removed ${original}.`].join('\n'),
  );
}

function lockedFile(name: string): string {
  const set = findSet(name);
  const file = [`${plainName(set)}.age`, lockedNameOf(name)].find(existsSync);
  if (file) return file;
  if (holdsRuns(name)) throw errorAt({ file: name }, 'this is not locked.');
  const advice = `Rename it to end in .age for a set, or in ${LOCKED_RUN} for a run.`;
  throw errorAt(
    { file: set },
    isLocked(set) ? `its name does not say what it holds. ${advice}` : 'this is not locked.',
  );
}
