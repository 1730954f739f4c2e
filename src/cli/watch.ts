import type { Hooks } from '../core/hooks.js';
import { watchInterrupts } from './interrupts.js';
import { note, warn } from './output.js';
import { progressBar } from './progress.js';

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
