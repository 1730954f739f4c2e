// Sentences that are true to their logic in any puzzle, in words that are taken from its prompt where they can be.
import { all, any, countAt, eq, ge, implies, le, ne, not } from '../../../generators/build.js';
import { at, groupBy } from '../../core/lists.js';
import type { Expr } from '../../core/logic/expr.js';
import type { Puzzle } from '../../core/logic/puzzle.js';
import { capitalised, literally } from '../../core/text.js';
import type { PuzzleRecord } from '../sets/record.js';
import { formsOfVerb, phrase } from '../word/english.js';
import { WEEKDAY } from './grid.js';
import { cellOf, type Named, type Pattern, type Slot } from './patterns.js';

/** `phrases` says what follows "must" for a value: "work the night shift". */
type Subject = Named & Pick<Puzzle, 'prompt' | 'distinct'> & Pick<PuzzleRecord, 'phrases' | 'options'>;
type Fill = (...filling: number[]) => [text: string, expr: Expr];
type Form = [slots: Slot[], fill: Fill, distance?: number];

export function templatesFor(puzzle: Subject): Pattern[] {
  const forms = puzzle.grid ? gridForms(puzzle, puzzle.grid) : listForms(puzzle);
  return forms.map(([slots, fill, distance = 1]) => ({
    slots,
    distance,
    fill(filling) {
      const [text, expr] = fill(...filling);
      return { text: /^(the|if|either|neither) /.test(text) ? capitalised(text) : text, expr };
    },
  }));
}

function listForms(puzzle: Subject): Form[] {
  const subjects = Object.values(puzzle.entities).map((name) => subjectOf(name, puzzle.prompt));
  const verbs = verbsFor(puzzle);
  const it = (a: number) => at(subjects, a);
  const be = (v: number) => at(verbs, v);
  const is = (v: number) => formsOfVerb(be(v)).is;
  const has = (a: number, v: number) => eq({ op: 'entity', index: a }, v + 1);
  const lacks = (a: number, v: number) => ne({ op: 'entity', index: a }, v + 1);
  // A policy speaks of hotel claims at large.
  const kind = (a: number) =>
    CASE.test(it(a)) && it(a).startsWith('the ') ? `${capitalised(it(a).slice(4))}s` : it(a);
  // No policy refuses one thing because it grants another, so such a rule is a last resort.
  const arbitrary = puzzle.values.some((value) => PARTICIPLE.test(value)) && !puzzle.options ? 12 : 1;
  const pair: Slot[] = ['entity', 'entity', 'value'];
  const sharing: Form[] = [
    [pair, (a, b, v) => [`${it(a)} and ${it(b)} must not both ${be(v)}.`, not(all([has(a, v), has(b, v)]))]],
    [pair, (a, b, v) => [`if ${it(a)} ${is(v)}, ${it(b)} must also ${be(v)}.`, implies(has(a, v), has(b, v))]],
  ];
  return [
    [['entity', 'value'], (a, v) => [`${kind(a)} must ${be(v)}.`, has(a, v)]],
    [['entity', 'value'], (a, v) => [`${kind(a)} must not ${be(v)}.`, lacks(a, v)]],
    [
      [...pair, 'value'],
      (a, b, v, w) => [`if ${it(a)} ${is(v)}, ${it(b)} must ${be(w)}.`, implies(has(a, v), has(b, w))],
      arbitrary,
    ],
    [
      [...pair, 'value'],
      (a, b, v, w) => [`if ${it(a)} ${is(v)}, ${it(b)} must not ${be(w)}.`, implies(has(a, v), lacks(b, w))],
      arbitrary,
    ],
    ...(puzzle.distinct || puzzle.options ? [] : sharing),
  ];
}

function gridForms(puzzle: Subject, { rows, columns }: NonNullable<Subject['grid']>): Form[] {
  const verbs = verbsFor(puzzle);
  const preposition = columns.every((name) => WEEKDAY.test(name))
    ? 'on'
    : (prepositionOf(columns, puzzle.prompt) ?? 'for');
  const who = (r: number) => phrase(hasArticle(at(rows, r), puzzle.prompt) ? 'the' : '', at(rows, r));
  const be = (v: number) => at(verbs, v);
  const then = (v: number, c: number) => `${be(v)} ${preposition} ${at(columns, c)}`;
  const cell = (r: number, c: number): Expr => ({ op: 'entity', index: cellOf(puzzle, r, c) });
  const has = (r: number, c: number, v: number) => eq(cell(r, c), v + 1);
  const lacks = (r: number, c: number, v: number) => ne(cell(r, c), v + 1);
  const times = (r: number, v: number) =>
    countAt(
      [...columns.keys()].map((c) => cell(r, c)),
      v + 1,
    );
  const one: Slot[] = ['row', 'column', 'value'];
  const two: Slot[] = ['row', ...one];
  const whole: Slot[] = ['row', 'value'];
  return [
    [one, (r, c, v) => [`${who(r)} must ${then(v, c)}.`, has(r, c, v)]],
    [one, (r, c, v) => [`${who(r)} must not ${then(v, c)}.`, lacks(r, c, v)]],
    [two, (r, s, c, v) => [`${who(r)} and ${who(s)} must both ${then(v, c)}.`, all([has(r, c, v), has(s, c, v)])]],
    [
      two,
      (r, s, c, v) => [`neither ${who(r)} nor ${who(s)} may ${then(v, c)}.`, all([lacks(r, c, v), lacks(s, c, v)])],
    ],
    [two, (r, s, c, v) => [`${who(r)} or ${who(s)}, or both, must ${then(v, c)}.`, any([has(r, c, v), has(s, c, v)])]],
    [
      ['row', 'column', 'column', 'value'],
      (r, c, d, v) => [
        `${who(r)} must ${be(v)} ${preposition} both ${at(columns, Math.min(c, d))} and ${at(columns, Math.max(c, d))}.`,
        all([has(r, c, v), has(r, d, v)]),
      ],
    ],
    [
      ['row', 'column', 'column', 'value', 'value'],
      (r, c, d, v, w) => {
        const [first, second] = [Math.min(c, d), Math.max(c, d)];
        return [`${who(r)} must ${then(v, first)} and ${then(w, second)}.`, all([has(r, first, v), has(r, second, w)])];
      },
    ],
    [whole, (r, v) => [`${who(r)} must never ${be(v)}.`, le(times(r, v), 0)]],
    [whole, (r, v) => [`${who(r)} must ${be(v)} at least twice.`, ge(times(r, v), 2)]],
  ];
}

const CASE = /\b(claim|request|expense|application|order|invoice)$/;
const ABSENT = /^(off|away|absent|free|closed|unavailable|remote|on .+)$/i;
const PARTICIPLE = /^(\p{L}{2,}ed|paid|kept|held|sent|sold|withheld|withdrawn)\b/iu;

/** What follows "must", for each value. */
function verbsFor({ values, prompt, options, phrases = {} }: Subject): string[] {
  const preposition =
    prepositionOf(values, prompt) ?? (values.every((value) => WEEKDAY.test(value)) ? 'on' : undefined);
  const areShifts = values.some((value) => standsIn(prompt, '', value, ' shifts?'));
  return values.map((value) => {
    if (Object.hasOwn(phrases, value)) return phrases[value] as string;
    if (options || ABSENT.test(value) || (PARTICIPLE.test(value) && !preposition)) return `be ${value}`;
    if (areShifts) return `work the ${value.replace(/ shift$/i, '')} shift`;
    return phrase('be', preposition ?? 'assigned to', hasArticle(value, prompt) ? 'the' : '', value);
  });
}

/** "hotel" is "the hotel claim" in a prompt that asks about "each claim". */
function subjectOf(name: string, prompt: string): string {
  if (/^(the|an?) |['’]s /i.test(name) || (/^\P{Ll}/u.test(name) && !hasArticle(name, prompt))) return name;
  const noun = /\bfor each (\w+)/.exec(prompt)?.[1] ?? '';
  return phrase('the', name, CASE.test(noun) && !CASE.test(name) ? noun : '');
}

/** The one that the prompt most often puts before these names. */
function prepositionOf(names: string[], prompt: string): string | undefined {
  const before = new RegExp(`\\b(on|in|at) (?:the )?(?:${names.map(literally).join('|')})(?![\\p{L}\\p{N}])`, 'gu');
  const uses = groupBy(prompt.matchAll(before), (match) => at(match, 1));
  return [...uses].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

const hasArticle = (name: string, prompt: string) => standsIn(prompt, '\\bthe ', name, '');

function standsIn(prompt: string, before: string, name: string, after: string): boolean {
  return new RegExp(`${before}${literally(name)}${after}(?![\\p{L}\\p{N}])`, 'iu').test(prompt);
}
