// Which tools' calls reach a handler, and what their input holds.
import { isToolEvent } from '../claude/contract/events.ts';
import { parseRule } from '../claude/contract/if-rule.ts';
import { parseMatcher } from '../claude/contract/matcher.ts';
import { type CommonTool, currentToolName, type ToolInputs } from '../claude/contract/tools.ts';
import { perHook } from './analyse-handlers.ts';
import { mayMatch } from './safe-matcher.ts';

export const TOOL_FIELDS: { [Tool in CommonTool]: { required: (keyof ToolInputs[Tool])[]; optional: string[] } } = {
  Bash: {
    required: ['command'],
    optional: ['description', 'timeout', 'run_in_background', 'dangerouslyDisableSandbox'],
  },
  PowerShell: {
    required: ['command'],
    optional: ['description', 'timeout', 'run_in_background', 'dangerouslyDisableSandbox'],
  },
  Read: { required: ['file_path'], optional: ['offset', 'limit', 'pages'] },
  Write: { required: ['file_path', 'content'], optional: [] },
  Edit: { required: ['file_path', 'old_string', 'new_string'], optional: ['replace_all'] },
  NotebookEdit: { required: ['notebook_path', 'new_source'], optional: ['cell_id', 'cell_type', 'edit_mode'] },
  Glob: { required: ['pattern'], optional: ['path'] },
  Grep: {
    required: ['pattern'],
    optional: [
      'path',
      'glob',
      'output_mode',
      'type',
      'context',
      'head_limit',
      'offset',
      'multiline',
      '-i',
      '-n',
      '-o',
      '-A',
      '-B',
      '-C',
    ],
  },
  WebFetch: { required: ['url', 'prompt'], optional: [] },
  WebSearch: { required: ['query'], optional: ['allowed_domains', 'blocked_domains'] },
  Agent: {
    required: ['prompt', 'description'],
    optional: ['subagent_type', 'model', 'run_in_background', 'name', 'team_name', 'mode', 'isolation'],
  },
};

export const COMMON_TOOLS = Object.keys(TOOL_FIELDS) as CommonTool[];

export const fieldsOf = (tool: CommonTool): string[] => [...TOOL_FIELDS[tool].required, ...TOOL_FIELDS[tool].optional];

export interface MatchedTools {
  tools: CommonTool[];
  /** Whether other tools' calls may come too. */
  hasOthers: boolean;
  covers(tool: string): boolean;
}

export const matchedToolsOf = perHook(({ configured, handler, event }): MatchedTools => {
  const matcher = parseMatcher(configured.matcher, event);
  const only = handler.if ? parseRule(handler.if).tool : undefined;
  const covers = (tool: string): boolean =>
    isToolEvent(event) && mayMatch(configured.matcher, event, tool) && (only ?? tool) === tool;
  const listed =
    matcher.kind === 'regex' ? /^\^?\(?([\w|]+)\)?\$$/.exec(matcher.regex.source)?.[1]?.split('|') : undefined;
  const names = only ? [only] : matcher.kind === 'names' ? matcher.names : listed;
  const hasOthers =
    names?.some((name) => name !== 'MultiEdit' && !Object.hasOwn(TOOL_FIELDS, currentToolName(name))) ?? true;
  return { tools: COMMON_TOOLS.filter(covers), hasOthers, covers };
});
