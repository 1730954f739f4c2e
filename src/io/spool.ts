import { closeSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { withFile } from './text.js';
import { makePrivateFolder } from './write.js';

/** Sorts more text than should be held in memory, through a scratch file beside the file to be written. */
export class Spool {
  private readonly descriptor: number;
  private readonly entries: { key: string; offset: number; length: number }[] = [];
  private size = 0;

  constructor(private readonly beside: string) {
    const file = `${beside}.${process.pid}.spool`;
    makePrivateFolder(dirname(file));
    this.descriptor = withFile(beside, () => openSync(file, 'w+', 0o600));
    // An open file outlives its name, so not even a crash leaves this one behind.
    rmSync(file);
  }

  add(key: string, text: string): void {
    const length = Buffer.byteLength(text);
    withFile(this.beside, () => writeFileSync(this.descriptor, text));
    this.entries.push({ key, offset: this.size, length });
    this.size += length;
  }

  *inOrder(): Generator<Buffer> {
    for (const { offset, length } of this.entries.sort((a, b) => (a.key < b.key ? -1 : 1))) {
      const bytes = Buffer.allocUnsafe(length);
      readSync(this.descriptor, bytes, 0, length, offset);
      yield bytes;
    }
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
