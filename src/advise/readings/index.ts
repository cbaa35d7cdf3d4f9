import { GUARDS } from './guards.ts';
import { HELPERS } from './helpers.ts';
import type { Reading } from './reading.ts';

/** By recipe. Where several cover a wish, the first wins. */
export const READINGS: Readonly<Record<string, readonly Reading[]>> = { ...GUARDS, ...HELPERS };
