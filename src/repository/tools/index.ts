import { FORMATTERS } from './formatters.ts';
import { LINTERS } from './linters.ts';
import type { Tool, ToolEntry } from './tool.ts';

const doing = (job: Tool['job'], entries: readonly ToolEntry[]): Tool[] =>
  entries.map((each) => ({ job, ecosystem: 'other', runs: RegExp(`^${each.name}\\b`), oneFile: each.name, ...each }));

/** The tools that work on one file. Where two do the same job with equal evidence, the first wins. */
export const TOOLS: readonly Tool[] = [...doing('format', FORMATTERS), ...doing('lint', LINTERS)];
