// Counting is far quicker than parsing and takes no memory, so a file past a limit is refused before it is parsed.
import { errorAt } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { counted, lineAt } from '../core/text.js';

export const TOO_DEEP = `the data is nested deeper than the limit of ${LIMITS.nesting}.`;
const TOO_MANY_CELLS = `a file is limited to ${counted(LIMITS.cells, 'cell')} or values. Split it.`;

export function checkRowCount(count: number, file: string): void {
  if (count > LIMITS.rows) throw errorAt({ file }, `a file is limited to ${counted(LIMITS.rows, 'row')}. Split it.`);
}

/** For JSON or JSON Lines. Too deep a nest would overflow the stack of whatever writes or checks it. */
export function checkJsonSize(text: string, file: string): void {
  let depth = 0;
  let values = 0;
  let rows = 1;
  const isList = /^\s*\[/.test(text);
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (character === '\n') inString = false;
    else if (character === '\\') at++;
    else if (inString) continue;
    else if (character === '}' || character === ']') depth = Math.max(0, depth - 1);
    else if (character === '{' || character === '[' || character === ',') {
      if (character !== ',' && ++depth > LIMITS.nesting) throw errorAt({ file, line: lineAt(text, at) }, TOO_DEEP);
      if (isList && depth === 1 && character === ',') checkRowCount(++rows, file);
      if (++values > LIMITS.cells) throw errorAt({ file }, TOO_MANY_CELLS);
    }
  }
}

export function checkLineCount(text: string, file: string): void {
  let count = 0;
  for (const _ of text.matchAll(/\S[^\n]*/g)) checkRowCount(++count, file);
}

/** For CSV or TSV, from its header on. */
export function checkTableSize(text: string, delimiter: string, file: string): void {
  let cells = 0;
  let rows = 0;
  let inQuotes = false;
  let previous = '\n';
  for (let at = 0; at < text.length; previous = text.charAt(at++)) {
    const character = text[at];
    // A quote opens only at the start of a cell, or again after a doubled one.
    if (character === '"') inQuotes = !inQuotes && ['\n', delimiter, '"', ' '].includes(previous);
    if (inQuotes || (character !== '\n' && character !== delimiter)) continue;
    if (++cells > LIMITS.cells) throw errorAt({ file }, TOO_MANY_CELLS);
    if (character === '\n' && previous !== '\n') checkRowCount(rows++, file);
  }
}
