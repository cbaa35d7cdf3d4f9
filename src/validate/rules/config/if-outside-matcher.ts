import { isSafeToTry } from '../../../analysis/safe-matcher.ts';
import type { ConfiguredHandler } from '../../../claude/config/model.ts';
import { EVENTS } from '../../../claude/contract/events.ts';
import { parseRule } from '../../../claude/contract/if-rule.ts';
import { matches, parseMatcher } from '../../../claude/contract/matcher.ts';
import { BUILTIN_TOOLS } from '../../../claude/contract/tools.ts';
import { settingsWith } from '../../examples.ts';
import { isMcpTool } from '../../tool-names.ts';
import { ifFault } from './invalid-if.ts';
import { configRule } from './support/config-rule.ts';
import { guardWith } from './support/examples.ts';
import { placeIn } from './support/walk-config.ts';

const groupOf = ({ source, path }: ConfiguredHandler): string => `${source.file} ${path.slice(0, -2).join('.')}`;

export const ifOutsideMatcher = configRule({
  id: 'if-outside-matcher',
  severity: 'error',
  summary: "An `if` and its group's matcher name different tools.",
  explanation:
    'A handler runs only when both its matcher and its `if` fit the call. An `if` covers one tool: unlike a permission rule, `Edit(…)` does not cover Write. Under the matcher `Edit|Write`, each tool needs a handler of its own, and a tool that has none draws a warning.',
  bad: settingsWith('PreToolUse', { if: 'Bash(echo *)' }, 'Edit|Write'),
  good: guardWith({ if: 'Bash(echo *)' }),
  *check({ configuration: { handlers }, found }) {
    const toolOf = ({ handler }: ConfiguredHandler): string => (handler.if ? parseRule(handler.if).tool : '*');
    const served = new Set(handlers.map((each) => `${groupOf(each)} ${toolOf(each)}`));
    const faulty = new Set(
      found.filter(({ severity }) => severity === 'error').map(({ at }) => `${at.in.file} ${at.offset}`),
    );
    for (const configured of handlers) {
      const { source, path, event, matcher = '', handler } = configured;
      if (!handler.if || !EVENTS[event].ifRule || ifFault(handler.if) || !isSafeToTry(matcher)) continue;
      if (faulty.has(`${source.file} ${source.locate([...path.slice(0, -2), 'matcher']).offset}`)) continue;
      const [tool, at] = [toolOf(configured), placeIn(configured, 'if')];
      const parsed = parseMatcher(matcher, event);
      const unserved = (parsed.kind === 'names' ? parsed.names : []).filter(
        (name) =>
          (BUILTIN_TOOLS.includes(name) || isMcpTool(name)) &&
          ![name, '*'].some((each) => served.has(`${groupOf(configured)} ${each}`)),
      );
      if (!matches(matcher, event, tool)) {
        yield {
          at,
          message: `This handler never runs: its "if" is for ${tool}, which the matcher "${matcher}" does not select. Make them agree.`,
        };
      } else if (unserved.length > 0) {
        const message = `This "if" covers ${tool} alone, so nothing runs for ${unserved.join(' or ')}, though the matcher names it. Add a handler for each tool.`;
        yield { at, message, severity: 'warning' };
      }
    }
  },
});
