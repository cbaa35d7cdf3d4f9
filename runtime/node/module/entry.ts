// hookwright/module.mjs: what a hook imports when it runs inside Claude Code.
import type { Hook } from '../hook.ts';

export * from '../decision-api.ts';
export { attach } from './attach.ts';

/** Gives the hook back, with its types checked. Export the result as the file's default. */
export function defineHook(hook: Hook): Hook {
  return hook;
}
