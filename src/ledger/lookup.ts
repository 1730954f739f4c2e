import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { z } from 'zod';
import { jsonOrNothing } from '../io/json.js';
import type { Mark } from './verify.js';

const OWNER_ONLY = { mode: 0o600 };

const headSchema = z.object({
  covers: z.object({ seq: z.int(), hash: z.string(), offset: z.int().min(0) }),
  checksums: z.record(z.string(), z.number()),
});

/** The index does not match its checksums or the ledger, and has to be built again. */
export class BadIndex extends Error {
  override name = 'BadIndex';
}

/**
 * The ledger's index, from keys to the offsets of entries. A key's digest picks one of 256 files, so a look-up reads
 * only that. Nothing is synced: what a crash spoils fails its checksum.
 */
export class Lookup {
  private readonly files = new Map<string, { stored: Buffer; added: Map<string, number> }>();
  private checksums: Record<string, number> = {};
  /** The last entry that the stored index knows. */
  covers?: Mark;

  constructor(private readonly folder: string) {
    if (!existsSync(folder)) return;
    const head = headSchema.safeParse(jsonOrNothing(this.read('head').toString())).data;
    if (!head) throw new BadIndex();
    ({ covers: this.covers, checksums: this.checksums } = head);
  }

  get(key: string): number | undefined {
    const { digest, stored, added } = this.placeOf(key);
    const start = stored.lastIndexOf(digest);
    if (added.has(digest) || start < 0) return added.get(digest);
    return Number(stored.toString('latin1', start + digest.length, stored.indexOf('\n', start)));
  }

  set(key: string, offset: number): void {
    const { digest, added } = this.placeOf(key);
    added.set(digest, offset);
  }

  save({ seq, hash, offset }: Mark): void {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    for (const [name, { added }] of this.files) {
      if (added.size === 0) continue;
      const lines = Array.from(added, ([digest, offset]) => `${digest} ${offset}\n`).join('');
      appendFileSync(join(this.folder, name), lines, OWNER_ONLY);
      this.checksums[name] = crc32(lines, this.checksums[name]);
    }
    const head = { covers: { seq, hash, offset }, checksums: this.checksums };
    // Some file systems wait for the disk when a file is written over, and not when it is new.
    rmSync(join(this.folder, 'head'), { force: true });
    writeFileSync(join(this.folder, 'head'), JSON.stringify(head), OWNER_ONLY);
  }

  private placeOf(key: string) {
    const bytes = createHash('sha256').update(key).digest();
    const name = bytes.toString('hex', 0, 1);
    let file = this.files.get(name);
    if (!file) {
      file = { stored: this.read(name), added: new Map() };
      if (crc32(file.stored) !== (this.checksums[name] ?? 0)) throw new BadIndex();
      this.files.set(name, file);
    }
    return { digest: bytes.toString('base64', 1, 13), ...file };
  }

  private read(name: string): Buffer {
    const path = join(this.folder, name);
    return existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  }
}
