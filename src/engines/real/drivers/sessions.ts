import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { sessionIdOf } from '../launch-args.ts';
import { blockIf, type Driver, type DriverSession, type EventPlan, PROMPT } from './driver.ts';

/** Runs a slash command between two turns. The second turn shows what the hooks added for Claude. */
const afterCommand = (command: string, rest: Partial<EventPlan> = {}): EventPlan => ({
  usesCommands: true,
  async trigger(session: DriverSession): Promise<void> {
    for (const prompt of [PROMPT, command, PROMPT]) await session.turn(prompt);
  },
  ...rest,
});

function resumed(scratch: string, sessionId: unknown, args: string[]): EventPlan {
  const message = { role: 'user', content: PROMPT };
  const row = { type: 'user', uuid: randomUUID(), parentUuid: null, sessionId, timestamp: new Date(), message };
  return {
    atStart: true,
    files: { 'earlier.jsonl': `${JSON.stringify(row)}\n` },
    args: ['--resume', join(scratch, 'earlier.jsonl'), ...args],
  };
}

export const SessionStart: Driver = ({ wanted, scratch }) => {
  const { source } = wanted;
  if (source === 'startup') return { atStart: true };
  if (source === 'compact' || source === 'clear') return afterCommand(`/${source}`);
  if (source === 'resume') return resumed(scratch, sessionIdOf(wanted), []);
  if (source === 'fork') return resumed(scratch, sessionIdOf(wanted), ['--fork-session']);
  return { skipped: `Claude Code has no session start whose source is ${JSON.stringify(source)}.` };
};

export const Setup: Driver = ({ wanted }) => ({
  atStart: true,
  args: [wanted.trigger === 'maintenance' ? '--maintenance' : '--init'],
});

export const InstructionsLoaded: Driver = () => ({
  atStart: true,
  firesLate: true,
  files: { 'config/rules/scenario.md': 'This file is here to be loaded.\n' },
});

export const SessionEnd: Driver = () => ({});

export const PreCompact: Driver = () =>
  afterCommand('/compact', {
    verdict: ({ stream }) => blockIf(!stream.some(({ subtype }) => subtype === 'compact_boundary')),
  });

export const PostCompact: Driver = () => afterCommand('/compact');

export const PreModelSwitch: Driver = ({ wanted }) =>
  afterCommand('/model sonnet', {
    args: ['--model', 'opus'],
    verdict({ result, requests }) {
      if (wanted.hook_event_name === 'PostModelSwitch') return 'none';
      const hasSwitched = requests.at(-1)?.model.includes('sonnet');
      if (hasSwitched) return result.permissionDecision === 'allow' ? 'approve' : 'none';
      return result.permissionDecision === 'ask' && result.block === undefined ? 'ask' : 'block';
    },
  });

/** @alias */
export const PostModelSwitch = PreModelSwitch;
