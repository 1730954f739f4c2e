import type { Command } from 'commander';
import { describePlace } from '../common/errors.js';
import { problemOf, solutionOf } from '../logic/puzzle.js';
import { explainProof } from '../sets/explain.js';
import { readPuzzles } from '../sets/puzzle-file.js';
import type { PuzzleRecord } from '../sets/record.js';
import { type Proof, prove } from '../solve/prove.js';
import { wholeNumber } from './options.js';
import { EXIT, exitWith, printResult } from './output.js';
import { addProofOptions, type ProofOptions } from './sets.js';

interface Options extends ProofOptions {
  cap: number;
}

export function define(command: Command): void {
  command
    .argument('<file>', 'one or more puzzles: YAML, JSON or JSON Lines')
    .option('--cap <n>', 'the most solutions to count, and conflicts to show', wholeNumber(2, 10_000), 20);
  addProofOptions(command).action(check);
}

function check(file: string, options: Options): void {
  const checked = readPuzzles(file).map(({ record, place }) => {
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
