import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { z } from 'zod';
import { messageOf } from '../../core/errors.js';
import { at, groupBy } from '../../core/lists.js';
import { derive } from '../../core/random.js';
import { warnUser } from '../../core/warnings.js';
import { checkFormat, type Format, namesFormat } from '../../io/format.js';
import { hideFromGit } from '../../io/git.js';
import { jsonOrNothing } from '../../io/json.js';
import { readLines } from '../../io/lines.js';
import { withFile } from '../../io/text.js';
import { type PuzzleSet, plainName } from './store.js';

const FORMAT: Format = { format: 'trapset-history', version: 1 };

const recipientSchema = z.object({
  provider: z.string(),
  model: z.string(),
  /** The scheme, host and port alone, since the rest of an address can hold a key. */
  server: z.string().optional(),
  /** `batch` means that the requests were written out for the user to submit. */
  use: z.enum(['test', 'judge', 'batch', 'reword']),
});
const entrySchema = recipientSchema.extend({ time: z.iso.datetime(), set: z.string() });

export type Recipient = z.infer<typeof recipientSchema>;

/** All the times that a set went to one recipient. */
export interface Sent extends Recipient {
  first: string;
  last: string;
  times: number;
}

/** Notes beside a set's file that its puzzles are about to leave. A set that has no file has no history. */
export function noteSend(set: PuzzleSet, recipient: Recipient): void {
  if (!set.origin) return;
  const source = plainName(set.origin.file);
  const file = historyOf(source);
  const entry = { ...FORMAT, time: new Date().toISOString(), set: tagOf(set), ...recipient };
  try {
    if (![set.origin.file, source, `${source}.age`].some(existsSync)) throw new Error(`${source} has been moved.`);
    withFile(file, () => {
      // A line that a crash has torn must not swallow this one.
      const gap = existsSync(file) && !/(^|\n)$/.test(readFileSync(file, 'utf8')) ? '\n' : '';
      appendFileSync(file, `${gap}${JSON.stringify(entry)}\n`, { mode: 0o600 });
    });
    hideFromGit(file);
  } catch (error) {
    warnUser(`the set's history will not show that it went to ${recipient.provider}. ${messageOf(error)}`);
  }
}

export function sendsOf(set: PuzzleSet): Sent[] {
  const file = set.origin && historyOf(set.origin.file);
  if (!file || !existsSync(file)) return [];
  const entries = Array.from(readLines(file)).flatMap(({ text, number }) => {
    if (text.trim() === '') return [];
    const value = jsonOrNothing(text);
    const entry = entrySchema.safeParse(value).data;
    if (entry || namesFormat(value, FORMAT)) checkFormat(value, FORMAT, { file, line: number });
    if (!entry) warnUser(`${file}, line ${number}: this line is damaged, so a send may be missing from the list.`);
    return entry?.set === tagOf(set) ? entry : [];
  });
  entries.sort((a, b) => a.time.localeCompare(b.time));
  const groups = groupBy(entries, ({ provider, model, server, use }) => JSON.stringify([provider, model, server, use]));
  return Array.from(groups.values(), (group) => ({
    ...recipientSchema.parse(group[0]),
    first: at(group, 0).time,
    last: at(group, group.length - 1).time,
    times: group.length,
  }));
}

/** The same whether the set is locked or not. */
function historyOf(setFile: string): string {
  return `${plainName(setFile)}.history`;
}

/** Tells a set from an earlier one of the same name, and gives nothing of either away. */
function tagOf({ salt }: PuzzleSet): string {
  return derive(salt, 'history').slice(0, 16);
}
