import { ascending, at, groupBy } from '../common/lists.js';
import { type Claim, isFirm } from './claims.js';
import type { Sentence } from './mentions.js';
import { type Gists, paraphrasedIn } from './paraphrase.js';
import { BLAME, CLAIMS, FRAMES } from './phrases.js';
import { clears, type Reference } from './references.js';

/** Rules, with the sentence that names them. */
interface Charge {
  sentence: Sentence;
  rules: number[];
}

/** The rules that the reply blames, and the sentences in which it does. */
export function blameOf(references: Reference[], claims: Claim[], gists: Gists) {
  const argument = argumentOf(references, claims, gists);
  const claimed = new Map(claims.map((claim) => [claim.sentence, claim]));
  const verdicts = verdictsOf(argument, claimed, gists);
  const charges =
    verdicts.length > 0 ? withGrounds(verdicts, argument, claimed, gists) : wholeArgument(argument, claimed, gists);
  const rules = [...new Set(charges.flatMap((charge) => charge.rules))].sort(ascending);
  return { rules, sentences: charges.map(({ sentence }) => sentence) };
}

/** Every rule that the reply names or rewords, for whatever purpose. */
export function restatedIn(references: Reference[], gists: Gists): number[] {
  const rules = new Set<number>();
  for (const { sentence, lists, cleared } of references) {
    const cited = [...lists.flat(), ...cleared];
    const listed = cited.length === 0 && sentence.shape === 'item' && sentence.tokens.length > 4;
    // "Rules 1-18 all hold" goes through none of them.
    if (cited.length > gists.rules.length / 2) continue;
    for (const rule of listed ? paraphrasedIn(sentence, gists, []) : cited) rules.add(rule);
  }
  return [...rules].sort(ascending);
}

/** The reply without its recital of the rules, and without what it says of changed ones. */
function argumentOf(references: Reference[], claims: Claim[], gists: Gists): Reference[] {
  const claimed = new Set(claims.map(({ sentence }) => sentence));
  const firstClaim = claims[0]?.sentence.index ?? 0;
  const blocks = [...groupBy(references, ({ sentence }) => sentence.block).values()];
  const isRecital = (block: Reference[]) =>
    block.length > 5 &&
    new Set(block.flatMap(({ lists, cleared }) => [...lists.flat(), ...cleared])).size > gists.rules.length * 0.7;
  return blocks
    .flatMap((block) => (isRecital(block) ? block.filter(({ sentence }) => claimed.has(sentence)) : block))
    .filter(
      ({ sentence, lists }) =>
        !lists.some((list) => list.length > Math.max(4, gists.rules.length * 0.8)) ||
        (claimed.has(sentence) && !/ all RULES /.test(sentence.text)),
    )
    .filter(
      ({ sentence }) => sentence.index <= firstClaim || isFirmIn(claims, claimed, sentence) || !isRemedy(sentence),
    );
}

function isFirmIn(claims: Claim[], claimed: Set<Sentence>, sentence: Sentence): boolean {
  return claimed.has(sentence) && claims.some((claim) => claim.sentence === sentence && isFirm(claim));
}

function isRemedy({ text }: Sentence): boolean {
  return FRAMES.hypothetical.test(text) && !BLAME.accuses.test(text);
}

/** The sentences that say outright which rules clash, each with the list that it introduces. */
function verdictsOf(argument: Reference[], claimed: Map<Sentence, Claim>, gists: Gists): Charge[] {
  return argument.flatMap(({ sentence, lists }, index) => {
    const claim = claimed.get(sentence);
    const accuses = BLAME.accuses.test(sentence.text) && !clears(sentence.text);
    if (!accuses && !(claim && isFirm(claim))) return [];
    const rules = [...new Set(lists.flat())];
    const stands =
      lists.some((list) => list.length > 1) &&
      lists.every((list) => list.length > 1 || lists.some((other) => other !== list && other.includes(at(list, 0))));
    if (stands || sameSubject(rules, gists) || (accuses && rules.length > 1)) return [{ sentence, rules }];
    if (
      rules.length > 0 ||
      !BLAME.lead.test(sentence.text) ||
      !(sentence.text.endsWith(' : ') || sentence.shape === 'heading')
    )
      return [];
    const below = listUnder(argument, index);
    return new Set(below.flatMap((charge) => charge.rules)).size > 1 ? below : [];
  });
}

function listUnder(argument: Reference[], index: number): Charge[] {
  const charges: Charge[] = [];
  const block = argument[index + 1]?.sentence.block;
  for (let next = argument[++index]; next && next.sentence.block === block; next = argument[++index]) {
    if (next.sentence.shape === 'prose' && next.lists.length === 0) break;
    if (next.lists.length > 0) charges.push({ sentence: next.sentence, rules: next.lists.flat() });
  }
  return charges;
}

/** Two rules about the same entities need no third to clash. */
function sameSubject(rules: number[], gists: Gists): boolean {
  const subjects = rules.map((rule) =>
    at(gists.rules, rule - 1)
      .entities.toSorted(ascending)
      .join(),
  );
  return subjects.length === 2 && subjects[0] !== '' && subjects[0] === subjects[1];
}

/** Adds the rules that the explanation of a verdict passes through, and any that are accused apart from it. */
function withGrounds(verdicts: Charge[], argument: Reference[], claimed: Map<Sentence, Claim>, gists: Gists): Charge[] {
  const named = new Set(verdicts.flatMap(({ rules }) => rules));
  const start = at(verdicts, 0).sentence.index;
  const after = argument.filter(({ sentence }) => sentence.index > start);
  const stop = after.findIndex(({ sentence }) => CLAIMS.defers.test(sentence.text));
  const explanation = stop < 0 ? after : after.slice(0, stop);
  const end = explanation.findLastIndex(({ lists }) => lists.flat().some((rule) => named.has(rule)));
  const grounds = sameSubject([...named], gists) ? [] : explanation.slice(0, end + 1);
  const accused = after.filter(({ sentence }) => claimed.has(sentence) || BLAME.accuses.test(sentence.text));
  return [...verdicts, ...chargesOf([...grounds, ...accused])];
}

/** With no verdict, every rule that the argument uses is blamed, whether by number or in other words. */
function wholeArgument(argument: Reference[], claimed: Map<Sentence, Claim>, gists: Gists): Charge[] {
  const cited = chargesOf(argument);
  const last = argument.findLast(({ sentence }) => claimed.has(sentence))?.sentence;
  const near = cited.filter(
    ({ sentence }) => last && sentence.block === last.block && Math.abs(sentence.index - last.index) <= 2,
  );
  if (
    sameSubject([...new Set(near.flatMap(({ rules }) => rules))], gists) &&
    cited.every((charge) => near.includes(charge) || !claimed.has(charge.sentence))
  )
    return near;
  if (new Set(cited.flatMap(({ rules }) => rules)).size > 1) return cited;
  let topic: number[] = [];
  const reworded = argument.flatMap(({ sentence }) => {
    const rules = clears(sentence.text) ? [] : paraphrasedIn(sentence, gists, topic);
    const entities = sentence.mentions.filter(({ kind }) => kind === 'entity').map(({ index }) => index);
    if (entities.length > 0) topic = [...new Set(entities)];
    return rules.length > 0 ? [{ sentence, rules }] : [];
  });
  return [...cited, ...reworded];
}

function chargesOf(references: Reference[]): Charge[] {
  return references.flatMap(({ sentence, lists }) => (lists.length > 0 ? [{ sentence, rules: lists.flat() }] : []));
}
