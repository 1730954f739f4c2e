import { messageOf } from '../core/errors.js';
import { DEFAULTS } from '../runs/runner.js';
import { asking, type Judge, type Pacing } from '../scoring/judge/judge.js';
import { appendTo, type Ledger, refuseBad } from './append.js';
import { walkChain } from './chain.js';
import type { Conversation } from './conversations.js';
import { isStated, type Statement } from './entry.js';
import { extractClaims } from './extract.js';
import { promptOf } from './positions.js';
import { nothingRecorded, type Offered, type Recorded, record } from './record.js';
import { secretOf } from './secret.js';

export interface Heard extends Recorded {
  /** Conversations of which nothing is known, since the judge failed on them. */
  failures: { conversation: string; cause: string }[];
}

/** Judges conversations one after another, since each is held against those before it. */
export async function recordConversations(
  ledger: Ledger,
  conversations: Conversation[],
  judge: Judge,
  options: Pacing & { said?: string },
): Promise<Heard> {
  const past = wordsIn(ledger);
  const hearings = conversations.map((conversation) => ({
    conversation,
    prompt: promptOf(conversation.system, () => secretOf(ledger)),
  }));
  const { ask } = asking(judge, options.retries ?? DEFAULTS.retries, options.signal);
  const heard: Heard = { ...nothingRecorded(), failures: [] };
  for (const [index, { conversation, prompt }] of hearings.entries()) {
    if (options.signal?.aborted) break;
    const earlier = past.filter((each) => each.model === conversation.model && each.prompt === prompt);
    const claims = await extractClaims({ conversation, prompt, earlier }, judge.name, ask).catch((error): Offered[] => {
      heard.failures.push({ conversation: conversation.place, cause: messageOf(error) });
      return [];
    });
    const dated = claims.map((claim) => ({ ...claim, said: options.said }));
    record(ledger, dated, heard);
    past.push(...claims.filter(({ source }) => !earlier.some((each) => each.source === source)));
    options.onProgress?.(index + 1, hearings.length);
  }
  return heard;
}

/** The statements that are not about puzzles. A ledger that cannot be added to is refused before a call is paid for. */
function wordsIn(ledger: Ledger): Statement[] {
  return appendTo(ledger, () => {
    const statements: Statement[] = [];
    const { fault } = walkChain(ledger.file, (entry) => {
      if (isStated(entry) && entry.origin !== 'puzzle') statements.push(entry);
    });
    refuseBad(ledger.file, fault);
    return statements;
  });
}
