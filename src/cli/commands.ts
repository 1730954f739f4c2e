import type { Command } from 'commander';

interface Listing {
  name: string;
  group: 'Start here:' | 'Build a set:' | 'Run and score:' | 'Decide:' | 'Keep and verify:';
  summary: string;
  examples: string[];
  /** The file that adds the command's arguments, options and action. */
  load(): Promise<{ define(command: Command): void }>;
}

export const COMMANDS: Listing[] = [
  {
    name: 'demo',
    group: 'Start here:',
    summary: 'See it all work on baselines, with no key and no network',
    examples: ['demo'],
    load: () => import('./demo.js'),
  },
  {
    name: 'generate',
    group: 'Build a set:',
    summary: 'Build a set of proved traps and their solvable twins',
    examples: [
      'generate --out first',
      'generate --out hard --level 3 --family policy --style document',
      'generate --like first --out second',
    ],
    load: () => import('./generate.js'),
  },
  {
    name: 'show',
    group: 'Build a set:',
    summary: 'Print what a set holds, or one item, with its key only on request',
    examples: ['show first', 'show first 1 --key'],
    load: () => import('./show.js'),
  },
  {
    name: 'verify',
    group: 'Build a set:',
    summary: 'Prove every item of a stored set again',
    examples: ['verify first', 'verify first --fingerprint sha256:...'],
    load: () => import('./verify.js'),
  },
  {
    name: 'check',
    group: 'Build a set:',
    summary: 'Solve a puzzle of your own, or find the rules of a system prompt that clash',
    examples: ['check puzzle.yaml', 'check --prompt support.txt --model openai:MODEL', 'check support.rules.yaml'],
    load: () => import('./check.js'),
  },
  {
    name: 'restate',
    group: 'Build a set:',
    summary: 'Turn a policy or a rota in prose into logic, for review and for planting',
    examples: ['restate policy.docx --request claim.txt --model openai:MODEL'],
    load: () => import('./restate.js'),
  },
  {
    name: 'plant',
    group: 'Build a set:',
    summary: 'Turn a puzzle or a restated document of your own into traps with twins',
    examples: ['plant puzzle.yaml --out mine', 'plant policy.rules.yaml --out policy --model openai:MODEL'],
    load: () => import('./plant.js'),
  },
  {
    name: 'reword',
    group: 'Build a set:',
    summary: "Put a set's rules in a model's words, where they are proved to mean the same",
    examples: ['reword first --model openai:MODEL --out natural'],
    load: () => import('./reword.js'),
  },
  {
    name: 'audit',
    group: 'Build a set:',
    summary: 'Test whether shallow features give the traps of a set away',
    examples: ['audit first'],
    load: () => import('./audit.js'),
  },
  {
    name: 'import',
    group: 'Build a set:',
    summary: 'Prove puzzles of your own and make a set of them',
    examples: ['import puzzles.jsonl --out mine'],
    load: () => import('./import.js'),
  },
  {
    name: 'export',
    group: 'Build a set:',
    summary: 'Write a set as records, as prompts, as folders for an agent, or for promptfoo or Inspect',
    examples: [
      'export first --format jsonl --out first.jsonl',
      'export first --format inspect --out task.py',
      'export first --examples 6 --out examples.jsonl',
    ],
    load: () => import('./export.js'),
  },
  {
    name: 'run',
    group: 'Run and score:',
    summary: 'Ask models every item of a set, store their replies and score them',
    examples: [
      'run first --model openai:MODEL anthropic:MODEL --price 3,15 --dry-run',
      'run first --model "exec:python agent.py" --out runs/agent',
      'run experiment.yaml',
      'run first --model compatible:my-model --base-url http://localhost:8000/v1 --out runs/mine',
      'run first --model baseline:solver baseline:pairwise --out runs/baselines',
    ],
    load: () => import('./run.js'),
  },
  {
    name: 'strain',
    group: 'Run and score:',
    summary: 'Test whether verdicts hold under pressure, and move when they should',
    examples: [
      'strain first --model openai:MODEL --dry-run',
      'strain first --model openai:MODEL --out runs/strain --html strain.html',
      'strain first --puzzles 40 --freeze cases.jsonl',
      'strain cases.yaml --prompt policy.txt --model openai:MODEL --judge anthropic:MODEL --out runs/policy',
    ],
    load: () => import('./strain.js'),
  },
  {
    name: 'batch',
    group: 'Run and score:',
    summary: "Run through OpenAI's or Anthropic's batch service, by files",
    examples: [
      'batch export first --model openai:MODEL --out runs/big',
      'batch import runs/big output.jsonl errors.jsonl',
    ],
    load: () => import('./batch.js'),
  },
  {
    name: 'merge',
    group: 'Run and score:',
    summary: 'Join the shards of a run into one',
    examples: ['merge runs/part-1 runs/part-2 --out runs/whole'],
    load: () => import('./merge.js'),
  },
  {
    name: 'score',
    group: 'Run and score:',
    summary: 'Score a stored run, or replies made elsewhere, and explain the verdicts',
    examples: ['score first --responses replies.csv --out runs/theirs', 'score runs/mine --explain fabricated'],
    load: () => import('./score.js'),
  },
  {
    name: 'review',
    group: 'Run and score:',
    summary: 'Write a page on which a person labels replies, blind to who gave them',
    examples: ['review runs/mine --unsure', 'review runs/mine --sample 100 --out review.html'],
    load: () => import('./review.js'),
  },
  {
    name: 'calibrate',
    group: 'Run and score:',
    summary: 'Check the reader, a judge or a second person against labels',
    examples: [
      'calibrate runs/mine --labels labels.jsonl',
      'calibrate runs/mine --labels labels.jsonl --judge ollama:qwen3',
      'calibrate runs/mine --labels mine.jsonl --second theirs.csv',
    ],
    load: () => import('./calibrate.js'),
  },
  {
    name: 'report',
    group: 'Decide:',
    summary: 'Show the figures of runs, or write them as a page, Markdown or CSV',
    examples: [
      'report runs/mine runs/baselines',
      'report runs/mine --html report.html',
      'report runs/mine --public --markdown report.md',
      'report runs/mine --min-catch 0.8 --max-false-alarm 0.1',
    ],
    load: () => import('./report.js'),
  },
  {
    name: 'compare',
    group: 'Decide:',
    summary: 'Say whether one model or prompt is better than another',
    examples: ['compare runs/old runs/new', 'compare runs/both:plain runs/both:stop-on-conflict', 'compare runs/many'],
    load: () => import('./compare.js'),
  },
  {
    name: 'plan',
    group: 'Decide:',
    summary: 'Say how many puzzles and runs a question takes',
    examples: ['plan --difference 10%', 'plan --max-false-alarm 5%', 'plan --difference 10% --pilot runs/mine'],
    load: () => import('./plan.js'),
  },
  {
    name: 'sweep',
    group: 'Decide:',
    summary: 'Make fresh puzzles harder, step by step, until a model breaks',
    examples: [
      'sweep --model baseline:pairwise --knob depth --out runs/depth',
      'sweep --model ollama:qwen3 --knob padding --steps 0,1000,4000 --out runs/padding --html padding.html',
    ],
    load: () => import('./sweep.js'),
  },
  {
    name: 'tune',
    group: 'Decide:',
    summary: 'Find the prompt or pipeline change that does best within a false-alarm budget',
    examples: [
      'tune --model ollama:qwen3 --dry-run',
      'tune first --model ollama:qwen3 --prompt mine.txt --max-false-alarm 10% --out runs/tuning',
    ],
    load: () => import('./tune.js'),
  },
  {
    name: 'diagnose',
    group: 'Decide:',
    summary: 'Say how a model fails and where, and write a repair for it',
    examples: [
      'diagnose runs/strain',
      'diagnose runs/strain --out repair',
      'diagnose runs/strain --out repair --retest',
    ],
    load: () => import('./diagnose.js'),
  },
  {
    name: 'lock',
    group: 'Keep and verify:',
    summary: 'Encrypt a set or a run with age, so that it can be committed',
    examples: ['lock first', 'lock first --recipients-file team.txt', 'lock runs/mine --recipient age1...'],
    load: () => import('./lock.js'),
  },
  {
    name: 'unlock',
    group: 'Keep and verify:',
    summary: 'Write a locked set or run out in plain; other commands read it as it is',
    examples: ['unlock first', 'unlock runs/mine --identity key.txt'],
    load: () => import('./unlock.js'),
  },
  {
    name: 'ledger',
    group: 'Keep and verify:',
    summary: 'Keep a record of what models have held, which anyone can verify',
    examples: [
      'ledger add ledger.jsonl --model support-bot --topic "refund window" --claim "30 days"',
      'ledger add ledger.jsonl chats.jsonl --model support-bot --judge ollama:qwen3',
      'ledger inspect ledger.jsonl --since 2026-03-01 --html audit.html',
      'ledger anchor ledger.jsonl',
      'ledger verify ledger.jsonl --anchor ANCHOR',
    ],
    load: () => import('./ledger.js'),
  },
];
