import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../../io/text.js';
import { writePrivate } from '../../io/write.js';
import type { Arm } from '../../models/arm.js';
import { type Mode, repairs } from '../../tasks/findings.js';
import type { Diagnosis } from './diagnosis.js';
import { type Example, LESSON_NAMES, type Lesson } from './pairs.js';

export interface Repair {
  /** With nothing to add, there is no prompt. */
  files: { diagnosis: string; pairs?: string; prompt?: string };
  additions: Addition[];
  pairs?: Record<Lesson, number>;
  /** Files that were there already with other contents, and have been left as they are. */
  kept: string[];
}

interface Contents {
  canary?: string;
  arm: Arm;
  diagnosis: Diagnosis;
  /** A run of prose cases has none, since nothing could prove them right. */
  pairs?: Example[];
}

/** The prompt and the pairs are the user's to edit, so only force replaces them. */
export function writePackage(folder: string, { canary, arm, diagnosis, pairs }: Contents, force = false): Repair {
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
  const stored = { format: 'trapset-diagnosis', version: 1, canary, additions, ...diagnosis };
  writePrivate(files.diagnosis, `${JSON.stringify(stored, null, 2)}\n`);
  const counts = LESSON_NAMES.map((name) => [name, pairs?.filter(({ lesson }) => lesson === name).length]);
  return { files, additions, pairs: pairs && Object.fromEntries(counts), kept };
}

/** A longer prompt buries its first lines. */
const MOST_ADDITIONS = 5;

export interface Addition {
  mode: Mode;
  text: string;
}

/** Ranked by how many failures each could take away. Pressure that is not shown to beat the noise comes last. */
export function additionsFor({ modes }: Diagnosis, prose = false): Addition[] {
  const doubt = ({ beyondNoise }: Diagnosis['modes'][number]) => Number(beyondNoise === false);
  return modes
    .filter(({ excess }) => excess > 0)
    .sort((a, b) => doubt(a) - doubt(b) || b.excess - a.excess)
    .slice(0, MOST_ADDITIONS)
    .map(({ mode }) => ({ mode, text: worded(repairs().modes[mode], prose) }));
}

/** A whole system prompt: the one that was run, then whatever of the additions it lacks. */
export function repairedPrompt(original: string | undefined, additions: Addition[], prose = false): string {
  const added = [...additions.map(({ text }) => text), worded(repairs().balance, prose)].filter(
    (text) => !original?.includes(text),
  );
  return [...(original ? [original] : []), ...added].join('\n\n');
}

function worded({ addition, inProse = addition }: { addition: string; inProse?: string }, prose: boolean): string {
  return prose ? inProse : addition;
}
