const WIDTH = 30;

/** A bar on a terminal. In a log it is a line now and then, so a quick job prints nothing. */
export function progressBar(label: string): {
  update(done: number, total: number, stage?: string): void;
  stop(): void;
} {
  const live = process.stderr.isTTY;
  const interval = live ? 100 : 5000;
  let shownAt = performance.now();
  return {
    update(done, total, stage = label) {
      if (performance.now() - shownAt < interval) return;
      shownAt = performance.now();
      const bar = '#'.repeat(Math.round((WIDTH * done) / Math.max(total, done, 1))).padEnd(WIDTH, '-');
      process.stderr.write(`${live ? '\r' : ''}${stage} [${bar}] ${done}/${total}${live ? '\x1b[K' : '\n'}`);
    },
    stop() {
      if (live) process.stderr.write('\r\x1b[K');
    },
  };
}
