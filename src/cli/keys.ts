import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { InputError } from '../core/errors.js';
import { printable } from '../core/text.js';
import { useKeySources } from '../io/keys.js';

/** Lets any command open locked files, and ask for a passphrase if a person is there. */
export function offerKeys(identityFile: string | undefined): void {
  useKeySources({ identityFile, askHidden: process.stdin.isTTY ? askHidden : undefined });
}

/** The line is edited as usual, and its echo goes nowhere. */
function askHidden(question: string): Promise<string> {
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const line = createInterface({ input: process.stdin, output: nowhere, terminal: true, historySize: 0 });
  process.stderr.write(printable(question));
  return new Promise<string>((resolve, reject) => {
    line.once('line', resolve).once('close', () => reject(new InputError('no passphrase was given.')));
  }).finally(() => {
    line.close();
    process.stderr.write('\n');
  });
}
