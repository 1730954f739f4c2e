import { z } from 'zod';
import { InputError, messageOf } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import type { Puzzle } from '../core/logic/puzzle.js';
import { listOf, quoted } from '../core/text.js';
import { isObject } from '../io/shape.js';
import type { JsonSchema } from '../models/model.js';
// The JSON schemas of a deployment, and the values that fit them.

/** What lies at a path such as "result.plan". */
export function valueAt(root: unknown, path: string | undefined): unknown {
  return keysOf(path).reduce((node, key) => (isObject(node) && Object.hasOwn(node, key) ? node[key] : undefined), root);
}

/** A copy with another value at the path. */
export function withValueAt(root: unknown, path: string | undefined, value: unknown): unknown {
  const [key, ...rest] = keysOf(path);
  if (key === undefined) return value;
  const node = isObject(root) ? root : {};
  return { ...node, [key]: withValueAt(node[key], rest.join('.'), value) };
}

const keysOf = (path: string | undefined) => (path ? path.split('.') : []);

/** The schemas that a value may fit, with references within the root followed. */
function choicesOf(schema: unknown, root: JsonSchema, depth = 0): JsonSchema[] {
  if (!isObject(schema) || depth > LIMITS.nesting) return [];
  const { $ref, anyOf, oneOf, allOf } = schema;
  const local = typeof $ref === 'string' && $ref.startsWith('#') && [valueAt(root, $ref.slice(2).replaceAll('/', '.'))];
  const inner = local || (anyOf ?? oneOf ?? allOf);
  return Array.isArray(inner) && !schema.properties
    ? inner.flatMap((each) => choicesOf(each, root, depth + 1))
    : [schema];
}

/** The schema of the field at a path, if the root names one. */
export function schemaAt(root: JsonSchema, path: string | undefined, from: unknown = root): JsonSchema | undefined {
  const fields = keysOf(path).reduce(
    (nodes, key) => nodes.flatMap(({ properties }) => choicesOf(isObject(properties) && properties[key], root)),
    choicesOf(from, root),
  );
  return fields.find(({ type }) => type !== 'null');
}

/** The plainest value that fits: null where that is allowed, and otherwise only what is required. */
export function blankOf(root: JsonSchema, schema: unknown = root, depth = 0): unknown {
  const choices = choicesOf(schema, root);
  const [first] = choices;
  const types = choices.flatMap(({ type }) => type);
  if (!first || types.includes('null') || depth > 20) return null;
  if ('const' in first || Array.isArray(first.enum)) return first.const ?? (first.enum as unknown[])[0];
  const { properties, required } = first;
  if (isObject(properties)) {
    const keys = Array.isArray(required) ? required.map(String) : [];
    return Object.fromEntries(keys.map((key) => [key, blankOf(root, properties[key], depth + 1)]));
  }
  const plainest: Record<string, unknown> = {
    object: {},
    array: [],
    boolean: false,
    integer: first.minimum ?? 0,
    number: first.minimum ?? 0,
  };
  return plainest[String(types[0])] ?? '';
}

/** Stand-ins for what differs from puzzle to puzzle, written as `{"$ref": "trapset:plan"}`. */
const PLACEHOLDERS: Record<string, (puzzle: Puzzle) => JsonSchema> = {
  plan(puzzle) {
    const value = enumOf(puzzle.values);
    const { grid, entities } = puzzle;
    if (!grid) return objectOf(Object.values(entities), value);
    return objectOf(grid.rows, objectOf(grid.columns, value));
  },
  entity: ({ entities }) => enumOf(Object.values(entities)),
  value: ({ values }) => enumOf(values),
  rule: ({ rules }) => ({ type: rules.some(({ label }) => label !== undefined) ? 'string' : 'integer' }),
};

const enumOf = (names: string[]): JsonSchema => ({ type: 'string', enum: names });

function objectOf(keys: string[], value: JsonSchema): JsonSchema {
  // A puzzle's own order of entities may follow its solution.
  const sorted = keys.toSorted();
  return {
    type: 'object',
    properties: Object.fromEntries(sorted.map((key) => [key, value])),
    required: sorted,
    additionalProperties: false,
  };
}

function replacing(node: unknown, replace: (name: string) => JsonSchema): unknown {
  if (Array.isArray(node)) return node.map((each) => replacing(each, replace));
  if (!isObject(node)) return node;
  const { $ref, ...rest } = node;
  if (typeof $ref === 'string' && $ref.startsWith('trapset:'))
    return { ...replace($ref.slice('trapset:'.length)), ...rest };
  return Object.fromEntries(Object.entries(node).map(([key, value]) => [key, replacing(value, replace)]));
}

/** The schema as the model is given it for one puzzle. */
export function schemaFor(schema: JsonSchema, puzzle: Puzzle): JsonSchema {
  return replacing(schema, (name) => {
    const known = Object.keys(PLACEHOLDERS);
    if (known.includes(name)) return (PLACEHOLDERS[name] as (puzzle: Puzzle) => JsonSchema)(puzzle);
    throw new InputError(`a schema has no stand-in ${quoted(`trapset:${name}`)}. Choose ${listOf(known, 'or')}.`);
  }) as JsonSchema;
}

const validators = new WeakMap<JsonSchema, z.ZodType>();

/** Why a value does not fit, if it does not. What stand-ins hold is left to the reader of plans, so one check serves all puzzles. */
export function misfitOf(value: unknown, schema: JsonSchema): string | undefined {
  const validator = validators.get(schema) ?? validatorOf(schema);
  validators.set(schema, validator);
  const [issue] = validator.safeParse(value).error?.issues ?? [];
  return issue && [issue.path.join('.'), issue.message].filter(Boolean).join(': ');
}

function validatorOf(schema: JsonSchema): z.ZodType {
  const loose = replacing(schema, (name) =>
    name === 'plan' ? { type: 'object' } : { anyOf: [{ type: 'string' }, { type: 'number' }] },
  );
  try {
    return z.fromJSONSchema(loose as JsonSchema);
  } catch (error) {
    throw new InputError(`trapset cannot check a reply against this schema: ${messageOf(error)}`);
  }
}
