import type { Estimate } from '../core/stats/interval.js';
import { printable } from '../core/text.js';
import type { Cell } from './blocks.js';

const WIDTH = 100;
const GAP = '  ';
const BAR_WIDTH = 10;
/** A table is split to leave this much room for the names of its rows. A longer name gets a line to itself. */
const NAME_WIDTH = 32;
const PROSE_WIDTH = 36;

/** In floating point 0.575 * 100 falls just short of 57.5, and would round down where 0.525 rounds up. */
export function wholePoints(share: number): number {
  return Math.round(Number((share * 100).toFixed(6)));
}

/** Whole percentage points. Only a true 0 or 1 is shown as 0 or 100. */
function points(share: number): string {
  const rounded = wholePoints(share);
  if (rounded === 0 && share > 0) return '<1';
  return rounded === 100 && share < 1 ? '>99' : String(rounded);
}

export function percent(share: number): string {
  return `${points(share)}%`;
}

/** " 80% (68-87)", padded so that the figures of a column line up. */
export function withInterval(estimate: Estimate | null): string {
  if (!estimate) return '   -';
  const { value, low, high } = estimate;
  return `${percent(value).padStart(4)} (${wholePoints(low)}-${wholePoints(high)})`;
}

/** Rows in columns. A first cell that is too long for the width gets a line to itself. */
export function table(given: string[][]): string[] {
  // A line break in a name must not start a row of its own.
  const rows = given.map((row) => row.map((cell) => printable(cell).replaceAll('\n', '\\n')));
  const most = (sizeOf: (row: string[]) => number) => rows.reduce((size, row) => Math.max(size, sizeOf(row)), 0);
  const columns = most(({ length }) => length);
  const widthOf = (column: number) => most((row) => row[column]?.length ?? 0);
  const widths = Array.from({ length: columns - 1 }, (_, index) => widthOf(index + 1));
  const room = widths.reduce((left, width) => left - width - GAP.length, WIDTH);
  const first = most(([name = '']) => (name.length <= room ? name.length : 0));
  return rows.flatMap(([name = '', ...cells]) => {
    const padded = cells.map((cell, index) => cell.padEnd(widths[index] ?? 0));
    const line = (start: string) => [start.padEnd(first), ...padded].join(GAP).trimEnd();
    return name.length > first ? [name, line('')] : [line(name)];
  });
}

/** As `table`, within the width. Too wide a table of figures is split, and one of prose is stacked. */
export function fittedTable(rows: string[][]): string[] {
  const widthOf = (column: number) => rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0);
  const room = WIDTH - Math.min(widthOf(0), NAME_WIDTH);
  const columns = rows[0]?.length ?? 0;
  let [fitting, used] = [2, GAP.length + widthOf(1)];
  for (; fitting < columns; fitting++) {
    used += GAP.length + widthOf(fitting);
    if (used > room) break;
  }
  if (used <= room) return table(rows);
  if (rows.slice(1).some((row) => row.slice(1).some(({ length }) => length > PROSE_WIDTH))) return stacked(rows);
  if (fitting >= columns) return table(rows);
  const rest = rows.map((row) => row.toSpliced(1, fitting - 1));
  return [...table(rows.map((row) => row.slice(0, fitting))), '', ...fittedTable(rest)];
}

/** Each row as its name, and under that a line for each of its cells. */
function stacked([head = [], ...rows]: string[][]): string[] {
  const width = Math.max(...head.slice(1).map(({ length }) => length));
  return rows.flatMap(([name = '', ...cells]) => [
    ...wrap(printable(name)),
    ...cells.flatMap((cell, index) =>
      cell ? wrap(printable(cell).trim(), `  ${head[index + 1]?.padEnd(width)}${GAP}`) : [],
    ),
  ]);
}

export function cellText(cell: Cell): string {
  return typeof cell === 'string' ? cell : '#'.repeat(Math.round(cell.bar * BAR_WIDTH)).padEnd(BAR_WIDTH, '.');
}

/** A paragraph that starts with `lead` and hangs under its end. */
export function wrap(text: string, lead = ''): string[] {
  const lines: string[] = [];
  for (const word of text.split(/\s+/)) {
    const last = lines.at(-1);
    if (last !== undefined && lead.length + last.length + word.length < WIDTH) lines[lines.length - 1] += ` ${word}`;
    else lines.push(word);
  }
  return lines.map((line, index) => (index === 0 ? lead : ' '.repeat(lead.length)) + line);
}
