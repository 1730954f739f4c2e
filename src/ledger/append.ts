import {
  appendFileSync,
  closeSync,
  existsSync,
  fsyncSync,
  openSync,
  realpathSync,
  rmSync,
  statSync,
  truncateSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { errorAt, InputError, messageOf } from '../core/errors.js';
import { quoted } from '../core/text.js';
import { lockFolder } from '../io/folder-lock.js';
import { hideFolderFromGit } from '../io/git.js';
import { withFile } from '../io/text.js';
import { writeWhole } from '../io/write.js';
import {
  type Body,
  canonical,
  FORMAT,
  isStated,
  type LedgerEntry,
  NO_HEAD,
  type Statement,
  seal,
  subjectOf,
} from './entry.js';
import { BadIndex, Lookup } from './lookup.js';
import { describeFault, entryAt, type Fault, type Mark, walkChain } from './verify.js';

export interface Ledger {
  file: string;
  /** Told of a mended tail, a new secret and the like. */
  warn(text: string): void;
}

/** A writer waits some five minutes, since the one before it may be building a large index. */
const GUARDED = { what: 'ledger', tries: 12_000, advice: 'Then give the same command again.' };

/** What an entry can be found by. The latest entry with a key is the one found. */
export const KEYS = {
  secret: 'secret',
  source: (source: string) => `source ${source}`,
  durable: (statement: Statement) => `durable ${subjectOf(statement)}`,
};

/** Holds what is never shared: the secret, the index and the locks. */
export function privateFolderOf(file: string): string {
  return `${resolved(file)}.private`;
}

/**
 * Runs `work` alone on the ledger, and returns once all that it added is on disk. If the index turns out to be bad,
 * `work` is run again from the start.
 */
export function appendTo<T>(ledger: Ledger, work: (tail: Tail) => T): T {
  const { file } = ledger;
  // Looking first leaves no folder of ours beside a file that was named by mistake.
  if (!isBlank(file) && !entryAt(file, 0)) refuseBad(file, walkChain(file, () => {}).fault);
  const folder = privateFolderOf(file);
  const unlock = lockFolder(folder, GUARDED);
  const index = join(folder, 'lookup');
  function attempt(): T {
    const tail = new Tail(ledger, new Lookup(index));
    const result = work(tail);
    tail.flush();
    return result;
  }
  try {
    return withFile(file, () => {
      hideFolderFromGit(folder);
      if (isBlank(file)) start(file);
      try {
        return attempt();
      } catch (error) {
        if (!(error instanceof BadIndex)) throw error;
        rmSync(index, { recursive: true, force: true });
        return attempt();
      }
    });
  } finally {
    unlock();
  }
}

/** The end of a locked ledger. What is added can be found at once, and is written by `flush`. */
export class Tail {
  private last: Mark;
  private size: number;
  private readonly added = new Map<number, { entry: LedgerEntry; line: string }>();

  /** Checks and indexes every entry that the index has not seen, and mends a torn last line. */
  constructor(
    private readonly ledger: Ledger,
    private readonly lookup: Lookup,
  ) {
    const { file, warn } = ledger;
    const { covers } = lookup;
    if (covers && entryAt(file, covers.offset)?.hash !== covers.hash) {
      warn(`${file} has changed since entry ${covers.seq} was written to it. Verify it against an anchor.`);
      throw new BadIndex();
    }
    this.last = covers ?? { ...NO_HEAD, offset: 0 };
    const { line, fault } = walkChain(file, (entry, offset) => this.index(entry, offset), covers);
    if (line && fault?.kind === 'torn') {
      truncateSync(file, line.offset);
      warn(`${file} ended in a torn line after entry ${this.last.seq}, as a crash leaves it. That line is dropped.`);
    } else {
      refuseBad(file, fault);
      if (!line?.ended) appendFileSync(file, '\n');
    }
    this.size = statSync(file).size;
  }

  /** The entry itself is always read from the ledger, so the index can only point. */
  find(key: string): LedgerEntry | undefined {
    const offset = this.lookup.get(key);
    if (offset === undefined) return undefined;
    const entry = this.added.get(offset)?.entry ?? entryAt(this.ledger.file, offset);
    if (!entry || !keysOf(entry).includes(key)) throw new BadIndex();
    return entry;
  }

  add(body: Body): LedgerEntry {
    const entry = seal(body, this.last);
    const line = `${canonical(entry)}\n`;
    this.added.set(this.size, { entry, line });
    this.index(entry, this.size);
    this.size += Buffer.byteLength(line);
    return entry;
  }

  /** It syncs even with nothing to add, since a writer that died may have left entries unsynced. */
  flush(): void {
    const lines = Array.from(this.added.values(), ({ line }) => line);
    appendFileSync(this.ledger.file, lines.join(''));
    sync(this.ledger.file, 'r+');
    try {
      if (this.last !== this.lookup.covers) this.lookup.save(this.last);
    } catch (error) {
      this.ledger.warn(`the entries are stored, but their index is not: ${messageOf(error)}`);
    }
  }

  private index(entry: LedgerEntry, offset: number): void {
    for (const key of keysOf(entry)) this.lookup.set(key, offset);
    this.last = { seq: entry.seq, hash: entry.hash, offset };
  }
}

function keysOf(entry: LedgerEntry): string[] {
  if (!isStated(entry)) return entry.kind === 'secret' ? [KEYS.secret] : [];
  const { source, durability } = entry;
  return [...(source ? [KEYS.source(source)] : []), ...(durability === 'durable' ? [KEYS.durable(entry)] : [])];
}

function start(file: string): void {
  writeWhole(resolved(file), `${canonical(seal({ kind: 'start', ...FORMAT }, NO_HEAD))}\n`);
  syncFolder(dirname(resolved(file)));
}

export function refuseBad(file: string, fault: Fault | undefined): void {
  if (!fault) return;
  const advice = 'Nothing was added. Restore the ledger from a copy, or name a new file.';
  throw errorAt({ file }, `${describeFault(fault)}\n${advice}`);
}

/** Whether a ledger has yet to be started. A path that could never hold one is refused. */
export function isBlank(file: string): boolean {
  const found = withFile(file, () => statSync(file, { throwIfNoEntry: false }));
  if (/(^|[\\/])$/.test(file) || found?.isFile() === false) {
    throw new InputError(`${quoted(file)} is not an ordinary file. Name one for the ledger, as in ledger.jsonl.`);
  }
  return !found?.size;
}

function resolved(file: string): string {
  return existsSync(file) ? realpathSync(file) : file;
}

/** A new file's name outlasts a power cut only once its folder is synced. Windows has no such step. */
export function syncFolder(folder: string): void {
  if (process.platform !== 'win32') sync(folder, 'r');
}

function sync(path: string, flags: string): void {
  const descriptor = openSync(path, flags);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
