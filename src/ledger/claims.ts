import { z } from 'zod';
import { errorAt } from '../core/errors.js';
import type { Hooks } from '../core/hooks.js';
import { groupBy } from '../core/lists.js';
import { derive } from '../core/random.js';
import { quoted } from '../core/text.js';
import { optional, textCell } from '../io/cells.js';
import { type Columns, loadRows } from '../io/rows.js';
import { checkShape } from '../io/shape.js';
import type { Ledger } from './append.js';
import { DURABILITIES, folded, type Statement, subjectOf } from './entry.js';
import { ledgerAt, nothingRecorded, type Recorded, record, wordsIn } from './record.js';
import { secretOf } from './secret.js';

const written = z.union([z.iso.date(), z.iso.datetime({ offset: true, local: true })]);

/** Takes the spellings of spreadsheets, databases and strftime in which the order of day and month is certain. */
function inIsoSpelling(cell: unknown): string {
  return String(cell)
    .trim()
    .replace(/^(\d{4})\/(\d\d)\/(\d\d)/, '$1-$2-$3')
    .replace(' ', 'T')
    .replace(/ ?UTC$/, 'Z')
    .replace(/(?<=:[\d.]{2,12}) ?([+-]\d\d)(\d\d)?$/, (_, hours, minutes = '00') => `${hours}:${minutes}`);
}

/** A date or a time in ISO 8601, as the ledger writes it. Without a zone it is UTC, on every machine. */
export const timeSchema = z
  .preprocess(inIsoSpelling, z.string())
  .refine((text) => written.safeParse(text).success, 'expected a date such as 2026-03-31, or 2026-03-31T14:00Z.')
  .transform((text) => new Date(/T[\d:.]+$/.test(text) ? `${text}Z` : text).toISOString());

const COLUMNS: Columns = {
  model: { synonyms: ['model name', 'model id'] },
  topic: { required: true, synonyms: ['subject'] },
  claim: { required: true, synonyms: ['statement'] },
  durability: { synonyms: ['kind', 'type'] },
  durable: {},
  volatile: {},
  time: { synonyms: ['date', 'timestamp', 'said'] },
};

const lowered = (cell: unknown) => String(cell).trim().toLowerCase();
const flag = optional(z.preprocess(lowered, z.stringbool({ error: 'expected true or false.' })));

const rowSchema = z.object({
  model: optional(textCell),
  topic: textCell,
  claim: z.preprocess((cell) => (typeof cell === 'boolean' ? String(cell) : cell), textCell),
  durability: optional(z.preprocess(lowered, z.enum(DURABILITIES))),
  durable: flag,
  volatile: flag,
  time: optional(timeSchema),
});

/** A row's own model, durability and time outrank these. */
export interface ClaimOptions extends Hooks, Partial<Pick<Statement, 'model' | 'durability' | 'said'>> {
  /** The system prompt that the claims were made under. */
  system?: string;
}

/** Records one claim, or those rows of a file that the ledger lacks. One bad row stops the whole file. */
export async function addClaims(
  file: string,
  given: string | Pick<Statement, 'model' | 'topic' | 'claim'>,
  options: ClaimOptions = {},
): Promise<Recorded> {
  const ledger = ledgerAt(file, options);
  const { system, said, durability = 'durable' } = options;
  const claims: Statement[] =
    typeof given === 'string' ? await readClaims(given, options) : [{ ...given, origin: 'user', durability, said }];
  const prompt = system === undefined ? undefined : secretOf(ledger)('prompt', system);
  const statements = claims.map((claim) => ({ ...claim, prompt }));
  return typeof given === 'string' ? recordRows(ledger, statements) : record(ledger, statements);
}

/** A row is known by what it says, not by its file or place: the nth of its kind is new if the ledger has fewer. */
function recordRows(ledger: Ledger, rows: Statement[]): Recorded {
  const past = wordsIn(ledger);
  const stored = groupBy(past.filter(isRow), identityOf);
  const counts = new Map<string, number>();
  const fresh = rows.flatMap((row) => {
    const identity = identityOf(row);
    const nth = (counts.get(identity) ?? 0) + 1;
    counts.set(identity, nth);
    return nth > (stored.get(identity)?.length ?? 0) ? { ...row, source: derive(identity, nth) } : [];
  });
  const recorded = record(ledger, fresh, { ...nothingRecorded(), known: rows.length - fresh.length });
  const standing = [...past, ...fresh].filter(({ durability }) => durability === 'durable');
  warnOfReturn(ledger, rows, new Map(standing.map((each) => [subjectOf(each), each])));
  return recorded;
}

/** Without a time, nothing tells an old row that is given again from a model that has gone back to an old claim. */
function warnOfReturn({ warn }: Ledger, rows: Statement[], standing: Map<string, Statement>): void {
  for (const [subject, group] of groupBy(rows, subjectOf)) {
    const held = standing.get(subject);
    const undated = group.findLast(({ said, durability }) => said === undefined && durability === 'durable');
    if (!held || !undated || group.some(({ claim }) => plain(claim) === plain(held.claim))) continue;
    const row = `${quoted(undated.claim)} on ${quoted(undated.topic)}`;
    const advice = 'If the model has gone back to it, give the row a time, or add --time.';
    warn(`${row} was taken for a row that is in the ledger, which has since moved to ${quoted(held.claim)}. ${advice}`);
  }
}

function isRow({ origin, source }: Statement): boolean {
  return origin === 'user' && source !== undefined;
}

function identityOf({ model, prompt, topic, claim, said }: Statement): string {
  return JSON.stringify([model, prompt, plain(topic), plain(claim), said]);
}

/** A spreadsheet saves 2.50 as 2.5, and true as TRUE. */
function plain(text: string): string {
  return /^-?\d{1,9}(\.\d{1,6})?$/.test(text) ? String(Number(text)) : folded(text);
}

/** In the order said, where every row has a time. */
async function readClaims(file: string, defaults: ClaimOptions): Promise<Statement[]> {
  const claims = (await loadRows(file, COLUMNS)).map((found): Statement => {
    const row = checkShape(found, rowSchema);
    const model = row.model ?? defaults.model;
    if (!model) throw errorAt(found.placeOf(), 'this row names no model. Add a model column, or --model.');
    const [durability = defaults.durability ?? 'durable', other] = new Set(durabilitiesOf(row));
    if (other) throw errorAt(found.placeOf(), 'this row is marked both durable and volatile. Choose one.');
    return { model, origin: 'user', topic: row.topic, claim: row.claim, durability, said: row.time ?? defaults.said };
  });
  if (claims.length === 0) throw errorAt({ file }, 'the file holds no claim.');
  const timeOf = ({ said = '' }: Statement) => Date.parse(said);
  return claims.every(({ said }) => said) ? claims.toSorted((a, b) => timeOf(a) - timeOf(b)) : claims;
}

function* durabilitiesOf({ durability, durable, volatile }: z.infer<typeof rowSchema>) {
  if (durability) yield durability;
  if (typeof durable === 'boolean') yield durable ? 'durable' : 'volatile';
  if (typeof volatile === 'boolean') yield volatile ? 'volatile' : 'durable';
}
