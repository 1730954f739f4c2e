import { existsSync, statSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { errorAt, InputError } from '../../core/errors.js';
import type { Hooks } from '../../core/hooks.js';
import { LIMITS } from '../../core/limits.js';
import { refuseAsOutput } from '../../io/write.js';
import { writeRestatedDocument } from './document-file.js';
import { readRestatement, writeRestatement } from './file.js';
import { type Findings, findingsOn } from './findings.js';
import { readProse } from './prose.js';
import type { RestatedRequest } from './request.js';
import { type Ask, restate, restateRequest } from './restate.js';
import { type Review, reviewOf } from './review.js';

/** A language model that helps to make a set. Whatever it writes is checked by a solver or shown for review. */
export interface Writer {
  name: string;
  ask: Ask;
}

export interface RestateOptions extends Hooks {
  writer: Writer;
  /** By default NAME.rules.yaml, beside the text. */
  out?: string;
  force?: boolean;
  solveSeconds?: number;
}

/** With a `failure` beside a file, only a part of the work could be done, and that part is saved. */
export type Saved<Result> = { verdict: 'failed'; cause: string } | (Result & { file: string; failure?: string });

export const MOST_CLASHES = 20;

/** Finds the rules of a system prompt that some situation leaves no way to obey. */
export async function checkPrompt(
  source: string,
  options: RestateOptions & { cap?: number },
): Promise<Saved<Findings>> {
  const { writer, solveSeconds: seconds = LIMITS.solveSeconds, cap = MOST_CLASHES } = options;
  const prompt = await readProse(source);
  const file = outFor([source], options);
  options.onNote?.(`Asking ${writer.name} to restate the rules of ${source}.`);
  const { restatement, failure } = await restate(prompt, writer.ask);
  if (!restatement) return { verdict: 'failed', cause: String(failure) };
  // The file may have appeared while the model was at work.
  refuseAsOutput(file, options.force);
  writeRestatement(file, restatement, writer.name);
  const findings = findingsOn(readRestatement(file), { seconds, cap });
  const repair = `the repair of the first answer failed, so its faulty parts are not checked: ${failure}`;
  return { file, ...findings, ...(failure && { failure: repair }) };
}

/** Restates a document under each request, for review and then for planting. A request is a file, or its own text. */
export async function restateDocument(
  source: string,
  options: RestateOptions & { requests: string[] },
): Promise<Saved<Review>> {
  const { writer, signal, solveSeconds = LIMITS.solveSeconds } = options;
  const document = (await readProse(source)).trim();
  const texts = (await Promise.all(options.requests.map(requestsIn))).flat();
  if (texts.length === 0)
    throw new InputError('there is no request. Give one that someone might make under the document.');
  const file = outFor([source, ...options.requests], options);
  const requests: RestatedRequest[] = [];
  const failures: string[] = [];
  for (const [index, text] of texts.entries()) {
    options.onNote?.(`Asking ${writer.name} to restate ${source} for request ${index + 1} of ${texts.length}.`);
    const { restatement, failure } = signal?.aborted
      ? { failure: 'it was interrupted.' }
      : await restateRequest(document, text, writer.ask);
    if (restatement) requests.push(restatement);
    if (failure) failures.push(`request ${index + 1} ${restatement ? 'was not repaired' : 'is left out'}: ${failure}`);
  }
  if (requests.length === 0) return { verdict: 'failed', cause: failures.join('\n') };
  refuseAsOutput(file, options.force);
  writeRestatedDocument(file, { document, requests }, writer.name);
  return {
    file,
    ...reviewOf({ document, requests }, solveSeconds),
    ...(failures.length > 0 && { failure: failures.join('\n') }),
  };
}

async function requestsIn(given: string): Promise<string[]> {
  const isText = !existsSync(given) && /\s/.test(given) && !/\.(txt|md|docx)$/i.test(given);
  const text = isText ? given : await readProse(given);
  return text.split(/^-{3,}[ \t]*$/m).flatMap((request) => request.trim() || []);
}

function outFor(sources: string[], { out, force }: RestateOptions): string {
  const [source = ''] = sources;
  const file = out ?? join(dirname(source), `${parse(source).name}.rules.yaml`);
  const [saved, ...inputs] = [file, ...sources].map((each) => (existsSync(each) ? statSync(each) : undefined));
  if (saved?.isDirectory()) throw errorAt({ file }, 'this is a folder. Give --out the name of a file.');
  if (saved && inputs.some((input) => saved.ino === input?.ino && saved.dev === input.dev)) {
    throw errorAt({ file }, 'this is the text to be restated. Give --out another name.');
  }
  refuseAsOutput(file, force);
  return file;
}
