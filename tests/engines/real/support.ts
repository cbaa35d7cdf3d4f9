import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { runOnHost } from '../../../src/engines/real/run-on-host.ts';
import { HOST } from '../../support/sandbox.ts';

export const command = (text, more = {}) => ({ type: 'command', command: text, ...more });
export const prints = (output, more) => command(`echo '${JSON.stringify(output)}'`, more);
export const on = (event, ...hooks) => ({ hooks: { [event]: [{ hooks }] } });
export const refuses = (reason) => command(`echo ${reason} >&2; exit 2`);

export const decides = (permissionDecision, more = {}) =>
  prints({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, ...more } });

/** The only call that these tests give Claude Code: if it does run, it leaves a file. */
export const TOUCH = { event: 'PreToolUse', fields: { tool_input: { command: 'touch marker' } } };

export const fire = (box, scenario, site = {}) => runOnHost(scenario, { ...box.site, ...site }, { path: HOST });

/** The files of a plugin in `folder` whose module has this body. */
export const pluginWithModule = (folder, body) => ({
  [`${folder}/.claude-plugin/plugin.json`]: { name: folder.split('/').at(-1) },
  [`${folder}/hooks/hooks.json`]: { modules: ['./module.js'] },
  [`${folder}/hooks/module.js`]: `export function register(on) { ${body} }`,
});

/** A server on loopback that counts whoever connects. */
export async function watchedServer(body = '') {
  const watched = { connections: 0, url: '' };
  const server = createServer((_, response) => response.end(body)).on('connection', () => watched.connections++);
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return Object.assign(watched, { url: `http://127.0.0.1:${server.address().port}` });
}
