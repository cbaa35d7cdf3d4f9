import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { HandlerResult } from './effect.ts';

function pathFault(path: string, cwd: string): string | undefined {
  if (/(^|[\\/])\.\.?([\\/]|$)/.test(path)) return 'has "." or ".." in it, which Claude Code refuses';
  try {
    return statSync(resolve(cwd, path)).isDirectory() ? undefined : 'is no folder';
  } catch {
    return 'does not exist';
  }
}

/** Claude Code enters the folder that a WorktreeCreate hook names, and fails if it cannot. */
export function withWorktreeChecked(effect: HandlerResult, cwd: string): HandlerResult {
  const { worktreePath, problems } = effect;
  const fault = worktreePath && pathFault(worktreePath, cwd);
  if (!fault) return effect;
  const problem = `The path that it gives, ${worktreePath.slice(0, 200)}, ${fault}. Make the folder, and print its absolute path as the last line.`;
  return { ...effect, verdict: 'block', reason: worktreePath, problems: [...problems, problem] };
}
