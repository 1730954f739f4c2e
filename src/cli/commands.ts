import type { Command } from 'commander';

interface Entry {
  name: string;
  group: 'Start here:' | 'Build a set:' | 'Run and score:' | 'Decide:' | 'Keep and verify:';
  summary: string;
  examples: string[];
  /** The file that adds the command's arguments, options and action. */
  load(): Promise<{ define(command: Command): void }>;
}

export const COMMANDS: Entry[] = [];
