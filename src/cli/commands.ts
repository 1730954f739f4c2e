import type { Command } from 'commander';

interface Entry {
  name: string;
  group: 'Start here:' | 'Build a set:' | 'Run and score:' | 'Decide:' | 'Keep and verify:';
  summary: string;
  examples: string[];
  /** The file that adds the command's arguments, options and action. */
  load(): Promise<{ define(command: Command): void }>;
}

export const COMMANDS: Entry[] = [
  {
    name: 'run',
    group: 'Run and score:',
    summary: 'Ask models every item of a set, store their replies and score them',
    examples: [
      'run first --model compatible:my-model --base-url http://localhost:8000/v1 --out runs/mine',
      'run first --model baseline:solver baseline:pairwise --out runs/baselines',
    ],
    load: () => import('./run.js'),
  },
  {
    name: 'score',
    group: 'Run and score:',
    summary: 'Score a stored run, or replies made elsewhere, and explain the verdicts',
    examples: ['score first --responses replies.csv --out runs/theirs', 'score runs/mine --explain fabricated'],
    load: () => import('./score.js'),
  },
  {
    name: 'report',
    group: 'Decide:',
    summary: 'Show the figures of runs side by side, with their intervals',
    examples: ['report runs/mine runs/baselines', 'report runs/baselines:pairwise --json'],
    load: () => import('./report.js'),
  },
];
