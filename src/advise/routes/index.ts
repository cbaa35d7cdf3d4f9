import { claudeMd } from './claude-md.ts';
import { gitHookOrCi } from './git-hook-or-ci.ts';
import { permissionRule } from './permission-rule.ts';
import type { Route } from './route.ts';
import { script } from './script.ts';
import { skill } from './skill.ts';
import { subagent } from './subagent.ts';

/** The routing table. The first that applies wins, and a wish to which none applies is a hook. */
export const ROUTES: readonly Route[] = [permissionRule, subagent, skill, claudeMd, script, gitHookOrCi];

export const HOOK_REASON = 'It must happen every time, at a fixed moment, whatever Claude decides.';
