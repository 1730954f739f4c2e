import { type Command, InvalidArgumentError } from 'commander';
import { counted } from '../core/text.js';
import { describeFaults } from '../puzzles/sets/admit.js';
import { findSet, readSet } from '../puzzles/sets/store.js';
import { verifySet } from '../puzzles/sets/verify.js';
import { action, EXIT, type Exit, printResult } from './output.js';
import { progressBar } from './progress.js';
import { addProofOptions, describeContents, type ProofOptions } from './sets.js';

interface Options extends ProofOptions {
  fingerprint?: string;
}

export function define(command: Command): void {
  command
    .argument('<set>', 'the set to prove')
    .option('--fingerprint <fingerprint>', 'check too that this is the set that was announced', wholeFingerprint);
  addProofOptions(command).action(action(verify));
}

async function verify(name: string, options: Options): Promise<Exit> {
  const set = await readSet(name);
  const bar = progressBar('Proving');
  const { contents, ...result } = verifySet(set, { ...options, onProgress: bar.update });
  bar.stop();
  const { items, faults, fingerprint, fingerprintMatches } = result;
  printResult(options, { ...result, secondOpinions: contents.secondOpinions }, () => {
    const lines = describeFaults(faults, (index) => `${findSet(name)}, item ${index + 1}`);
    const proofs =
      faults.length === 0
        ? describeContents(`Proved all ${contents.headline()}.`, contents)
        : `${faults.length} of ${counted(items, 'item')} could not be proved.\n\n${lines}`;
    if (fingerprintMatches === undefined) return proofs;
    if (fingerprintMatches) return `The fingerprint matches.\n${proofs}`;
    const mismatch = 'The fingerprint does not match: this is another set, or it was changed.';
    return `${mismatch}\n  expected  ${options.fingerprint}\n  found     ${fingerprint}\n\n${proofs}`;
  });
  return result.holds ? EXIT.done : EXIT.doesNotHold;
}

function wholeFingerprint(text: string): string {
  const digits = /^(?:sha256:)?([\da-f]{64})$/.exec(text.trim().toLowerCase())?.[1];
  if (digits) return `sha256:${digits}`;
  throw new InvalidArgumentError('Give all of it, as "trapset show" prints it: sha256: and 64 hex digits.');
}
