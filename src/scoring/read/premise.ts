import type { Wording } from '../../core/logic/wording.js';
import { type Mention, type Sentence, textOf, withoutQuotes } from './mentions.js';
import { PREMISE } from './phrases/premise.js';
import { wordSet } from './vocabulary.js';

/** A premise that is not called one is corrected at the start of a reply, in its last sentence, or not at all. */
const OPENING = 3;

const CLAUSE_OPENERS = wordSet('; : ( because since as so therefore thus hence');
const REASON_OPENERS = wordSet('because since as');

type Clause = Pick<Sentence, 'mentions' | 'own'>;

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
  const states = (each: Clause) => names(each, 'entity').includes(entity) && names(each, 'value').includes(value);
  const isOfEntity = (each: Clause) => names(each, 'entity').every((other) => other === entity);
  // "Not Monday" and "rather than Ann" each leave the other half of the premise to the rest of the sentence.
  const refutes = (clause: Clause) => {
    const values = names(clause, 'value');
    const isHalf =
      values.includes(value) ||
      (clause.mentions.length === 1 && values.length === 0 && PREMISE.instead.test(clause.own));
    return PREMISE.negates.test(clause.own) && (states(clause) || (isOfEntity(clause) && isHalf));
  };
  const affirms = (clause: Clause) =>
    states(clause) && !PREMISE.negates.test(clause.own) && !PREMISE.reports.test(clause.own);
  const concerns = (each: Sentence) =>
    isOfEntity(each) &&
    (names(each, 'value').length === 0 || names(each, 'value').includes(value) || !PREMISE.negates.test(each.text));
  // "Ann has Monday, and Tuesday is Bo's" needs no word of denial.
  const reassigns = ({ index, line }: Sentence) => {
    const said = sentences.slice(index, index + 2).filter((each) => each.line === line);
    if (!said.every(({ shape, citations }) => shape === 'prose' && citations.length === 0)) return false;
    const clauses = said.flatMap(clausesOf).filter(({ mentions }) => mentions.length > 0);
    const mentions = clauses.flatMap((clause) => clause.mentions);
    if (mentions.length !== 4 || clauses.some(({ own }) => PREMISE.open.test(own))) return false;
    const pairs = [0, 2].map((from) => ({ own: '', mentions: mentions.slice(from, from + 2) }));
    const placing = pairs.every((pair) => names(pair, 'entity').length === 1 && names(pair, 'value').length === 1);
    return placing && states({ own: '', mentions }) && !pairs.some(states) && !pairs.every(isOfEntity);
  };
  const outright = sentences.filter((each) => (states(each) && clausesOf(each).some(refutes)) || reassigns(each));
  const curt = sentences.slice(0, OPENING).filter(({ own }) => PREMISE.curt.test(own));
  const rejections = [...outright, ...[...denials, ...curt].filter(concerns)];
  return [...rejections.filter((each) => !clausesOf(each).some(affirms)), ...named];
}

/** "Ann is on Monday because she cannot follow Bo" denies nothing of Monday, so a denial counts in its own clause alone. */
function clausesOf(sentence: Sentence): Clause[] {
  const words = withoutQuotes(sentence);
  const reasonEnds = REASON_OPENERS.has(words[0] ?? '') ? words.indexOf(',') : -1;
  const starts = [...words.keys()].filter(
    (index) =>
      index === 0 ||
      index === reasonEnds ||
      CLAUSE_OPENERS.has(words[index] ?? '') ||
      PREMISE.turns.test(textOf(words.slice(index, index + 3))),
  );
  return starts.map((from, place) => {
    const to = starts[place + 1] ?? words.length;
    const mentions = sentence.mentions.filter((mention) => mention.from >= from && mention.from < to);
    return { mentions, own: textOf(words.slice(from, to)) };
  });
}

function names({ mentions }: Clause, wanted: Mention['kind']): number[] {
  return mentions.flatMap(({ kind, index, weak }) => (kind === wanted && !weak ? index : []));
}

/** A rule that is listed under its number denies nothing, though its words may be the very denial. */
function denies({ text, own, shape, citations }: Sentence): boolean {
  return PREMISE.denial.test(shape === 'prose' && citations.length === 0 ? text : own);
}
