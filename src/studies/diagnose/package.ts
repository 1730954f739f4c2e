import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../../io/text.js';
import { writePrivate } from '../../io/write.js';
import type { Arm } from '../../models/arm.js';
import type { PuzzleSet } from '../../puzzles/sets/store.js';
import type { Diagnosis } from './diagnosis.js';
import { LESSON_NAMES, type Lesson, type Pair } from './pairs.js';
import { type Addition, additionsFor, repairedPrompt } from './prompt.js';

export interface Repair {
  /** With nothing to add, there is no prompt. */
  files: { diagnosis: string; pairs?: string; prompt?: string };
  additions: Addition[];
  pairs?: Record<Lesson, number>;
  /** Files that were there already with other contents, and have been left as they are. */
  kept: string[];
}

interface Contents {
  set: PuzzleSet;
  arm: Arm;
  diagnosis: Diagnosis;
  /** A run of prose cases has none, since nothing could prove them right. */
  pairs?: Pair[];
}

/** The prompt and the pairs are the user's to edit, so only force replaces them. */
export function writePackage(folder: string, { set, arm, diagnosis, pairs }: Contents, force = false): Repair {
  const kept: string[] = [];
  function offer(name: string, content: string): string {
    const file = join(folder, name);
    if (force || !existsSync(file)) writePrivate(file, content);
    else if (readText(file) !== content) kept.push(file);
    return file;
  }
  const prose = pairs === undefined;
  const additions = additionsFor(diagnosis, prose);
  const prompt = repairedPrompt(arm.prompt.text, additions, prose);
  const files = {
    diagnosis: join(folder, 'diagnosis.json'),
    pairs: pairs && offer('pairs.jsonl', pairs.map(({ messages }) => `${JSON.stringify({ messages })}\n`).join('')),
    prompt: additions.length > 0 && prompt !== arm.prompt.text ? offer('prompt.txt', `${prompt}\n`) : undefined,
  };
  const stored = { format: 'trapset-diagnosis', version: 1, canary: set.canary, additions, ...diagnosis };
  writePrivate(files.diagnosis, `${JSON.stringify(stored, null, 2)}\n`);
  const counts = LESSON_NAMES.map((name) => [name, pairs?.filter(({ lesson }) => lesson === name).length]);
  return { files, additions, pairs: pairs && Object.fromEntries(counts), kept };
}
