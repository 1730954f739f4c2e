import { jsonOrNothing } from '../io/json.js';
import { checkJsonSize } from '../io/size.js';
import type { LogParser } from '../scoring/responses.js';
import { inspectRows, isInspectLog } from './inspect.js';
import { promptfooResults, promptfooRows } from './promptfoo.js';

/** Tells promptfoo's and Inspect's logs by their shape, whatever the file is called. */
export const parseLog: LogParser = (text, file) => {
  if (!/^\s*\{/.test(text)) return undefined;
  checkJsonSize(text, file);
  const log = jsonOrNothing(text) ?? (text.includes('"eval"') ? jsonOrNothing(withoutNaN(text)) : undefined);
  if (isInspectLog(log)) return inspectRows(log, file);
  const results = promptfooResults(log, text, file);
  return results && promptfooRows(results, log);
};

parseLog.folders = async (...given) => (await import('./folders.js')).folderRows(...given);

/** Python writes NaN and Infinity bare, which JSON forbids. Strings, such as replies, are left as they are. */
function withoutNaN(text: string): string {
  let quoted = false;
  return text.replace(/\\.|"|NaN|-?Infinity/g, (token) => {
    if (token === '"') quoted = !quoted;
    return quoted || token === '"' ? token : 'null';
  });
}
