import { readFileSync } from 'node:fs';
import type { Place, ToolCall } from '../../runtime/node/place.ts';

export const placeAt = (projectDir: string, homeDir: string, tempDir = '/tmp'): Place => ({
  projectDir,
  cwd: projectDir,
  homeDir,
  tempDir,
});

export const PLACE = placeAt('/home/dev/work/app', '/home/dev');

export const shellCall = (command: string, tool_name = 'Bash'): ToolCall => ({ tool_name, tool_input: { command } });

/** The rows of a table in tests/fixtures/commands. */
export function commandTable<Row>(name: string): (Row & { command: string })[] {
  const text = readFileSync(new URL(`../fixtures/commands/${name}.jsonl`, import.meta.url), 'utf8');
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}
