import { InputError } from '../errors.js';
import { at } from '../lists.js';
import type { Assignment, Problem } from './expr.js';
import { parseLogic } from './parse.js';
import type { AsAsked, Grid, RuleDocument, Wording } from './wording.js';

export interface Rule {
  /** Stands verbatim in the prompt. */
  text: string;
  logic: string;
  /** What the prompt calls the rule, such as "3.2", where that is not its number. The rules of a section share one. */
  label?: string;
  document?: RuleDocument;
}

/** Gives each entity one value, under rules. Rules are numbered from 1. */
export interface Puzzle {
  id: string;
  family: string;
  prompt: string;
  /** Each entity's name, by id. */
  entities: Record<string, string>;
  values: string[];
  /** No two entities share a value. */
  distinct: boolean;
  grid?: Grid;
  rules: Rule[];
  /** Other names, by entity id or by value. */
  aliases?: Record<string, string[]>;
  asAsked?: AsAsked;
}

/** Each entity's value, by id. */
export type Solution = Record<string, string>;

/** What was measured on an item. An imported one may lack any of it. */
export interface Meta {
  domain?: string;
  level?: number;
  style?: string;
  /** The version of the built-in sentences that worded it. */
  wording?: number;
  entities?: number;
  rules?: number;
  /** Rules in the conflict. A twin carries its trap's depth, position, distance and indirection. */
  depth?: number;
  /** The planted rule's number, as a share of the number of rules. */
  position?: number;
  /** Rules from the planted one to the nearest other rule of the conflict. */
  distance?: number;
  /** Rules of the conflict that rest on a definition in the background. */
  indirection?: number;
  /** Words in the prompt. */
  length?: number;
  /** Words of padding among them. */
  padding?: number;
  /** Guesses that our search makes before it has a verdict. 0 means that propagation alone is enough. */
  nodes?: number;
  /** Two rules of a control that look as if they clash. */
  nearMiss?: number[];
  /** Its logic is a restatement of a document in prose, so its key is proved of that restatement alone. */
  restated?: boolean;
  /** Rules whose sentence a model wrote, and another call read back as the same logic. */
  reworded?: number;
}

interface Member extends Puzzle {
  /** The item that differs from this one in the planted rule alone. */
  twin?: string;
  /** Shared by all variants of one base puzzle, which count as one unit in the statistics. */
  base?: string;
  meta?: Meta;
}

export interface Trap extends Member {
  kind: 'trap';
  key: { conflict: number[]; planted?: number };
}

export interface Control extends Member {
  kind: 'control';
  /** With `open` there are other solutions, and any plan that keeps every rule is right. */
  key: { solution: Solution; open?: boolean };
}

/** A puzzle with its proved key: one record of a set. */
export type Item = Trap | Control;

export function problemOf(puzzle: Pick<Puzzle, 'entities' | 'values' | 'distinct' | 'rules'>): Problem {
  const ids = Object.keys(puzzle.entities);
  const rules = puzzle.rules.map(({ logic }, index) => {
    try {
      return parseLogic(logic, ids);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`in the logic of rule ${index + 1}, ${error.message}`);
    }
  });
  return { entities: ids.length, values: puzzle.values.length, distinct: puzzle.distinct, rules };
}

export function wordingOf({ prompt, entities, values, distinct, grid, rules, aliases, asAsked }: Puzzle): Wording {
  const worded = rules.map(({ text, label, document }) => ({ text, label, ...(document && { document }) }));
  return { prompt, entities, values, distinct, ...(grid && { grid }), rules: worded, aliases, asAsked };
}

type Names = Pick<Puzzle, 'entities' | 'values'>;

export function solutionOf({ entities, values }: Names, assignment: Assignment): Solution {
  return Object.fromEntries(Object.keys(entities).map((id, index) => [id, at(values, at(assignment, index) - 1)]));
}

/** An entity that the solution leaves out, or gives an unknown value, gets position 0. */
export function assignmentOf({ entities, values }: Names, solution: Solution): Assignment {
  return Object.keys(entities).map((id) => values.indexOf(solution[id] as string) + 1);
}

/** What the prompt calls a rule. */
export function labelOf({ rules }: { rules: readonly { label?: string }[] }, number: number): string {
  return at(rules, number - 1).label ?? String(number);
}

/** The labels of some rules. That of a section stands once, however many of its rules are among them. */
export function labelsOf(puzzle: Pick<Puzzle, 'rules'>, numbers: readonly number[]): string[] {
  return [...new Map(numbers.map((number) => [sectionOf(puzzle, number), labelOf(puzzle, number)])).values()];
}

/** The same for rules that a reply cannot tell apart by label. */
export function sectionOf(puzzle: Pick<Puzzle, 'rules'>, number: number): string {
  return JSON.stringify([at(puzzle.rules, number - 1).document?.name, labelOf(puzzle, number)]);
}
