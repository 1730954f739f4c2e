import { at } from '../../core/lists.js';
import type { Assignment } from '../../core/logic/expr.js';
import { labelOf, labelsOf, type Puzzle } from '../../core/logic/puzzle.js';
import type { Proof } from '../../core/solve/prove.js';
import { listOf } from '../../core/text.js';

type Words = Pick<Puzzle, 'entities' | 'values' | 'rules'>;

const MOST_SOLUTIONS_SHOWN = 2;

export function rulesNamed(puzzle: Words, rules: readonly number[]): string {
  const labels = labelsOf(puzzle, rules);
  return `${labels.length === 1 ? 'rule' : 'rules'} ${listOf(labels)}`;
}

export function quoteRules(puzzle: Words, rules: readonly number[]): string[] {
  return rules.map((rule) => `  ${labelOf(puzzle, rule)}. ${at(puzzle.rules, rule - 1).text}`);
}

export function assignmentInWords({ entities, values }: Words, assignment: Assignment): string {
  return Object.values(entities)
    .map((name, entity) => `${name}: ${at(values, at(assignment, entity) - 1)}`)
    .join('; ');
}

/** A proof in plain words. The first line is the verdict, and the rest shows it. */
export function explainProof(puzzle: Words, proof: Proof): string[] {
  const shown = (assignment: Assignment) => `  ${assignmentInWords(puzzle, assignment)}`;
  switch (proof.kind) {
    case 'solution':
      return ['It has exactly one solution:', shown(proof.assignment)];
    case 'several-solutions':
      return [
        `It has ${proof.all ? '' : 'more than '}${proof.assignments.length} solutions. Two of them:`,
        ...proof.assignments.slice(0, MOST_SOLUTIONS_SHOWN).map(shown),
      ];
    case 'conflict':
      return [
        `It has no solution, and exactly one minimal conflict, ${rulesNamed(puzzle, proof.rules)}:`,
        ...quoteRules(puzzle, proof.rules),
        'Dropping any one of these is enough.',
      ];
    case 'several-conflicts':
      return [
        `It has no solution, and ${proof.all ? '' : 'more than '}${proof.conflicts.length} minimal conflicts.`,
        ...proof.conflicts.flatMap((rules, index) => [
          `Conflict ${index + 1}, ${rulesNamed(puzzle, rules)}:`,
          ...quoteRules(puzzle, rules),
        ]),
        `The smallest number of rules to drop is ${proof.fewestToDrop.length}: for example, ${rulesNamed(puzzle, proof.fewestToDrop)}.`,
      ];
  }
}
