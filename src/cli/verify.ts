import { type Command, InvalidArgumentError } from 'commander';
import { counted } from '../core/text.js';
import { admit, describeFaults } from '../puzzles/sets/admit.js';
import { Contents } from '../puzzles/sets/contents.js';
import { fingerprintOf } from '../puzzles/sets/fingerprint.js';
import type { PuzzleRecord } from '../puzzles/sets/record.js';
import { findSet, readSet } from '../puzzles/sets/store.js';
import { EXIT, exitWith, printResult } from './output.js';
import { progressBar } from './progress.js';
import { addProofOptions, describeContents, type ProofOptions } from './sets.js';

interface Options extends ProofOptions {
  fingerprint?: string;
}

export function define(command: Command): void {
  command
    .argument('<set>', 'the set to prove')
    .option('--fingerprint <fingerprint>', 'check too that this is the set that was announced', wholeFingerprint);
  addProofOptions(command).action(verify);
}

async function verify(name: string, options: Options): Promise<void> {
  const set = await readSet(name);
  const { items } = set;
  const bar = progressBar('Proving');
  const { certified, faults } = admit(items as PuzzleRecord[], options.solveSeconds, bar.update);
  bar.stop();
  const contents = Contents.of(certified);
  const fingerprint = fingerprintOf(set);
  const fingerprintMatches = options.fingerprint === undefined ? undefined : options.fingerprint === fingerprint;
  const holds = faults.length === 0 && fingerprintMatches !== false;
  const { secondOpinions } = contents;
  printResult(options, { holds, items: items.length, faults, fingerprint, fingerprintMatches, secondOpinions }, () => {
    const lines = describeFaults(faults, (index) => `${findSet(name)}, item ${index + 1}`);
    const proofs =
      faults.length === 0
        ? describeContents(`Proved all ${contents.headline()}.`, contents)
        : `${faults.length} of ${counted(items.length, 'item')} could not be proved.\n\n${lines}`;
    if (fingerprintMatches === undefined) return proofs;
    if (fingerprintMatches) return `The fingerprint matches.\n${proofs}`;
    const mismatch = 'The fingerprint does not match: this is another set, or it was changed.';
    return `${mismatch}\n  expected  ${options.fingerprint}\n  found     ${fingerprint}\n\n${proofs}`;
  });
  if (!holds) exitWith(EXIT.doesNotHold);
}

function wholeFingerprint(text: string): string {
  const digits = /^(?:sha256:)?([\da-f]{64})$/.exec(text.trim().toLowerCase())?.[1];
  if (digits) return `sha256:${digits}`;
  throw new InvalidArgumentError('Give all of it, as "trapset show" prints it: sha256: and 64 hex digits.');
}
