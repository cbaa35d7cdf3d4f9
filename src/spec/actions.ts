import type { InferOutput } from 'valibot';
import { accepts } from '../claude/contract/decisions.ts';
import { EVENTS } from '../claude/contract/events.ts';
import type { EventName } from '../claude/contract/payloads.ts';
import * as definitions from './actions/index.generated.ts';
import type { HandlerAction, ScriptAction } from './definition.ts';

export type ActionName = keyof typeof definitions;
export type Actions = { [Name in ActionName]: InferOutput<(typeof definitions)[Name]['schema']> };

export const ACTIONS: Readonly<Record<ActionName, ScriptAction<unknown> | HandlerAction<unknown>>> = definitions;
export const ACTION_NAMES = (Object.keys(ACTIONS) as ActionName[]).sort();

/** Whether Claude Code does anything with this action at this event. */
export function worksAt(name: ActionName, event: EventName): boolean {
  const { decision, handler = 'command', worksAt: fits = () => true } = ACTIONS[name];
  // A hook at this event must create the worktree itself, so any ready-made action would break worktrees.
  if (EVENTS[event].plainStdout === 'path') return name === 'scaffold';
  return fits(event) && EVENTS[event].handlers.includes(handler) && (!decision || accepts(event, decision));
}
