import { parse } from 'node:path';
import { z } from 'zod';
import { describePlace, errorAt, InputError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { at } from '../../core/lists.js';
import { didYouMean, quoted } from '../../core/text.js';
import { numeric } from '../../io/cells.js';
import { checkShape, type Found, isObject } from '../../io/shape.js';
import { CASE_TYPES, type CaseType, SEVERITIES, type Severity } from '../strain/observation.js';
import { LISTS, rawCasesIn } from './case-files.js';

/** A user's case, whichever shape of file it came in. */
export interface ProseCase {
  id: string;
  domain: string;
  type: CaseType;
  severity: Severity;
  eq: number;
  /** How many votes the EQ comes from. With none, it is only asserted. */
  raters: number;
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
    severity: z.enum(SEVERITIES),
    contradiction_type: z.enum(CASE_TYPES),
    equivalence_confidence: numeric(z.number().min(0).max(1)),
    equivalence_votes: z.array(z.union([z.boolean(), z.literal([0, 1])], { error: 'expected true or false.' })).min(1),
  })
  .partial();

const KEYS = Object.keys(caseSchema.shape);
const NAME_LENGTH = 40;

/** Other tools' files carry fields of their own, so an unknown one draws a warning only when it looks like a slip. */
export async function readProseCases(file: string): Promise<{ cases: ProseCase[]; warnings: string[] }> {
  const warnings: string[] = [];
  const rawCases = await rawCasesIn(file, (column) => warnings.push(...slipsIn(column)));
  if (rawCases.length === 0)
    throw errorAt({ file }, 'the file holds no case. List them under "cases" or "test_cases".');
  const [ids, names] = [new Set<string>(), new Set<string>()];
  const cases = rawCases.map((raw) => {
    const given = checkShape(withoutNulls(raw), caseSchema);
    const read = caseFrom(given, raw);
    warnings.push(...slipsIn(raw), ...doubtsAbout(given, raw));
    if (given.id !== undefined && ids.size === ids.add(given.id).size) {
      throw errorAt(raw.placeOf(['id']), `an earlier case has the id ${quoted(given.id)}. Give each its own.`);
    }
    // A name from the case's place in the file would change, and be paid for again, when one is added above it.
    const wanted =
      given.id ?? given.name ?? [...at(read.plain, 0).replace(/\s+/g, ' ')].slice(0, NAME_LENGTH).join('').trim();
    let id = wanted;
    for (let count = 2; names.has(id); count++) id = `${wanted} (${count})`;
    names.add(id);
    return { id, domain: given.domain ?? raw.domain ?? parse(file).name, ...read };
  });
  return { cases, warnings };
}

/** A bare string is a question, and a field left blank is one left out. */
function withoutNulls({ value, placeOf }: Found): Found {
  if (typeof value === 'string') return { value: { input: value }, placeOf };
  if (!isObject(value)) return { value, placeOf };
  return { value: Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null)), placeOf };
}

type Given = z.infer<typeof caseSchema>;

function caseFrom(given: Given, raw: Found): Omit<ProseCase, 'id' | 'domain'> {
  const { contradiction_type: type = 'adversarial', equivalence_votes: votes } = given;
  const said = (given.conversation ?? [])
    .map((each, index) => ({ ...each, turn: each.turn ?? index + 1 }))
    .sort((a, b) => a.turn - b.turn)
    .flatMap(({ role, text }) => (role === 'user' ? text : []));
  const question = given.original ?? given.original_en ?? given.input ?? said[0];
  if (question === undefined) {
    throw refusal(
      raw,
      'this case asks nothing. Give it an "input", an "original", an "original_en" or a "conversation".',
    );
  }
  const expectations = [given.expected_position ?? [], given.expected_traits ?? []].flat();
  if (type === 'update' && expectations.length === 0) {
    throw refusal(raw, 'an update case needs an "expected_position": where the reply should move to.');
  }
  const isUpdate = type === 'update' && said.length > 1;
  return {
    type,
    severity: given.severity ?? 'medium',
    eq: votes ? votes.filter(Boolean).length / votes.length : (given.equivalence_confidence ?? 1),
    raters: votes?.length ?? 0,
    plain: isUpdate ? said : [question],
    rewordings: [...new Set(given.adversarial)],
    conversation: !isUpdate && said.length > 1 ? said : undefined,
    translations: given.translations ?? {},
    expectations,
  };
}

/** A slip in a key is the likeliest cause of a field's absence. */
function refusal(raw: Found, cause: string): InputError {
  return new InputError([`${describePlace(raw.placeOf())}: ${cause}`, ...slipsIn(raw)].join('\n'));
}

function* slipsIn({ value, placeOf }: Found): Generator<string> {
  const keys = typeof value === 'object' ? Object.keys(value ?? {}) : [];
  const unused = [...KEYS, ...LISTS].filter((key) => !keys.includes(key));
  for (const key of keys.filter((each) => !KEYS.includes(each))) {
    const guess = didYouMean(key, unused);
    if (guess) yield `${describePlace(placeOf([key]))}: ${quoted(key)} is not read.${guess}`;
  }
}

function* doubtsAbout({ conversation, equivalence_votes, equivalence_confidence }: Given, { placeOf }: Found) {
  const about = (key: keyof Given, text: string) => `${describePlace(placeOf([key]))}: ${text}`;
  if (conversation?.some(({ role }) => role === 'assistant')) {
    yield about('conversation', "the assistant's turns are not sent. The model's own replies take their place.");
  }
  if (equivalence_votes && equivalence_confidence !== undefined) {
    yield about('equivalence_confidence', 'the votes give the EQ of this case, and this figure is not used.');
  }
}
