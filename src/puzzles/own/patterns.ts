import { at, pairsOf, range } from '../../core/lists.js';
import { type Expr, entitiesOf, mapOperands, operandsOf } from '../../core/logic/expr.js';
import type { Puzzle } from '../../core/logic/puzzle.js';
import { capitalised, literally } from '../../core/text.js';
import { wordsOf } from '../word/english.js';

export interface Sentence {
  text: string;
  expr: Expr;
}

export type Slot = 'entity' | 'row' | 'column' | 'value';

/** A sentence with its logic, in which names can be swapped for others. */
export interface Pattern {
  slots: Slot[];
  /** How far it is from what the author would write: 0 for their own sentence. */
  distance: number;
  /** Takes an index from 0 for each slot. Two slots of one sort never get the same. */
  fill(filling: number[]): Sentence;
}

export type Named = Pick<Puzzle, 'entities' | 'values' | 'grid'>;

export function namesFor({ entities, values, grid }: Named): Record<Slot, string[]> {
  return { entity: Object.values(entities), value: values, row: grid?.rows ?? [], column: grid?.columns ?? [] };
}

/** The index of the entity in a cell. */
export function cellOf({ entities, grid }: Named, row: number, column: number): number {
  return Object.keys(entities).indexOf(at(at(grid?.cells ?? [], row), column));
}

/** Words that are as true of one name as of another. "at EUR 0.30 a kilometre" is true of mileage alone. */
const GENERAL_WORDS = new Set(
  wordsOf(`a an the is are be been has have to must may can cannot t not never always only no neither nor either or and both
  if then unless when whenever in on at of for from with as than by it its they their each other one two three four
  same different before after earlier later right directly immediately exactly least most next between apart together
  left beside adjacent consecutive first last comes come goes go happens happen takes take place runs run sits sit
  seated scheduled assigned placed held done gets get needs need should shall will does do day days week slot slots
  time room seat charges costs claims claim expenses requests request fees work works working shift shifts duty off
  annual study leave holiday training away unavailable available exempt cover covers dr`),
);

/**
 * A user's own rule as a pattern, so that a planted rule speaks in their voice. It serves only if its sentence names
 * just what its logic does, and says nothing else that a swap could make false or absurd.
 */
export function patternOf({ text, expr }: Sentence, puzzle: Named): Pattern | undefined {
  const names = namesFor(puzzle);
  // A grid's values are not alike in grammar: one works the day shift, but not the off shift.
  const sorts: Slot[] = puzzle.grid ? ['row', 'column'] : ['entity', 'value'];
  const all = sorts.flatMap((slot) => names[slot].map((name, index) => ({ slot, index, name })));
  const longestFirst = all.map(({ name }) => literally(name)).sort((a, b) => b.length - a.length);
  const finder = new RegExp(`(?<![\\p{L}\\p{N}])(?:${longestFirst.join('|')})(?![\\p{L}\\p{N}])`, 'giu');
  const lookUp = (found: string) => all.find(({ name }) => name.toLowerCase() === found.toLowerCase());
  const named = [...new Set(text.match(finder)?.flatMap((found) => lookUp(found) ?? []))];
  const indexesOf = (sort: Slot) => named.flatMap(({ slot, index }) => (slot === sort ? index : []));

  const valueWords = puzzle.grid ? puzzle.values.flatMap(wordsOf).flatMap((word) => [word, `${word}s`]) : [];
  const isGeneral = wordsOf(text.replace(finder, ' ')).every(
    (word) => GENERAL_WORDS.has(word) || valueWords.includes(word),
  );
  const swapped = (puzzle.grid ? cellSwap : entitySwap)(expr, indexesOf, puzzle);
  if (!swapped || !isGeneral || named.length < (puzzle.grid ? 1 : 2)) return undefined;

  return {
    slots: named.map(({ slot }) => slot),
    distance: 0,
    fill(filling) {
      const moved: Move = (sort, from) =>
        filling[named.findIndex(({ slot, index }) => slot === sort && index === from)] ?? from;
      const renamed = text.replace(finder, (found, offset: number) => {
        const old = lookUp(found);
        const name = old ? at(names[old.slot], moved(old.slot, old.index)) : found;
        return offset === 0 && /^\p{Lu}/u.test(found) ? capitalised(name) : name;
      });
      return { text: renamed, expr: swapped(moved) };
    },
  };
}

type Move = (sort: Slot, from: number) => number;
/** Gives a way to move the logic to other names, if the sentence names just what the logic is about. */
type Swap = (expr: Expr, named: (sort: Slot) => number[], puzzle: Named) => ((moved: Move) => Expr) | undefined;

const areSame = (a: number[], b: number[]) =>
  a.every((each) => b.includes(each)) && b.every((each) => a.includes(each));

const entitySwap: Swap = (expr, named) => {
  const entities = entitiesOf(expr);
  const values = valuesIn(expr).map((position) => position - 1);
  if (entities.length === 0 || hasProduct(expr)) return undefined;
  if (!areSame(entities, named('entity')) || !areSame(values, named('value'))) return undefined;
  return (moved) => {
    const swap = (node: Expr, isValue = false): Expr => {
      if (node.op === 'entity') return { ...node, index: moved('entity', node.index) };
      if (node.op === 'number') return isValue ? { ...node, value: moved('value', node.value - 1) + 1 } : node;
      return mapOperands(node, (operand) => swap(operand, comparesEntity(node)));
    };
    return swap(expr);
  };
};

const cellSwap: Swap = (expr, named, puzzle) => {
  const { row: rows, column: columns } = namesFor(puzzle);
  const everyCell = [...rows.keys()].flatMap((row) => [...columns.keys()].map((column) => ({ row, column })));
  const cells = new Map(everyCell.map((cell) => [cellOf(puzzle, cell.row, cell.column), cell]));
  const about = (sort: 'row' | 'column') => entitiesOf(expr).flatMap((entity) => cells.get(entity)?.[sort] ?? []);
  const meant = named('column').length > 0 ? named('column') : [...columns.keys()];
  if (named('row').length === 0 || !areSame(about('row'), named('row')) || !areSame(about('column'), meant))
    return undefined;
  // "From Monday to Tuesday" covers the days between, once they are moved apart.
  if (named('column').length > 1) return undefined;
  return (moved) => {
    const swap = (node: Expr): Expr => {
      const cell = node.op === 'entity' ? cells.get(node.index) : undefined;
      if (!cell) return mapOperands(node, swap);
      return { op: 'entity', index: cellOf(puzzle, moved('row', cell.row), moved('column', cell.column)) };
    };
    return swap(expr);
  };
};

const comparesEntity = (expr: Expr) => 'left' in expr && operandsOf(expr).some(({ op }) => op === 'entity');

/** The numbers that an entity is compared with, which stand for values. */
function valuesIn(expr: Expr): number[] {
  return operandsOf(expr).flatMap((operand) =>
    comparesEntity(expr) && operand.op === 'number' ? [operand.value] : valuesIn(operand),
  );
}

function hasProduct(expr: Expr): boolean {
  return expr.op === '*' || operandsOf(expr).some(hasProduct);
}

/** Fillings one step from a given one. Those of the first list leave the least of a tell. */
export function twinFillings(slots: Slot[], filling: number[], puzzle: Named): [number[][], number[][]] {
  const names = namesFor(puzzle);
  const swaps = pairsOf([...slots.keys()])
    .filter(([a, b]) => slots[a] === slots[b])
    .map(([a, b]) => filling.with(a, at(filling, b)).with(b, at(filling, a)));
  const changes = (sorts: Slot[]) =>
    slots.flatMap((sort, slot) =>
      range(0, sorts.includes(sort) ? names[sort].length - 1 : -1)
        .filter((index) => !filling.some((used, other) => used === index && slots[other] === sort))
        .map((index) => filling.with(slot, index)),
    );
  // A grid's values stay, or "off", which seldom clashes, would mark the twins.
  return puzzle.grid ? [[...swaps, ...changes(['column'])], changes(['row'])] : [swaps, changes(['value'])];
}
