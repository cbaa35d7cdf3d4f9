// Drives the pinned GitHub Copilot CLI in a sandbox. It really runs the calls that it is given.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { lacks, toolPath } from '../support/tools.ts';

export const ISOLATED = ['--user', '--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];

/** For `test.skipIf`: an agent only ever runs with loopback as its whole network. */
export function lacksAgent(name) {
  if (lacks(name, 'unshare', 'ip')) return true;
  const { status, stderr } = spawnSync('unshare', [...ISOLATED, 'true']);
  if (status !== 0 && process.env.HOOKWRIGHT_TEST_TOOLS === 'required') throw new Error(`unshare failed: ${stderr}`);
  return status !== 0;
}

export const shell = (command) => ({ name: 'bash', input: { command, description: 'Run' } });
export const create = (path, file_text) => ({ name: 'create', input: { path, file_text } });
export const edit = (path, old_str, new_str) => ({ name: 'edit', input: { path, old_str, new_str } });
export const view = (path) => ({ name: 'view', input: { path } });
/** Needs the model gpt-5.4. */
export const patch = (...lines) => ({
  name: 'apply_patch',
  input: ['*** Begin Patch', ...lines, '*** End Patch', ''].join('\n'),
});

let cache = '';

/** One headless session whose model makes these calls. `results` has what it was told of each, `seen` all it read. */
export async function copilotSession(box, calls, { model = 'scripted', prompt = 'Go.', allowTools = true } = {}) {
  // Copilot unpacks itself there, which takes seconds.
  cache ||= join(box.root, 'copilot-cache');
  const flags = ['--trust-folder', '--disable-client-telemetry', ...(allowTools ? ['--allow-all-tools'] : [])];
  const server = [process.execPath, join(import.meta.dirname, 'scripted-model.mjs'), 'COPILOT_PROVIDER_BASE_URL'];
  const ran = await box.run('unshare', [...ISOLATED, ...server, toolPath('copilot'), '--prompt', prompt, ...flags], {
    input: JSON.stringify(calls),
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_PROVIDER_WIRE_API: 'responses',
      COPILOT_PROVIDER_API_KEY: 'scripted',
      COPILOT_MODEL: model,
      XDG_CACHE_HOME: cache,
    },
  });
  // It also exits 1 when a hook blocks the prompt.
  if (ran.code !== 0 && calls.length > 0) throw new Error(`Copilot exited with ${ran.code}: ${ran.stderr}`);
  const read = ran.json();
  const results = read.filter(({ type }) => type?.endsWith('_call_output')).map(({ output }) => output);
  return { results, seen: JSON.stringify(read), stderr: ran.stderr };
}
