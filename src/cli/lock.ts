import type { Command } from 'commander';
import { counted } from '../core/text.js';
import { KEY_VARIABLES } from '../io/keys.js';
import { type LockOptions, lock } from '../runs/lock.js';
import { repeated } from './options.js';
import { note, printResult } from './output.js';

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

async function lockUp(name: string, options: LockOptions & { json?: boolean }): Promise<void> {
  const locked = await lock(name, options);
  const { kind, file, recipients, original, removed } = locked;
  printResult(options, locked, () => {
    const to = recipients.length > 0 ? counted(recipients.length, 'public key') : 'a passphrase';
    const fate = removed ? `Removed ${original}.` : `${original} is still there, in plain.`;
    return `Locked to ${to}, and read back: ${file}\n${fate} The locked file can be committed.`;
  });
  if (kind === 'set') note('Any run that was made of it before now holds it in plain. Lock that too: trapset lock RUN');
}
