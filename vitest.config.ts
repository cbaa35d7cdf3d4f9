import { defineConfig } from 'vitest/config';

/** What `npm run test:quick` runs: every layer, with few processes. */
const QUICK = [
  'tests/layers.test.ts',
  'tests/{claude,engines/simulator}/**/*.test.ts',
  'tests/docs/{generated,links}.test.ts',
  'tests/spec/check.test.ts',
  'tests/runtime/node/**/*.test.ts',
  'tests/validate/rules/examples.test.ts',
  'tests/install/{add,formats}.test.ts',
  'tests/cases/run-cases.test.ts',
  'tests/advise/rank.test.ts',
];

export default defineConfig(({ mode }) => ({
  test: {
    include: mode === 'quick' ? QUICK : ['tests/**/*.test.ts'],
    exclude: ['tests/fixtures/**', 'tests/tools/**'],
    setupFiles: ['tests/support/setup.ts'],
    // Tests start real processes, so these only stop a hang; they measure nothing.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // The default leaves a core idle, which on a small machine halves the speed.
    maxWorkers: '100%',
  },
}));
