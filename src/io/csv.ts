import { CsvError, type Options, parse } from 'csv-parse/sync';
import { errorAt, type Place } from '../core/errors.js';
import { counted, quoted } from '../core/text.js';
import { unguarded } from './cells.js';
import { type Columns, chooseHeader, HEADER_ROWS, type Header, isBlank, isRow, type Matcher, pick } from './columns.js';
import type { Found } from './shape.js';
import { checkRowCount, checkTableSize } from './size.js';

interface CsvHeader extends Header {
  delimiter: string;
  offset: number;
}

const DELIMITERS = [',', '\t', ';', '|'];
/** Room for a header of as many columns as are allowed. */
const OPENING_CHARACTERS = 2 ** 20;
/** How far a name that holds line breaks may run past its first line. */
const NAME_CHARACTERS = 2 ** 12;
const LENIENT: Options = { record_delimiter: '\n', relax_column_count: true, relax_quotes: true };
const LINE_FEED = 0x0a;
const DOUBLE_THEM = 'Put quotes around the whole cell, and double each quote inside it.';

/** The rows of CSV or TSV. */
export function parseCsv(source: string, file: string, columns: Columns, match: Matcher): Found[] {
  const text = source.replace(/\r\n?/g, '\n');
  const header = chooseHeader([...headersIn(text, file)], file, columns);
  const { names, delimiter } = header;
  const picked = match(names, () => header.place);
  const fewest = 1 + Math.max(...picked.map(([column, index]) => (columns[column]?.required ? index : 0)));
  const rows: Found[] = [];
  eachRow(text, header, (cells, place) => {
    if (!isRow(cells, names, picked)) return;
    if (cells.length < fewest || !cells.slice(names.length).every(isBlank)) {
      const cause = `this row has ${counted(cells.length, 'cell')}, and the header has ${names.length}.`;
      const advice =
        cells.length < fewest
          ? 'Put quotes around text that holds a line break, or delete the line if it is no row.'
          : `Put quotes around text that holds ${quoted(delimiter)}.`;
      throw errorAt(place, `${cause} ${advice}`);
    }
    rows.push({ value: pick(cells.map(unguarded), picked), placeOf: () => place });
  });
  return rows;
}

/** Starts with the header itself. */
function eachRow(text: string, header: CsvHeader, visit: (cells: string[], place: Place) => void): void {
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

/** Each way to read one of the opening lines as the header. */
function* headersIn(text: string, file: string): Generator<CsvHeader> {
  let offset = 0;
  for (const [index, line] of text.slice(0, OPENING_CHARACTERS).split('\n', HEADER_ROWS).entries()) {
    const rest = text.slice(offset, offset + line.length + NAME_CHARACTERS);
    for (const delimiter of DELIMITERS) {
      // A line that the opening cuts within quotes still shows how many columns it has.
      const names = firstRow(rest, delimiter) ?? line.split(delimiter);
      yield { names, delimiter, place: { file, line: index + 1 }, offset };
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
