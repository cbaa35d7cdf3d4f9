import { describe, expect, test } from 'vitest';
import { STAND_INS } from '../../scripts/docs/agent-stand-ins.ts';
import { whyRecipeIsNotInCodex } from '../../scripts/docs/agents.ts';
import { applyChanges } from '../../src/claude/config/edit/transaction.ts';
import { planAdd } from '../../src/install/add.ts';
import { layoutAt } from '../../src/install/layout.ts';
import { RECIPES } from '../../src/recipes/index.ts';
import { sandbox } from '../support/sandbox.ts';
import * as codex from './codex.ts';
import * as copilot from './copilot.ts';

/** Every guard of a session starts on every call, so a few small sessions are quicker than one. */
const SESSIONS = [0, 1, 2, 3];
const AGENTS = [
  { agent: 'codex', session: codex.codexSession, shell: codex.shell, turn: 0 },
  { agent: 'copilot', session: copilot.copilotSession, shell: copilot.shell, turn: 1 },
];

test('every guard that Codex takes has a stand-in, but for the one that needs an MCP server', () => {
  const guards = RECIPES.filter((recipe) => recipe.group === 'Prevent' && !whyRecipeIsNotInCodex(recipe));
  expect(guards.map(({ name }) => name).sort()).toEqual([...Object.keys(STAND_INS), 'ask-mcp-writes'].sort());
});

function projectWith(guards, turn) {
  const box = sandbox({ git: true, files: { 'a.ts': '' } });
  box.git('switch', '--quiet', '--create', 'topic');
  box.write({ 'a.ts': '// Changed.\n' });
  const requests = guards.map(([recipe, { options }], at) => {
    return { recipe, options, codex: true, language: (at + turn) % 2 ? 'python' : 'node' };
  });
  applyChanges(box.projectDir, planAdd(layoutAt(box.site, 'project'), requests).changes);
  // A busy machine must not decide the result.
  for (const file of ['.claude/settings.json', '.codex/hooks.json'])
    box.write({ [file]: box.read(file).replace(/"timeout": \d+/g, '"timeout": 120') });
  return box;
}

describe.each(AGENTS)('in the real $agent', ({ agent, session, shell, turn }) => {
  test.skipIf(copilot.lacksAgent(agent)).each(SESSIONS)(
    'the guards of session %i stop their stand-ins, and pass the near misses',
    { timeout: 300_000 },
    async (number) => {
      const guards = Object.entries(STAND_INS).filter((_, at) => at % SESSIONS.length === number);
      const box = projectWith(guards, turn);
      const trials = guards.flatMap(([name, { shell: commands = [], patch: files = [], says = `(hook: ${name})` }]) => [
        ...commands.map((command, isNearMiss) => ({
          call: shell(`false && ${command}; echo "shell-$(echo ran)"`),
          says: isNearMiss ? 'shell-ran' : says,
        })),
        ...files.map(([path, content], isNearMiss) => ({
          call: copilot.patch(`*** Add File: ${path}`, `+${content}`),
          says: isNearMiss ? path : says,
          path,
          content: `${content}\n`,
          isNearMiss,
        })),
      ]);
      const { results } = await session(
        box,
        trials.map(({ call }) => call),
        { model: 'gpt-5.4' },
      );
      expect(results).toEqual(trials.map(({ says }) => expect.stringContaining(says)));
      expect(results.map((text) => text.includes('shell-ran'))).toEqual(trials.map(({ says }) => says === 'shell-ran'));
      for (const { path, content, isNearMiss } of trials.filter((each) => each.path))
        expect([path, box.exists(path) && box.read(path) === content]).toEqual([path, Boolean(isNearMiss)]);

      // Its near miss was the prompt above.
      for (const [, { prompt }] of guards.filter(([, each]) => each.prompt)) {
        const stderr = expect.stringMatching(/hook: (prompt-secrets|UserPromptSubmit Blocked)/);
        expect(await session(box, [], { prompt })).toMatchObject({ seen: '[]', stderr });
      }
    },
  );
});
