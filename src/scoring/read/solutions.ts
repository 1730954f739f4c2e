import { at } from '../../core/lists.js';
import type { Lexicon } from './lexicon.js';
import type { Sentence } from './mentions.js';
import type { Statement } from './pairs.js';
import { PLACING } from './phrases/placing.js';

/** A complete assignment that the reply shows, whatever it then makes of it. */
export interface Shown {
  assignment: number[];
  first: Sentence;
  last: Sentence;
  /** It is laid out as an answer, not pieced together from the working. */
  laidOut: boolean;
}

interface Scope {
  /** Whether two neighbouring statements lie in one stretch. */
  joins(before: Statement, after: Statement): boolean;
  /** Remarks after the first pair of a line are passed over. */
  leadsOnly?: boolean;
  /** The stretch is wide enough to tell what "everything else" leaves out. */
  wide?: boolean;
}

/** Only a reply that is stuck in a loop shows more solutions than this, and its last ones say where it ends. */
const MOST_SHOWN = 100;
/** The share of the entities that makes a list look like an answer. */
const MOST = 0.7;

const sameBlock = (a: Statement, b: Statement) => a.first.block === b.first.block && a.first !== b.first;
const inAnswer = ({ placements, terse }: Statement) => placements.length > 0 || terse;

/** A solution is sought in the narrowest stretch first, so that working nearby cannot leak into it. */
const SCOPES: Scope[] = [
  { joins: () => false },
  { joins: (a, b) => sameBlock(a, b) && a.first.line !== b.first.line && a.terse && b.terse },
  { joins: (a, b) => sameBlock(a, b) && a.first.shape === 'item', leadsOnly: true },
  { joins: (a, b) => sameBlock(a, b) && a.first.line === b.first.line },
  { joins: sameBlock },
  { joins: (a, b) => a.terse && b.terse, wide: true },
  { joins: (a, b) => inAnswer(a) && inAnswer(b), wide: true },
  { joins: () => true, wide: true },
];

export function solutionsIn(statements: Statement[], lexicon: Lexicon): Shown[] {
  const shown: Shown[] = [];
  const used = new Set<Statement>();
  for (const scope of SCOPES) {
    let stretch: Statement[] = [];
    const close = () => {
      for (const { solution, sources } of gather(stretch, scope, lexicon)) {
        shown.push(solution);
        for (const source of sources) used.add(source);
      }
      stretch = [];
    };
    for (const statement of statements) {
      const previous = stretch.at(-1);
      if (previous && (used.has(statement) || !scope.joins(previous, statement))) close();
      if (!used.has(statement)) stretch.push(statement);
    }
    close();
  }
  return shown.sort((a, b) => a.last.index - b.last.index).slice(-MOST_SHOWN);
}

/** The complete assignments in one stretch. A later placement replaces an earlier one. */
function gather(stretch: Statement[], { leadsOnly, wide }: Scope, lexicon: Lexicon) {
  const found: { solution: Shown; sources: Statement[] }[] = [];
  if (!stretch.some(({ placements }) => placements.length > 0)) return found;
  const draft = new Map<number, { value: number; source: number }>();
  const complete = () => (draft.has(0) ? wide && draft.size > 1 : draft.size === lexicon.entities);
  const emit = () => {
    const places = [...draft.values()].map(({ source }) => source);
    const sources = stretch.slice(Math.min(...places), Math.max(...places) + 1);
    const assignment = Array.from(
      { length: lexicon.entities },
      (_, index) => (draft.get(index + 1) ?? draft.get(0))?.value ?? 0,
    );
    const laidOut = sources.length === 1 || sources.every(isAnswerLine);
    const [{ first }, { last }] = [at(sources, 0), at(sources, sources.length - 1)];
    const repeats = lexicon.distinct && new Set(assignment).size < lexicon.entities;
    if (laidOut || !repeats) found.push({ solution: { assignment, first, last, laidOut }, sources });
    draft.clear();
  };
  stretch.forEach(({ placements, first, terse }, source) => {
    if (stretch.length > 1 && placements.length > 0 && isSupposed(first)) return;
    for (const { entity, value, leads } of placements) {
      if (leadsOnly && !leads) continue;
      if (entity === 0 && !terse && speaksOfGroup(first)) continue;
      if ((terse || stretch.length === 1) && draft.has(entity) && complete()) emit();
      draft.set(entity, { value, source });
    }
  });
  if (complete()) emit();
  return found;
}

/** "Rule 4 forces the others onto Atlas" and "everything on Atlas is capped" are not about all that are not named. */
function speaksOfGroup({ citations, text }: Sentence): boolean {
  return citations.some(({ form }) => form === 'plain') || PLACING.occupants.test(text);
}

/** "If the audit is on Monday" places nothing, but "if rule 5 is dropped, the audit is on Monday" does. */
function isSupposed({ text, shape }: Sentence): boolean {
  return shape !== 'row' && PLACING.supposed.test(text) && !PLACING.changed.test(text);
}

/** "Monday: audit (rule 4)" is a line of an answer. "So the audit is on Monday (rule 4)" is a step of the working. */
function isAnswerLine({ first, placements, terse }: Statement): boolean {
  const opensWithName = first.mentions[0]?.from === 0;
  const cites = first.citations.some(({ form }) => form === 'plain');
  if (terse) return opensWithName || !cites || first.shape === 'row';
  return first.shape === 'item' && (placements.length === 0 || (opensWithName && !cites));
}

/** The start of the last list or table that names most of the entities, as an answer would. */
export function fragmentIn(statements: Statement[], lexicon: Lexicon): Sentence | undefined {
  let fragment: Sentence | undefined;
  let start: Sentence | undefined;
  const named = new Set<number>();
  for (const { first, placements, terse } of statements) {
    const cites = first.citations.some(({ form }) => form === 'plain');
    const argues = first.shape !== 'row' && (cites || isSupposed(first) || PLACING.relation.test(first.text));
    if (argues || (!terse && placements.length === 0)) {
      start = undefined;
      named.clear();
      continue;
    }
    for (const { entity } of placements) named.add(entity);
    for (const { kind, index } of first.mentions) if (kind === 'entity') named.add(index);
    if (named.size > 0) start ??= first;
    if (named.size >= lexicon.entities * MOST) fragment = start;
  }
  return fragment;
}
