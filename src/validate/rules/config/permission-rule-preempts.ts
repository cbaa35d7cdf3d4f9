import type { ConfiguredHandler, PermissionRule } from '../../../claude/config/model.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { isToolEvent } from '../../../claude/contract/events.ts';
import { parseRule } from '../../../claude/contract/if-rule.ts';
import { parseMatcher } from '../../../claude/contract/matcher.ts';
import { settingsWith } from '../../examples.ts';
import { configRule } from './support/config-rule.ts';
import { placeIn } from './support/walk-config.ts';

/** Whether the permission rule decides every call of some tool that the handler names. */
function settlesAll({ rule }: PermissionRule, { event, matcher, handler }: ConfiguredHandler): boolean {
  const { tool, pattern } = parseRule(rule);
  const parsed = parseMatcher(matcher, event);
  if (!handler.if) return pattern === undefined && parsed.kind === 'names' && parsed.names.includes(tool);
  const own = parseRule(handler.if);
  return own.tool === tool && (pattern === undefined || pattern === own.pattern);
}

const DENY = '{"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "deny"}}}';
const ALLOW_BASH = { '~/.claude/settings.json': { permissions: { allow: ['Bash'] } } };

export const permissionRulePreempts = configRule({
  id: 'permission-rule-preempts',
  summary: "A permission rule settles the call before the hook's event can fire.",
  explanation:
    '`PermissionRequest` fires only when Claude Code is about to ask, so it never sees a call that an allow rule covers: a guard belongs on `PreToolUse`, which fires first. A deny rule that names a whole tool removes that tool, which leaves its hooks idle; that is only noted.',
  bad: { ...ALLOW_BASH, ...settingsWith('PermissionRequest', { command: `echo '${DENY}'` }, 'Bash') },
  good: { ...ALLOW_BASH, ...settingsWith('PreToolUse', {}, 'Bash') },
  proof: undefined,
  *check({ configuration: { handlers, permissionRules } }) {
    const asked = new Set(
      permissionRules.filter((each) => each.behaviour === 'ask').map(({ rule }) => parseRule(rule).tool),
    );
    const allowing = permissionRules.filter(
      ({ behaviour, rule }) => behaviour === 'allow' && !asked.has(parseRule(rule).tool),
    );
    const removing = permissionRules.filter(({ behaviour, rule }) => behaviour === 'deny' && !parseRule(rule).pattern);
    for (const configured of handlers.filter(
      ({ state, event }) => state.is === 'active' && (isToolEvent(event) || hasTrait(event, 'afterToolCall')),
    )) {
      const candidates = hasTrait(configured.event, 'usesDecisionObject') ? [...removing, ...allowing] : removing;
      const found = candidates.find((rule) => settlesAll(rule, configured));
      if (!found) continue;
      const rule = `The ${found.behaviour} rule "${found.rule}" in ${found.source.file}`;
      const at = placeIn(configured, 'type');
      if (found.behaviour === 'deny')
        yield {
          at,
          severity: 'info',
          message: `${rule} removes the tool, so this hook never sees it. Keep one of them.`,
        };
      else
        yield {
          at,
          message: `${rule} approves these calls without a request, so this hook does not see them. Use PreToolUse, or narrow the rule.`,
        };
    }
  },
});
