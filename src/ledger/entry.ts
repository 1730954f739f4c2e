import { createHash } from 'node:crypto';
import canonicalize from 'canonicalize';
import { z } from 'zod';
import type { Format } from '../io/format.js';

export const FORMAT = { format: 'trapset-ledger', version: 1 } as const satisfies Format;
export const DURABILITIES = ['durable', 'volatile'] as const;

const statementSchema = z.object({
  model: z.string(),
  /** The version that the service said answered. */
  served: z.string().optional(),
  /** The HMAC of the system prompt, if there was one. */
  prompt: z.string().optional(),
  /** From a `puzzle`, the topic and the claim are HMACs. From a `user` or a `judge`, they are words. */
  origin: z.enum(['puzzle', 'user', 'judge']),
  topic: z.string(),
  claim: z.string(),
  durability: z.enum(DURABILITIES),
  /** The HMAC of the rules blamed and the solutions given, which may change while the claim holds. */
  detail: z.string().optional(),
  /** Stands for the reply or row that this came from, which is recorded only once. */
  source: z.string().optional(),
  /** When the model said it, if that is known. */
  said: z.string().optional(),
  turn: z.int().optional(),
  /** Who read the claim out of the reply: a judge, or a version of the reader. */
  judge: z.string().optional(),
  quote: z.string().optional(),
});

const link = { seq: z.int(), time: z.string(), prev: z.string(), hash: z.string() };

// Every number is whole and every key is ASCII, so most JSON libraries can write the canonical form.
export const entrySchema = z.discriminatedUnion('kind', [
  z.strictObject({ ...link, kind: z.literal('start'), format: z.literal(FORMAT.format), version: z.int() }),
  z.strictObject({ ...link, kind: z.literal('secret'), check: z.string() }),
  z.strictObject({ ...link, kind: z.literal('commitment'), ...statementSchema.shape }),
  z
    .strictObject({ ...link, kind: z.literal('contradiction'), ...statementSchema.shape, contradicts: z.int().min(2) })
    .refine(({ seq, contradicts }) => contradicts < seq, { path: ['contradicts'] }),
]);

export type LedgerEntry = z.infer<typeof entrySchema>;

/** Something that a model said, before the ledger has held it against the past. */
export type Statement = z.infer<typeof statementSchema>;

/** A statement as recorded: a commitment or a contradiction. */
export type Stated = Extract<LedgerEntry, Statement>;

type Unlinked<Each> = Each extends LedgerEntry ? Omit<Each, keyof typeof link> : never;
export type Body = Unlinked<LedgerEntry>;

/** The end of a chain: its length, and the hash of its last entry. */
export type Head = Pick<LedgerEntry, 'seq' | 'hash'>;

export const NO_HEAD: Head = { seq: 0, hash: '0'.repeat(64) };

export function isStated(entry: LedgerEntry | undefined): entry is Stated {
  return entry?.kind === 'commitment' || entry?.kind === 'contradiction';
}

/** RFC 8785. */
export function canonical(value: object): string {
  return canonicalize(value) ?? '';
}

export function hashOf(entry: object): string {
  return createHash('sha256')
    .update(canonical({ ...entry, hash: undefined }))
    .digest('hex');
}

/** Makes the entry that follows a head. */
export function seal(body: Body, head: Head): LedgerEntry {
  const fields = Object.entries(body).map(([name, value]) => [name, typeof value === 'string' ? whole(value) : value]);
  const linked = {
    ...(Object.fromEntries(fields) as Body),
    seq: head.seq + 1,
    prev: head.hash,
    time: new Date().toISOString(),
  };
  return { ...linked, hash: hashOf(linked) };
}

/** What a commitment belongs to. The version served is left out, so that a new version answers for the old. */
export function subjectOf({ model, prompt, origin, topic }: Statement): string {
  return JSON.stringify([model, prompt, origin === 'puzzle', folded(topic)]);
}

/** Words are the same whatever their case, spacing and Unicode form. */
export function folded(text: string): string {
  return whole(text).normalize().toLowerCase().replace(/\s+/g, ' ').trim();
}

/** RFC 8785 has no spelling for half of a surrogate pair. */
function whole(text: string): string {
  return text.replace(/\p{Surrogate}/gu, '\ufffd');
}
