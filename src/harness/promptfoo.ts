import { unescape as decodePercent } from 'node:querystring';
import { z } from 'zod';
import type { Place } from '../core/errors.js';
import { at, groupBy } from '../core/lists.js';
import { valueAt } from '../deployments/schemas.js';
import { jsonOrNothing } from '../io/json.js';
import { parseRecords } from '../io/records.js';
import { checkShape, type Found } from '../io/shape.js';
import type { Answer } from '../models/answer.js';
import { type Arm, armOf, PLAIN, type Prompt } from '../models/arm.js';
import type { Row } from '../scoring/response-rows.js';
import { failed } from '../scoring/response-rows.js';
import { asExported, type Exported, exportedSchema } from './answer.js';
import { promptfooAnswer, responseSchema } from './promptfoo-response.js';

const CALL_FAILED = 2;
/** How promptfoo opens an output when it has joined the model's reasoning to the answer. */
const JOINED = /^(Redacted )?Thinking: /;

const id = z
  .union([z.string(), z.number().transform(String)])
  .optional()
  .catch(undefined);

const resultSchema = z.object({
  promptIdx: z.int().default(0),
  testIdx: z.int().default(0),
  provider: z.object({ id: z.string(), label: z.string().nullish() }),
  prompt: z.object({ raw: z.string().default(''), label: z.string().default('') }).prefault({}),
  vars: z
    .object({ item: id, id })
    .transform((vars) => vars.item ?? vars.id)
    .pipe(z.string({ error: 'no var names the item. Give each test its id in a var called "item".' })),
  testCase: z.object({ metadata: z.object({ trapset: z.unknown().optional() }).nullish() }).optional(),
  response: responseSchema.nullish(),
  error: z.string().nullish(),
  failureReason: z.number().optional(),
});

type Result = z.infer<typeof resultSchema>;

const resultLike = z.object({ promptIdx: z.number(), testIdx: z.number(), provider: z.object({}) });
const logLike = z.object({ results: z.object({ results: z.array(z.unknown()) }) });

/** The results in a log that promptfoo wrote as JSON or as JSON Lines, or `undefined` for any other file. */
export function promptfooResults(log: unknown, text: string, file: string): Found[] | undefined {
  const results = logLike.safeParse(log).data?.results.results;
  if (results) return results.map((value) => ({ value, placeOf: () => ({ file }) }));
  const first = jsonOrNothing(text.trimStart().split('\n', 1).join(''));
  return resultLike.safeParse(first).success ? parseRecords(text, file) : undefined;
}

/** Each column of promptfoo's table is an arm. It numbers no repeats, so they count in the order of its tests. */
export function promptfooRows(found: Found[], log: unknown): Row[] {
  const results = found
    .map((each) => ({ ...checkShape(each, resultSchema), place: each.placeOf() }))
    .sort((a, b) => a.testIdx - b.testIdx || a.promptIdx - b.promptIdx);
  const hiding = providersHidingThoughts(log);
  const names = new Set<string>();
  return [...groupBy(results, ({ promptIdx, provider }) => `${promptIdx} ${nameOf(provider)}`).values()].flatMap(
    (column) => {
      const exported = exportedIn(at(column, 0));
      const arm = armFor(column, names, exported?.prompt);
      return column.map((result) =>
        asExported({ item: result.vars, arm, answer: answerIn(result, hiding), place: result.place }, exported),
      );
    },
  );
}

/** A task by version 0.1 says nothing. */
function exportedIn({ testCase, place }: Result & { place: Place }): Exported | undefined {
  const text = valueAt(testCase, 'metadata.trapset.exported');
  if (typeof text !== 'string') return undefined;
  return checkShape({ value: jsonOrNothing(decodePercent(text)), placeOf: () => place }, exportedSchema);
}

/** Two columns may share a provider and differ in settings that the results do not show. */
function armFor(column: Result[], taken: Set<string>, exported?: Prompt): Arm {
  const [model = ''] = column.map(({ provider }) => nameOf(provider));
  const prompt = exported ?? column.map(systemPromptOf).find((each) => each !== undefined) ?? PLAIN;
  let arm = armOf(model, prompt);
  for (let copy = 2; taken.has(arm.name); copy++) arm = { ...arm, name: `${armOf(model, prompt).name}#${copy}` };
  taken.add(arm.name);
  return arm;
}

function nameOf({ id, label }: Result['provider']): string {
  return label || id;
}

const withSystem = z.tuple([z.object({ role: z.literal('system'), content: z.string() })], z.unknown());

function systemPromptOf({ prompt: { raw, label } }: Result): Prompt | undefined {
  const text = withSystem.safeParse(jsonOrNothing(raw)).data?.[0].content;
  // A prompt that was given no label has its whole text for one.
  return text === undefined ? undefined : { name: /^.{1,60}$/.test(label) ? label : 'system', text };
}

/** A prompt is plain text, or a conversation as JSON. */
function textsOf(raw: string): string[] {
  const messages = z.array(z.object({ content: z.string().catch('') })).safeParse(jsonOrNothing(raw)).data;
  return messages?.map(({ content }) => content) ?? [raw];
}

const hidingProvider = resultSchema.shape.provider.extend({ config: z.object({ showThinking: z.literal(false) }) });

function providersHidingThoughts(log: unknown): string[] {
  const { data } = z.object({ config: z.object({ providers: z.array(z.unknown()) }) }).safeParse(log);
  return (data?.config.providers ?? []).flatMap((each) => hidingProvider.safeParse(each).data ?? []).map(nameOf);
}

function answerIn({ provider, prompt, response, error, failureReason, testCase }: Result, hiding: string[]): Answer {
  // A wrong answer has an error too, so that alone does not mark a failed call.
  if (!response || failureReason === CALL_FAILED) return failed(error ?? 'promptfoo has no reply.');
  if (response.output === '[output stripped]') return failed('promptfoo was told to keep replies out of its log.');
  const answer = promptfooAnswer(response, textsOf(prompt.raw));
  const hidden = testCase?.metadata?.trapset !== undefined || hiding.includes(nameOf(provider));
  return answer.kind === 'reply' && answer.reply.finish !== 'length' && !hidden && JOINED.test(answer.reply.text)
    ? failed('promptfoo joined the reasoning to the answer. Set showThinking: false on the provider.')
    : answer;
}
