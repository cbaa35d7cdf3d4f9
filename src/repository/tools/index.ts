import { FORMATTERS } from './formatters.ts';
import { LINTERS } from './linters.ts';
import type { Tool } from './tool.ts';

/** The tools that work on one file. Where two do the same job with equal evidence, the first wins. */
export const TOOLS: readonly Tool[] = [...FORMATTERS, ...LINTERS];
