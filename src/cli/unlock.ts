import type { Command } from 'commander';
import { type UnlockOptions, unlock } from '../runs/lock.js';
import { printResult } from './output.js';

export function define(command: Command): void {
  command
    .argument('<set-or-run>', 'a locked set or run, with or without its ending')
    .option('--keep', 'leave the locked file in place')
    .option('--force', 'replace the plain set if it exists')
    .option('--json', 'print the result as JSON')
    .action(async (name: string, options: UnlockOptions & { json?: boolean }) => {
      const unlocked = await unlock(name, options);
      const { file, original, removed } = unlocked;
      const fate = removed ? `Removed ${original}.` : `${original} stays.`;
      printResult(options, unlocked, () => `Unlocked, and read back: ${file}\n${fate}`);
    });
}
