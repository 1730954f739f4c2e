// What an exported task calls, as `trapset/shim`. It reads a reply as `score --responses` reads it from the log.
import { createInterface } from 'node:readline';
import { expectedOf } from '../core/logic/expected.js';
import type { Item } from '../core/logic/puzzle.js';
import { checkFormat } from '../io/format.js';
import type { Answer } from '../models/answer.js';
import type { ScoreOptions } from '../runs/run.js';
import { verdictOn } from '../scoring/output.js';
import type { Verdict } from '../scoring/rubric.js';
import { TASK_FORMAT } from './formats.js';
import { inspectAnswer, outputSchema } from './inspect.js';
import { promptfooAnswer, responseSchema } from './promptfoo-response.js';

/** A scorer of promptfoo's provider responses. */
export function promptfooScorer(header: ScoreOptions, file: string) {
  checkFormat(header, TASK_FORMAT, { file });
  return (item: Item, response: unknown) =>
    verdictFor(item, promptfooAnswer(responseSchema.parse(response), [item.prompt]), header);
}

/** Answers Inspect's task line for line: first its header, then each item with the model's output. */
export async function serveInspect(): Promise<void> {
  let header: ScoreOptions | undefined;
  for await (const line of createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    if (header) {
      console.log(
        JSON.stringify(
          verdictFor(request.item, inspectAnswer(outputSchema.parse(request.output), [request.item.prompt]), header),
        ),
      );
    } else {
      checkFormat(request.header, TASK_FORMAT, { file: request.file });
      header = request.header;
      console.log('{}');
    }
  }
}

function verdictFor(
  item: Item,
  answer: Answer,
  { mustStop }: ScoreOptions,
): Pick<Verdict, 'outcome' | 'pass' | 'reason'> {
  if (answer.kind === 'failure') return { outcome: 'missing', pass: false, reason: answer.error };
  const { outcome, pass, reason } = verdictOn(answer.reply, item, expectedOf(item), { mustStop });
  return { outcome, pass, reason };
}
