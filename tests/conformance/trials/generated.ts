import fc from 'fast-check';
import { EVENTS, isToolEvent } from '../../../src/claude/contract/events.ts';
import { matcherSubject } from '../../../src/claude/contract/matcher.ts';
import type { EventName } from '../../../src/claude/contract/payloads.ts';
import { payloadOf } from '../../../src/claude/contract/samples.ts';
import type { Replies, Scenario } from '../../../src/claude/contract/scenario.ts';
import { HEADLESS_EVENTS } from '../live/triggers.ts';
import { after, script, type Trial } from '../trial.ts';
import { outputsFor } from './outputs.ts';
import { bashCall, groupFor, handler, hooks, type Json, print, SETTINGS, scenarioOf } from './parts.ts';

/** A number that picks from any list, so that one draw serves lists that depend on the event. */
const choice = fc.noBias(fc.nat(1_000_000));
const pick = <Item>(items: readonly Item[], drawn: number): Item => items[drawn % items.length] as Item;
const often = <Item>(item: Item, times: number): Item[] => Array(times).fill(item);

const hookChoices = fc.record({
  scope: choice,
  matcher: choice,
  rule: choice,
  output: choice,
  code: choice,
  stderr: choice,
  onFailure: choice,
});
const choices = fc.record({
  event: choice,
  command: choice,
  count: choice,
  type: choice,
  hooks: fc.tuple(hookChoices, hookChoices, hookChoices),
});
type HookChoices = typeof hookChoices extends fc.Arbitrary<infer Value> ? Value : never;
type Choices = typeof choices extends fc.Arbitrary<infer Value> ? Value : never;

const COMMON_EVENTS: EventName[] = ['PermissionRequest', 'PostToolUse', 'UserPromptSubmit', 'Stop', 'SessionStart'];
const EVENT_POOL = [...HEADLESS_EVENTS, ...often<EventName>('PreToolUse', 14), ...often(COMMON_EVENTS, 3).flat()];
const SCOPES = [...often('project', 3), 'local', 'user', 'plugin'];
const TYPES = [...often('command', 16), 'http', 'http', 'mcp_tool', 'prompt', 'agent'];
const RULES = ['Bash', 'Bash(touch *)', 'Bash(touch:*)', 'Bash(* ran)', 'Bash(touch ran)', 'Bash(git *)', 'Write'];
const COMMANDS = [
  ...often('touch ran', 3),
  'true && touch ran',
  'A=1 touch ran',
  'timeout 5 touch ran',
  'sh -c "touch ran"',
  'touch "$(echo ran)"',
  'mkdir made; touch ran',
];

function matcherOf(scenario: Scenario, drawn: number): Json {
  if (scenario.event === 'FileChanged') return {};
  const name = matcherSubject(scenario.event, payloadOf(scenario)) ?? 'Anything';
  const forms = [
    '',
    '*',
    name,
    name,
    `Other|${name}`,
    `Other, ${name}`,
    `^${name.slice(0, 3)}`,
    name.toUpperCase(),
    '(',
  ];
  return { matcher: pick([...often(undefined, 7), ...forms], drawn) };
}

function handlerFields(event: EventName, { rule, onFailure }: HookChoices): Json {
  return {
    // A worktree event with no hook to run is git's business, and the live engine's project is no repository.
    if: pick(
      [...often(undefined, EVENTS[event].ifRule ? 14 : 200), ...(event.startsWith('Worktree') ? [] : RULES)],
      rule,
    ),
    onFailure: pick([...often(undefined, 4), 'block'], onFailure),
  };
}

interface Hook {
  label: string;
  handler: Json;
  body?: string;
  replies?: Replies;
}

function hookOf(type: string, event: EventName, id: string, drawn: HookChoices): Hook {
  const all = Object.entries(outputsFor(event, id));
  // The event's own answers, which come last, are the likeliest to be used.
  const [shape, text] = pick(
    [...all, ...all.slice(all.findIndex(([name]) => name === 'halt and context') + 1)],
    drawn.output,
  );
  const code = pick([...often(0, 6), 2, 2, 1, 127], drawn.code);
  const fields = handlerFields(event, drawn);
  if (type === 'command') {
    const stderr = pick([`echo MARK_${id}_stderr >&2`, `echo MARK_${id}_stderr >&2`, ''], drawn.stderr);
    const body = `${text && print(text)}\n${stderr}\nexit ${code}`;
    return { label: `${shape}, exit ${code}${stderr && ', stderr'}`, handler: handler(id, fields), body };
  }
  if (type === 'http') {
    const status = code === 1 ? 500 : 200;
    const replies = { http: { status, body: text } };
    return { label: `http ${status}, ${shape}`, handler: { type, url: '@URL@', ...fields }, replies };
  }
  if (type === 'mcp_tool') {
    const replies = { mcp: { text, isError: code === 1 } };
    const label = `mcp_tool${code === 1 ? ' error' : ''}, ${shape}`;
    return { label, handler: { type, server: 'tracker', tool: 'reply', ...fields }, replies };
  }
  const model = { ok: code === 2, reason: `MARK_${id}_model` };
  const continueOnBlock = type === 'prompt' && pick([true, false], drawn.stderr) ? true : undefined;
  const label = `${type} says ${model.ok ? 'yes' : 'no'}`;
  return { label, handler: { type, prompt: 'Is it fine?', if: fields.if, continueOnBlock }, replies: { model } };
}

function trialOf(drawn: Choices, index: number): Trial {
  const event = pick(EVENT_POOL, drawn.event);
  const varies = isToolEvent(event) && ['PreToolUse', 'PermissionRequest', 'PostToolUse'].includes(event);
  const command = varies ? pick(COMMANDS, drawn.command) : undefined;
  const scenario = scenarioOf(event, command ? bashCall(command) : {});
  const groups: Record<string, Json[]> = {};
  const scripts: Json = {};
  const labels = drawn.hooks.slice(0, pick([1, 1, 2, 2, 3], drawn.count)).map((one, at) => {
    const id = String.fromCharCode(97 + at);
    const hook = hookOf(at === 0 ? pick(TYPES, drawn.type) : 'command', event, id, one);
    // Claude Code watches no file for a plugin's matcher.
    const scope = event === 'FileChanged' ? 'project' : pick(SCOPES, one.scope);
    const matcher = matcherOf(scenario, one.matcher);
    groups[scope] = [...(groups[scope] ?? []), groupFor(event, [hook.handler], matcher)];
    // A first hook that is no script needs longer to answer.
    if (hook.body) scripts[`${id}.sh`] = script(id, after(at + Number('replies' in scenario), hook.body));
    else scenario.replies = hook.replies;
    const { if: rule, onFailure, continueOnBlock } = hook.handler;
    return `${id}: ${hook.label} ${JSON.stringify({ scope, ...matcher, if: rule, onFailure, continueOnBlock })}`;
  });
  const settings = (scope: string): Json => (groups[scope] ? hooks(event, ...groups[scope]) : {});
  return {
    name: `generated ${index}: ${event}${command ? ` of ${command}` : ''}; ${labels.join('; ')}`,
    scenario,
    files: { [SETTINGS]: settings('project'), '.claude/settings.local.json': settings('local'), ...scripts },
    home: { [SETTINGS]: settings('user') },
    ...(groups.plugin && { plugin: { 'hooks/hooks.json': settings('plugin') } }),
  };
}

/** Trials drawn over event, handler type, scope, matcher, `if`, exit code, output and the number of hooks. */
export function generatedTrials(count: number, seed: number): Trial[] {
  return fc.sample(choices, { numRuns: count, seed }).map(trialOf);
}
