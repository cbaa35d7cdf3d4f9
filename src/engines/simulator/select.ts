import { handlerKey } from '../../claude/config/duplicates.ts';
import type { Configuration, ConfiguredHandler } from '../../claude/config/model.ts';
import type { Site } from '../../claude/config/site.ts';
import { nameOnDisk } from '../../claude/config/source.ts';
import { firedEvent, hasTrait, withoutMcpAt } from '../../claude/contract/event-traits.ts';
import { EVENTS } from '../../claude/contract/events.ts';
import { parseRule } from '../../claude/contract/if-rule.ts';
import { matcherSubject, matches, parseMatcher } from '../../claude/contract/matcher.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import type { Scenario } from '../../claude/contract/scenario.ts';
import { effectOf, type HandlerResult } from './effect.ts';
import { followsCwd } from './file-watcher.ts';
import { testRule } from './test-rule.ts';

type Payload = Readonly<Record<string, unknown>>;

interface Match {
  runs: boolean;
  why: string;
  /** Set when the handler can never run as written. */
  problem?: string;
  /** Whether it is a Bash hook that sees a Monitor command, which it can deny or ask about but not approve. */
  seesMonitorAsBash?: true;
  /** Whether its `if` matches only behind a wrapper such as `env`, where it can block and do little else. */
  isWrapped?: true;
  isUnsupported?: boolean;
}

export interface Selection extends Match {
  configured: ConfiguredHandler;
}

const STATES = { duplicate: 'a duplicate', disabled: 'switched off', 'not-loaded': 'not loaded', dormant: 'not live' };

const skip = (why: string, fix?: string): Match => ({ runs: false, why, problem: fix && `${why} ${fix}` });

function byMatcher(matcher: string | undefined, event: EventName, payload: Payload): Match {
  const subject = matcherSubject(event, payload);
  const parsed = parseMatcher(matcher, event);
  if (!matcher || parsed.kind === 'all') return { runs: true, why: `It runs on every ${event}.` };
  if (subject === undefined) return { runs: true, why: `Claude Code ignores its matcher on this ${event}.` };
  if (matches(matcher, event, subject)) return { runs: true, why: `Its matcher "${matcher}" matches ${subject}.` };
  if (parsed.kind === 'invalid') return skip(`Its matcher "${matcher}" never matches.`);
  // No rule knows the names of a project's agents and commands.
  const differsInCase = matcher.split(/[|,]/).some((name) => name.trim().toLowerCase() === subject.toLowerCase());
  const fix = differsInCase ? `Letter case counts: write ${subject}.` : undefined;
  return skip(`Its matcher "${matcher}" does not match ${subject}.`, fix);
}

function byIf(text: string, event: EventName, payload: Payload, site: Site): Match {
  if (!EVENTS[event].ifRule) return skip(`A handler with an if never runs on ${event}.`);
  const rule = parseRule(text);
  const result = testRule(rule, payload, site);
  if (result === 'yes') return { runs: true, why: `Its if "${text}" matches the call.` };
  if (result === 'wrapped') return { runs: true, why: `Its if "${text}" matches behind a wrapper.`, isWrapped: true };
  if (result === 'unsure') {
    return { runs: true, why: `Claude Code cannot tell whether its if "${text}" matches, so it runs the hook anyway.` };
  }
  return skip(`Its if "${text}" does not match the call.`);
}

/** Whether the skill or agent whose frontmatter holds the handler is active in this scenario. */
function isOwnerActive({ source }: ConfiguredHandler, scenario: Scenario, payload: Payload): boolean {
  const { name } = Object(source.value);
  if (source.kind === 'agent') return name !== undefined && name === payload.agent_type;
  return scenario.skill !== undefined && [name, nameOnDisk(source)].includes(scenario.skill);
}

function matchHandler(configured: ConfiguredHandler, scenario: Scenario, payload: Payload, site: Site): Match {
  const { state, handler, matcher } = configured;
  const { event } = scenario;
  if (state.is !== 'active' && !(state.is === 'dormant' && isOwnerActive(configured, scenario, payload))) {
    return skip(`It is ${STATES[state.is]}: ${state.why}.`);
  }
  const matched = byMatcher(matcher, event, payload);
  const match = matched.runs && handler.if ? byIf(handler.if, event, payload, site) : matched;
  const { handlers } = EVENTS[event];
  if (!handlers.includes(handler.type)) {
    const refused = skip(`Claude Code runs no ${handler.type} handler on ${event}.`, `Use ${handlers.join(' or ')}.`);
    return { ...refused, isUnsupported: match.runs };
  }
  const moment = handler.type === 'mcp_tool' && withoutMcpAt(payload);
  if (moment) {
    const state =
      moment === 'start' ? 'connected yet when Claude Code starts' : 'still connected when Claude Code exits';
    return skip(`No MCP server is ${state}.`, 'Use a command handler.');
  }
  return match;
}

/** A Monitor call, as a hook for Bash gets it. */
export function asBashCall(payload: Payload): Payload {
  const { command, description } = Object(payload.tool_input);
  return { ...payload, tool_name: 'Bash', tool_input: { command, description } };
}

function matchWithMonitor(configured: ConfiguredHandler, scenario: Scenario, payload: Payload, site: Site): Match {
  const own = matchHandler(configured, scenario, payload, site);
  const decides = hasTrait(scenario.event, 'decidesToolCall');
  if (own.runs || !decides || payload.tool_name !== 'Monitor') return own;
  const asBash = matchHandler(configured, scenario, asBashCall(payload), site);
  return asBash.runs ? { ...asBash, why: "Hooks for Bash see Monitor's commands too.", seesMonitorAsBash: true } : own;
}

/** Every handler of the scenario's event, with whether it runs and why. */
export function select({ handlers, site }: Configuration, scenario: Scenario, payload: Payload): Selection[] {
  const matched = handlers
    .filter((configured) => firedEvent(configured) === scenario.event)
    .map((configured) => ({ configured, ...matchWithMonitor(configured, scenario, payload, site) }));
  if (hasTrait(scenario.event, 'needsWatcher') && !hasTrait(scenario.event, 'watchesFiles') && !followsCwd(handlers)) {
    const why = 'Claude Code fires CwdChanged only if a settings file has a CwdChanged or FileChanged hook.';
    const unfired = skip(why, 'Move it to a settings file.');
    return matched.map((selection) => (selection.runs ? { configured: selection.configured, ...unfired } : selection));
  }
  const lastOf = new Map(
    matched.filter(({ runs }) => runs).map(({ configured }) => [handlerKey(configured), configured]),
  );
  return matched.map((selection) => {
    const { configured, runs } = selection;
    const last = lastOf.get(handlerKey(configured));
    if (!runs || !last || last === configured) return selection;
    return {
      configured,
      ...skip(`The same handler runs from ${last.source.file}:${last.source.locate(last.path).line}.`),
    };
  });
}

/** Claude Code skips a handler of a type that the event does not take, except where it counts that as a failure. */
export function unsupportedEffects(event: EventName, selections: readonly Selection[]): HandlerResult[] {
  const isStrict = hasTrait(event, 'blocksOnUnsupportedHandler');
  return isStrict && selections.some(({ isUnsupported }) => isUnsupported) ? [effectOf({ verdict: 'block' })] : [];
}
