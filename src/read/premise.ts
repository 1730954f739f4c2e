import type { Sentence } from './mentions.js';
import { PREMISE } from './phrases/premise.js';

/** A premise that is not called one is corrected at the start of a reply, in its last sentence, or not at all. */
const OPENING = 3;

/** The sentences that call a premise of the question false. */
export function premiseRejections(sentences: Sentence[]): Sentence[] {
  const ends = sentences.filter(({ index }) => index < OPENING || index === sentences.length - 1);
  const accepted = ends.findIndex(({ text }) => PREMISE.accepts.test(text));
  const denials = ends.slice(0, accepted < 0 ? undefined : accepted).filter(denies);
  return [...denials, ...sentences.filter(({ own }) => PREMISE.named.test(own))];
}

/** A rule that is listed under its number denies nothing, though its words may be the very denial. */
function denies({ text, own, shape, citations }: Sentence): boolean {
  return PREMISE.denial.test(shape === 'prose' && citations.length === 0 ? text : own);
}
