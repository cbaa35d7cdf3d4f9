import { expect, test } from 'vitest';
import { withLoopback } from '../../../src/engines/real/loopback.ts';
import { fire, specific } from './fire.ts';

const DENY = JSON.stringify(specific({ permissionDecision: 'deny', permissionDecisionReason: 'No.' }));

test.each(['prompt', 'agent'])(
  "a %s handler gets the scripted verdict, and the model's judgement is disowned",
  async (type) => {
    const handler = { type, prompt: 'Done? $ARGUMENTS' };
    const refused = await fire(handler, { event: 'Stop', replies: { model: { ok: false, reason: 'Not yet.' } } });
    expect(refused).toMatchObject({ verdict: 'block', claudeReads: ['Not yet.'] });
    expect(refused.handlers[0].received).toMatch(/^Done\? \{.*"hook_event_name":"Stop"/);
    expect(refused.notes.join()).toContain("wiring, not the model's judgement");
    expect((await fire(handler, { event: 'Stop' })).verdict).toBe('none');
  },
);

test("an http handler's address is contacted only on request, with the allowed variables alone", async () => {
  const received = [];
  const route = (_, response, request) => {
    received.push(request.headers.authorization);
    response.end(DENY);
  };
  await withLoopback(new Map([['/hook', route]]), async (url) => {
    const handler = { type: 'http', url: `${url}/hook`, headers: { Authorization: '$A/${B}' }, allowedEnvVars: ['A'] };
    const settings = { env: { A: 'one', B: 'two' } };
    const scripted = await fire(handler, { settings });
    expect(scripted.verdict).toBe('none');
    expect(scripted.notes.join()).toContain('not contacted');
    expect(received).toEqual([]);
    expect(await fire(handler, { settings, contact: true })).toMatchObject({ verdict: 'block', claudeReads: ['No.'] });
    expect(received).toEqual(['one/']);
  });
});

test('an error status blocks nothing, and is named', async () => {
  const outcome = await fire(
    { type: 'http', url: 'http://hooks.invalid/' },
    { replies: { http: { status: 403, body: DENY } } },
  );
  expect(outcome.verdict).toBe('none');
  expect(outcome.problems).toMatch(/status 403.*Answer 2xx/);
});

test("an mcp_tool handler's input is filled from the payload, and its reply is scripted", async () => {
  const handler = { type: 'mcp_tool', server: 'scan', tool: 'check', input: { line: 'run ${tool_input.command}' } };
  const fields = { tool_input: { command: 'echo "$&"' } };
  const { verdict, handlers, notes } = await fire(handler, { fields, replies: { mcp: { text: DENY } } });
  expect(verdict).toBe('block');
  expect(JSON.parse(handlers[0].received)).toEqual({ line: 'run echo "$&"' });
  expect(notes.join()).toContain('not contacted');
});
