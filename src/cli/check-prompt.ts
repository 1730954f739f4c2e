import { existsSync, statSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { errorAt, InputError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { readText } from '../io/text.js';
import { refuseAsOutput } from '../io/write.js';
import { describeFindings } from '../puzzles/restate/describe.js';
import { readRestatement, writeRestatement } from '../puzzles/restate/file.js';
import { findingsOn } from '../puzzles/restate/findings.js';
import { restate } from '../puzzles/restate/restate.js';
import { DEFAULTS } from '../runs/runner.js';
import { asking } from '../scoring/judge/judge.js';
import { connectModels, type ModelOptions } from './models.js';
import { EXIT, exitWith, note, printResult } from './output.js';
import type { ProofOptions } from './sets.js';

export interface PromptOptions extends ProofOptions, ModelOptions {
  cap: number;
  prompt?: string;
  out?: string;
  force?: boolean;
}

export async function checkPrompt(source: string, options: PromptOptions): Promise<void> {
  const prompt = readText(source, LIMITS.promptBytes).replace(/\r\n?/g, '\n');
  if (prompt.trim() === '') throw errorAt({ file: source }, 'the file is empty.');
  const out = options.out ?? join(dirname(source), `${parse(source).name}.rules.yaml`);
  refuseOut(out, source, options.force);
  const restater = await connectRestater(options);
  note(`Asking ${restater.name} to restate the rules of ${source}.`);
  const { restatement, failure } = await restate(prompt, asking(restater, options.retries ?? DEFAULTS.retries).ask);
  if (failure) exitWith(EXIT.incomplete);
  if (!restatement) {
    return printResult(options, { verdict: 'failed', cause: failure }, () => `Nothing was checked: ${failure}`);
  }
  if (failure) note(`error: the repair of the first answer failed, so its faulty parts are not checked: ${failure}`);
  // The file may have appeared while the model was at work.
  refuseAsOutput(out, options.force);
  writeRestatement(out, restatement, restater.name);
  checkRestatement(out, options);
  note(`\nThe findings are only as good as the restatement. Read ${out}, correct it, and run: trapset check ${out}`);
}

export function checkRestatement(file: string, options: PromptOptions): void {
  const findings = findingsOn(readRestatement(file), { seconds: options.solveSeconds, cap: options.cap });
  printResult(options, { file, ...findings }, () => describeFindings(findings));
  if (findings.verdict === 'clash') exitWith(EXIT.doesNotHold);
  if (findings.verdict === 'undecided') exitWith(EXIT.incomplete);
}

function refuseOut(out: string, source: string, force: boolean | undefined): void {
  const [saved, prompt] = [out, source].map((file) => (existsSync(file) ? statSync(file) : undefined));
  if (saved?.isDirectory()) throw errorAt({ file: out }, 'this is a folder. Give --out the name of a file.');
  if (saved && saved.ino === prompt?.ino && saved.dev === prompt.dev) {
    throw errorAt({ file: out }, 'this is the prompt itself. Give --out another name.');
  }
  refuseAsOutput(out, force);
}

async function connectRestater(options: PromptOptions) {
  if (options.budget !== undefined) throw new InputError('a check makes at most two calls. Leave out --budget.');
  const [live, another] = options.model ? (await connectModels(options)).arms : [];
  if (!live || another || live.model.kind === 'baseline') {
    throw new InputError('--prompt needs one language model to restate its rules, as in --model openai:MODEL.');
  }
  return { name: live.arm.model, model: live.model };
}
