import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // The default leaves one core idle, which is half of a small CI machine.
    maxWorkers: '100%',
    // Loading the source afresh for each file took a tenth of the time.
    isolate: false,
    // The built command is loaded as users load it.
    server: { deps: { external: [/\/dist\/src\//] } },
    // No test measures speed, so the limit only has to catch a hang on a busy machine.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
