import { unzipSync, zipSync } from 'fflate';
import readExcelFile from 'read-excel-file/node';
import { errorAt, InputError, messageOf } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { counted, listOf, quoted } from '../core/text.js';
import { unguarded } from './cells.js';
import { type Columns, chooseHeader, HEADER_ROWS, isRow, lackingIn, type Matcher, pick } from './columns.js';
import type { Found } from './shape.js';
import { checkRowCount } from './size.js';
import { type InMemory, tooLarge } from './text.js';

/** Excel cuts longer text short without a word. */
const FULL_CELL = 32_767;

/** The rows of the one sheet that has the columns, as they would be in that sheet's CSV. A row's line is its number. */
export async function parseWorkbook(workbook: InMemory, columns: Columns, match: Matcher): Promise<Found[]> {
  const { file } = workbook;
  const candidates = (await sheetsOf(workbook)).flatMap(({ sheet, data }) =>
    data
      .slice(0, HEADER_ROWS)
      .map((row, index) => ({ sheet, data, names: row.map(textOf), place: { file, line: index + 1 } })),
  );
  const fitting = new Set(
    candidates.filter(({ names }) => lackingIn(names, columns).length === 0).map(({ sheet }) => sheet),
  );
  if (fitting.size > 1) {
    const sheets = listOf([...fitting].map((sheet) => quoted(sheet)));
    throw errorAt({ file }, `the sheets ${sheets} could each hold the rows. Put them all on one sheet.`);
  }
  const { data, names, place: start } = chooseHeader(candidates, file, columns);
  checkRowCount(data.length - start.line, file);
  const picked = match(names, () => start);
  return data.slice(start.line).flatMap((row, index) => {
    const place = { file, line: start.line + index + 1 };
    if (picked.some(([, column]) => String(row[column]).length === FULL_CELL)) {
      const cause = `a cell has ${counted(FULL_CELL, 'character')}, where a spreadsheet cuts text short.`;
      throw errorAt(place, `${cause} Give these rows as CSV or JSON Lines, from where they came.`);
    }
    const cells = row.map(textOf);
    return isRow(cells, names, picked) ? { value: pick(cells, picked), placeOf: () => place } : [];
  });
}

async function sheetsOf(workbook: InMemory) {
  try {
    return await readExcelFile(withErrorsAsText(workbook), { trim: false });
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw errorAt(workbook, `this workbook cannot be read (${messageOf(error)}). Save it again, or as CSV.`);
  }
}

/** The library reads #NAME? as an empty cell, which would pass a reply that the spreadsheet lost for an empty one. */
function withErrorsAsText({ file, bytes }: InMemory): Buffer {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      size += originalSize;
      if (size > LIMITS.fileBytes) throw tooLarge(file, LIMITS.fileBytes);
      return /\.(xml|rels)$/.test(name);
    },
  });
  for (const [name, part] of Object.entries(parts)) {
    parts[name] = Buffer.from(
      Buffer.from(part)
        .toString()
        .replace(/(<(?:\w+:)?c\s[^<>]*\bt=)"e"/g, '$1"str"'),
    );
  }
  return Buffer.from(zipSync(parts, { level: 0 }));
}

function textOf(cell: unknown): string {
  // A time is stored as a fraction of a day, which may fall just short of its second.
  if (cell instanceof Date)
    return `${new Date(Math.round(+cell / 1000) * 1000).toJSON()}`.replace('T00:00:00.000Z', '');
  return unguarded(String(cell ?? '').replace(/\r\n?/g, '\n'));
}
