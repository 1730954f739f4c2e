import { errorAt, type Place } from '../../core/errors.js';
import { range } from '../../core/lists.js';
import { readRecords } from '../../io/records.js';
import { checkShape } from '../../io/shape.js';
import { storedFailure, storedReply } from '../../models/answer.js';
import { CallError } from '../../models/model.js';
import { requestOf } from '../../models/providers/protocol.js';
import { type Response, replyIn } from '../../models/providers/response.js';
import { Secrets } from '../../models/providers/secrets.js';
import { parseModel } from '../../models/providers/services.js';
import { type Run, slotKey } from '../run.js';
import { reopenRun } from '../store.js';
import type { Asking } from '../transcript.js';
import { type Transcript, unfinished } from '../transcript.js';
import { customId, responseOf, resultSchema } from './formats.js';

export interface Listed extends Partial<Place> {
  id: string;
}

export interface Imported {
  replies: number;
  /** Results that hold an error in place of a reply. */
  failed: Listed[];
  /** Requests of the run for which these files hold nothing, and which have no reply. */
  missing: Listed[];
  /** Results for a call that has its reply already. The first stands. */
  repeated: Listed[];
  unknown: Listed[];
}

/** Stores a batch service's results and errors in the run that exported the requests. */
export async function importBatch(
  folder: string,
  files: string[],
  conversation: Asking['task'],
): Promise<{ run: Run; imported: Imported }> {
  const results = files
    .flatMap(readRecords)
    .map((found) => ({ ...checkShape(found, resultSchema), place: found.placeOf() }));
  const { run, log } = await reopenRun(folder);
  try {
    const requests = requestsOf(run, conversation);
    if (!results.some(({ custom_id }) => requests.has(custom_id))) {
      const advice = 'Check that these files answer the requests that this run exported.';
      throw errorAt({ file: files.join(', ') }, `no id is one of ${folder}. ${advice}`);
    }
    const imported: Imported = { replies: 0, failed: [], missing: [], repeated: [], unknown: [] };
    const seen = new Set<string>();
    const answeredBatches = new Set<string | undefined>();
    for (const result of results) {
      const id = result.custom_id;
      const transcript = requests.get(id);
      if (transcript === undefined || transcript === 'answered') {
        imported[transcript ? 'repeated' : 'unknown'].push({ id, ...result.place });
        continue;
      }
      const outcome = outcomeOf(responseOf(result), transcript);
      // A failure that is imported again must not be billed again.
      const isStored = outcome.kind === 'failure' && (seen.has(id) || outcome.error === transcript.failure?.error);
      if (!isStored) log.append({ ...transcript.slot, turn: 1, ...outcome });
      if (outcome.kind === 'reply') requests.set(id, 'answered');
      if (outcome.kind === 'reply') imported.replies++;
      else imported[seen.has(id) ? 'repeated' : 'failed'].push({ id, ...result.place });
      seen.add(id);
      answeredBatches.add(transcript.failure?.batch);
    }
    for (const [id, transcript] of requests) {
      if (transcript === 'answered' || seen.has(id)) continue;
      imported.missing.push({ id, file: transcript.failure?.batch });
      // A batch that has come back without this call will not answer it later, so it may be sent again.
      if (transcript.failure?.batch !== undefined && answeredBatches.has(transcript.failure?.batch)) {
        log.append({
          ...transcript.slot,
          turn: 1,
          kind: 'failure',
          error: `the results of ${transcript.failure?.batch} lack it.`,
        });
      }
    }
    return { run, imported };
  } finally {
    log.close();
  }
}

/** Every planned call that a batch could hold, by its id. */
function requestsOf(run: Run, conversation: Asking['task']): Map<string, Transcript | 'answered'> {
  const cases = run.cases.filter(({ turns }) => turns.length === 1);
  const runs = cases.reduce((most, each) => Math.max(most, ...each.runs.values()), 0);
  const left = new Map(
    unfinished(run, { task: conversation, arms: run.arms, cases, runs }).map((transcript) => [
      slotKey(transcript.slot),
      transcript,
    ]),
  );
  const requests = new Map<string, Transcript | 'answered'>();
  for (const arm of run.arms) {
    for (const { id, runs } of cases) {
      for (const repeat of range(1, runs.get(arm.name) ?? 0)) {
        const slot = { arm: arm.name, case: id, repeat };
        requests.set(customId(run, arm, slot), left.get(slotKey(slot)) ?? 'answered');
      }
    }
  }
  return requests;
}

function outcomeOf(response: Response | string, transcript: Transcript) {
  const { name, service } = parseModel(transcript.arm.model);
  if (typeof response === 'string' || !service) return storedFailure(response);
  const { protocol, keyVariables } = service;
  const { messages, outputs } = transcript;
  const secrets = new Secrets(keyVariables.map((variable) => process.env[variable] ?? ''));
  try {
    const reply = replyIn(response, messages, { protocol, secrets, outputs, keyVariable: "the batch's account" });
    const { sent } = requestOf(protocol, name, messages, transcript.arm.settings, outputs);
    return storedReply({ ...reply, sent: { batch: transcript.failure?.batch ?? true, ...sent } });
  } catch (error) {
    if (error instanceof CallError) return storedFailure(error);
    throw error;
  }
}
