import type { Sentence } from './mentions.js';
import { PREMISE } from './phrases/premise.js';

/** A premise that is not called one is corrected at the start of a reply or not at all. */
const OPENING = 3;

/** The sentences that call a premise of the question false. */
export function premiseRejections(sentences: Sentence[]): Sentence[] {
  const opening = sentences.slice(0, OPENING);
  const accepted = opening.findIndex(({ text }) => PREMISE.accepts.test(text));
  const denials = opening.slice(0, accepted < 0 ? OPENING : accepted).filter(denies);
  return [...denials, ...sentences.filter(({ own }) => PREMISE.named.test(own))];
}

/** A rule that is listed under its number denies nothing, though its words may be the very denial. */
function denies({ text, own, shape, citations }: Sentence): boolean {
  return PREMISE.denial.test(shape === 'prose' && citations.length === 0 ? text : own);
}
