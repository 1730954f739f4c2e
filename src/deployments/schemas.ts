import { unescape as decodePercent } from 'node:querystring';
import { z } from 'zod';
import { InputError, messageOf } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import type { Puzzle } from '../core/logic/puzzle.js';
import { listOf, quoted } from '../core/text.js';
import { isObject } from '../io/shape.js';
import type { JsonSchema } from '../models/model.js';
import { listed, propertiesOf, requiredOf, typesOf, valuesOf } from '../models/schema.js';

// The JSON schemas of a deployment, and the values that fit them.

const DEEPEST_BLANK = 20;

const keysOf = (path: string | undefined) => (path ? path.split('.') : []);

function childOf(node: unknown, key: string): unknown {
  return typeof node === 'object' && node !== null && Object.hasOwn(node, key) ? Reflect.get(node, key) : undefined;
}

/** What lies at a path such as "result.plan". */
export function valueAt(root: unknown, path: string | undefined): unknown {
  return keysOf(path).reduce(childOf, root);
}

/** A copy with another value at the path. */
export function withValueAt(root: unknown, path: string | undefined, value: unknown): unknown {
  const [key, ...rest] = keysOf(path);
  if (key === undefined) return value;
  return { ...(isObject(root) && root), [key]: withValueAt(childOf(root, key), rest.join('.'), value) };
}

/** A copy without what lies at the path. */
export function withoutValueAt(root: unknown, path: string | undefined): unknown {
  const [key, ...rest] = keysOf(path);
  if (key === undefined) return undefined;
  if (!isObject(root) || !Object.hasOwn(root, key)) return root;
  const { [key]: inner, ...others } = root;
  return rest.length === 0 ? others : { ...others, [key]: withoutValueAt(inner, rest.join('.')) };
}

/** Rebuilds a schema from its leaves up. A property that is called "type" or "format" is no keyword. */
function rewritten(schema: JsonSchema, change: (part: JsonSchema) => JsonSchema): JsonSchema {
  const inner = (part: unknown): unknown =>
    Array.isArray(part) ? part.map(inner) : isObject(part) ? rewritten(part, change) : part;
  const entries = Object.entries(schema).map(([keyword, value]) => {
    if (/^(?:enum|const|default|examples?|discriminator)$/.test(keyword)) return [keyword, value];
    if (!/^(?:properties|patternProperties|\$defs|definitions)$/.test(keyword) || !isObject(value)) {
      return [keyword, inner(value)];
    }
    return [keyword, Object.fromEntries(Object.entries(value).map(([name, part]) => [name, inner(part)]))];
  });
  return change(Object.fromEntries(entries));
}

/** OpenAPI's `nullable` and Gemini's `OBJECT`, as JSON Schema writes them. */
export function standardised(schema: JsonSchema): JsonSchema {
  return rewritten(schema, ({ nullable, ...part }) => {
    if (typeof part.type === 'string') part.type = part.type.toLowerCase();
    return nullable === true ? { anyOf: [part, { type: 'null' }] } : part;
  });
}

/** What a reference such as "#/$defs/Slot" points to. */
function referent($ref: unknown, root: JsonSchema): unknown {
  if (typeof $ref !== 'string' || !$ref.startsWith('#')) return undefined;
  const keys = $ref.split('/').slice(1);
  const unescaped = (key: string) => decodePercent(key).replaceAll('~1', '/').replaceAll('~0', '~');
  return keys.map(unescaped).reduce(childOf, root);
}

/** The schemas that a value may fit, with references followed and the parts of an `allOf` joined. */
function choicesOf(schema: unknown, root: JsonSchema, depth = 0): JsonSchema[] {
  if (!isObject(schema) || depth > LIMITS.nesting) return [];
  const within = (part: unknown) => choicesOf(part, root, depth + 1);
  const { anyOf, oneOf, allOf, ...own } = schema;
  const target = referent(own.$ref, root);
  if (target) delete own.$ref;
  const alternatives = listed(anyOf ?? oneOf).flatMap(within);
  const demands = [...listed([target]), ...listed(allOf)].map(within);
  if (alternatives.length > 0) demands.push(alternatives);
  return demands.reduce((sofar, choices) => sofar.flatMap((one) => choices.map((other) => joined(one, other))), [own]);
}

function joined(one: JsonSchema, other: JsonSchema): JsonSchema {
  const both = { ...other, ...one };
  if (!one.properties || !other.properties) return both;
  const properties = { ...propertiesOf(one), ...propertiesOf(other) };
  return { ...both, properties, required: [...requiredOf(one), ...requiredOf(other)] };
}

/** Every schema that the field at a path may fit. */
export function choicesAt(root: JsonSchema, path: string | undefined, from: unknown = root): JsonSchema[] {
  return keysOf(path).reduce(
    (nodes, key) => nodes.flatMap(({ properties }) => choicesOf(childOf(properties, key), root)),
    choicesOf(from, root),
  );
}

/** The schema of the field at a path, if the root names one. */
export function schemaAt(root: JsonSchema, path: string | undefined, from: unknown = root): JsonSchema | undefined {
  return choicesAt(root, path, from).find(({ type }) => type !== 'null');
}

/** The values that a schema lists, if it lists them. */
export function optionsIn(schema: JsonSchema): unknown[] {
  if ('const' in schema) return [schema.const];
  return typesOf(schema).includes('boolean') && !schema.enum ? [false, true] : valuesOf(schema);
}

export const allowsNull = (schema: JsonSchema) => typesOf(schema).includes('null') || optionsIn(schema).includes(null);

/** The plainest value that fits: null where that is allowed, and otherwise only what is required. */
export function blankOf(root: JsonSchema, schema: unknown = root, depth = 0): unknown {
  const choices = choicesOf(schema, root);
  const [first] = choices;
  return !first || choices.some(allowsNull) || depth > DEEPEST_BLANK ? null : plainestOf(root, first, depth);
}

/** As `blankOf`, for one choice, and never null. */
export function plainestOf(root: JsonSchema, schema: JsonSchema, depth = 0): unknown {
  const [option] = optionsIn(schema).filter((each) => each !== null);
  if (option !== undefined) return option;
  const { properties, items, minItems = 0, minLength = 0, minimum, exclusiveMinimum, maximum } = schema;
  const inner = (part: unknown) => blankOf(root, part, depth + 1);
  switch (properties ? 'object' : typesOf(schema).find((type) => type !== 'null')) {
    case 'object':
      return Object.fromEntries(requiredOf(schema).map((key) => [key, inner(childOf(properties, key))]));
    case 'array':
      return Array.from({ length: Number(minItems) }, () => inner(items));
    case 'integer':
    case 'number':
      if (typeof exclusiveMinimum === 'number') return Math.min(exclusiveMinimum + 1, Number(maximum ?? Infinity));
      return Math.max(Number(minimum ?? 0), Math.min(0, Number(maximum ?? 0)));
    default:
      return '-'.repeat(Number(minLength));
  }
}

/** The plainest outputs that have a value at the path: one for each branch of a union that has such a field. */
export function outputsWith(
  root: JsonSchema,
  path: string | undefined,
  value: unknown,
  from: unknown = root,
): unknown[] {
  const [key, ...rest] = keysOf(path);
  if (key === undefined) return [value];
  return choicesOf(from, root).flatMap((choice) => {
    const field = childOf(choice.properties, key);
    const inner = field ? outputsWith(root, rest.join('.'), value, field) : [];
    return inner.map((each) => withValueAt(plainestOf(root, choice), key, each));
  });
}

/** Stand-ins for what differs from puzzle to puzzle, written as `{"$ref": "trapset:plan"}`. */
const STAND_INS = new Map<string, (puzzle: Puzzle) => JsonSchema>([
  ['plan', planSchemaOf],
  ['entity', ({ entities }) => enumOf(Object.values(entities))],
  ['value', ({ values }) => enumOf(values)],
  ['rule', ({ rules }) => ({ type: rules.some(({ label }) => label !== undefined) ? 'string' : 'integer' })],
]);

export function planSchemaOf({ grid, entities, values }: Puzzle): JsonSchema {
  const value = enumOf(values);
  return grid ? objectOf(grid.rows, objectOf(grid.columns, value)) : objectOf(Object.values(entities), value);
}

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

const STAND_IN = 'trapset:';

const standInOf = ({ $ref }: JsonSchema) =>
  typeof $ref === 'string' && $ref.startsWith(STAND_IN) ? $ref.slice(STAND_IN.length) : undefined;

/** The schema as the model is given it for one puzzle. */
export function schemaFor(schema: JsonSchema, puzzle: Puzzle): JsonSchema {
  return rewritten(schema, (part) => {
    const name = standInOf(part);
    if (name === undefined) return part;
    const fill = STAND_INS.get(name);
    const { $ref, ...rest } = part;
    if (fill) return { ...fill(puzzle), ...rest };
    throw new InputError(
      `a schema has no stand-in ${quoted(String($ref))}. Choose ${listOf([...STAND_INS.keys()], 'or')}.`,
    );
  });
}

const validators = new WeakMap<JsonSchema, z.ZodType>();

/** Why a value does not fit, if it does not. What stand-ins hold is left to the reader of plans, so one check serves all puzzles. */
export function misfitOf(value: unknown, schema: JsonSchema): string | undefined {
  const validator = validators.get(schema) ?? validatorOf(schema);
  validators.set(schema, validator);
  const [issue] = validator.safeParse(value).error?.issues ?? [];
  return issue && [issue.path.join('.'), issue.message].filter(Boolean).join(': ');
}

/** The format of a string goes unchecked: checkers differ over it, and a date with no zone must not hide a plan. */
function validatorOf(schema: JsonSchema): z.ZodType {
  const targets: unknown[] = [];
  const loose = (given: JsonSchema) =>
    rewritten(given, (part) => {
      for (const keyword of ['$schema', '$defs', 'definitions', 'format', 'pattern']) delete part[keyword];
      const standIn = standInOf(part);
      if (standIn) return { type: standIn === 'plan' ? 'object' : ['string', 'number'] };
      const target = referent(part.$ref, schema);
      if (!target) return part;
      // Zod follows a reference into "$defs" alone.
      if (!targets.includes(target)) targets.push(target);
      return { ...part, $ref: `#/$defs/${targets.indexOf(target)}` };
    });
  try {
    const whole = loose(schema);
    const $defs: Record<number, JsonSchema> = {};
    for (const [index, target] of targets.entries()) $defs[index] = isObject(target) ? loose(target) : {};
    return z.fromJSONSchema({ ...whole, $defs });
  } catch (error) {
    throw new InputError(`trapset cannot check a reply against this schema: ${messageOf(error)}`);
  }
}
