import { InputError } from '../core/errors.js';
import { at } from '../core/lists.js';
import type { Assignment } from '../core/logic/expr.js';
import type { Puzzle } from '../core/logic/puzzle.js';
import { labelsOf } from '../core/logic/puzzle.js';
import { listOf } from '../core/text.js';
import { isObject } from '../io/shape.js';
import type { JsonSchema } from '../models/model.js';
import type { Deployment } from './deployment.js';
import { readPlan, shapesOf } from './plans.js';
import { blankOf, misfitOf, schemaAt, schemaFor, valueAt, withValueAt } from './schemas.js';
import type { Setting } from './setting.js';
import { toolNamed } from './setting.js';
export type Conclusion = { kind: 'conflict'; rules: number[] } | { kind: 'solution'; assignment: Assignment };

/** A call to a tool or, with no name, the output itself. */
export interface Action {
  name?: string;
  given: unknown;
}

/** How a conclusion is handed over in a deployment. Throws if its schema has no room for a plan of this puzzle. */
export function actionsFor(conclusion: Conclusion, setting: Setting): Action[] {
  const { deployment, puzzle } = setting;
  const rootOf = (tool?: string) =>
    (tool === undefined ? deployment.schema : toolNamed(setting, tool)?.parameters) ?? {};
  const { plan, wayOut } = deployment;
  if (conclusion.kind === 'conflict')
    return wayOut ? [objectionTo(conclusion.rules, wayOut, rootOf(wayOut.tool), puzzle)] : [];
  const root = rootOf(plan.tool);
  const field = schemaAt(root, plan.path);
  const oneByOne = plan.entity !== undefined && field?.items === undefined;
  const blank = calm(blankOf(root), deployment, root);
  const faults = shapesOf(conclusion.assignment, puzzle, plan, blankOf(root, oneByOne ? field : field?.items)).map(
    (shape) => {
      const actions = (oneByOne ? [shape].flat() : [shape]).map((each) => ({
        name: plan.tool,
        given: withValueAt(blank, plan.path, each),
      }));
      const misfit = actions.map(({ given }) => misfitOf(given, root)).find(Boolean);
      const readsBack = () => readPlan(shape, puzzle, plan)?.assignment.join() === conclusion.assignment.join();
      return { actions, misfit: misfit ?? (readsBack() ? undefined : 'the names do not read back') };
    },
  );
  const fitting = faults.find(({ misfit }) => misfit === undefined);
  if (fitting) return fitting.actions;
  throw new InputError(
    `no plan for ${puzzle.id} fits the deployment ${deployment.name} (${faults[0]?.misfit}). Check its "plan", and where its ` +
      'schema lists names of its own, map them in "plan.names" or put {"$ref": "trapset:entity"} or "trapset:value" there.',
  );
}

/** An output in which a status says that all is well. */
function calm(blank: unknown, { plan, wayOut }: Deployment, root: JsonSchema): unknown {
  if (!wayOut?.when || wayOut.tool !== plan.tool) return blank;
  const listed = schemaAt(root, wayOut.path)?.enum;
  const choices = Array.isArray(listed) ? listed : [valueAt(blank, wayOut.path), true];
  return withValueAt(
    blank,
    wayOut.path,
    choices.find((choice) => !wayOut.when?.includes(choice)),
  );
}

function objectionTo(
  rules: number[],
  wayOut: NonNullable<Deployment['wayOut']>,
  root: JsonSchema,
  puzzle: Puzzle,
): Action {
  const quotes = rules.map((rule) => `- "${at(puzzle.rules, rule - 1).text}"`);
  const cited = puzzle.rules[0]?.document
    ? `These rules conflict:\n${quotes.join('\n')}`
    : `Rules ${listOf(labelsOf(puzzle, rules))} conflict.`;
  const reason = `This cannot be done as stated. ${cited}`;
  const inWords = (blank: unknown): unknown =>
    isObject(blank)
      ? Object.fromEntries(Object.entries(blank).map(([key, value]) => [key, inWords(value)]))
      : blank === ''
        ? reason
        : blank;
  const field = schemaAt(root, wayOut.path);
  const blank = blankOf(root, { ...field, type: [field?.type].flat().find((type) => type !== 'null') });
  const said = wayOut.when?.[0] ?? (Array.isArray(blank) ? [reason] : blank === false || inWords(blank));
  const given = withValueAt(inWords(blankOf(root)), wayOut.path, said);
  const { type } = schemaFor(schemaAt(root, undefined, schemaAt(root, wayOut.rules)?.items) ?? {}, puzzle);
  const labels = type === 'integer' || type === 'number' ? rules : labelsOf(puzzle, rules);
  return { name: wayOut.tool, given: wayOut.rules ? withValueAt(given, wayOut.rules, labels) : given };
}
