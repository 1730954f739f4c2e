// What `sweep` and `tune` have in common: their options, their start and their page.

import { resolve } from 'node:path';
import { InputError } from '../core/errors.js';
import { writeWhole } from '../io/write.js';
import type { Block } from '../output/blocks.js';
import { pageOf } from '../output/html.js';
import { type SetOptions, setSchema } from '../puzzles/sets/settings.js';
import { refuseUnpriced } from '../runs/budget.js';
import type { ScoreOptions } from '../runs/run.js';
import { type Contender, connectAll, type ModelOptions } from '../tasks/arms.js';
import { type JudgeOptions, judgeFrom } from '../tasks/judging.js';
import { targetsOf } from '../tasks/report-files.js';
import { beginStudy, type Study } from './study.js';

export const knobsSchema = setSchema.omit({ traps: true, controls: true });

export interface StudyOptions extends ModelOptions, JudgeOptions, ScoreOptions, Omit<SetOptions, 'traps' | 'controls'> {
  /** The folder for its runs. Give it again to resume. */
  out?: string;
  /** For the fresh puzzles. By default 128 random bits, which the folder keeps. */
  seed?: string;
  /** A page to write. It shows no puzzle. */
  html?: string;
  /** Let the page replace a file that is no page of ours. */
  force?: boolean;
}

/** Those of the options that say what kind of puzzle to generate, and that were given. */
export function knobsIn(options: StudyOptions): SetOptions {
  const given = Object.entries(options).filter(([name, value]) => name in knobsSchema.shape && value !== undefined);
  return Object.fromEntries(given);
}

/** Finds what would stop the study later, such as a missing key, before its folder is made. */
export async function startStudy(
  kind: 'sweep' | 'tune',
  settings: Study['settings'],
  contenders: Contender[],
  options: StudyOptions,
): Promise<Study> {
  const { out: folder, seed, budget, html, force } = options;
  if (!folder) {
    const name = kind === 'tune' ? 'tuning' : kind;
    throw new InputError(`the ${name} needs a folder for its runs. Add --out, as in --out runs/${kind}.`);
  }
  if (html && resolve(html) === resolve(folder)) throw new InputError('--html and --out need different names.');
  // The page shows no puzzle, so it may replace one that has been published.
  targetsOf({ html, force, public: true });
  if (budget !== undefined) refuseUnpriced(contenders.flatMap(({ arms }) => arms));
  await connectAll(contenders);
  await judgeFrom(options, contenders);
  return beginStudy({ kind, folder, seed, settings });
}

export async function writePage(title: string, blocks: Block[], { html }: StudyOptions): Promise<void> {
  if (html !== undefined) writeWhole(html, await pageOf(title, blocks));
}
