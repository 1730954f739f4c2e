import { z } from 'zod';
import { checkDeployment, type Deployment, deployed } from '../deployments/deployment.js';
import { type Answer, storedFailure, storedReply } from '../models/answer.js';
import { armSchema } from '../models/arm.js';
import { type Ending, ended, whyCut } from '../models/endings.js';
import { CallError, type Reply } from '../models/model.js';
import { ignoresSchema, SCHEMA_IGNORED } from '../models/providers/response.js';
import type { Row } from '../scoring/response-rows.js';

/** What a run of our own would have stored for a reply that a harness logged. */
export function loggedAnswer(reply: Reply, prompt: string[], ending?: Ending) {
  try {
    const whole = ended({ ...reply, toolCalls: reply.toolCalls?.length ? reply.toolCalls : undefined }, ending);
    const cut = whyCut(whole, prompt);
    return cut ? storedFailure(cut) : storedReply(whole);
  } catch (error) {
    if (error instanceof CallError) return storedFailure(error);
    throw error;
  }
}

/** What a task says of how it was exported, in its header and again in its log. */
export const exportedSchema = z.object({
  prompt: armSchema.shape.prompt.optional(),
  mustStop: z.boolean().default(false),
  deployment: z.unknown().transform(checkDeployment).optional(),
});

export type Exported = z.infer<typeof exportedSchema>;

/** As in a run, a provider that paid the schema no heed has given no reply. */
export function heldToSchema(answer: Answer, deployment: Deployment | undefined): Answer {
  const isIgnored = answer.kind === 'reply' && ignoresSchema(answer.reply, { schema: deployment?.schema });
  return isIgnored ? storedFailure(SCHEMA_IGNORED) : answer;
}

/** A row of a log, to be scored as its task was exported. */
export function asExported(row: Row, exported: Exported | undefined): Row {
  if (!exported) return row;
  const { deployment, mustStop } = exported;
  const arm = deployed(row.arm, deployment);
  return { ...row, arm, answer: heldToSchema(row.answer, deployment), setup: { arm, mustStop } };
}
