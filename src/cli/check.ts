import type { Command } from 'commander';
import { describePlace, InputError } from '../core/errors.js';
import { problemOf, solutionOf } from '../core/logic/puzzle.js';
import { type Proof, prove } from '../core/solve/prove.js';
import { decrypt, gather, isLocked } from '../io/age.js';
import { isRestatement } from '../puzzles/restate/file.js';
import { explainProof } from '../puzzles/sets/explain.js';
import { readPuzzles } from '../puzzles/sets/puzzle-file.js';
import type { PuzzleRecord } from '../puzzles/sets/record.js';
import { checkPrompt, checkRestatement, type PromptOptions } from './check-prompt.js';
import { addModelOptions } from './models.js';
import { wholeNumber } from './options.js';
import { EXIT, exitWith, printResult } from './output.js';
import { addProofOptions, type ProofOptions } from './sets.js';

interface Options extends ProofOptions, PromptOptions {}

export function define(command: Command): void {
  command
    .argument('[file]', 'one or more puzzles (YAML, JSON or JSON Lines), or the saved rules of a prompt')
    .option('--prompt <file>', 'a system prompt, whose rules --model restates as logic')
    .option('--out <file>', "where to save the prompt's rules (default: NAME.rules.yaml beside it)")
    .option('--force', 'replace the saved rules if they exist')
    .option('--cap <n>', 'the most solutions to count, and conflicts to show', wholeNumber(2, 10_000), 20);
  addModelOptions(addProofOptions(command)).action(check);
}

async function check(file: string | undefined, options: Options): Promise<void> {
  if (file === undefined) {
    if (options.prompt !== undefined) return checkPrompt(options.prompt, options);
    throw new InputError('there is nothing to check. Give a puzzle file, or --prompt FILE with --model.');
  }
  const stray = (['prompt', 'model', 'out'] as const).find((flag) => options[flag] !== undefined);
  if (stray) {
    const cure = `Leave out --${stray}, or to check a system prompt give --prompt FILE --model M alone.`;
    throw new InputError(`${file} is checked as it stands, with no model. ${cure}`);
  }
  if (isLocked(file)) return checkPuzzles(file, options, `${await gather(decrypt(file))}`);
  return isRestatement(file) ? checkRestatement(file, options) : checkPuzzles(file, options);
}

function checkPuzzles(file: string, options: Options, text?: string): void {
  const checked = readPuzzles(file, text).map(({ record, place }) => {
    const proof = prove(problemOf(record), { seconds: options.solveSeconds, cap: options.cap });
    return { record, place, proof };
  });
  const puzzles = checked.map(({ record, proof }) => ({ id: record.id, ...findingsOf(record, proof) }));
  printResult(options, { puzzles }, () =>
    checked
      .map(({ record, place, proof }) =>
        [`${record.id} (${describePlace(place)})`, ...explainProof(record, proof)].join('\n'),
      )
      .join('\n\n'),
  );
  if (puzzles.some(({ verdict }) => verdict !== 'one-solution')) exitWith(EXIT.doesNotHold);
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
