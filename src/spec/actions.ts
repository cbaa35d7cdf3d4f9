import { accepts, type DecisionKind } from '../claude/contract/decisions.ts';
import { EVENTS } from '../claude/contract/events.ts';
import type { HandlerType } from '../claude/contract/handlers.ts';
import type { EventName } from '../claude/contract/payloads.ts';
import { listed } from './conditions.ts';
import type { Actions } from './schema.ts';

export type ActionName = keyof Actions;

/** The actions that are one decision with a message. */
export const MESSAGE_ACTIONS = ['deny', 'ask', 'approve', 'block', 'blockOnce', 'context', 'warn', 'halt'] as const;
export type MessageAction = (typeof MESSAGE_ACTIONS)[number];

export function isMessageAction(name: ActionName): name is MessageAction {
  return (MESSAGE_ACTIONS as readonly string[]).includes(name);
}

interface ActionFacts<Argument> {
  /** What the hook does, as a verb phrase. */
  words(argument: Argument, event: EventName): string;
  /** The decision that it gives the host. */
  decision?: DecisionKind;
  /** Default: command, with a script. */
  handler?: HandlerType;
  /** What comes closest, for an event that does not take it. */
  similar?: readonly ActionName[];
  tools?: readonly string[];
}

export const ACTIONS: { readonly [Name in ActionName]: ActionFacts<Actions[Name]> } = {
  deny: { words: () => 'deny it', decision: 'deny', similar: ['blockOnce', 'block'] },
  ask: { words: () => 'ask the user', decision: 'ask', similar: ['deny', 'blockOnce', 'block'] },
  approve: { words: () => 'approve it without asking', decision: 'approve' },
  block: {
    words: (_, event) => (EVENTS[event].exit2.stops ? 'block it' : 'tell Claude'),
    decision: 'block',
    similar: ['deny'],
  },
  blockOnce: { words: () => 'make Claude go on, once', decision: 'blockOnce', similar: ['block', 'deny'] },
  context: { words: () => 'add context', decision: 'context' },
  warn: { words: () => 'warn the user', decision: 'warn', similar: ['notify'] },
  halt: { words: () => 'end the turn', decision: 'halt', similar: ['block'] },
  useRunner: {
    words: ({ runner, programs }) => `start ${listed(programs, 'and')} through \`${runner}\``,
    decision: 'rewrite',
    tools: ['Bash'],
  },
  run: { words: (command) => `run \`${command}\`` },
  gitContext: { words: () => 'report the branch and the changed files', decision: 'context' },
  setEnv: {
    words: ({ variables = {}, path = [] }) =>
      `set ${listed([...Object.keys(variables), ...(path.length > 0 ? ['PATH'] : [])], 'and')} for later commands`,
  },
  saveContext: { words: ({ files }) => `save ${listed(['the latest requests', 'the edited files', ...files], 'and')}` },
  restoreContext: { words: () => 'restore what was saved', decision: 'context' },
  log: { words: () => 'append a redacted line to a log in .claude/hook-data' },
  summarise: { words: () => "append the session's totals to a log in .claude/hook-data" },
  notify: { words: (method) => `send a ${method} notification` },
  scaffold: { words: (purpose) => `run the body that you write (${purpose})` },
  prompt: { words: () => 'have a model judge it', handler: 'prompt' },
  agent: { words: () => 'have a subagent check it', handler: 'agent', similar: ['prompt'] },
  http: {
    words: ({ url }) => `POST the whole payload to ${URL.canParse(url) ? new URL(url).host : url}`,
    handler: 'http',
    similar: ['run'],
  },
  mcp: {
    words: ({ server, tool }) => `call the tool ${tool} of the MCP server ${server}`,
    handler: 'mcp_tool',
    similar: ['run'],
  },
};

/** Whether the host does anything with this action at this event. */
export function worksAt(name: ActionName, event: EventName): boolean {
  const { decision, handler = 'command' } = ACTIONS[name];
  const facts = EVENTS[event];
  // A hook here replaces git's own work, so one that does something else breaks every worktree.
  if (facts.plainStdout === 'path') return name === 'scaffold';
  if (name === 'setEnv') return facts.envFile === true;
  // A model's "no" is dropped where exit 2 is, and no MCP server is connected when a session starts or exits.
  if ((handler === 'prompt' || handler === 'agent') && facts.exit2.reader === 'nobody') return false;
  if (handler === 'mcp_tool' && ['SessionStart', 'InstructionsLoaded', 'SessionEnd'].includes(event)) return false;
  return facts.handlers.includes(handler) && (!decision || accepts(event, decision));
}
