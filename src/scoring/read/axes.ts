import type { Wording } from '../../core/logic/wording.js';
import { wordsOf } from './tokens.js';
import { Trie } from './trie.js';

export const AXES = ['row', 'column', 'value'] as const;
export type Axis = (typeof AXES)[number];

export interface Grid {
  names: Trie<{ axis: Axis; index: number }>;
  /** Each entity's place in the puzzle, by row and then by column. */
  cells: number[][];
  values: number;
}

/** The grid that a puzzle declares, or that its names make: "Okafor Friday" is a row and a column. */
export function gridOf(wording: Wording, formsOf: (name: string) => string[][]): Grid | undefined {
  const declared = wording.grid ?? impliedGrid(wording.entities);
  if (!declared) return undefined;
  const names: Grid['names'] = new Trie();
  const lists = { row: declared.rows, column: declared.columns, value: wording.values };
  for (const axis of AXES) {
    lists[axis].forEach((name, place) => {
      const meaning = { axis, index: place + 1 };
      for (const [rank, form] of [wordsOf(name), ...formsOf(name)].entries())
        names.add(form, meaning, Math.min(rank, 1));
      // Rotas shorten shifts to D, N and O.
      if (axis === 'value' && !/^[ai]/i.test(name)) names.add([name.charAt(0).toLowerCase()], meaning, 2);
    });
  }
  const ids = Object.keys(wording.entities);
  return {
    names,
    cells: declared.cells.map((row) => row.map((id) => ids.indexOf(id) + 1)),
    values: lists.value.length,
  };
}

function impliedGrid(entities: Wording['entities']): Wording['grid'] {
  const parts = Object.entries(entities).map(([id, name]) => [id, ...name.split(/ (?=\D\S*(?: \d+)?$)/, 2)]);
  const [rows = [], columns = []] = [1, 2].map((side) => [...new Set(parts.map((each) => each[side] ?? ''))]);
  if (rows.length < 2 || columns.length < 2 || rows.length * columns.length !== parts.length) return undefined;
  const idOf = (row: string, column: string) => parts.find((each) => each[1] === row && each[2] === column)?.[0] ?? '';
  return { rows, columns, cells: rows.map((row) => columns.map((column) => idOf(row, column))) };
}
