import { query } from '@anthropic-ai/claude-agent-sdk';
import { withLoopback } from '../../src/engines/real/loopback.ts';
import { offlineEnv, scriptedModelEnv } from '../../src/engines/real/offline-env.ts';
import { MODEL_PATH, scriptedModel } from '../../src/engines/real/scripted-model.ts';
import { HOST } from './sandbox.ts';

/**
 * A real session that the Agent SDK drives, whose steps really run. `prompts` is read one item a turn, so a generator
 * can act between turns. Gives the messages of each request to the model, as text.
 */
export function sdkSession(box, prompts, steps, more = {}) {
  const [pending, requests] = [[...steps], []];
  const model = scriptedModel(({ tools, messages }) => {
    requests.push(JSON.stringify(messages));
    return (tools?.length && pending.shift()) || { text: 'done' };
  });
  let endTurn = () => {};
  async function* prompt() {
    for await (const content of prompts) {
      const ended = new Promise((done) => {
        endTurn = done;
      });
      yield { type: 'user', message: { role: 'user', content }, parent_tool_use_id: null };
      await ended;
    }
  }
  return withLoopback(new Map([[MODEL_PATH, model]]), async (url) => {
    const env = { ...box.env, ...offlineEnv(box.env.TMPDIR), ...scriptedModelEnv(url) };
    const options = { cwd: box.projectDir, pathToClaudeCodeExecutable: HOST, permissionMode: 'default', env, ...more };
    for await (const { type } of query({ prompt: prompt(), options })) if (type === 'result') endTurn();
    return requests;
  });
}
