import { ascending, at, groupBy } from '../../core/lists.js';
import { type Claim, isFirm } from './claims.js';
import type { Sentence } from './mentions.js';
import { type Gists, paraphrasesIn } from './paraphrase.js';
import { BLAME } from './phrases/blame.js';
import { CLAIMS } from './phrases/claims.js';
import { FRAMES } from './phrases/frames.js';
import { clears, type Reference } from './references.js';

/** Rules, with the sentence that blames them. */
export interface Charge {
  sentence: Sentence;
  rules: number[];
}

export interface Blame {
  charges: Charge[];
  /** Rules, blamed or not, that its own words may or may not mean. */
  suspected: number[];
  /** The rules that it says outright are at fault, without those that only explain why. */
  concluded?: number[];
}

/** A sentence of the argument, with the claim that it makes, if any. */
interface Step extends Reference, Charge {
  claim?: Claim;
}

/** A block that names this share of the rules only recites them. */
const RECITAL = 0.7;
/** The chances from which other words may be a rule (less if it has no number to cite), are taken for it, and are surely it. */
const REWORDED = { conceivable: 0.001, possible: 0.04, likely: 0.35, sure: 0.85 };

const BARE_NAMES = /^(?: (?:ENTITY|VALUE|the|and|[^\w ]))+ $/;

/** The rules that the reply says cannot hold together, or that its argument for the clash rests on. */
export function blameOf(references: Reference[], claims: Claim[], gists: Gists): Blame {
  const argument = argumentOf(references, claims, gists);
  const { cited, concluded } = citedIn(argument, gists);
  const listed = concluded.length > 0;
  const numbers = rulesOf(cited);
  const mixed = gists.unnumbered || numbers.length < 2 || (gists.scattered && !listed);
  if (!mixed && (listed || looseEnds(cited, gists) === 0)) return { charges: cited, suspected: [], concluded };

  const planned = planLinesIn(argument);
  // Words beside a rule's number mostly restate that rule.
  const open = argument.filter(
    ({ sentence, rules, cleared }) =>
      !cleared[0] &&
      !planned.has(sentence) &&
      !sentence.quotes[1] &&
      (!rules[0] ||
        numbers.length < 2 ||
        gists.unnumbered ||
        sentence.citations.some(({ form }) => form === 'document')) &&
      !clears(sentence.own),
  );
  const found = paraphrasesIn(
    open.map(({ sentence }) => sentence),
    gists,
  ).filter(({ chance }) => chance >= (gists.unnumbered ? REWORDED.conceivable : REWORDED.possible));
  const likely = groupBy(
    found.filter(({ chance }) => chance >= REWORDED.likely),
    ({ sentence }) => sentence,
  );
  const reworded = argument.map((step) => ({
    ...step,
    rules: [...step.rules, ...(likely.get(step.sentence) ?? []).map(({ rule }) => rule)],
  }));
  const all = citedIn(reworded, gists).cited;
  const charges = mixed || looseEnds(all, gists) < looseEnds(cited, gists) ? all : cited;
  const sure = new Set([...numbers, ...found.flatMap(({ rule, chance }) => (chance >= REWORDED.sure ? rule : []))]);
  const blamed = rulesOf(charges);
  const doubted = found.filter(({ rule }) => !(sure.has(rule) && blamed.includes(rule)));
  return { charges, suspected: rulesOf(doubted.map(({ rule }) => ({ rules: [rule] }))) };
}

/** Several lines of bare names are a plan, or part of one, however many rules they happen to keep. */
function planLinesIn(argument: Step[]): Set<Sentence> {
  const bare = argument.map(({ sentence }) => sentence).filter(({ text }) => BARE_NAMES.test(text));
  return new Set([...groupBy(bare, ({ block }) => block).values()].filter(({ length }) => length > 2).flat());
}

/** The verdict, or with none the whole argument, and any rules that are accused after it. */
function citedIn(argument: Step[], gists: Gists): { cited: Charge[]; concluded: number[] } {
  const verdicts = verdictsOf(argument, gists);
  const listed = verdicts.length > 0;
  const made = listed ? withGrounds(verdicts, argument, gists) : withoutWorking(withoutAfterword(argument), gists);
  const from = (verdicts[0] ?? made.findLast(({ rules }) => rules.length > 0))?.sentence.index ?? Infinity;
  const accused = argument.filter((step) => step.sentence.index > from && isAccusation(step));
  const cited = [...made, ...accused].filter(({ rules }) => rules.length > 0);
  // An explanation takes rules one by one. A list of them, or a clash, is a verdict of its own.
  const further = made.filter(({ sentence, rules }) => rules.length > 1 || CLAIMS.clash.test(sentence.own));
  return { cited, concluded: listed ? rulesOf([...verdicts, ...further, ...accused]) : [] };
}

/** After the verdict, a rule that is neither cleared nor put to work in a deduction is one more candidate. */
function isAccusation({ sentence: { own, mentions }, claim }: Step): boolean {
  if (BLAME.accuses.test(own) || (claim && isFirm(claim))) return true;
  return mentions.length === 0 && BLAME.candidate.test(own) && !CLAIMS.defers.test(own);
}

/** Every rule that the reply names or rewords, for whatever purpose. */
export function restatedIn(
  references: Reference[],
  mayReword: (sentence: Sentence) => boolean,
  gists: Gists,
): number[] {
  // Where one item of a list carries its rule's own number, they all do. So does a long list of ticks.
  const jumps = references.filter(
    ({ sentence: { marker }, lists, cleared }) => marker && (lists[0] ?? cleared)[0] === marker,
  );
  const ticked = references.filter(({ sentence: { marker, text } }) => marker && BLAME.ticked.test(text));
  const tickLists = [...groupBy(ticked, ({ sentence }) => sentence.block).values()];
  const numbered = [...jumps, ...tickLists.filter(({ length }) => length > gists.count / 2).flat()];
  const checklists = new Set(numbered.map(({ sentence }) => sentence.block));
  const reworded: Sentence[] = [];
  const restated = references.map(({ sentence, lists, cleared }) => {
    const cited = [...lists.flat(), ...cleared];
    const listed = cited.length === 0 && sentence.shape === 'item';
    if (listed && checklists.has(sentence.block) && sentence.marker) return { rules: [sentence.marker] };
    if (listed && mayReword(sentence)) reworded.push(sentence);
    // "Rules 1-18 all hold" goes through none of them.
    return { rules: [...lists, cleared].some((list) => list.length > gists.count / 2) ? [] : cited };
  });
  const found = reworded.length > 2 ? paraphrasesIn(reworded, gists) : [];
  return rulesOf([...restated, { rules: found.flatMap(({ rule, chance }) => (chance > REWORDED.likely ? rule : [])) }]);
}

export function rulesOf(charges: { rules: number[] }[]): number[] {
  const all = new Set<number>();
  for (const { rules } of charges) for (const rule of rules) all.add(rule);
  return [...all].sort(ascending);
}

/** The reply without its recital of the rules, and without what it says of changed ones. */
function argumentOf(references: Reference[], claims: Claim[], gists: Gists): Step[] {
  const claimOf = new Map(claims.map((claim) => [claim.sentence, claim]));
  const most = Math.max(5, gists.count * RECITAL);
  const steps = references.map((reference) => {
    const claim = claimOf.get(reference.sentence);
    // "No schedule meets rules 1-18" singles out none of them.
    const lists = reference.lists.filter((list) => list.length < Math.max(5, gists.count));
    return { sentence: reference.sentence, cleared: reference.cleared, lists, rules: lists.flat(), claim };
  });
  const firstClaim = claims[0]?.sentence.index ?? 0;
  const isRemedy = ({ sentence: { own, index }, claim }: Step) => {
    if ((claim && isFirm(claim)) || BLAME.accuses.test(own)) return false;
    return BLAME.remedy.test(own) || (index > firstClaim && FRAMES.hypothetical.test(own));
  };
  const recites = (block: Step[]) =>
    block.length > most && new Set(block.flatMap(({ rules, cleared }) => [...rules, ...cleared])).size > most;
  const blocks = [...groupBy(steps, ({ sentence }) => sentence.block).values()];
  const argument = blocks.flatMap((block) => (recites(block) ? block.filter(({ claim }) => claim) : block));
  const proper = argument.filter((step) => !isRemedy(step));
  // "Drop rule 5 or rule 13" may be all that names them.
  return rulesOf(proper).length > 0 ? proper : argument;
}

/** The sentences that say outright which rules clash, or the list that such a sentence introduces. */
function verdictsOf(argument: Step[], gists: Gists): Charge[] {
  const verdicts = argument.flatMap((step, index) => {
    const { sentence, lists, claim } = step;
    const accuses = BLAME.accuses.test(sentence.own) && !clears(sentence.own);
    if (!accuses && !(claim && isFirm(claim))) return [];
    const rules = rulesOf([step]);
    const listed = lists.some((list) => new Set(list).size === rules.length) || BLAME.series.test(sentence.own);
    if (rules.length > 1 && (listed || accuses || sameSubject(rules, gists))) return [step];
    const introduces = sentence.text.endsWith(' : ') || sentence.shape === 'heading';
    const below = rules.length === 0 && introduces && BLAME.lead.test(sentence.text) ? listUnder(argument, index) : [];
    return rulesOf(below).length > 1 ? below : [];
  });
  const final = verdicts.findLastIndex(({ sentence }) => concludes(sentence));
  return verdicts.slice(Math.max(0, final));
}

function concludes({ own }: Sentence): boolean {
  return (FRAMES.final.test(own) || BLAME.singlesOut.test(own)) && !BLAME.candidate.test(own);
}

function listUnder(argument: Step[], index: number): Step[] {
  const list: Step[] = [];
  for (let next = argument[++index]; next; next = argument[++index]) {
    if (next.sentence.text.endsWith(' : ') && next.rules.length === 0) break;
    const listed = next.sentence.shape === 'item' || next.sentence.shape === 'row';
    const sameLine = next.sentence.line === list.at(-1)?.sentence.line;
    if (!listed && !sameLine && (next.rules.length === 0 || next.sentence.citations[0]?.from)) break;
    list.push(next);
  }
  return list;
}

/** Blame follows the verdict. Only one that cannot stand alone takes in the rules that its explanation passes through. */
function withGrounds(verdicts: Charge[], argument: Step[], gists: Gists): Charge[] {
  const named = rulesOf(verdicts);
  const { index: start, block, own } = at(verdicts, 0).sentence;
  if (sameSubject(named, gists) || BLAME.singlesOut.test(own)) return verdicts;
  const after = argument.filter(({ sentence }) => sentence.index > start);
  const stop = after.findIndex(({ sentence }) => CLAIMS.defers.test(sentence.own));
  const explanation = stop < 0 ? after : after.slice(0, stop);
  const end = explanation.findLastIndex(({ rules, claim }) => claim || rules.some((rule) => named.includes(rule)));
  const charges = [...verdicts, ...explanation.slice(0, end + 1)];
  // A verdict may name only the two ends of a chain, and leave its links to the sentences around it.
  const before = argument.filter(({ sentence }) => sentence.index < start && sentence.block >= block - 1);
  const links = [explanation, before].find((steps) => looseEnds([...charges, ...steps], gists) === 0);
  return looseEnds(charges, gists) > 0 && links && !isNested(named, gists) ? [...charges, ...links] : charges;
}

/** Once the argument is made and the asker is called on to choose, what follows is no part of it. */
function withoutAfterword(argument: Step[]): Step[] {
  const from = argument.findLastIndex(({ claim, sentence }) => claim || BLAME.accuses.test(sentence.own));
  const stop = argument.findIndex(({ sentence }, index) => index >= from && CLAIMS.defers.test(sentence.own));
  const made = argument.slice(0, stop + 1);
  return rulesOf(made).length > 1 ? made : argument;
}

/** Where the reply works its way up to the clash, the part from the clash on, if that can stand alone. */
function withoutWorking(argument: Step[], gists: Gists): Step[] {
  const clash = (argument.find(({ claim }) => claim && isFirm(claim)) ?? argument.findLast(({ claim }) => claim))
    ?.sentence;
  if (!clash) return argument;
  const last = argument.findLast(({ claim }) => claim && isFirm(claim))?.sentence.index ?? clash.index;
  const heading = argument.findLastIndex(({ sentence }) => sentence.index <= last && FRAMES.closes.test(sentence.text));
  if (heading > 0 && rulesOf(argument.slice(heading)).length > 1) return argument.slice(heading);
  const near = argument.filter(({ sentence }) => sentence.index >= clash.index - 2);
  if (sameSubject(rulesOf(near), gists)) return near;
  const block = argument.findLast(({ sentence, rules }) => sentence.index <= clash.index && rules.length > 0)?.sentence
    .block;
  const ending = argument.filter(({ sentence }) => sentence.block >= (block ?? 0));
  if (isWholePair(ending, gists)) return ending;
  const section = argument.filter(({ sentence }) => sentence.block >= clash.block - 1);
  const long = rulesOf(argument).length > gists.count / 2;
  return long && rulesOf(section).length > 1 ? section : argument;
}

/** Two rules make a whole argument if a sentence sets their loose ends against each other, and brings in no third. */
function isWholePair(steps: Step[], gists: Gists): boolean {
  const [first, second, third] = rulesOf(steps).map((rule) => gists.rule(rule).entities);
  if (!first?.length || !second?.length || third) return false;
  const loose = [...first, ...second].filter((entity) => first.includes(entity) !== second.includes(entity));
  const joins = (named: number[]) =>
    loose.every((entity) => named.includes(entity)) &&
    named.every((entity) => first.includes(entity) || second.includes(entity));
  return loose.length === 2 && steps.some(({ sentence }) => joins(entitiesIn(sentence)));
}

function entitiesIn({ mentions }: Sentence): number[] {
  return [...new Set(mentions.filter(({ kind }) => kind === 'entity').map(({ index }) => index))];
}

/** Two rules about the same entities need no third to clash, unless both only forbid. */
function sameSubject(rules: number[], gists: Gists): boolean {
  if (rules.length !== 2 || rules.every((rule) => gists.rule(rule).relations.has('not'))) return false;
  const [first, second] = rules.map((rule) => gists.rule(rule).entities.toSorted(ascending).join());
  return first !== '' && first === second;
}

/** One of two rules speaks only of entities that the other does, so no chain need run between them. */
function isNested(rules: number[], gists: Gists): boolean {
  const [fewer, more, third] = rules.map((rule) => gists.rule(rule).entities).sort((a, b) => a.length - b.length);
  return !third && Boolean(fewer?.every((entity) => more?.includes(entity)));
}

/** How many entities only one of the rules speaks of. A whole argument seldom leaves any. */
function looseEnds(charges: Charge[], gists: Gists): number {
  const entities = rulesOf(charges).flatMap((rule) => gists.rule(rule).entities);
  return [...groupBy(entities, (entity) => entity).values()].filter(({ length }) => length === 1).length;
}
