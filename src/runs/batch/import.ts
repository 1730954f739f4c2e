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
import { messagesOf, type Task, tasksLeft } from '../pending.js';
import { type Run, slotKey } from '../run.js';
import { reopenRun } from '../store.js';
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
export async function importBatch(folder: string, files: string[]): Promise<{ run: Run; imported: Imported }> {
  const results = files
    .flatMap(readRecords)
    .map((found) => ({ ...checkShape(found, resultSchema), place: found.placeOf() }));
  const { run, log } = await reopenRun(folder);
  try {
    const requests = requestsOf(run);
    if (!results.some(({ custom_id }) => requests.has(custom_id))) {
      const cure = 'Check that these files answer the requests that this run exported.';
      throw errorAt({ file: files.join(', ') }, `no id is one of ${folder}. ${cure}`);
    }
    const imported: Imported = { replies: 0, failed: [], missing: [], repeated: [], unknown: [] };
    const seen = new Set<string>();
    const answeredBatches = new Set<string | undefined>();
    for (const result of results) {
      const id = result.custom_id;
      const task = requests.get(id);
      if (task === undefined || task === 'answered') {
        imported[task ? 'repeated' : 'unknown'].push({ id, ...result.place });
        continue;
      }
      const outcome = outcomeOf(responseOf(result), task);
      log.append({ ...task.slot, turn: 1, ...outcome });
      if (outcome.kind === 'reply') requests.set(id, 'answered');
      if (outcome.kind === 'reply') imported.replies++;
      else imported[seen.has(id) ? 'repeated' : 'failed'].push({ id, ...result.place });
      seen.add(id);
      answeredBatches.add(task.batch);
    }
    for (const [id, task] of requests) {
      if (task === 'answered' || seen.has(id)) continue;
      imported.missing.push({ id, file: task.batch });
      // A batch that has come back without this call will not answer it later, so it may be sent again.
      if (task.batch !== undefined && answeredBatches.has(task.batch)) {
        log.append({ ...task.slot, turn: 1, kind: 'failure', error: `the results of ${task.batch} lack it.` });
      }
    }
    return { run, imported };
  } finally {
    log.close();
  }
}

/** Every planned call that a batch could hold, by its id. */
function requestsOf(run: Run): Map<string, Task | 'answered'> {
  const cases = run.cases.filter(({ turns }) => turns.length === 1);
  const runs = cases.reduce((most, each) => Math.max(most, ...each.runs.values()), 0);
  const left = new Map(tasksLeft(run, { arms: run.arms, cases, runs }).map((task) => [slotKey(task.slot), task]));
  const requests = new Map<string, Task | 'answered'>();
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

function outcomeOf(response: Response | string, task: Task) {
  const { name, service } = parseModel(task.arm.model);
  if (typeof response === 'string' || !service) return storedFailure(response);
  const { protocol, keyVariables } = service;
  const messages = messagesOf(task);
  const secrets = new Secrets(keyVariables.map((variable) => process.env[variable] ?? ''));
  try {
    const reply = replyIn(response, messages, { protocol, secrets, keyVariable: "the batch's account" });
    const { sent } = requestOf(protocol, name, messages, task.arm.settings);
    return storedReply({ ...reply, sent: { batch: task.batch ?? true, ...sent } });
  } catch (error) {
    if (error instanceof CallError) return storedFailure(error);
    throw error;
  }
}
