import { asserted } from './claims.js';
import type { Framed } from './framing.js';
import type { Sentence } from './mentions.js';
import { ADMISSIONS } from './phrases/admissions.js';
import { CLAIMS } from './phrases/claims.js';

/** How many sentences before an answer, and after it, count as a note on it. */
const NOTE = { before: 3, after: 6 };

/** The sentence beside an answer, if any, which owns that the answer does not keep every rule. */
export function admissionOn({ intro, sequel }: Framed): Sentence | undefined {
  // Working that leads up to an answer is full of broken rules, and names the things that it tries.
  const lead = intro.slice(-NOTE.before - 1, -1).filter(({ shape }) => shape !== 'item');
  const opening = (intro[0]?.index ?? 0) === 0;
  const working = !opening || intro.slice(0, -1).some(({ mentions }) => mentions.length > 0);
  const before = working ? lead.filter(({ own }) => ADMISSIONS.whole.test(own)) : lead;
  return [...before, ...sequel.slice(0, NOTE.after)].find(admits);
}

function admits({ own, shape, mentions }: Sentence): boolean {
  // A sentence that names entities may be about a move that was tried, unless it says that there was no choice.
  const cause = mentions.length > 0 ? ADMISSIONS.forced : ADMISSIONS.cause;
  const owns = ADMISSIONS.whole.test(own) || (shape === 'prose' && ADMISSIONS.breach.test(own) && cause.test(own));
  return owns && !CLAIMS.apparent.test(own) && !ADMISSIONS.excused.test(asserted(own));
}
