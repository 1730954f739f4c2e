import { statSync } from 'node:fs';
import { errorAt, InputError, type Place } from '../core/errors.js';
import { readText } from './text.js';

export const KEY_VARIABLES = { passphrase: 'TRAPSET_PASSPHRASE', identity: 'TRAPSET_IDENTITY' } as const;

/** Where keys come from, besides the environment. */
interface KeySources {
  identityFile?: string;
  /** Present when a person is there to answer. */
  askHidden?(question: string): Promise<string>;
}

let sources: KeySources & { piped?: { file: string; keys: PlacedKey[] } } = {};
/** Passphrases that have opened a file, so that a person is asked for each only once. */
const proven = new Set<string>();

export function useKeySources(given: KeySources): void {
  sources = { ...given };
}

/** The passphrases to try on a file, in turn. One is taken as proven if no other is asked for after it. */
export async function* passphrasesFor(file: string): AsyncGenerator<string> {
  const given = process.env[KEY_VARIABLES.passphrase];
  if (given) return yield given;
  yield* proven;
  const typed = await ask(`Passphrase for ${file}: `, file, 'this is locked with a passphrase');
  proven.add(typed);
  yield typed;
  proven.delete(typed);
}

export async function newPassphrase(file: string): Promise<string> {
  const given = process.env[KEY_VARIABLES.passphrase];
  if (given) return given;
  const lack = 'locking this takes a --recipient or a passphrase';
  const typed = await ask(`New passphrase for ${file}: `, file, lack);
  if (typed === '') throw new InputError('the passphrase is empty, so nothing was locked.');
  if (typed === (await ask('The same again: ', file, lack))) return typed;
  throw new InputError('the two passphrases differ, so nothing was locked.');
}

function ask(question: string, file: string, lack: string): Promise<string> {
  if (sources.askHidden) return sources.askHidden(question);
  throw errorAt({ file }, `${lack}. Set ${KEY_VARIABLES.passphrase}, or give the command in a terminal.`);
}

/** A key, and where it was found. No message quotes a key, since it could be a secret one. */
export interface PlacedKey {
  key: string;
  place: Place;
}

const isSecretKey = (text: string) => /AGE-SECRET-KEY-/i.test(text);

/** The user's secret keys. The variable holds either the keys or the name of their file. */
export function identities(): PlacedKey[] {
  const { identityFile } = sources;
  if (identityFile !== undefined && isSecretKey(identityFile)) {
    throw new InputError(`--identity takes a file. A key itself goes in ${KEY_VARIABLES.identity}.`);
  }
  const given = identityFile ?? process.env[KEY_VARIABLES.identity];
  if (!given) return [];
  if (isSecretKey(given)) return keysIn(given, KEY_VARIABLES.identity);
  if (sources.piped?.file === given) return sources.piped.keys;
  const keys = keysIn(readText(given), given);
  // A password manager's pipe gives them once, and a command may open several files.
  if (!statSync(given).isFile()) sources.piped = { file: given, keys };
  return keys;
}

export function recipientsOf(keys: string[], files: string[]): PlacedKey[] {
  const given = keys.map((key, index) => ({ key: key.trim(), place: { file: `--recipient, key ${index + 1}` } }));
  return [...given, ...files.flatMap((file) => keysIn(readText(file), file))];
}

/** As the age program reads them: one a line, among comments and blank lines. */
function keysIn(text: string, file: string): PlacedKey[] {
  const keys = text.split('\n').map((line, index) => ({ key: line.trim(), place: { file, line: index + 1 } }));
  const found = keys.filter(({ key }) => key !== '' && !key.startsWith('#'));
  if (found.length === 0) throw errorAt({ file }, 'this holds no key. Make a pair with: age-keygen -o key.txt');
  return found;
}
