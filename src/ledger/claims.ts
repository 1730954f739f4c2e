import { z } from 'zod';
import { errorAt } from '../core/errors.js';
import { derive } from '../core/random.js';
import { optional, textCell } from '../io/cells.js';
import { type Columns, readRows } from '../io/rows.js';
import { checkShape } from '../io/shape.js';
import { DURABILITIES, type Statement } from './entry.js';
import { timeSchema } from './time.js';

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

/** What the command line gives, for the rows that do not say. */
type Defaults = Partial<Pick<Statement, 'model' | 'said'>> & Pick<Statement, 'durability'>;

/** A user's own claims. Every row is checked before any is returned. */
export function readClaims(file: string, defaults: Defaults): Statement[] {
  const rows = readRows(file, COLUMNS);
  if (rows.length === 0) throw errorAt({ file }, 'the file holds no claim.');
  const content = derive(JSON.stringify(rows.map(({ value }) => value)));
  const seen = new Map<string, number>();
  return rows.map((found) => {
    const row = checkShape(found, rowSchema);
    const model = row.model ?? defaults.model;
    if (!model) throw errorAt(found.placeOf(), 'this row names no model. Add a model column, or --model.');
    const [durability = defaults.durability, other] = new Set(durabilitiesOf(row));
    if (other) throw errorAt(found.placeOf(), 'this row is marked both durable and volatile. Choose one.');
    const { topic, claim } = row;
    const said = row.time ?? defaults.said;
    // A row with a time is known in any file. One without is known only in a file with the very same rows.
    const identity = derive(said ?? content, model, topic, claim, durability);
    const nth = (seen.get(identity) ?? 0) + 1;
    seen.set(identity, nth);
    return { model, origin: 'user', topic, claim, durability, said, source: derive(identity, nth) };
  });
}

function* durabilitiesOf({ durability, durable, volatile }: z.infer<typeof rowSchema>) {
  if (durability) yield durability;
  if (typeof durable === 'boolean') yield durable ? 'durable' : 'volatile';
  if (typeof volatile === 'boolean') yield volatile ? 'volatile' : 'durable';
}
