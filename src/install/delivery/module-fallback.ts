// Claude Code loads a project's module only once its user has trusted the folder, even under `claude -p`. Hooks in the
// project's settings run in a fresh clone too, so a guard for a team is always a process.
import { rulesOf } from '../../spec/rules.ts';
import type { Layout } from '../layout.ts';
import { type HookRequest, prepareHook } from '../request.ts';

const GUARD_DECISIONS = ['deny', 'ask', 'block', 'blockOnce'];

/** Whether the request is for a guard in the project's module. */
export function isProjectGuard(request: HookRequest, layout: Layout): boolean {
  if (!request.inProcess || layout.scope !== 'project') return false;
  const rules = rulesOf(prepareHook(request, layout).spec);
  return rules.some(({ action }) => GUARD_DECISIONS.includes(action.definition.decision ?? ''));
}

/** The same request, or one for a process if a module would not guard teammates. */
export function withFallback(request: HookRequest, layout: Layout): HookRequest {
  return isProjectGuard(request, layout) ? { ...request, inProcess: false, language: 'node' } : request;
}

/** What to tell the user about a guard that `withFallback` takes out of the module. */
export const FALLBACK_NOTES = {
  moved: (name: string): string =>
    `${name} runs as a process, because a project's module is off in a fresh clone, as in CI. ` +
    'For a guard inside Claude Code, use --in-process with --scope user or local.',
  alreadyInstalled: (name: string): string =>
    `${name} is off in a fresh clone. Make it a process with \`hookwright update ${name}\`.`,
  edited: (name: string): string =>
    `${name} is off in a fresh clone, and was not made a process, because its script was edited. ` +
    'Run this again with --force, and then repeat your edits in the new script.',
};
