import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    exclude: ['tests/fixtures/**', 'tests/tools/**'],
    setupFiles: ['tests/support/setup.ts'],
    // Tests start real processes, so these only stop a hang; they measure nothing.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // The default leaves a core idle, which on a small machine halves the speed.
    maxWorkers: '100%',
  },
});
