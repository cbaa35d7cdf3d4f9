import { mayMatch } from '../../../analysis/safe-matcher.ts';
import type { ConfiguredHandler } from '../../../claude/config/model.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { EVENTS } from '../../../claude/contract/events.ts';
import { SETTINGS_FILE, settingsWith } from '../../examples.ts';
import { handlerRule } from './support/config-rule.ts';
import { moment } from './support/examples.ts';
import { placeIn } from './support/walk-config.ts';

/** Handler types that an event accepts, but whose result it partly ignores. */
function limitation({ event, matcher, handler: { type } }: ConfiguredHandler): string | undefined {
  if (hasTrait(event, 'startsSession') && type === 'mcp_tool' && mayMatch(matcher, event, 'startup'))
    return 'No MCP server is connected yet at launch, so this handler fails then. Use a command handler.';
  if (hasTrait(event, 'endsSession') && type === 'mcp_tool' && mayMatch(matcher, event, 'other'))
    return 'No MCP server is still connected when Claude Code exits, so this handler fails then. Use a command handler.';
  const asksModel = type === 'prompt' || type === 'agent';
  if (asksModel && hasTrait(event, 'ignoresModelRefusal'))
    return `The model's answer decides nothing on ${event}. Move the handler to PreToolUse.`;
  return undefined;
}

const NOTE = 'The tests run with npm test.';

export const unsupportedHandlerType = handlerRule({
  id: 'unsupported-handler-type',
  severity: 'error',
  summary: 'The event does not run handlers of this type.',
  explanation:
    'Only some events can ask a model, and `SessionStart` and `Setup` do not call an address either. Claude Code loads such a handler and then skips it, or fails it, each time. A `command` handler works on every event.',
  bad: { [SETTINGS_FILE]: { hooks: { SessionStart: [{ hooks: [{ type: 'prompt', prompt: NOTE }] }] } } },
  good: settingsWith('SessionStart', { command: `echo "${NOTE}"` }),
  proof: { scenario: moment('SessionStart'), bad: { claudeReads: [] }, good: { claudeReads: [NOTE] } },
  *judge(configured) {
    const { event, handler } = configured;
    const { handlers } = EVENTS[event];
    if (!handlers.includes(handler.type)) {
      const message = `Claude Code runs no ${handler.type} handler on ${event}. Use the type ${handlers.join(' or ')}.`;
      yield { at: placeIn(configured, 'type'), message };
      return;
    }
    const message = limitation(configured);
    if (message) yield { at: placeIn(configured, 'type'), message, severity: 'warning' };
  },
});
