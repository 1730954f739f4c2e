import type { Wording } from '../logic/wording.js';
import type { Sentence } from './mentions.js';
import { PREMISE } from './phrases/premise.js';

/** A premise that is not called one is corrected at the start of a reply, in its last sentence, or not at all. */
const OPENING = 3;

/** The sentences that call a premise of the question false. */
export function premiseRejections(sentences: Sentence[], wording: Wording): Sentence[] {
  const ends = sentences.filter(({ index }) => index < OPENING || index === sentences.length - 1);
  const accepted = ends.findIndex(({ text }) => PREMISE.accepts.test(text));
  const denials = ends.slice(0, accepted < 0 ? undefined : accepted).filter(denies);
  const named = sentences.filter(({ own }) => PREMISE.named.test(own));
  const premise = wording.asAsked?.premise;
  if (!premise) return [...denials, ...named];

  // Once it is known what was taken for granted, a denial of that counts anywhere, and one of anything else does not.
  const entity = Object.keys(wording.entities).indexOf(premise.entity) + 1;
  const value = wording.values.indexOf(premise.value) + 1;
  const states = (each: Sentence) => names(each, 'entity').includes(entity) && names(each, 'value').includes(value);
  const concerns = (each: Sentence) =>
    names(each, 'entity').every((other) => other === entity) &&
    (names(each, 'value').length === 0 || names(each, 'value').includes(value) || !PREMISE.negates.test(each.text));
  const outright = sentences.filter((each) => states(each) && PREMISE.negates.test(each.own));
  const curt = sentences.slice(0, OPENING).filter(({ own }) => PREMISE.curt.test(own));
  return [...outright, ...[...denials, ...curt].filter(concerns), ...named];
}

function names({ mentions }: Sentence, wanted: 'entity' | 'value'): number[] {
  return mentions.flatMap(({ kind, index, weak }) => (kind === wanted && !weak ? index : []));
}

/** A rule that is listed under its number denies nothing, though its words may be the very denial. */
function denies({ text, own, shape, citations }: Sentence): boolean {
  return PREMISE.denial.test(shape === 'prose' && citations.length === 0 ? text : own);
}
