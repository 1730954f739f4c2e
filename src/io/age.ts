import { closeSync, createReadStream, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { Readable } from 'node:stream';
import type { Decrypter } from 'age-encryption';
import { errorAt, InputError, messageOf } from '../core/errors.js';
import { identities, KEY_VARIABLES, type PlacedKey, passphrasesFor } from './keys.js';
import { fileOf, isAge, type Source, withFile } from './text.js';

export type Bytes = AsyncIterable<Uint8Array>;

/** Whom a file is locked for. */
export type Lock = { kind: 'passphrase'; passphrase: string } | { kind: 'recipients'; recipients: string[] };

/** Finds the key of a file, from bytes that start with its header. */
type Opener = (opening: Uint8Array) => Promise<Uint8Array | undefined>;

/** Room for the header of a file with 2,000 recipients. */
const OPENING_BYTES = 2 ** 18;

const NOT_X25519 =
  'post-quantum keys (age1pq1...) and plugin keys are not supported. Use a passphrase, or make a key with age-keygen and no -pq.';

/** Loaded only when a locked file turns up. */
const library = () => import('age-encryption');

/** By its name or by how it opens, so that neither a renamed file nor a damaged one is taken for plain. */
export function isLocked(source: Source): boolean {
  // A pipe cannot be read twice.
  if (typeof source === 'string' && !withFile(source, () => statSync(source)).isFile()) return false;
  return /\.age$/i.test(fileOf(source)) || isAge(openingOf(source));
}

const heldOf = (source: Source) => (typeof source === 'string' ? undefined : source.bytes);

function openingOf(source: Source): Buffer {
  const file = fileOf(source);
  const held = heldOf(source);
  if (held) return held.subarray(0, OPENING_BYTES);
  const bytes = Buffer.alloc(OPENING_BYTES);
  const descriptor = withFile(file, () => openSync(file, 'r'));
  const size = readSync(descriptor, bytes);
  closeSync(descriptor);
  return bytes.subarray(0, size);
}

export function bytesOf(source: Source): Buffer {
  const file = fileOf(source);
  return heldOf(source) ?? withFile(file, () => readFileSync(file));
}

export async function lockFor(keys: PlacedKey[]): Promise<Lock> {
  const { Encrypter } = await library();
  for (const { key, place } of keys) {
    try {
      new Encrypter().addRecipient(key);
    } catch {
      if (/^age1\w+1/.test(key)) throw errorAt(place, NOT_X25519);
      throw errorAt(place, 'this is not a public key of age (age1...). To see yours: age-keygen -y key.txt');
    }
  }
  return { kind: 'recipients', recipients: [...new Set(keys.map(({ key }) => key))] };
}

/** The encrypted bytes, and a way to read them back that works for someone who holds none of the secret keys. */
export async function encrypt(plain: Bytes, lock: Lock): Promise<{ locked: Bytes; readBack(file: string): Bytes }> {
  const encrypter = new (await library()).Encrypter();
  let open: Opener;
  if (lock.kind === 'passphrase') {
    encrypter.setPassphrase(lock.passphrase);
    open = (opening) => tryKeys(opening, (decrypter) => decrypter.addPassphrase(lock.passphrase));
  } else {
    for (const recipient of lock.recipients) encrypter.addRecipient(recipient);
    // This one adds nothing to the file. It only learns the file's key.
    encrypter.addRecipient({
      wrapFileKey(fileKey) {
        open = async () => fileKey;
        return [];
      },
    });
  }
  return { locked: await encrypter.encrypt(streamOf(plain)), readBack: (file) => decrypt(file, open) };
}

/** The plain bytes of a locked file. Damage may show only at the end, so nothing is to be trusted before it. */
export async function* decrypt(source: Source, open: Opener = (opening) => usersKey(fileOf(source), opening)): Bytes {
  const file = fileOf(source);
  const { Decrypter, armor } = await library();
  try {
    const opening = openingOf(source);
    const whole = /^\s*-----/.test(opening.toString('latin1')) ? armor.decode(`${bytesOf(source)}`) : heldOf(source);
    const fileKey = await open(whole?.subarray(0, OPENING_BYTES) ?? opening);
    const decrypter = new Decrypter();
    decrypter.addIdentity({ unwrapFileKey: () => fileKey ?? null });
    yield* await decrypter.decrypt(streamOf(whole ? Readable.from([whole]) : createReadStream(file)));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw errorAt({ file }, 'this locked file is damaged or cut short. Restore it from a copy.');
  }
}

export async function gather(bytes: Bytes): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of bytes) chunks.push(chunk);
  return Buffer.concat(chunks);
}

function streamOf(bytes: Bytes): ReadableStream<Uint8Array> {
  const iterator = bytes[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await iterator.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
}

/** By header. A passphrase is slow to try, and one command may meet the same set in many runs. */
const fileKeys = new Map<string, Uint8Array>();

/** Asks only for the kind of key that the file needs, and only if its header is whole. */
async function usersKey(file: string, opening: Uint8Array): Promise<Uint8Array> {
  await tryKeys(opening, () => {});
  const [header = ''] = Buffer.from(opening).toString('latin1').split('\n---', 1);
  if (/\n-> mlkem768/.test(header) && !header.includes('\n-> X25519 ')) {
    throw errorAt({ file }, 'this is locked to a post-quantum key, which is not supported. Open it with: age -d');
  }
  const find = header.includes('\n-> scrypt ') ? byPassphrase : byIdentity;
  const fileKey = fileKeys.get(header) ?? (await find(file, opening));
  fileKeys.set(header, fileKey);
  return fileKey;
}

async function byPassphrase(file: string, opening: Uint8Array): Promise<Uint8Array> {
  for await (const passphrase of passphrasesFor(file)) {
    const fileKey = await tryKeys(opening, (decrypter) => decrypter.addPassphrase(passphrase));
    if (fileKey) return fileKey;
  }
  const advice = process.env[KEY_VARIABLES.passphrase] ? `Check ${KEY_VARIABLES.passphrase}.` : 'Try again.';
  throw errorAt({ file }, `wrong passphrase. ${advice}`);
}

async function byIdentity(file: string, opening: Uint8Array): Promise<Uint8Array> {
  const keys = identities();
  const fileKey = await tryKeys(opening, (decrypter) => {
    for (const { key, place } of keys) {
      try {
        decrypter.addIdentity(key);
      } catch {
        if (/^AGE-(SECRET-KEY-PQ|PLUGIN)-/i.test(key)) throw errorAt(place, NOT_X25519);
        throw errorAt(place, 'this is not a secret key of age (AGE-SECRET-KEY-1...), as age-keygen writes it.');
      }
    }
  });
  if (fileKey) return fileKey;
  const cause = keys[0] ? `no key in ${keys[0].place.file} opens this` : 'this is locked to public keys';
  throw errorAt({ file }, `${cause}. Give a recipient's secret key in --identity FILE or ${KEY_VARIABLES.identity}.`);
}

/** Nothing if no key fits. Throws if the header is damaged. */
async function tryKeys(opening: Uint8Array, addKeys: (decrypter: Decrypter) => void): Promise<Uint8Array | undefined> {
  const decrypter = new (await library()).Decrypter();
  addKeys(decrypter);
  return decrypter.decryptHeader(opening).catch((error) => {
    if (messageOf(error).startsWith('no identity matched')) return undefined;
    throw error;
  });
}
