/**
 * `npm run test:all` sets this. The real Claude Code and the stress conditions then see every combination, not a
 * sample.
 */
export const EXHAUSTIVE = process.env.HOOKWRIGHT_TEST_ALL === '1';
