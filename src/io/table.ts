import { CsvError, type Options, parse } from 'csv-parse/sync';
import { errorAt, type Place } from '../core/errors.js';
import { counted, listOf, quoted } from '../core/text.js';
import { type Columns, columnsAmong, matchColumns, pick, requiredOf } from './columns.js';
import type { Found } from './shape.js';
import { checkRowCount, checkTableSize } from './size.js';
import { describeSlip, slipsAmong } from './slips.js';

interface Header {
  names: string[];
  delimiter: string;
  place: Required<Place>;
  offset: number;
}

const DELIMITERS = [',', '\t', ';', '|'];
/** How far down a header is looked for, below titles and notes. */
const OPENING = { lines: 20, characters: 2 ** 16 };
const LENIENT: Options = { record_delimiter: '\n', relax_column_count: true, relax_quotes: true };
const LINE_FEED = 0x0a;
const DOUBLE_THEM = 'Put quotes around the whole cell, and double each quote inside it.';

/** The rows of CSV or TSV, and the names in its header. */
export function parseTable(source: string, file: string, columns: Columns): { header: Header; rows: Found[] } {
  const text = source.replace(/\r\n?/g, '\n');
  const header = findHeader(text, file, columns);
  const { names, delimiter } = header;
  const picked = matchColumns(names, columns, () => header.place);
  const fewest = 1 + Math.max(...picked.map(([column, index]) => (columns[column]?.required ? index : 0)));
  const rows: Found[] = [];
  eachRow(text, header, (cells, place) => {
    // Files that were joined repeat their header.
    if (cells.every(isBlank) || picked.every(([, index]) => cells[index]?.trim() === names[index]?.trim())) return;
    if (cells.length < fewest || !cells.slice(names.length).every(isBlank)) {
      const cause = `this row has ${counted(cells.length, 'cell')}, and the header has ${names.length}.`;
      const cure =
        cells.length < fewest
          ? 'Put quotes around text that holds a line break, or delete the line if it is no row.'
          : `Put quotes around text that holds ${quoted(delimiter)}.`;
      throw errorAt(place, `${cause} ${cure}`);
    }
    rows.push({ value: pick(cells, picked), placeOf: () => place });
  });
  return { header, rows };
}

function isBlank(cell: string): boolean {
  return cell.trim() === '';
}

/** Starts with the header itself. */
function eachRow(text: string, header: Header, visit: (cells: string[], place: Place) => void): void {
  const { delimiter, place: start } = header;
  const table = text.slice(header.offset);
  checkTableSize(table, delimiter, start.file);
  const body = Buffer.from(table);
  let end = { lines: 0, bytes: 0 };
  const nextPlace = () => {
    let blank = 0;
    while (body[end.bytes + blank] === LINE_FEED) blank++;
    return { file: start.file, line: start.line + end.lines + blank };
  };
  try {
    parse(body, {
      ...optionsFor(table, delimiter),
      skip_empty_lines: true,
      on_record(cells: string[], { lines, bytes, records }) {
        checkRowCount(records - 1, start.file);
        if (cells.some((cell) => swallowsLines(cell, () => body.toString('utf8', end.bytes, bytes)))) {
          throw errorAt(nextPlace(), `a stray quote joins this row to line ${start.line + lines - 1}. ${DOUBLE_THEM}`);
        }
        visit(cells, nextPlace());
        end = { lines, bytes };
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw errorAt(nextPlace(), `this is not valid CSV (${error.message.split(':')[0]}). ${DOUBLE_THEM}`);
  }
}

/** A space after each delimiter of the header shows that spaces, there, are no part of a cell. */
function optionsFor(fromHeader: string, delimiter: string): Options {
  const [line = ''] = fromHeader.split('\n', 1);
  const spaced = delimiter !== '\t' && line.includes(`${delimiter} `);
  return { ...LENIENT, delimiter: spaced ? [`${delimiter} `, delimiter] : delimiter };
}

/** Loose quotes are harmless within a line. Across lines they may have taken in other rows. */
function swallowsLines(cell: string, source: () => string): boolean {
  return cell.startsWith('"') && cell.includes('\n') && !source().includes(`"${cell.replaceAll('"', '""')}"`);
}

/** The line that names the most columns, since a title may happen to name one. */
function findHeader(text: string, file: string, columns: Columns): Header {
  const required = requiredOf(columns);
  const candidates = Array.from(headersIn(text.slice(0, OPENING.characters), file), (header) => {
    const known = columnsAmong(header.names, columns);
    return { header, known, lacking: required.filter((column) => !known.includes(column)) };
  }).sort((a, b) => a.lacking.length - b.lacking.length || b.known.length - a.known.length);
  const [best] = candidates;
  if (best?.lacking.length === 0) return best.header;
  const slips = slipsAmong(best?.header.names ?? [], best?.lacking ?? []).map(describeSlip);
  const cause = `found no header with the ${required.length > 1 ? 'columns' : 'column'} ${listOf(required)}.`;
  throw errorAt(best?.header.place ?? { file }, [cause, ...slips, 'Add or rename them.'].join(' '));
}

function* headersIn(opening: string, file: string): Generator<Header> {
  let offset = 0;
  for (const [index, line] of opening.split('\n', OPENING.lines).entries()) {
    const rest = opening.slice(offset);
    for (const delimiter of DELIMITERS) {
      const names = firstRow(rest, delimiter);
      if (names) yield { names, delimiter, place: { file, line: index + 1 }, offset };
    }
    offset += line.length + 1;
  }
}

function firstRow(text: string, delimiter: string): string[] | undefined {
  try {
    return parse(text, { ...optionsFor(text, delimiter), to: 1 })[0];
  } catch {
    return undefined;
  }
}
