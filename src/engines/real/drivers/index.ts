import type { EventName } from '../../../claude/contract/payloads.ts';
import type { Driver } from './driver.ts';
import * as mcp from './mcp.ts';
import * as sessions from './sessions.ts';
import * as tools from './tools.ts';
import * as turns from './turns.ts';
import * as workspace from './workspace.ts';

/** How to make Claude Code fire each event. Every file exports its drivers under their events' names. */
export const DRIVERS: Readonly<Record<EventName, Driver>> = { ...mcp, ...sessions, ...tools, ...turns, ...workspace };
