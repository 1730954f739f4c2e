// What each service's documentation says that it enforces. A limit that it does not publish stops the arm when it is met.
import { sum } from '../../core/lists.js';
import { quoted } from '../../core/text.js';
import { isObject } from '../../io/shape.js';
import type { JsonSchema } from '../model.js';
import {
  isRecursive,
  listed,
  MOST_ENUM_VALUES,
  named,
  propertiesOf,
  requiredOf,
  type SchemaRules,
  typesOf,
  valuesOf,
} from '../schema.js';

const BOUNDS = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'];
const SIZES = ['minItems', 'maxItems', 'minLength', 'maxLength'];
const FORMATS = ['date-time', 'time', 'date', 'duration', 'email', 'hostname', 'ipv4', 'ipv6', 'uuid'];

export const OPENAI_SCHEMAS: SchemaRules = {
  keywords: [...BOUNDS, ...SIZES, 'multipleOf', 'pattern', 'format'],
  objection(schema) {
    const [optional] = optionalIn(schema);
    if (optional !== undefined) return `${quoted(optional)} is optional. List it in "required", and let it be null.`;
    const literal = [...namesIn(schema), ...stringsIn(schema)].find((text) => /["\n]/.test(text));
    if (literal) return `${quoted(literal)} holds a quotation mark or a line break.`;
    return looseness(schema) ?? oddFormat(schema, FORMATS);
  },
  overall(root, all) {
    if (root.type !== 'object' || root.anyOf) return 'its top level must be one object.';
    const texts = all.flatMap((part) => [...namesIn(part), ...Object.keys(named(part.$defs)), ...stringsIn(part)]);
    const longEnums = all.map(stringsIn).filter(({ length }) => length > 250);
    return (
      over(5000, 'properties', all.flatMap(namesIn).length) ??
      over(10, 'levels of nesting', depthOf(root)) ??
      over(MOST_ENUM_VALUES, 'enum values', all.flatMap(valuesOf).length) ??
      over(120_000, 'characters of names and values', texts.join('').length) ??
      over(15_000, 'characters in one long enum', Math.max(0, ...longEnums.map((each) => each.join('').length)))
    );
  },
};

export const ANTHROPIC_SCHEMAS: SchemaRules = {
  keywords: ['minItems', 'pattern', 'format'],
  objection(schema) {
    if (Number(schema.minItems) > 1) return 'it does not enforce a "minItems" over 1.';
    return looseness(schema) ?? oddFormat(schema, [...FORMATS, 'uri']);
  },
  overall(root, all) {
    if (isRecursive(root)) return 'it refers to itself.';
    const unions = all.filter((part) => listed(part.anyOf).length > 1 || typesOf(part).length > 1);
    return (
      over(24, 'optional properties', sum(all.map((part) => optionalIn(part).length))) ??
      over(16, 'properties with a choice of types', unions.length)
    );
  },
};

export const GEMINI_SCHEMAS: SchemaRules = {
  keywords: ['minimum', 'maximum', 'minItems', 'maxItems', 'prefixItems', 'format', 'propertyOrdering'],
  objection: (schema) =>
    valuesOf(schema).every((value) => value === null || ['string', 'number'].includes(typeof value))
      ? undefined
      : 'it enforces an enum of strings or numbers only.',
};

/** llama.cpp's grammars, which Ollama uses too, pass over what they do not know without a word. */
export const GRAMMAR_SCHEMAS: SchemaRules = {
  keywords: [...BOUNDS, ...SIZES, 'pattern', 'format'],
  objection(schema) {
    if (typesOf(schema).includes('number') && BOUNDS.some((bound) => bound in schema)) {
      return 'it enforces bounds on integers only.';
    }
    if (schema.pattern && !/^\^.*\$$/s.test(String(schema.pattern))) return 'a pattern must run from ^ to $.';
    return oddFormat(schema, ['date-time', 'time', 'date', 'uuid']);
  },
};

/** The server is unknown, so only what no common one enforces is refused. */
export const COMPATIBLE_SCHEMAS: SchemaRules = { keywords: [...OPENAI_SCHEMAS.keywords, 'prefixItems'] };

const namesIn = (schema: JsonSchema) => Object.keys(propertiesOf(schema));
const stringsIn = (schema: JsonSchema) => valuesOf(schema).filter((value) => typeof value === 'string');

function optionalIn(schema: JsonSchema): string[] {
  const required = new Set(requiredOf(schema));
  return namesIn(schema).filter((name) => !required.has(name));
}

function looseness(schema: JsonSchema): string | undefined {
  if (!schema.type && !schema.enum && !schema.anyOf && !schema.$ref) return 'any value is allowed. Give it a "type".';
  if (valuesOf(schema).some((value) => value && typeof value === 'object')) return 'an enum holds an object or a list.';
  return typesOf(schema).includes('object') && schema.additionalProperties !== false
    ? 'an object may have properties of any name. List them, and set "additionalProperties" to false.'
    : undefined;
}

function oddFormat({ format }: JsonSchema, formats: string[]): string | undefined {
  return !format || formats.includes(String(format))
    ? undefined
    : `it does not know the format ${quoted(String(format))}.`;
}

function over(most: number, what: string, found: number): string | undefined {
  return found > most ? `it has ${found} ${what}, and the limit is ${most}.` : undefined;
}

function depthOf(schema: JsonSchema): number {
  const parts = [...Object.values(propertiesOf(schema)), schema.items, ...listed(schema.anyOf)].filter(isObject);
  return Number(Boolean(schema.properties)) + Math.max(0, ...parts.map(depthOf));
}
