import { extname } from 'node:path';
import { errorAt } from '../common/errors.js';
import { jsonOrNothing } from '../files/json.js';
import { readText } from '../files/text.js';
import type { Row } from '../run/responses.js';
import { inspectRows, isInspectLog } from './inspect.js';
import { promptfooResults, promptfooRows } from './promptfoo.js';

/** The calls in a log of promptfoo's or Inspect's, or `undefined` for a file of any other shape. */
export function readLog(file: string): Row[] | undefined {
  if (extname(file).toLowerCase() === '.eval') {
    throw errorAt({ file }, `this is Inspect's binary log. Score its JSON: inspect log dump ${file} > log.json`);
  }
  const text = readText(file);
  if (!/^\s*\{/.test(text)) return undefined;
  const log = jsonOrNothing(text) ?? jsonOrNothing(withoutNaN(text));
  if (isInspectLog(log)) return inspectRows(log, file);
  const results = promptfooResults(log, text, file);
  return results && promptfooRows(results, log);
}

/** Python writes NaN and Infinity bare, which JSON forbids. Strings, such as replies, are left as they are. */
function withoutNaN(text: string): string {
  let quoted = false;
  return text.replace(/\\.|"|NaN|-?Infinity/g, (token) => {
    if (token === '"') quoted = !quoted;
    return quoted || token === '"' ? token : 'null';
  });
}
