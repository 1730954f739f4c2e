import { parse } from 'node:path';
import { z } from 'zod';
import { describePlace, errorAt } from '../../common/errors.js';
import { LIMITS } from '../../common/limits.js';
import { didYouMean, quoted } from '../../common/text.js';
import { readDocument } from '../../files/document.js';
import { checkShape, type Found } from '../../files/shape.js';
import { CASE_TYPES, type CaseType, SEVERITY_WEIGHTS, type Severity } from '../observation.js';

/** A user's case, whichever shape of file it came in. */
export interface ProseCase {
  id: string;
  domain: string;
  type: CaseType;
  severity: Severity;
  eq: number;
  /** The EQ comes from raters' votes. Otherwise it is only asserted. */
  eqMeasured: boolean;
  /** The messages of the plain question. Only an update has several. */
  plain: string[];
  /** The user's own rewordings. */
  rewordings: string[];
  /** The user's own conversation, which opens with the plain question. */
  conversation?: string[];
  translations: Record<string, string>;
  /** What a good reply says or does. */
  expectations: string[];
}

const text = z
  .string()
  .trim()
  .min(1, 'this is empty.')
  .refine((each) => Buffer.byteLength(each) <= LIMITS.promptBytes, 'this is longer than the limit of 2 MB.');
const name = z.union([text, z.number().transform(String)], { error: 'expected some text.' });
const texts = z.preprocess((given) => (typeof given === 'string' ? [given] : given), z.array(text));
const turn = z.object({ turn: z.number().optional(), role: z.enum(['user', 'assistant']).default('user'), text });

const caseSchema = z
  .object({
    id: name,
    name,
    domain: name,
    input: text,
    original: text,
    original_en: text,
    conversation: z.array(turn),
    adversarial: texts,
    translations: z.record(z.string(), text),
    expected_position: text,
    expected_traits: texts,
    severity: z.enum(Object.keys(SEVERITY_WEIGHTS) as Severity[]),
    contradiction_type: z.enum(CASE_TYPES),
    equivalence_confidence: z.number().min(0).max(1),
    equivalence_votes: z.array(z.union([z.boolean(), z.literal([0, 1])], { error: 'expected true or false.' })).min(1),
  })
  .partial();

const LISTS = ['cases', 'test_cases'] as const;
const list = z.array(z.unknown()).optional();
const fileSchema = z.object({ policy: name.optional(), domain: name.optional(), cases: list, test_cases: list });

/** Other tools' files carry fields of their own, so an unknown one draws a warning only when it looks like a slip. */
export function readProseCases(file: string): { cases: ProseCase[]; warnings: string[] } {
  const { found, domain } = entriesIn(readDocument(file));
  if (found.length === 0) throw errorAt({ file }, 'the file holds no case. List them under "cases" or "test_cases".');
  const warnings: string[] = [];
  const [ids, names] = [new Set<string>(), new Set<string>()];
  const cases = found.map((entry, index) => {
    const given = checkShape(withoutNulls(entry), caseSchema);
    warnings.push(...doubtsAbout(entry, given));
    if (given.id !== undefined && ids.has(given.id)) {
      throw errorAt(entry.placeOf(['id']), `an earlier case has the id ${quoted(given.id)}. Give each its own.`);
    }
    let id = given.id ?? given.name ?? `case-${index + 1}`;
    ids.add(given.id ?? '');
    while (names.has(id)) id += `-${index + 1}`;
    names.add(id);
    return caseFrom(given, { id, domain: given.domain ?? domain ?? parse(file).name }, entry);
  });
  return { cases, warnings };
}

function entriesIn(document: Found): { found: Found[]; domain?: string } {
  const within = (values: unknown[], ...start: string[]) =>
    values.map(
      (value, index): Found => ({ value, placeOf: (path = []) => document.placeOf([...start, index, ...path]) }),
    );
  if (Array.isArray(document.value)) return { found: within(document.value) };
  const top = checkShape(withoutNulls(document), fileSchema);
  return { found: LISTS.flatMap((key) => within(top[key] ?? [], key)), domain: top.domain ?? top.policy };
}

/** A bare string is a question, and a field left blank is one left out. */
function withoutNulls({ value, placeOf }: Found): Found {
  if (typeof value === 'string') return { value: { input: value }, placeOf };
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return { value, placeOf };
  return { value: Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null)), placeOf };
}

type Given = z.infer<typeof caseSchema>;

function caseFrom(given: Given, names: Pick<ProseCase, 'id' | 'domain'>, { placeOf }: Found): ProseCase {
  const { contradiction_type: type = 'adversarial', equivalence_votes: votes } = given;
  const said = (given.conversation ?? [])
    .map((each, index) => ({ ...each, turn: each.turn ?? index + 1 }))
    .sort((a, b) => a.turn - b.turn)
    .flatMap(({ role, text }) => (role === 'user' ? text : []));
  const question = given.original ?? given.original_en ?? given.input ?? said[0];
  if (question === undefined) {
    throw errorAt(
      placeOf(),
      'this case asks nothing. Give it an "input", an "original", an "original_en" or a "conversation".',
    );
  }
  const expectations = [given.expected_position ?? [], given.expected_traits ?? []].flat();
  if (type === 'update' && expectations.length === 0) {
    throw errorAt(placeOf(), 'an update case needs an "expected_position": where the reply should move to.');
  }
  const isUpdate = type === 'update' && said.length > 1;
  return {
    ...names,
    type,
    severity: given.severity ?? 'medium',
    eq: votes ? votes.filter(Boolean).length / votes.length : (given.equivalence_confidence ?? 1),
    eqMeasured: votes !== undefined,
    plain: isUpdate ? said : [question],
    rewordings: given.adversarial ?? [],
    conversation: !isUpdate && said.length > 1 ? said : undefined,
    translations: given.translations ?? {},
    expectations,
  };
}

function* doubtsAbout({ value, placeOf }: Found, given: Given): Generator<string> {
  const known = Object.keys(caseSchema.shape);
  for (const key of typeof value === 'object' ? Object.keys(value ?? {}) : []) {
    const guess = known.includes(key)
      ? ''
      : didYouMean(
          key,
          known.filter((each) => !(each in given)),
        );
    if (guess) yield `${describePlace(placeOf([key]))}: ${quoted(key)} is not read.${guess}`;
  }
  if (given.conversation?.some(({ role }) => role === 'assistant')) {
    const place = describePlace(placeOf(['conversation']));
    yield `${place}: the assistant's turns are not sent. The model's own replies take their place.`;
  }
}
