import { basename, dirname } from 'node:path';
import { handlerKey } from '../../claude/config/duplicates.ts';
import type { Configuration, ConfiguredHandler } from '../../claude/config/model.ts';
import type { Site } from '../../claude/config/site.ts';
import { EVENTS } from '../../claude/contract/events.ts';
import { joinedRules, PATTERN_SUBJECTS, parseRule } from '../../claude/contract/if-rule.ts';
import { matcherSubject, matches, parseMatcher } from '../../claude/contract/matcher.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import type { Scenario } from '../../claude/contract/scenario.ts';
import { effectOf, type HandlerResult, nonEmpty } from './effect.ts';
import { testRule } from './test-rule.ts';
import { followsCwd } from './watcher.ts';

type Payload = Readonly<Record<string, unknown>>;

interface Ruling {
  runs: boolean;
  why: string;
  /** Set when the handler can never run as written. */
  problem?: string;
  /** Whether it is a Bash hook that sees a Monitor command, which it can deny or ask about but not approve. */
  isBorrowed?: true;
  /** Whether its `if` matches only behind a wrapper such as `env`, where it can block and do little else. */
  isWrapped?: true;
  isUnsupported?: boolean;
}

export interface Selection extends Ruling {
  configured: ConfiguredHandler;
}

const STATES = { duplicate: 'a duplicate', disabled: 'switched off', 'not-loaded': 'not loaded', dormant: 'not live' };

const skip = (why: string, fix?: string): Ruling => ({ runs: false, why, problem: fix && `${why} ${fix}` });

function matcherFix(matcher: string, subject: string): string | undefined {
  if (matcher.split(/[|,]/).some((name) => name.trim().toLowerCase() === subject.toLowerCase())) {
    return `Letter case counts: write ${subject}.`;
  }
  if (matcher.startsWith(`${subject}(`)) return `Make the matcher "${subject}", and put the rule in the handler's if.`;
  return subject.startsWith(`${matcher}__`) ? `For all of a server's tools, write ${matcher}__.*` : undefined;
}

function byMatcher(matcher: string | undefined, event: EventName, payload: Payload): Ruling {
  const subject = matcherSubject(event, payload);
  const parsed = parseMatcher(matcher, event);
  if (!matcher || parsed.kind === 'all') return { runs: true, why: `It runs on every ${event}.` };
  if (subject === undefined) return { runs: true, why: `Claude Code ignores its matcher on this ${event}.` };
  if (matches(matcher, event, subject)) return { runs: true, why: `Its matcher "${matcher}" matches ${subject}.` };
  if (parsed.kind === 'invalid') return skip(`Its matcher "${matcher}" never matches.`, `${parsed.error}.`);
  return skip(`Its matcher "${matcher}" does not match ${subject}.`, matcherFix(matcher, subject));
}

function byIf(text: string, event: EventName, payload: Payload, site: Site): Ruling {
  if (!EVENTS[event].ifRule) return skip(`A handler with an if never runs on ${event}.`, 'Remove the if.');
  const rule = parseRule(text);
  const result = testRule(rule, payload, site);
  if (result === 'yes') return { runs: true, why: `Its if "${text}" matches the call.` };
  if (result === 'wrapped') return { runs: true, why: `Its if "${text}" matches behind a wrapper.`, isWrapped: true };
  if (result === 'unsure') {
    return { runs: true, why: `Claude Code cannot tell whether its if "${text}" matches, so it runs the hook anyway.` };
  }
  const [fix] = nonEmpty(
    joinedRules(text).length > 1 && 'An if holds one rule: give each rule a handler of its own.',
    rule.tool === payload.tool_name &&
      !PATTERN_SUBJECTS.has(rule.tool) &&
      `No pattern matches on ${rule.tool}: remove the if, and test the input in the hook.`,
  );
  return skip(`Its if "${text}" does not match the call.`, fix);
}

/** Whether the skill or agent whose frontmatter holds the handler is at work in this scenario. */
function isAwake({ source }: ConfiguredHandler, scenario: Scenario, payload: Payload): boolean {
  const { name } = Object(source.value);
  if (source.kind === 'agent') return name !== undefined && name === payload.agent_type;
  const ownName = basename(source.file) === 'SKILL.md' ? basename(dirname(source.file)) : basename(source.file, '.md');
  return scenario.skill !== undefined && [name, ownName].includes(scenario.skill);
}

function isAtLaunch({ hook_event_name, source, load_reason }: Payload): boolean {
  return hook_event_name === 'SessionStart'
    ? source !== 'clear' && source !== 'compact'
    : load_reason === 'session_start';
}

function rule(configured: ConfiguredHandler, scenario: Scenario, payload: Payload, site: Site): Ruling {
  const { state, handler, matcher } = configured;
  const { event } = scenario;
  if (state.is !== 'active' && !(state.is === 'dormant' && isAwake(configured, scenario, payload))) {
    return skip(`It is ${STATES[state.is]}: ${state.why}.`);
  }
  const matched = byMatcher(matcher, event, payload);
  const ruling = matched.runs && handler.if ? byIf(handler.if, event, payload, site) : matched;
  const { handlers } = EVENTS[event];
  if (!handlers.includes(handler.type)) {
    const refused = skip(`Claude Code runs no ${handler.type} handler on ${event}.`, `Use ${handlers.join(' or ')}.`);
    return { ...refused, isUnsupported: ruling.runs };
  }
  if (handler.type === 'mcp_tool' && isAtLaunch(payload)) {
    return skip('No MCP server is connected yet when Claude Code starts.', 'Use a command handler.');
  }
  if (handler.type === 'mcp_tool' && event === 'SessionEnd' && !['clear', 'resume'].includes(String(payload.reason))) {
    return skip('No MCP server is still connected when Claude Code exits.', 'Use a command handler.');
  }
  return ruling;
}

/** A Monitor call, as a hook for Bash gets it. */
export function asBashCall(payload: Payload): Payload {
  const { command, description } = Object(payload.tool_input);
  return { ...payload, tool_name: 'Bash', tool_input: { command, description } };
}

function ruleWithMonitor(configured: ConfiguredHandler, scenario: Scenario, payload: Payload, site: Site): Ruling {
  const own = rule(configured, scenario, payload, site);
  const decides = scenario.event === 'PreToolUse' || scenario.event === 'PermissionRequest';
  if (own.runs || !decides || payload.tool_name !== 'Monitor') return own;
  const asBash = rule(configured, scenario, asBashCall(payload), site);
  return asBash.runs ? { ...asBash, why: "Hooks for Bash see Monitor's commands too.", isBorrowed: true } : own;
}

function eventOf({ event, source }: ConfiguredHandler): EventName {
  return event === 'Stop' && source.kind === 'agent' ? 'SubagentStop' : event;
}

/** Every handler of the scenario's event, with whether it runs and why. */
export function select({ handlers, site }: Configuration, scenario: Scenario, payload: Payload): Selection[] {
  const ruled = handlers
    .filter((configured) => eventOf(configured) === scenario.event)
    .map((configured) => ({ configured, ...ruleWithMonitor(configured, scenario, payload, site) }));
  if (scenario.event === 'CwdChanged' && !followsCwd(handlers)) {
    const why = 'Claude Code fires CwdChanged only if a settings file has a CwdChanged or FileChanged hook.';
    const unfired = skip(why, 'Move it to a settings file.');
    return ruled.map((selection) => (selection.runs ? { configured: selection.configured, ...unfired } : selection));
  }
  const lastOf = new Map(
    ruled.filter(({ runs }) => runs).map(({ configured }) => [handlerKey(configured), configured]),
  );
  return ruled.map((selection) => {
    const { configured, runs } = selection;
    const last = lastOf.get(handlerKey(configured));
    if (!runs || !last || last === configured) return selection;
    return {
      configured,
      ...skip(`The same handler runs from ${last.source.file}:${last.source.locate(last.path).line}.`),
    };
  });
}

/** The host passes over a handler of a type that the event does not take, except where it counts that as a failure. */
export function unsupportedEffects(event: EventName, selections: readonly Selection[]): HandlerResult[] {
  const isStrict = event.startsWith('Worktree') || event === 'PreSkillShellCommand';
  return isStrict && selections.some(({ isUnsupported }) => isUnsupported) ? [effectOf({ verdict: 'block' })] : [];
}
