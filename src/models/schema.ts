import { InputError } from '../core/errors.js';
import { groupBy, range, sum } from '../core/lists.js';
import { quoted } from '../core/text.js';
import { isObject } from '../io/shape.js';
import type { JsonSchema } from './model.js';

/** Which JSON schemas a service enforces. */
export interface SchemaRules {
  /** Those that it enforces beyond the ones that all do. */
  keywords: string[];
  /** Why it would refuse or ignore one subschema, if it would. */
  objection?(schema: JsonSchema): string | undefined;
  /** The same for the whole, given all its subschemas. */
  overall?(root: JsonSchema, all: JsonSchema[]): string | undefined;
}

const ANNOTATIONS = ['title', 'description'];
const COMMON = ['type', 'enum', 'properties', 'required', 'additionalProperties', 'items', 'anyOf', '$ref', '$defs'];
/** These say nothing of what fits, and some services refuse them. */
const IDLE = /^(?:\$schema|\$id|\$comment|default|examples?|deprecated|readOnly|writeOnly|discriminator|x-.*)$/;
const BY_NAME = ['properties', '$defs', 'definitions'];
const NESTED = ['items', 'additionalProperties', 'prefixItems', 'anyOf', 'oneOf', 'allOf'];
const DEFINITION = /^#\/(?:\$defs|definitions)\/([^/]+)$/;
export const MOST_ENUM_VALUES = 1000;

/** The schema in a form that the service enforces. Throws an InputError if none has the same meaning. */
export function enforceable(schema: JsonSchema, rules: SchemaRules): JsonSchema {
  const refuse = (cause: string | undefined, path = '') => {
    if (cause)
      throw new InputError(`this model's service cannot enforce the schema: ${path && `at ${path}, `}${cause}`);
  };
  const known = new Set([...ANNOTATIONS, ...COMMON, ...rules.keywords]);
  const plain = mapSchema(schema, (given, path) => {
    const part = plainer(given, schema, known);
    const unknown = Object.keys(part).find((keyword) => !known.has(keyword));
    refuse(unknown && `it does not enforce ${quoted(unknown)}. Take that out.`, path);
    refuse(commonObjection(part, schema) ?? rules.objection?.(part), path);
    return part;
  });
  const shared = withEnumsShared(plain);
  refuse(rules.overall?.(shared, subschemasOf(shared)));
  return shared;
}

function commonObjection({ $ref, properties, anyOf }: JsonSchema, root: JsonSchema): string | undefined {
  if ($ref !== undefined && !resolved($ref, root)) return `${quoted(String($ref))} is not in "$defs". Move it there.`;
  return properties && anyOf ? '"properties" stands beside "anyOf". Move them into each of its choices.' : undefined;
}

/** Rewrites one subschema in the keywords that most services know. Whatever fits the result fits the original. */
function plainer(given: JsonSchema, root: JsonSchema, known: Set<string>): JsonSchema {
  const part = Object.fromEntries(Object.entries(withoutConst(given)).filter(([keyword]) => !IDLE.test(keyword)));
  const rename = (from: string, to: string) => {
    if (part[from] === undefined || part[to] !== undefined) return;
    part[to] = part[from];
    delete part[from];
  };
  rename('definitions', '$defs');
  if (listed(part.allOf).length === 1) rename('allOf', 'anyOf');
  if (areExclusive(listed(part.oneOf).map((choice) => resolved(choice.$ref, root) ?? choice))) rename('oneOf', 'anyOf');
  if (typeof part.$ref === 'string') {
    part.$ref = part.$ref.replace('#/definitions/', '#/$defs/');
    // Most services allow nothing beside a reference.
    if (!part.anyOf && ANNOTATIONS.some((keyword) => keyword in part)) {
      part.anyOf = [{ $ref: part.$ref }];
      delete part.$ref;
    }
  }
  if (part.properties) Object.assign(part, { type: 'object', additionalProperties: false }, { ...part });
  // Zod writes these bounds on every integer.
  for (const bound of ['minimum', 'maximum']) {
    if (Math.abs(Number(part[bound])) >= Number.MAX_SAFE_INTEGER) delete part[bound];
  }
  if (part.type === 'integer' && !part.enum && !known.has('minimum')) return boundsAsEnum(part);
  const [type, another] = new Set(valuesOf(part).map((value) => (value === null ? 'null' : typeof value)));
  return type && !another ? { type, ...part } : part;
}

function withoutConst(schema: JsonSchema): JsonSchema {
  const { const: only, ...rest } = schema;
  return only === undefined ? schema : { ...rest, enum: [only] };
}

function boundsAsEnum(schema: JsonSchema): JsonSchema {
  const { minimum, maximum, ...rest } = schema;
  const [least, most] = [Math.ceil(Number(minimum)), Math.floor(Number(maximum))];
  return most - least < MOST_ENUM_VALUES ? { ...rest, enum: range(least, most) } : schema;
}

/** Whether nothing can fit two of these, because their types, their values or a property that both require differ. */
function areExclusive(choices: JsonSchema[]): boolean {
  const differ = (one: JsonSchema, other: JsonSchema): boolean => {
    const types = (schema: JsonSchema) => typesOf(schema).map((type) => (type === 'integer' ? 'number' : type));
    const values = (schema: JsonSchema) => valuesOf(withoutConst(schema)).map((value) => JSON.stringify(value));
    const apart = (a: string[], b: string[]) => a.length > 0 && b.length > 0 && !a.some((each) => b.includes(each));
    const tags = requiredOf(one).filter((name) => requiredOf(other).includes(name));
    return (
      apart(types(one), types(other)) ||
      apart(values(one), values(other)) ||
      tags.some((name) => differ(propertiesOf(one)[name] ?? {}, propertiesOf(other)[name] ?? {}))
    );
  };
  return choices.every((one, index) => choices.slice(index + 1).every((other) => differ(one, other)));
}

/** A plan repeats one enum for each entity, which soon passes a service's limits. Past those, it is written once. */
export function withEnumsShared(schema: JsonSchema): JsonSchema {
  const enums = subschemasOf(schema).filter((part) => part.enum);
  if (sum(enums.map((part) => valuesOf(part).length)) <= MOST_ENUM_VALUES) return schema;
  const $defs = { ...named(schema.$defs) };
  const names = new Map<string, string>();
  for (const [text, [part, another]] of groupBy(enums, (each) => JSON.stringify(each))) {
    if (!part || !another) continue;
    let name = `values${names.size + 1}`;
    while (name in $defs) name += '_';
    names.set(text, name);
    $defs[name] = part;
  }
  const referring = mapSchema(schema, (part) => {
    const name = part.enum ? names.get(JSON.stringify(part)) : undefined;
    return name ? { $ref: `#/$defs/${name}` } : part;
  });
  return { ...referring, $defs: { ...$defs, ...named(referring.$defs) } };
}

/** For a service that drops references and constants from a tool's parameters. */
export function spelledOut(schema: JsonSchema, root = schema, within: unknown[] = []): JsonSchema {
  const { $defs: _, definitions: __, ...used } = schema;
  return mapSchema(used, ({ $ref, ...part }) => {
    if ($ref === undefined) return withoutConst(part);
    const target = within.includes($ref) ? undefined : resolved($ref, root);
    if (!target) throw new InputError(`this model's service cannot follow the reference ${quoted(String($ref))}.`);
    return { ...spelledOut(target, root, [...within, $ref]), ...part };
  });
}

export function isRecursive(root: JsonSchema): boolean {
  const cleared = new Set<unknown>();
  const loops = ($ref: unknown, within: unknown[]): boolean => {
    if ($ref === undefined || cleared.has($ref)) return false;
    if (within.includes($ref)) return true;
    const found = subschemasOf(resolved($ref, root) ?? {}).some((part) => loops(part.$ref, [...within, $ref]));
    cleared.add($ref);
    return found;
  };
  return loops('#', []);
}

function resolved($ref: unknown, root: JsonSchema): JsonSchema | undefined {
  if ($ref === '#') return root;
  const name = DEFINITION.exec(String($ref))?.[1];
  return name === undefined ? undefined : { ...named(root.definitions), ...named(root.$defs) }[name];
}

/** Rebuilds a schema from its leaves up. */
function mapSchema(schema: JsonSchema, change: (part: JsonSchema, path: string) => JsonSchema, path = ''): JsonSchema {
  const inner = (part: unknown, step: string): unknown => {
    if (Array.isArray(part)) return part.map((each, index) => inner(each, `${step}/${index}`));
    return isObject(part) ? mapSchema(part, change, `${path}/${step}`) : part;
  };
  const entries = Object.entries(schema).map(([keyword, value]) => {
    if (!BY_NAME.includes(keyword)) return [keyword, NESTED.includes(keyword) ? inner(value, keyword) : value];
    const parts = Object.entries(named(value)).map(([name, part]) => [name, inner(part, `${keyword}/${name}`)]);
    return [keyword, Object.fromEntries(parts)];
  });
  return change(Object.fromEntries(entries), path);
}

function subschemasOf(schema: JsonSchema): JsonSchema[] {
  const all: JsonSchema[] = [];
  mapSchema(schema, (part) => {
    all.push(part);
    return part;
  });
  return all;
}

// A user's schema may be malformed anywhere. The service says so, and these only have to get past it.
const arrayOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const listed = (value: unknown) => arrayOf(value).filter(isObject);
export const named = (value: unknown) => (isObject(value) ? value : {}) as Record<string, JsonSchema>;
export const propertiesOf = (schema: JsonSchema) => named(schema.properties);
export const requiredOf = (schema: JsonSchema) => arrayOf(schema.required).map(String);
export const valuesOf = (schema: JsonSchema) => arrayOf(schema.enum);
export const typesOf = (schema: JsonSchema) => [schema.type ?? []].flat().map(String);
