import { errorAt } from '../common/errors.js';
import { LIMITS } from '../common/limits.js';
import { counted, lineAt } from '../common/text.js';

/** The value of some JSON, or `undefined` for anything else. */
export function jsonOrNothing(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}

export const TOO_DEEP = `the data is nested deeper than the limit of ${LIMITS.nesting}.`;
export const TOO_MANY_CELLS = `a file is limited to ${counted(LIMITS.cells, 'cell')} or values. Split it.`;

/**
 * Refuses JSON or JSON Lines before it is parsed. Too many values would fill the memory, and too deep a nest would
 * overflow the stack of whatever writes or checks it.
 */
export function checkJsonSize(text: string, file: string): void {
  let depth = 0;
  let values = 0;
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
      if (++values > LIMITS.cells) throw errorAt({ file }, TOO_MANY_CELLS);
    }
  }
}
