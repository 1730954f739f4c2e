import { errorAt, InputError } from '../../core/errors.js';
import { type GenerateOptions, generateSet } from './generate.js';
import type { SetOptions } from './settings.js';
import type { PuzzleSet } from './store.js';

/** An option that is given also lifts the stored one that it could clash with. */
const RIVALS = { family: 'domain', domain: 'family', blatant: 'indirection', indirection: 'blatant' } as const;

/** The options for a set of the same settings as another, except for those that are given. */
export function optionsLike(set: PuzzleSet, file: string, given: GenerateOptions = {}): GenerateOptions {
  if (!set.settings) {
    const fix = 'Make a set with "trapset generate", or fresh traps from your puzzles with "trapset plant".';
    throw errorAt({ file }, `this set was imported or planted, so it has no settings to copy. ${fix}`);
  }
  if (given.seed === set.seed) throw new InputError('that seed would give the same puzzles again. Leave out --seed.');
  const stored: SetOptions = { ...set.settings };
  for (const [option, rival] of Object.entries(RIVALS)) if (option in given) delete stored[rival];
  return { ...stored, ...given };
}

/** Look-alikes to publish. Their seed is drawn afresh, so they owe the set nothing but its settings. */
export async function examplesLike(set: PuzzleSet, file: string, count: number): Promise<PuzzleSet> {
  const has = (kind: string) => set.items.some((item) => item.kind === kind);
  const traps = has('control') ? (has('trap') ? Math.ceil(count / 2) : 0) : count;
  const examples = await generateSet(optionsLike(set, file, { traps, controls: count - traps }));
  const prompts = new Set(set.items.map(({ prompt }) => prompt));
  if (!examples.items.some(({ prompt }) => prompts.has(prompt))) return examples;
  throw errorAt({ file }, 'an example came out the same as one of its puzzles, so none was written. Try again.');
}

/** A user's pack is stored whole, and a built-in one by its name. */
export function hasOwnDomain({ settings }: PuzzleSet): boolean {
  return Array.isArray(settings?.domain) && settings.domain.some((domain) => typeof domain !== 'string');
}
