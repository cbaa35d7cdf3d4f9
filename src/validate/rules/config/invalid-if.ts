import { EVENTS } from '../../../claude/contract/events.ts';
import { joinedRules, PATTERN_SUBJECTS, parseRule } from '../../../claude/contract/if-rule.ts';
import type { Severity } from '../../rule.ts';
import { isMcpTool, toolNameFault } from '../../tool-names.ts';
import { handlerRule } from './support/config-rule.ts';
import { guardWith } from './support/examples.ts';
import { placeIn, rewrite } from './support/walk-config.ts';

interface IfFault {
  cause: string;
  severity?: Severity;
  corrected?: string;
}

export function ifFault(text: string): IfFault | undefined {
  const { tool, pattern } = parseRule(text);
  if (joinedRules(text).filter((rule) => /^[A-Z]\w*(\(.*\))?$|^mcp__/s.test(rule)).length > 1)
    return { cause: 'an "if" holds one rule, and this has several. Give each a handler of its own.' };
  const tight = text.trim().replace(/^(\w+)\s+\(/, '$1(');
  if (tight !== text && /^\w+(\(.*\))?$/s.test(tight))
    return { cause: `the spaces around the rule count. Write "${tight}".`, corrected: tight };
  if (/^mcp__/.test(tool) && (!isMcpTool(tool) || /[^\w-]/.test(tool)))
    return { cause: 'an "if" needs the whole name of one MCP tool. For a server, use the matcher "mcp__SERVER__.*".' };
  if (!/^[\w-]+$/.test(tool))
    return { cause: 'an "if" is one permission rule, such as "Bash(git push *)", with no operators around it.' };
  const fault = isMcpTool(tool) ? undefined : toolNameFault(tool);
  if (fault) {
    const corrected = fault.kind === 'spelling' ? fault.meant + text.slice(tool.length) : undefined;
    return { cause: `"${tool}" ${fault.words}`, severity: fault.kind === 'unknown' ? 'warning' : 'error', corrected };
  }
  if (pattern === undefined || PATTERN_SUBJECTS.has(tool)) return undefined;
  // These were tried on Claude Code; the rarer tools were not.
  const isTried = /^(WebFetch|WebSearch|Agent|Skill|mcp__.*)$/.test(tool);
  const cause = `no pattern in an "if" matches on ${tool}. Remove the "if", and test the input in the hook.`;
  return { cause, severity: isTried ? 'error' : 'warning' };
}

export const invalidIf = handlerRule({
  id: 'invalid-if',
  severity: 'error',
  summary: 'An `if` is not one permission rule for a tool that exists.',
  explanation:
    'An `if` is exactly one rule, `Tool` or `Tool(pattern)`, with no lists, operators or spaces around it. Claude Code accepts any other text and never matches it. Patterns work on the shell and file tools only, so `WebFetch(domain:…)` matches nothing here.',
  bad: guardWith({ if: 'bash(echo *)' }),
  good: guardWith({ if: 'Bash(echo *)' }),
  fixable: true,
  *judge(configured) {
    const { source, path, event, handler } = configured;
    const fault = handler.if && EVENTS[event].ifRule ? ifFault(handler.if) : undefined;
    if (!fault) return;
    yield {
      at: placeIn(configured, 'if'),
      message: `This handler never runs: ${fault.cause}`,
      severity: fault.severity,
      fix: fault.corrected ? rewrite(source, [...path, 'if'], fault.corrected) : undefined,
    };
  },
});
