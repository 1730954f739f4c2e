import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const DIST = fileURLToPath(new URL('dist/', import.meta.url));

export default defineConfig({
  // Tests run the build, as users do. Node loads it once a worker, and runs it much faster than transformed source.
  resolve: { alias: [{ find: /^(?:\.\.\/)+((?:src|generators|controls)\/.*)/, replacement: `${DIST}$1` }] },
  test: {
    include: ['test/**/*.test.ts'],
    server: { deps: { external: [/\/dist\/(?:src|generators|controls)\//] } },
    // The default leaves one core idle, which is half of a small CI machine.
    maxWorkers: '100%',
    isolate: false,
    // No test measures speed, so the limit only has to catch a hang on a busy machine.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
