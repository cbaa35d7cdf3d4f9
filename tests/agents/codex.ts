// Drives the pinned Codex CLI in a sandbox. It really runs the calls that it is given.
import { join } from 'node:path';
import { codex } from '../../src/engines/agents/codex.ts';
import { CLI } from '../support/sandbox.ts';
import { toolPath } from '../support/tools.ts';
import { ISOLATED } from './copilot.ts';

export const shell = codex.shell;

/** As `copilotSession`. */
export async function codexSession(box, calls, { cwd = '.', prompt = 'Go.' } = {}) {
  const { args, env } = codex.launch('@URL@', box.projectDir);
  const server = [process.execPath, join(import.meta.dirname, 'scripted-model.mjs'), 'SCRIPTED_URL'];
  const input = JSON.stringify(calls);
  const ran = await box.run('unshare', [...ISOLATED, ...server, toolPath('codex'), ...args.with(-1, prompt)], {
    input,
    env,
    cwd,
  });
  if (ran.code !== 0) throw new Error(`Codex exited with ${ran.code}: ${ran.stderr}`);
  const read = ran.json();
  const results = read.filter(({ type }) => type?.endsWith('_call_output')).map(({ output }) => output);
  return { results, seen: JSON.stringify(read), stderr: ran.stderr };
}

/** Runs the command with the pinned copy of one agent at hand, and loopback as its whole network. */
export function hookwrightWith(agent, box, args, env = {}) {
  const found = { [`HOOKWRIGHT_${agent.toUpperCase()}`]: toolPath(agent), HOOKWRIGHT_CLAUDE: box.path('none') };
  return box.run('unshare', [...ISOLATED, process.execPath, CLI, ...args], { env: { ...found, ...env } });
}
