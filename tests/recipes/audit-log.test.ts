import { expect, test } from 'vitest';
import { runSession } from '../../src/engines/real/session.ts';
import { FAKE_SECRET } from '../../src/spec/derive/examples.ts';
import { installer } from '../install/support.ts';
import { HOST, sandbox } from '../support/sandbox.ts';

const LANGUAGES = ['node', 'python', 'bash'];
const bash = (command) => ({ tool: 'Bash', input: { command } });
const only = (rule, command) => [{ hooks: [{ type: 'command', if: `Bash(${rule})`, command }] }];
/** Ends the turn as the user's refusal, with neither PostToolBatch nor Stop. */
const INTERRUPT = {
  hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'deny', interrupt: true } },
};

test('audit-log has one line for each call of a real session, refused or not', async () => {
  const settings = {
    permissions: { allow: ['Agent'], deny: ['Bash(echo rule *)', 'Read(./private)'] },
    hooks: {
      PreToolUse: only('echo hook', `printf 'Not with %s.\\nsecond line' "$(cat private)" >&2; exit 2`),
      PermissionRequest: only('touch no', `echo '${JSON.stringify(INTERRUPT)}'`),
    },
  };
  const box = sandbox({ files: { private: FAKE_SECRET, '.claude/settings.json': settings } });
  for (const language of LANGUAGES) {
    installer(box).add({ recipe: 'audit-log', name: language, language });
    installer(box).add({
      recipe: 'audit-log',
      name: `${language}-read`,
      language,
      options: { matcher: ['Read|Edit'] },
    });
  }
  const args = ['--permission-mode', 'default'];
  const steps = [
    bash('echo \'"toolDenialKind":1\''),
    bash('ls missing'),
    bash('echo hook'),
    bash('echo rule one'),
    { tool: 'Read', input: { file_path: box.path('private') } },
  ];
  await runSession({ path: HOST }, { ...box, steps, args });
  const helper = { description: 'Help', prompt: 'Help.', subagent_type: 'general-purpose', run_in_background: false };
  const later = [{ tool: 'Agent', input: helper }, bash('echo rule helper'), { text: 'done' }, bash('touch no')];
  await runSession({ path: HOST }, { ...box, steps: later, args: [...args, '--continue'] });

  const linesOf = (name) => box.read(`.claude/hook-data/${name}.jsonl`).trim().split('\n').map(JSON.parse);
  for (const language of LANGUAGES) {
    const lines = linesOf(language);
    expect(lines.map(({ event, tool, input }) => `${event} ${input.command ?? tool}`).sort(), language).toEqual([
      'PostToolUse Agent',
      'PostToolUse echo \'"toolDenialKind":1\'',
      'PostToolUseFailure ls missing',
      'Refused Read',
      'Refused echo hook',
      'Refused echo rule helper',
      'Refused echo rule one',
      'Refused touch no',
    ]);
    expect(lines.find(({ input }) => input.command === 'echo hook').reason).toMatch(/Not with \[redacted\]\.$/);
    expect(linesOf(`${language}-read`)).toMatchObject([{ v: 1, event: 'Refused', tool: 'Read' }]);
  }
}, 120_000);
