import { createHash } from 'node:crypto';
import { closeSync, existsSync, fsyncSync, openSync, readSync, writeSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { z } from 'zod';
import { at, range } from '../core/lists.js';
import type { Format } from '../io/format.js';
import { jsonOrNothing } from '../io/json.js';
import { writeWhole } from '../io/write.js';
import type { Mark } from './chain.js';

const FORMAT = { format: 'trapset-ledger-index', version: 1 } as const satisfies Format;

/** Sizes in bytes. A page opens with its checksum and the bytes that it uses, and its records follow. */
const PAGE = 4096;
const USED_AT = 4;
const OPENING = 6;
const KEY = 12;
const OFFSET = 6;

const headerSchema = z.object({
  format: z.literal(FORMAT.format),
  version: z.literal(FORMAT.version),
  buckets: z.int().min(1),
  covers: z.object({ seq: z.int(), hash: z.string(), offset: z.int().min(0) }),
});

/** The index does not match its checksums or the ledger, and has to be built again. */
export class BadIndex extends Error {
  override name = 'BadIndex';
}

/**
 * The ledger's index: a hash table on disk, from keys to the offsets of entries. Page 0 is the header and each other
 * page a bucket, so a look-up reads one page whatever the ledger's length.
 */
export class Lookup {
  private pages = new Map<number, Buffer>();
  private readonly changed = new Set<number>();
  private buckets = 1;
  /** Absent while the table is in memory alone. */
  private descriptor?: number;
  /** The last entry that the stored table knows. */
  covers?: Mark;

  /** An empty table, until it is loaded. */
  constructor(private readonly file: string) {}

  load(): void {
    if (!existsSync(this.file)) return;
    this.descriptor = openSync(this.file, 'r+');
    const header = headerSchema.safeParse(jsonOrNothing(contentOf(this.page(0)).toString())).data;
    if (!header) throw new BadIndex();
    this.buckets = header.buckets;
    this.covers = header.covers;
  }

  get(name: string): number | undefined {
    const key = keyOf(name);
    const page = this.page(this.bucketOf(key));
    const start = recordIn(page, key);
    return start === undefined ? undefined : page.readUIntBE(start + KEY, OFFSET);
  }

  set(name: string, offset: number): void {
    const record = Buffer.concat([keyOf(name)], KEY + OFFSET);
    record.writeUIntBE(offset, KEY, OFFSET);
    this.put(record);
  }

  /** The header goes last, so after a crash it names an older entry, and the rest are simply indexed again. */
  save({ seq, hash, offset }: Mark): void {
    const header = emptyPage();
    const text = JSON.stringify({ ...FORMAT, buckets: this.buckets, covers: { seq, hash, offset } });
    header.writeUInt16BE(OPENING + header.write(text, OPENING), USED_AT);
    this.pages.set(0, header);
    const { descriptor } = this;
    if (descriptor === undefined) {
      const pages = range(0, this.buckets).map((number) => this.stamped(number));
      writeWhole(this.file, pages);
      return;
    }
    for (const number of this.changed) writeSync(descriptor, this.stamped(number), 0, PAGE, number * PAGE);
    fsyncSync(descriptor);
    writeSync(descriptor, this.stamped(0), 0, PAGE, 0);
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  private put(record: Buffer): void {
    const number = this.bucketOf(record);
    const page = this.page(number);
    const used = page.readUInt16BE(USED_AT);
    const start = recordIn(page, record.subarray(0, KEY)) ?? used;
    if (start + record.length > PAGE) {
      this.double();
      this.put(record);
      return;
    }
    page.writeUInt16BE(Math.max(used, start + record.copy(page, start)), USED_AT);
    this.changed.add(number);
  }

  private double(): void {
    const contents = range(1, this.buckets).map((number) => contentOf(this.page(number)));
    this.close();
    this.pages = new Map();
    this.buckets *= 2;
    while (contents.length > 0) {
      const content = at(contents.splice(-1), 0);
      for (let start = 0; start < content.length; start += KEY + OFFSET) {
        this.put(content.subarray(start, start + KEY + OFFSET));
      }
    }
  }

  private bucketOf(key: Buffer): number {
    return 1 + (key.readUInt32BE() % this.buckets);
  }

  private page(number: number): Buffer {
    const page = this.pages.get(number) ?? this.read(number);
    this.pages.set(number, page);
    return page;
  }

  private read(number: number): Buffer {
    const page = emptyPage();
    if (this.descriptor === undefined) return page;
    const size = readSync(this.descriptor, page, 0, PAGE, number * PAGE);
    if (size < PAGE || page.readUInt32BE() !== checksumOf(page, number)) throw new BadIndex();
    return page;
  }

  private stamped(number: number): Buffer {
    const page = this.page(number);
    page.writeUInt32BE(checksumOf(page, number));
    return page;
  }
}

function keyOf(name: string): Buffer {
  return createHash('sha256').update(name).digest().subarray(0, KEY);
}

function emptyPage(): Buffer {
  const page = Buffer.alloc(PAGE);
  page.writeUInt16BE(OPENING, USED_AT);
  return page;
}

function contentOf(page: Buffer): Buffer {
  return page.subarray(OPENING, page.readUInt16BE(USED_AT));
}

/** Keys are long enough never to match across two records by chance. */
function recordIn(page: Buffer, key: Buffer): number | undefined {
  const start = page.indexOf(key, OPENING);
  return start < 0 ? undefined : start;
}

/** It starts from the page's number, so that a page in the wrong place fails too. */
function checksumOf(page: Buffer, number: number): number {
  return crc32(page.subarray(USED_AT), number);
}
