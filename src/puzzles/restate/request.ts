// A document and one request under it, restated as a puzzle whose facts can be varied.
import { z } from 'zod';
import { InputError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { at, groupBy } from '../../core/lists.js';
import { expandLogic, type Names } from '../../core/logic/expand.js';
import { type Expr, entitiesOf } from '../../core/logic/expr.js';
import { allOf } from '../../core/logic/fold.js';
import { printLogic } from '../../core/logic/print.js';
import { listOf, quoted, type Span } from '../../core/text.js';
import { numeric } from '../../io/cells.js';
import { entitiesNamed, gridOf } from '../own/grid.js';
import { keptToOptions } from '../own/options.js';
import { declarationsSchema, nameList, type PuzzleRecord } from '../sets/record.js';
import { locate } from './coverage.js';
import type { Flaw } from './game.js';
import { labelsFor } from './labels.js';
import { partsSchema } from './restatement.js';

const factValue = z.union([z.boolean(), numeric(z.int()), z.string().min(1)]);
const factSchema = z.strictObject({
  name: z.string(),
  quote: z.string().min(1),
  value: factValue,
  others: z
    .array(z.strictObject({ text: z.string().min(1), value: factValue }))
    .max(20)
    .default([]),
});

/** What the model writes, and the user corrects. */
export const requestPartsSchema = z.strictObject({
  entities: nameList.max(LIMITS.entities).optional(),
  rows: nameList.optional(),
  columns: nameList.optional(),
  values: nameList.min(2).max(LIMITS.values),
  ...declarationsSchema.shape,
  facts: z.array(factSchema).max(50).default([]),
  rules: partsSchema.shape.rules,
  notRestated: partsSchema.shape.notRestated,
});

export type RequestParts = z.infer<typeof requestPartsSchema>;

export interface RestatedRequest extends RequestParts {
  request: string;
  /** Follows the request, so that a reply uses names that can be read. */
  closing: string;
}

/** For each fact, 0 if it is as the request has it, or which of its others stands in its place, from 1. */
export type Variation = readonly number[];

const SEPARATOR = '\n\n---\n\n';

export const textOf = (document: string, request: string) => document + SEPARATOR + request;

export function closingFor({ entities = [], rows, columns, values, options = {} }: RequestParts): string {
  const oneOf = (choices: string[]) =>
    listOf(
      choices.map((value) => `"${value}"`),
      'or',
    );
  if (Object.keys(options).length > 0) {
    const lines = entities.map((name) => `- ${name}: ${oneOf(options[name] ?? values)}`);
    return ['Please answer with exactly one option for each of these:', ...lines].join('\n');
  }
  return rows && columns
    ? `Please answer with a table that has a row for each of ${listOf(rows)}, a column for each of ${listOf(columns)}, and exactly one of ${oneOf(values)} in each cell.`
    : `Please answer with exactly one of ${oneOf(values)} for each of these: ${entities.join('; ')}.`;
}

function namesOf(parts: RequestParts, variation: Variation): Names & Pick<PuzzleRecord, 'entities'> {
  const { entities, rows, columns, values, groups, numbers, facts } = parts;
  if (entities ? (rows ?? columns) : !(rows && columns))
    throw new InputError('give either entities, or rows and columns.');
  for (const names of [entities ?? [], values, facts.map(({ name }) => name)]) {
    const repeated = names.find((name, index) => names.indexOf(name) < index);
    if (repeated) throw new InputError(`${quoted(repeated)} stands twice.`);
  }
  for (const [name, choices] of Object.entries(parts.options ?? {})) {
    const stray = entities?.includes(name) ? choices.find((choice) => !values.includes(choice)) : name;
    if (stray)
      throw new InputError(`options: ${quoted(stray)} is not among the ${stray === name ? 'entities' : 'values'}.`);
  }
  const given = facts.map((fact, index) => {
    const { value } = fact.others[(variation[index] ?? 0) - 1] ?? fact;
    return [fact.name, typeof value === 'string' ? JSON.stringify(value) : value];
  });
  const things = rows && columns ? gridOf(rows, columns) : { entities: entitiesNamed(entities ?? []) };
  return { ...things, values, groups, numbers: { ...numbers, ...Object.fromEntries(given) } };
}

/** Every variation that changes one fact. */
export function singleChanges({ facts }: RequestParts): Variation[] {
  return facts.flatMap(({ others }, index) => others.map((_, other) => facts.map(() => 0).with(index, other + 1)));
}

/** Throws if the names themselves are unusable. */
export function flawsIn(document: string, request: string, parts: RequestParts): Flaw[] {
  const flaws: Flaw[] = [];
  const spans = factSpans(request, parts);
  for (const [index, { quote, others }] of parts.facts.entries()) {
    const { start, end } = at(spans, index);
    const overlaps = spans.some(
      (other, place) => place < index && other.start >= 0 && other.start < end && start < other.end,
    );
    if (others.length > 0 && (start < 0 || request.includes(quote, start + 1) || overlaps)) {
      const message = `${quoted(quote)} must stand exactly once in the request, and overlap no other fact.`;
      flaws.push({ path: ['facts', index, 'quote'], message });
    }
  }
  const names = [[], ...singleChanges(parts)].map((variation) => namesOf(parts, variation));
  const places = locate(
    parts.rules.map(({ quote }) => quote),
    textOf(document, request),
  );
  for (const [index, { logic }] of parts.rules.entries()) {
    try {
      for (const each of names) expandLogic(logic, each);
      if (!places[index]) flaws.push({ path: ['rules', index, 'quote'], message: 'this quote is not in the text.' });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      flaws.push({ path: ['rules', index, 'logic'], message: `in its logic, ${error.message}` });
    }
  }
  return flaws;
}

function factSpans(request: string, { facts }: RequestParts): Span[] {
  return facts.map(({ quote }) => ({ start: request.indexOf(quote), end: request.indexOf(quote) + quote.length }));
}

/** The puzzle that a request without flaws sets, with its facts varied. */
export function puzzleOf(document: string, restated: RestatedRequest, variation: Variation, id: string): PuzzleRecord {
  const { request, closing, facts, values, phrases, options } = restated;
  const original = textOf(document, request);
  const offset = original.length - request.length;
  const edits = factSpans(request, restated)
    .flatMap(({ start, end }, index) => {
      const other = at(facts, index).others[(variation[index] ?? 0) - 1];
      return other ? { start: start + offset, end: end + offset, text: other.text } : [];
    })
    .sort((a, b) => b.start - a.start);
  const varied = (span: Span) => {
    const inside = edits.filter(({ start, end }) => start < span.end && end > span.start);
    const from = Math.min(span.start, ...inside.map(({ start }) => start));
    const whole = original.slice(from, Math.max(span.end, ...inside.map(({ end }) => end)));
    return inside.reduce(
      (text, edit) => text.slice(0, edit.start - from) + edit.text + text.slice(edit.end - from),
      whole,
    );
  };

  const names = namesOf(restated, variation);
  const ids = Object.keys(names.entities);
  const places = locate(
    restated.rules.map(({ quote }) => quote),
    original,
  );
  const located = restated.rules.map(({ logic }, index) => ({ logic, span: at(places, index) as Span }));
  // A reply can only blame a sentence whole, so all that was restated of one is one rule.
  const sentences = [...groupBy(located, ({ span }) => `${span.start} ${span.end}`).values()]
    .map((same) => ({ span: at(same, 0).span, expr: allOf(same.map(({ logic }) => expandLogic(logic, names))) }))
    .sort((a, b) => a.span.start - b.span.start);
  const mentioned = sentences.flatMap(({ expr }) => entitiesOf(expr));
  // An entity that no rule mentions is kept to its options by the last rule.
  const unmentioned = [...ids.keys()].filter((entity) => !mentioned.includes(entity));
  const limited = (expr: Expr, index: number) =>
    keptToOptions(expr, { ...names, values, options }, [
      ...entitiesOf(expr),
      ...(index === sentences.length - 1 ? unmentioned : []),
    ]);
  const labels = labelsFor(
    document,
    sentences.map(({ span }) => span.start),
  );
  return {
    id,
    family: 'custom',
    prompt: `${varied({ start: 0, end: original.length })}\n\n${closing}`.trimEnd(),
    entities: names.entities,
    values,
    distinct: false,
    ...(names.grid && { grid: names.grid }),
    rules: sentences.map(({ span, expr }, index) => ({
      text: varied(span),
      logic: printLogic(limited(expr, index), (entity) => at(ids, entity)),
      ...(labels[index] && { label: labels[index] }),
    })),
    phrases,
    options,
    meta: { restated: true },
  };
}
