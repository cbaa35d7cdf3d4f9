import { accepts } from '../claude/contract/decisions.ts';
import { EVENTS } from '../claude/contract/events.ts';
import type { EventName } from '../claude/contract/payloads.ts';

/** Whether a hook at this event can prevent what is about to happen. */
export const canStop = (event: EventName): boolean => EVENTS[event].exit2.stops || accepts(event, 'deny');
