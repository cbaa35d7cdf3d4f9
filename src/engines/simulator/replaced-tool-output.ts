import { hasTrait } from '../../claude/contract/event-traits.ts';
import type { HookOutput } from '../../claude/contract/output.ts';
import { SHELL_TOOLS } from '../../claude/contract/tools.ts';
import { isObject } from '../../support/json.ts';
import { type Firing, nonEmpty } from './effect.ts';

/** What becomes of a PostToolUse hook's replacement for the tool's result. */
export interface Replacement {
  /** What Claude reads in place of the result. Empty for one that Claude Code rejects, which still displaces the others. */
  texts?: string[];
  problem?: string;
}

function mcpTexts(result: unknown): string[] {
  if (Array.isArray(result)) return nonEmpty(...result.map((block) => Object(block).text));
  return nonEmpty(typeof result === 'string' ? result : JSON.stringify(result));
}

function builtInTexts(tool: string, result: unknown): string[] | undefined {
  if (!isObject(result)) return undefined;
  const { stdout, stderr, interrupted, file } = result;
  if (!SHELL_TOOLS.some((name) => name === tool)) return nonEmpty(Object(file).content ?? JSON.stringify(result));
  const fits = typeof stdout === 'string' && typeof stderr === 'string' && typeof interrupted === 'boolean';
  return fits ? nonEmpty(stdout, stderr) : undefined;
}

export function replacementIn({ hookSpecificOutput: specific }: HookOutput, { event, payload }: Firing): Replacement {
  const result = specific?.updatedToolOutput ?? specific?.updatedMCPToolOutput;
  if (!hasTrait(event, 'hasToolResult') || result === undefined || !payload) return {};
  const tool = String(payload.tool_name);
  if (tool.startsWith('mcp__')) return { texts: mcpTexts(result) };
  if (specific?.updatedToolOutput === undefined) {
    return { problem: `Claude Code ignores updatedMCPToolOutput for ${tool}. Use updatedToolOutput.` };
  }
  const texts = builtInTexts(tool, result);
  const problem = `Its updatedToolOutput does not have the shape of ${tool}'s result, so Claude reads the original. Copy tool_response and change what you need.`;
  return texts ? { texts } : { texts: [], problem };
}
