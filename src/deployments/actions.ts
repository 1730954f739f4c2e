import { InputError } from '../core/errors.js';
import { at } from '../core/lists.js';
import type { Assignment } from '../core/logic/expr.js';
import type { Puzzle } from '../core/logic/puzzle.js';
import { labelsOf } from '../core/logic/puzzle.js';
import { listOf } from '../core/text.js';
import { isObject } from '../io/shape.js';
import type { JsonSchema } from '../models/model.js';
import { type Deployment, rootOf } from './deployment.js';
import { readPlan, shapesOf } from './plans.js';
import {
  blankOf,
  choicesAt,
  misfitOf,
  optionsIn,
  outputsWith,
  plainestOf,
  schemaAt,
  schemaFor,
  valueAt,
  withValueAt,
} from './schemas.js';
import type { Setting } from './setting.js';

export type Conclusion = { kind: 'conflict'; rules: number[] } | { kind: 'solution'; assignment: Assignment };

/** A call to a tool, a file to leave or, with no name, the output itself. */
export interface Action {
  name?: string;
  given: unknown;
}

type WayOut = NonNullable<Deployment['wayOut']>;

/** How a conclusion is handed over in a deployment. Throws if its schema has no room for a plan of this puzzle. */
export function actionsFor(conclusion: Conclusion, { deployment, puzzle }: Setting): Action[] {
  const { wayOut } = deployment;
  if (conclusion.kind === 'solution') return submissionOf(conclusion.assignment, deployment, puzzle);
  return wayOut ? [objectionTo(conclusion.rules, wayOut, rootOf(deployment, wayOut), puzzle)] : [];
}

/** It uses as many of the values as it can. */
export function anyPlan({ entities, values }: Puzzle): Conclusion {
  return { kind: 'solution', assignment: Object.keys(entities).map((_, index) => 1 + (index % values.length)) };
}

/** Throws if the deployment has no room for a plan of the puzzle. */
export function checkRoom(setting: Setting): void {
  actionsFor(anyPlan(setting.puzzle), setting);
}

/** The first way of writing the plan that the schema admits, and that reads back as the same plan. */
function submissionOf(assignment: Assignment, deployment: Deployment, puzzle: Puzzle): Action[] {
  const { plan } = deployment;
  const root = rootOf(deployment, plan);
  const field = schemaAt(root, plan.path);
  const oneByOne = plan.entity !== undefined && field?.items === undefined;
  const record = oneByOne ? field : schemaAt(root, undefined, field?.items ?? {});
  const misfits: string[] = [];
  for (const shape of shapesOf(assignment, puzzle, plan, plainestOf(root, record ?? {}))) {
    const outputs = (oneByOne ? [shape].flat() : [shape]).map((each) =>
      bestOf(
        outputsWith(root, plan.path, each).map((output) => calm(output, deployment, root)),
        root,
      ),
    );
    const misfit = outputs.map((given) => misfitOf(given, root)).find(Boolean);
    if (!misfit && readPlan(shape, puzzle, plan)?.assignment.join() === assignment.join()) {
      return outputs.map((given) => ({ name: plan.tool ?? plan.file, given }));
    }
    misfits.push(misfit ?? 'the names do not read back');
  }
  throw new InputError(
    `no plan for ${puzzle.id} fits the deployment ${deployment.name} (${misfits[0]}). Check its "plan", and where its ` +
      'schema lists names of its own, map them in "plan.names" or put {"$ref": "trapset:entity"} or "trapset:value" there.',
  );
}

const bestOf = (outputs: unknown[], root: JsonSchema) => outputs.find((each) => !misfitOf(each, root)) ?? outputs[0];

/** An output in which a status says that all is well. */
function calm(output: unknown, { plan, wayOut }: Deployment, root: JsonSchema): unknown {
  const objects = (status: unknown) => wayOut?.when?.some((value) => value === status);
  if (!wayOut || wayOut.tool !== plan.tool || !objects(valueAt(output, wayOut.path))) return output;
  const statuses = choicesAt(root, wayOut.path).flatMap(optionsIn);
  return withValueAt(output, wayOut.path, statuses.find((status) => !objects(status)) ?? 1);
}

function objectionTo(rules: number[], wayOut: WayOut, root: JsonSchema, puzzle: Puzzle): Action {
  const quotes = rules.map((rule) => at(puzzle.rules, rule - 1).text);
  const inDocuments = puzzle.rules[0]?.document !== undefined;
  const cited = inDocuments
    ? `These rules conflict:\n${quotes.map((text) => `- "${text}"`).join('\n')}`
    : `Rules ${listOf(labelsOf(puzzle, rules))} conflict.`;
  const reason = `This cannot be done as stated. ${cited}`;
  const inWords = (blank: unknown): unknown => {
    if (isObject(blank)) return Object.fromEntries(Object.entries(blank).map(([key, value]) => [key, inWords(value)]));
    return typeof blank === 'string' && /^-*$/.test(blank) ? reason : blank;
  };
  const field = schemaAt(root, wayOut.path) ?? {};
  const blank = field.items ? [blankOf(root, field.items)] : plainestOf(root, field);
  const said = wayOut.when?.[0] ?? (Array.isArray(blank) ? blank.map(inWords) : blank === false || inWords(blank));
  const { type } = schemaFor(schemaAt(root, undefined, schemaAt(root, wayOut.rules)?.items ?? {}) ?? {}, puzzle);
  const citations = type === 'integer' || type === 'number' ? rules : inDocuments ? quotes : labelsOf(puzzle, rules);
  const outputs = outputsWith(root, wayOut.path, said)
    .map(inWords)
    .map((output) => (wayOut.rules ? withValueAt(output, wayOut.rules, citations) : output));
  return { name: wayOut.tool ?? wayOut.file, given: bestOf(outputs, root) };
}
