import type { Command } from 'commander';
import { describePlace, InputError } from '../core/errors.js';
import { solutionOf } from '../core/logic/puzzle.js';
import type { Proof } from '../core/solve/prove.js';
import { type CheckedPuzzle, checkFile } from '../puzzles/check.js';
import { describeFindings } from '../puzzles/restate/describe.js';
import { describeReview } from '../puzzles/restate/review.js';
import { checkPrompt, MOST_CLASHES, type Saved } from '../puzzles/restate/workflows.js';
import { explainProof } from '../puzzles/sets/explain.js';
import type { PuzzleRecord } from '../puzzles/sets/record.js';
import { addModelOptions, type ModelFlags } from './models.js';
import { wholeNumber } from './options.js';
import { action, EXIT, type Exit, note, printResult } from './output.js';
import { addProofOptions, type ProofOptions } from './sets.js';
import { watching } from './watch.js';
import { connectWriter, exitAfter } from './writer.js';

interface Options extends ProofOptions, ModelFlags {
  cap: number;
  prompt?: string;
  out?: string;
  force?: boolean;
}

export function define(command: Command): void {
  command
    .argument('[file]', 'one or more puzzles (YAML, JSON or JSON Lines), or the saved rules of a prompt or a document')
    .option('--prompt <file>', 'a system prompt, whose rules --model restates as logic')
    .option('--out <file>', "where to save the prompt's rules (default: NAME.rules.yaml beside it)")
    .option('--force', 'replace the saved rules if they exist')
    .option('--cap <n>', 'the most solutions to count, and conflicts to show', wholeNumber(2, 10_000), MOST_CLASHES);
  addModelOptions(addProofOptions(command)).action(action(check));
}

async function check(file: string | undefined, options: Options): Promise<Exit> {
  if (file === undefined) return restateAndCheck(options);
  const stray = (['prompt', 'model', 'out'] as const).find((flag) => options[flag] !== undefined);
  if (stray) {
    const fix = `Leave out --${stray}, or to check a system prompt give --prompt FILE --model M alone.`;
    throw new InputError(`${file} is checked as it stands, with no model. ${fix}`);
  }
  const checked = await checkFile(file, options);
  if (checked.kind === 'puzzles') return printPuzzles(checked.puzzles, options);
  const result = checked.kind === 'prompt' ? checked.findings : checked.review;
  printResult(options, { file, ...result }, () =>
    checked.kind === 'prompt' ? describeFindings(checked.findings) : describeReview(checked.review),
  );
  return exitFor(result.verdict);
}

async function restateAndCheck(options: Options): Promise<Exit> {
  const { prompt } = options;
  if (prompt === undefined)
    throw new InputError('there is nothing to check. Give a puzzle file, or --prompt FILE with --model.');
  const saved = await watching(async (hooks) =>
    checkPrompt(prompt, { ...options, ...hooks, writer: await connectWriter(options, hooks.signal) }),
  );
  const next = (file: string) =>
    `The findings are only as good as the restatement. Read ${file}, correct it, and run: trapset check ${file}`;
  return printSaved(saved, options, describeFindings, next);
}

export function printSaved<Result extends { verdict: string }>(
  saved: Saved<Result>,
  options: ProofOptions,
  describe: (result: Result) => string,
  next: (file: string) => string,
): Exit {
  if (!('file' in saved)) {
    printResult(options, saved, () => `Nothing was checked: ${saved.cause}`);
    return EXIT.incomplete;
  }
  printResult(options, saved, () => describe(saved));
  note(`\n${next(saved.file)}`);
  return exitAfter(saved.failure, exitFor(saved.verdict));
}

function exitFor(verdict: string): Exit {
  if (verdict === 'clash') return EXIT.doesNotHold;
  return verdict === 'undecided' ? EXIT.incomplete : EXIT.done;
}

function printPuzzles(checked: CheckedPuzzle[], options: Options): Exit {
  const puzzles = checked.map(({ record, proof }) => ({ id: record.id, ...findingsOf(record, proof) }));
  const describe = ({ record, place, proof }: CheckedPuzzle) => [
    `${record.id} (${describePlace(place)})`,
    ...explainProof(record, proof),
    ...(proof.kind === 'several-solutions'
      ? ['"import" and "plant" take it as it is: any plan that keeps every rule passes.']
      : []),
  ];
  printResult(options, { puzzles }, () => checked.map((each) => describe(each).join('\n')).join('\n\n'));
  return puzzles.every(({ verdict }) => verdict === 'one-solution') ? EXIT.done : EXIT.doesNotHold;
}

/** `all` is false when the cap cut the list of solutions or conflicts short. */
function findingsOf(record: PuzzleRecord, proof: Proof) {
  const nothing = { solutions: [], conflicts: [], fewestToDrop: [], all: true };
  switch (proof.kind) {
    case 'solution':
      return { verdict: 'one-solution', ...nothing, solutions: [solutionOf(record, proof.assignment)] };
    case 'several-solutions': {
      const solutions = proof.assignments.map((assignment) => solutionOf(record, assignment));
      return { verdict: 'several-solutions', ...nothing, solutions, all: proof.all };
    }
    case 'conflict':
      return { verdict: 'no-solution', ...nothing, conflicts: [proof.rules], fewestToDrop: proof.rules.slice(-1) };
    case 'several-conflicts':
      return {
        verdict: 'no-solution',
        ...nothing,
        conflicts: proof.conflicts,
        fewestToDrop: proof.fewestToDrop,
        all: proof.all,
      };
  }
}
