import { Incomplete } from '../core/errors.js';
import type { Hooks } from '../core/hooks.js';
import { watchInterrupts } from './interrupts.js';
import { note, warn } from './output.js';
import { progressBar } from './progress.js';

/** For a workflow that pays for nothing, which Ctrl-C may simply end. */
export const TELLING: Hooks = { onNote: note, onWarning: warn };

/** As `watching`, for work that is stored as it goes. After Ctrl-C it has no result, and the same command resumes it. */
export function resumable<T>(work: (hooks: Required<Hooks>) => Promise<T>, again = 'the same command'): Promise<T> {
  return watching(async (hooks) => {
    const result = await work(hooks);
    if (hooks.signal.aborted) throw new Incomplete(`all that has come back is stored, and ${again} resumes.`);
    return result;
  });
}

/** Runs a workflow for a user who is watching: with a progress bar, notes and warnings, and Ctrl-C as its signal. */
export async function watching<T>(work: (hooks: Required<Hooks>) => Promise<T>): Promise<T> {
  const bar = progressBar('');
  const { signal, release } = watchInterrupts(bar.stop);
  const clearOfBar = (say: (text: string) => void) => (text: string) => {
    bar.stop();
    say(text);
  };
  try {
    return await work({ signal, onProgress: bar.update, onNote: clearOfBar(note), onWarning: clearOfBar(warn) });
  } finally {
    release();
    bar.stop();
  }
}
