import { storedFailure, storedReply } from '../models/answer.js';
import { type Ending, ended, whyCut } from '../models/endings.js';
import { CallError, type Reply } from '../models/model.js';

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
