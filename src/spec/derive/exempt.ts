import { dangerous, gitPush, pipesDownload, reads, runs, writes } from '../../../runtime/node/entries/shell.ts';
import { filePath } from '../../../runtime/node/paths.ts';
import type { Place, ToolCall } from '../../../runtime/node/place.ts';
import { secret } from '../../../runtime/node/text-conditions.ts';
import type { Case } from '../../cases/case-schema.ts';
import { type Condition, rulesOf } from '../rules.ts';
import type { Spec } from '../schema.ts';

export const EXAMPLE_PLACE: Place = {
  projectDir: '/home/you/project',
  cwd: '/home/you/project',
  homeDir: '/home/you',
  tempDir: '/tmp',
};

function callOf({ bash, write, edit, read, content, payload }: Case): ToolCall | undefined {
  if (payload?.tool_name && payload.tool_input)
    return JSON.parse(JSON.stringify(payload).replaceAll('{project}', EXAMPLE_PLACE.projectDir));
  if (bash !== undefined) return { tool_name: 'Bash', tool_input: { command: bash } };
  const file = write ?? edit ?? read;
  const tool_input = { file_path: `${EXAMPLE_PLACE.projectDir}/${file}`, content };
  return file === undefined ? undefined : { tool_name: read ? 'Read' : 'Write', tool_input };
}

function matchOf({ name, argument }: Condition, call: ToolCall, allow: string[]): string | undefined {
  switch (name) {
    case 'path':
      return filePath(call, EXAMPLE_PLACE, argument, allow);
    case 'secret':
      return secret(call, EXAMPLE_PLACE, allow);
    case 'pipesDownload':
      return pipesDownload(call, EXAMPLE_PLACE, allow);
    case 'writes':
    case 'reads':
    case 'runs':
    case 'gitPush':
    case 'dangerous':
      return { writes, reads, runs, gitPush, dangerous }[name](call, EXAMPLE_PLACE, argument as never, allow);
    default:
      return undefined;
  }
}

/** Whether the spec's `allow` list lets through the very call that a ready-made case expects it to stop. */
export function isExempt(spec: Spec, testCase: Case): boolean {
  const call = callOf(testCase);
  const { allow = [] } = spec;
  if (!call || allow.length === 0) return false;
  const conditions = rulesOf(spec).flatMap((step) => step.conditions);
  return conditions.some((each) => matchOf(each, call, []) !== undefined && matchOf(each, call, allow) === undefined);
}
