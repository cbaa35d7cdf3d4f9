import type { ToolCall } from '../../../runtime/node/place.ts';
import type { Case } from '../../cases/case-schema.ts';
import { rulesOf } from '../rules.ts';
import type { Spec } from '../schema.ts';
import { EXAMPLE_PLACE } from './examples.ts';

function callOf({ bash, write, edit, read, content, payload }: Case): ToolCall | undefined {
  if (payload?.tool_name && payload.tool_input)
    return JSON.parse(JSON.stringify(payload).replaceAll('{project}', EXAMPLE_PLACE.projectDir));
  if (bash !== undefined) return { tool_name: 'Bash', tool_input: { command: bash } };
  const file = write ?? edit ?? read;
  const tool_input = { file_path: `${EXAMPLE_PLACE.projectDir}/${file}`, content };
  return file === undefined ? undefined : { tool_name: read ? 'Read' : 'Write', tool_input };
}

/** Whether the spec's `allow` list exempts the call that a derived or a recipe's case expects to be stopped. */
export function isExempt(spec: Spec, testCase: Case): boolean {
  const call = callOf(testCase);
  const { allow = [] } = spec;
  if (!call || allow.length === 0) return false;
  const conditions = rulesOf(spec).flatMap((rule) => rule.conditions);
  return conditions.some(({ definition, argument }) => {
    const finds = (list: string[]): boolean =>
      definition.findUnlessAllowed?.(call, EXAMPLE_PLACE, argument, list) !== undefined;
    return finds([]) && !finds(allow);
  });
}
