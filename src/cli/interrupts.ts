import { EXIT, note } from './output.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** Under npx, one Ctrl-C arrives twice. */
const ECHO_MS = 300;
/** How long calls under way are awaited when nobody is there to press Ctrl-C again. */
const GRACE_MS = 5000;

/** The first interrupt aborts the signal, so that calls which are paid for can end. A second one leaves at once. */
export function watchInterrupts(beforeNote: () => void): { signal: AbortSignal; release(): void } {
  const interrupted = new AbortController();
  let firstAt: number | undefined;
  let grace: NodeJS.Timeout | undefined;

  function leave(): void {
    note('stopped: the calls under way were given up. The same command resumes.');
    process.exit(EXIT.incomplete);
  }

  function onSignal(name: NodeJS.Signals): void {
    if (firstAt !== undefined) {
      if (performance.now() - firstAt > ECHO_MS) leave();
      return;
    }
    firstAt = performance.now();
    interrupted.abort();
    if (name !== 'SIGINT' || !process.stderr.isTTY) grace = setTimeout(leave, GRACE_MS);
    if (name === 'SIGHUP') return;
    beforeNote();
    note('Waiting for the calls under way, which are paid for. Press Ctrl-C again to give them up.');
  }

  for (const name of SIGNALS) process.on(name, onSignal);
  return {
    signal: interrupted.signal,
    release() {
      clearTimeout(grace);
      for (const name of SIGNALS) process.off(name, onSignal);
    },
  };
}
