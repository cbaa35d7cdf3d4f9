import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runSession } from '../../src/engines/real/session.ts';
import { writeTree } from '../../src/support/scratch.ts';
import { guard } from '../install/support.ts';
import { HOST } from '../support/sandbox.ts';

export const host = { path: HOST };

export const inProcess = (spec = guard()) => ({ spec, inProcess: true });

export const bash = (command) => ({ event: 'PreToolUse', fields: { tool_input: { command } } });

export const trust = (box, folder = box.projectDir) =>
  writeTree(box.homeDir, { '.claude.json': { projects: { [folder]: { hasTrustDialogAccepted: true } } } });

/** A file beside the user scope's module. */
export const userFile = (box, name) => join(box.homeDir, '.claude/skills/hookwright-user/hooks', name);

export function rewriteFile(file, from, to) {
  const text = readFileSync(file, 'utf8');
  if (text.replace(from, to) === text) throw new Error(`${from} is not in ${file}`);
  writeFileSync(file, text.replace(from, to));
}

/** An ordinary session, with no barrier and no plugin flag: the calls really run. */
export const session = (box, calls, more = {}) =>
  runSession(host, {
    projectDir: box.projectDir,
    homeDir: box.homeDir,
    steps: calls.map((call) => (typeof call === 'string' ? { tool: 'Bash', input: { command: call } } : call)),
    args: ['--allowedTools', 'Bash,Monitor,EnterWorktree'],
    ...more,
  });
