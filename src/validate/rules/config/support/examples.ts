// Building blocks for the examples of the configuration rules.
import type { EventName } from '../../../../claude/contract/payloads.ts';
import type { Scenario } from '../../../../claude/contract/scenario.ts';
import { BLOCKING_HANDLER, SETTINGS_FILE, settingsWith } from '../../../examples.ts';
import type { FileTree } from '../../../rule.ts';

export const GUARD_GROUP = { matcher: 'Bash', hooks: [BLOCKING_HANDLER] };
export const GUARD_HOOKS = { PreToolUse: [GUARD_GROUP] };

/** Settings in which a guard blocks every Bash call. */
export const WORKING_GUARD: FileTree = settingsWith('PreToolUse', {}, 'Bash');

export const guardWith = (handler: object): FileTree => settingsWith('PreToolUse', handler, 'Bash');
export const guardMatching = (matcher: string): FileTree => settingsWith('PreToolUse', {}, matcher);
export const settings = (content: unknown): FileTree => ({ [SETTINGS_FILE]: content });
export const moment = (event: EventName, fields: Scenario['fields'] = {}): Scenario => ({ event, fields });

/** A plugin at the top of the example. */
export function plugin(files: FileTree, manifest: object = {}): FileTree {
  return { '.claude-plugin/plugin.json': { name: 'guards', ...manifest }, ...files };
}

/** A skill or an agent whose frontmatter has one handler. */
export function markdownWith(event: EventName, ...handlerLines: string[]): string {
  const handler = ['type: command', ...handlerLines].join('\n          ');
  const hooks = `hooks:\n  ${event}:\n    - hooks:\n        - ${handler}`;
  return `---\nname: deploy\ndescription: Deploys the app\n${hooks}\n---\nDeploy the app.\n`;
}
