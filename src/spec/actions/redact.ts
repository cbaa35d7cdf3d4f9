import masking from '../../../runtime/tables/masking.json' with { type: 'json' };
import { hasTrait } from '../../claude/contract/event-traits.ts';
import type { ScriptAction } from '../definition.ts';
import { FAKE_SECRET } from '../derive/examples.ts';
import { consequence } from '../derive/expectations.ts';
import { yes } from '../value-schemas.ts';

const MASK = masking.mask;

export const redact: ScriptAction<true> = {
  schema: yes,
  about: `Put ${MASK} in place of each secret in the tool's result. A failed call's text cannot be changed, so at PostToolBatch a key that is left ends the turn before Claude reads it, and a likely secret warns the user. There and at UserPromptSubmit it also stops a key in a changed or @-mentioned file, which Claude Code shows unmasked.`,
  words: (_, event) =>
    hasTrait(event, 'hasToolResult')
      ? 'mask the secrets in the result'
      : 'stop a key that Claude Code would show unmasked',
  worksAt: (event) =>
    hasTrait(event, 'hasToolResult') || hasTrait(event, 'hasCallList') || hasTrait(event, 'onEveryPrompt'),
  seconds: 30,
  needsForeground: true,
  claudeReads: (_, { event }) =>
    hasTrait(event, 'hasToolResult') ? `<the result, with ${MASK} for each secret>` : undefined,
  example: (_, { event }) =>
    hasTrait(event, 'hasToolResult')
      ? {
          given: { bash: 'env', result: `id: ${FAKE_SECRET}` },
          expect: { claudeReads: `id: ${MASK}`, never: FAKE_SECRET },
        }
      : hasTrait(event, 'onEveryPrompt')
        ? {
            given: { prompt: 'Explain @config.txt', files: { 'config.txt': `id: ${FAKE_SECRET}` } },
            expect: { verdict: 'block', never: FAKE_SECRET },
          }
        : {
            given: {
              payload: {
                tool_calls: [
                  {
                    tool_name: 'Bash',
                    tool_input: { command: 'env' },
                    tool_use_id: 'toolu_1',
                    tool_response: `id: ${FAKE_SECRET}`,
                  },
                ],
              },
            },
            expect: { ...consequence(event, { halted: true }), never: FAKE_SECRET },
          },
  idleExample: {},
  jobs: () => [
    { words: "replacing a tool's result, where only one replacement counts", sign: /updated(MCP)?ToolOutput/ },
  ],
  nodeFunction: { name: 'maskResult', module: 'actions/mask-result.ts' },
  node: (_, { call }) => `return ${call('input', 'place')};`,
  python: (_, { call }) => `return ${call('mask_result', 'payload', 'place')}`,
  bash: { unsupported: 'masking a large result in time' },
};
