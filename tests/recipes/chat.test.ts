import { createServer } from 'node:http';
import { text as readAll } from 'node:stream/consumers';
import { afterAll, expect, test } from 'vitest';
import { runSession } from '../../src/engines/real/session.ts';
import { resolveRecipe } from '../../src/recipes/resolve.ts';
import { ANY_REPOSITORY } from '../../src/repository/read-repository.ts';
import { parseObject } from '../../src/support/json.ts';
import { LANGUAGES, placeHook } from '../support/hooks.ts';
import { HOST, sandbox } from '../support/sandbox.ts';
import { lacks } from '../support/tools.ts';
import { complaints, installed } from './support.ts';

/** What each service shows for a request, or nothing if its documented format is not met. */
const SERVICES = {
  slack: (_, json) => !/[<>]/.test(json?.text) && json?.text,
  discord: (_, json) => json?.content?.length <= 2000 && json.allowed_mentions?.parse.length === 0 && json.content,
  ntfy: (body, json) => !json && Buffer.byteLength(body) <= 4096 && body,
};
const shown = [];
const server = createServer(async (request, response) => {
  const body = await readAll(request);
  const json = request.headers['content-type'] === 'application/json' ? parseObject(body) : undefined;
  const text = request.method === 'POST' && SERVICES[request.url.slice(1)]?.(body, json);
  if (text) shown.push(text);
  response.writeHead(text ? 200 : 400).end();
});
await new Promise((done) => server.listen(0, '127.0.0.1', done));
afterAll(() => server.close());
const address = (path) => `http://127.0.0.1:${server.address().port}/${path}`;

test.skipIf(lacks('curl')).each(LANGUAGES)(
  "notify in %s posts in each service's format, and tells of a failure",
  async (language) => {
    for (const method of Object.keys(SERVICES)) {
      const options = { method: [method], when: ['waiting', 'done'], urlVariable: ['CHAT'] };
      const hook = placeHook(sandbox(), resolveRecipe('notify', options, ANY_REPOSITORY).spec, language);
      await hook.fire('Notification', { message: '@everyone "é" <!here>' }, { CHAT: address(method) });
      const end = method === 'slack' ? '&lt;!here&gt;' : '<!here>';
      expect(shown.splice(0)).toEqual([`Claude Code in my project: @everyone "é" ${end}`]);
      if (method !== 'slack') continue;
      expect((await hook.fire('Stop')).json().systemMessage).toContain('CHAT holds no');
      const { stdout, stderr } = await hook.fire('Stop', {}, { CHAT: address('wombat') });
      expect([stdout.includes('nothing reached slack'), (stdout + stderr).includes('wombat')]).toEqual([true, false]);
    }
  },
);

test.skipIf(lacks('curl'))('a real session posts when it ends, and the cases post nothing', async () => {
  const { box, runCases } = installed({ recipe: 'notify', options: { method: ['discord'], when: ['done'] } });
  box.env.DISCORD_WEBHOOK_URL = address('discord');
  expect(complaints(await runCases())).toEqual([]);
  await runSession({ path: HOST }, { ...box, env: { DISCORD_WEBHOOK_URL: address('discord') } });
  expect(shown.splice(0)).toEqual(['Claude Code in my project: Claude has finished.']);
});

test.each(LANGUAGES)('notify in %s starts a sound player', async (language) => {
  const { runCases } = installed({ recipe: 'notify', language, options: { method: ['sound'] } });
  expect(complaints(await runCases())).toEqual([]);
});
