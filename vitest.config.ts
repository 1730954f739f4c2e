import { defineConfig } from 'vitest/config';

export default defineConfig({
  // No test measures speed, so the limit only has to catch a hang on a busy machine.
  test: { include: ['test/**/*.test.ts'], testTimeout: 180_000, hookTimeout: 180_000 },
});
