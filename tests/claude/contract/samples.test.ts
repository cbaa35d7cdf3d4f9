import { expect, test } from 'vitest';
import { payloadOf, SAMPLES } from '../../../src/claude/contract/samples.ts';

const session = { projectDir: '/work/$& "app"', transcriptPath: '/t.jsonl' };

test("a sample's paths move to the project, and the scenario's own stay", () => {
  const edit = payloadOf(SAMPLES.get('PostToolUse.Edit'), session);
  expect(edit.tool_input.file_path).toBe('/work/$& "app"/src/app.ts');
  expect(edit.tool_response.filePath).toBe(edit.tool_input.file_path);
  const fields = { tool_name: 'Read', tool_input: { file_path: '/project/a' } };
  expect(payloadOf({ event: 'PreToolUse', fields }, session).tool_input).toEqual({ file_path: '/project/a' });
});

test("a tool without a sample does not get Bash's input or result", () => {
  const payload = payloadOf({ event: 'PostToolUse', fields: { tool_name: 'mcp__db__query' } });
  expect(payload.tool_input).toEqual({});
  expect(payload.tool_response).toEqual([{ type: 'text', text: 'ok' }]);
});

test('the samples that hooks must get right differ from the plain ones', () => {
  expect(payloadOf(SAMPLES.get('Stop')).stop_hook_active).toBe(false);
  expect(payloadOf(SAMPLES.get('Stop.active')).stop_hook_active).toBe(true);
  expect(payloadOf(SAMPLES.get('PreToolUse.Bash.dangerous')).tool_input.command).toMatch(/^rm /);
});
