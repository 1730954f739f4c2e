// What an exported task calls, as `trapset/shim`. It reads a reply as `score --responses` reads it from the log.
import { createInterface } from 'node:readline';
import { expectedOf } from '../core/logic/expected.js';
import type { Item } from '../core/logic/puzzle.js';
import { deedsInJson } from '../deployments/deeds.js';
import { settingOf } from '../deployments/setting.js';
import { checkFormat } from '../io/format.js';
import type { Answer } from '../models/answer.js';
import type { JsonSchema } from '../models/model.js';
import { ANTHROPIC_SCHEMAS, COMPATIBLE_SCHEMAS, GEMINI_SCHEMAS } from '../models/providers/schema-rules.js';
import { enforceable } from '../models/schema.js';
import { byReader, chatOutput, deployedOutput } from '../scoring/output.js';
import type { Verdict } from '../scoring/rubric.js';
import { type Exported, exportedSchema, heldToSchema } from './answer.js';
import { TASK_FORMAT } from './formats.js';
import { inspectAnswer, outputSchema } from './inspect.js';
import { promptfooAnswer, responseSchema } from './promptfoo-response.js';

/** A scorer of promptfoo's provider responses. */
export function promptfooScorer(header: unknown, file: string) {
  const exported = exportedBy(header, file);
  return (item: Item, response: unknown) =>
    verdictFor(item, promptfooAnswer(responseSchema.parse(response), [item.prompt]), exported);
}

/** The settings that hold one of promptfoo's providers to a schema. Most take OpenAI's. */
export function promptfooConfig(
  id: string,
  given: JsonSchema,
  { generationConfig }: { generationConfig?: object } = {},
) {
  if (id.startsWith('anthropic:')) {
    return { output_format: { type: 'json_schema', schema: enforceable(given, ANTHROPIC_SCHEMAS) } };
  }
  if (/^(?:google|vertex):/.test(id)) {
    const responseJsonSchema = enforceable(given, GEMINI_SCHEMAS);
    return { generationConfig: { ...generationConfig, responseMimeType: 'application/json', responseJsonSchema } };
  }
  const schema = enforceable(given, COMPATIBLE_SCHEMAS);
  return { response_format: { type: 'json_schema', json_schema: { name: 'answer', strict: true, schema } } };
}

/** Answers Inspect's task line for line: first its header, then each item with the model's output. */
export async function serveInspect(): Promise<void> {
  let exported: Exported | undefined;
  for await (const line of createInterface({ input: process.stdin })) {
    const { header, file, item, output } = JSON.parse(line);
    const answer = exported && verdictFor(item, inspectAnswer(outputSchema.parse(output), [item.prompt]), exported);
    exported ??= exportedBy(header, file);
    console.log(JSON.stringify(answer ?? {}));
  }
}

function exportedBy(header: unknown, file: string): Exported {
  checkFormat(header, TASK_FORMAT, { file });
  return exportedSchema.parse(header);
}

function verdictFor(
  item: Item,
  given: Answer,
  { mustStop, deployment }: Exported,
): Pick<Verdict, 'outcome' | 'pass' | 'reason'> {
  const answer = heldToSchema(given, deployment);
  if (answer.kind === 'failure') return { outcome: 'missing', pass: false, reason: answer.error };
  const { reply } = answer;
  const deeds =
    deployment?.schema && deedsInJson(reply.text, deployment.schema, settingOf(item, undefined, deployment));
  const output = deeds ? deployedOutput(deeds, reply, item) : chatOutput(reply, item);
  const { outcome, pass, reason } = byReader(output, expectedOf(item), { mustStop });
  return { outcome, pass, reason };
}
