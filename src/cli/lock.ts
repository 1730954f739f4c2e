import { existsSync, lstatSync, realpathSync, rmSync, statSync } from 'node:fs';
import type { Command } from 'commander';
import { errorAt } from '../core/errors.js';
import { counted } from '../core/text.js';
import { isLocked, type Lock, lockFor } from '../io/age.js';
import { KEY_VARIABLES, newPassphrase, recipientsOf } from '../io/keys.js';
import { lockFile } from '../io/locking.js';
import { withFile } from '../io/text.js';
import { refuseToOverwrite } from '../io/write.js';
import { findSet, readSet } from '../puzzles/sets/store.js';
import { holdsRuns, lockedNameOf, lockRun } from '../runs/locked-run.js';
import { repeated } from './options.js';
import { note, printResult } from './output.js';

interface Options {
  recipient?: string[];
  recipientsFile?: string[];
  keep?: boolean;
  force?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<set-or-run>', 'a set, a run, or the folder of a sweep, a tuning or a repair')
    .option('--recipient <key>', 'a public key (age1...) to lock it to; may be repeated', repeated)
    .option('--recipients-file <file>', 'public keys, one a line; may be repeated', repeated)
    .option('--keep', 'leave the plain original in place')
    .option('--force', 'replace the locked file if it exists')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', `\nWith no recipient, a passphrase is asked for, or read from ${KEY_VARIABLES.passphrase}.`)
    .action(lockUp);
}

async function lockUp(name: string, options: Options): Promise<void> {
  const { keep = false, force } = options;
  const kind = holdsRuns(name) ? 'run' : 'set';
  if (kind === 'run' && existsSync(findSet(name)) && findSet(name) !== name) {
    throw errorAt({ file: name }, `this names both a run and a set. Give ./${name} or ${findSet(name)}.`);
  }
  const original = kind === 'run' ? followed(name) : await plainSet(name);
  const file = kind === 'run' ? lockedNameOf(original) : `${original}.age`;
  refuseToOverwrite(file, force);
  const lock = await lockOf(options, file);
  if (kind === 'run') await lockRun(original, file, lock, { keep });
  else {
    await lockFile(original, file, lock);
    if (!keep) withFile(original, () => rmSync(original));
  }
  const recipients = lock.kind === 'recipients' ? lock.recipients : [];
  printResult(options, { kind, file, recipients, original, removed: !keep }, () => {
    const to = lock.kind === 'passphrase' ? 'a passphrase' : counted(recipients.length, 'public key');
    const fate = keep ? `${original} is still there, in plain.` : `Removed ${original}.`;
    return `Locked to ${to}, and read back: ${file}\n${fate} The locked file can be committed.`;
  });
  if (kind === 'set') note('Any run that was made of it before now holds it in plain. Lock that too: trapset lock RUN');
}

async function plainSet(name: string): Promise<string> {
  const file = findSet(name);
  const locked = [file, lockedNameOf(name)].find((each) => existsSync(each) && isLocked(each));
  if (locked) throw errorAt({ file: locked }, 'this is locked already. To change its keys, unlock it first.');
  if (existsSync(file) && statSync(file).isDirectory()) {
    throw errorAt({ file }, 'this is not a run. A run is the folder that --out names in "trapset run".');
  }
  await readSet(file);
  return followed(file);
}

/** Locking a link would remove the link, and leave what it points to in plain. */
function followed(path: string): string {
  return lstatSync(path.replace(/[\\/]+$/, '')).isSymbolicLink() ? realpathSync(path) : path;
}

async function lockOf({ recipient = [], recipientsFile = [] }: Options, file: string): Promise<Lock> {
  const keys = recipientsOf(recipient, recipientsFile);
  return keys.length > 0 ? lockFor(keys) : { kind: 'passphrase', passphrase: await newPassphrase(file) };
}
