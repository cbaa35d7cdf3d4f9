// Each matcher and `if` is judged by the rules, and then tried on the real Claude Code. All share one session.
import { beforeAll, describe, expect, test } from 'vitest';
import { runSession } from '../../../../src/engines/real/session.ts';
import { HOST, sandbox } from '../../../support/sandbox.ts';
import { alarms } from './support.ts';

const each = (alarm, ...texts) => texts.map((text) => [text, alarm]);

/** Matchers and `if` rules that fire for none of the session's calls. */
const DEAD_MATCHERS = [
  ...each('error unknown-tool', 'bash', 'BASH', '^bash$', 'Shell', 'run_shell_command', 'MultiEdit', 'write_file'),
  ...each('warning unknown-tool', 'Bsh', 'Deploy', 'bash.*'),
  ...each('error matcher-tests-input', 'Bash(echo *)', 'Bash(echo:*)', 'Bash(*)', 'Bash\\(echo.*\\)', 'Bash:echo'),
  ...each('error matcher-tests-input', 'Bash.*echo', 'Bash echo', 'tool == "Bash"', '*.ts', '.*\\.ts$', 'Write(*.ts)'),
  ...each('error matcher-tests-input', 'Bash(echo one|echo two)', 'echo .*'),
  ...each('error invalid-matcher', '(', '(?i)bash', '*Bash', 'Bash|*', '**', 'Write Bash', '/Bash/', ' ', '|', 'all'),
  ...each('error invalid-matcher', 'Write.*, Bash', '{Bash,Write}', 'Bash;Write'),
  ...each('error mcp-matcher', 'mcp__github', 'mcp__github__', '^mcp__github$', 'mcp_github_.*', 'mcp:github'),
];
const DEAD_IFS = [
  ...each('error invalid-if', 'bash(echo *)', 'Bash (echo *)', ' Bash(echo *)', 'Bash(echo *', 'echo *', '*'),
  ...each('error invalid-if', 'Bash|Write', 'Bash(echo *)|Bash(ls *)', 'Bash(echo *), Write', '!Bash(ls *)'),
  ...each('error invalid-if', 'Bash(echo *) && Bash(ls *)', 'tool_input.command contains "echo"'),
  ...each('warning if-pattern', 'Bash(echo)', 'Bash(^echo)', 'Bash(echo .*)', 'Bash(echo|ls *)', 'Bash({echo,ls} *)'),
  ...each('warning if-pattern', 'Bash(command:echo *)', 'Bash("echo *")', 'Bash(echo * | cat)', 'Bash(echo:* one)'),
  ...each('warning if-pattern', 'Write(*.{ts,js})', 'Write(*.ts|*.js)', 'Write(.*\\.ts)', 'Write(.ts)', 'Write(!*.js)'),
  ...each('warning if-pattern', 'Write(${CLAUDE_PROJECT_DIR}/src/**)', 'Write(src:*)', 'Write(file_path:*.ts)'),
];

/** Those that do fire, however odd, with the one warning that some deserve. */
const LIVE_MATCHERS = [
  ...each(
    undefined,
    'Bash',
    '',
    '*',
    '.*',
    '^Bash$',
    'Bash*',
    'Bas.',
    'Bash(.*)',
    'Bash ',
    'Bash|',
    '[Bb]ash',
    'Bash *',
  ),
  ...each(undefined, 'Edit, Bash', 'Edit | Bash', '^(Write|Edit)$', 'Edit|MultiEdit|Write', 'Bash|bash', 'Bash|Shell'),
  ...each(undefined, '^(?!Read).*', 'Bash|Task', '(Bash|PowerShell)', 'Bash|mcp__.*', 'Write|mcp__.*__(write|edit).*'),
  ...each(
    undefined,
    'Bash|mcp__my-server__run',
    'Bash|.*delete.*',
    '(?:Notebook)?Edit|Write',
    'B(a+)+sh',
    'Bash|mcp__x__*',
  ),
  ...each('warning unknown-tool', 'Bash|write', '^(Bash|edit)$'),
  ...each('warning mcp-matcher', 'Bash|mcp__github'),
  ...each('warning matcher-tests-input', 'Write|Bash(git push *)'),
  ...each('warning matcher-too-wide', '[Edit|Write]', '["Bash"]', 'Read.*|'),
];
const LIVE_IFS = each(
  undefined,
  ...['', 'Bash', 'Bash(*)', 'Bash(echo *)', 'Bash(echo*)', 'Bash(echo:*)', 'Bash(*one*)', 'Bash( echo *)'],
  ...['Write(*.ts)', 'Write(/src/**)', 'Write(./src/**)', 'Write(src)', 'Write(**/*.ts)'],
);

const rows = (table, key, fires) => table.map(([text, alarm]) => ({ key, text, alarm, fires }));
const ROWS = [
  ...rows(DEAD_MATCHERS, 'matcher', false),
  ...rows(DEAD_IFS, 'if', false),
  ...rows(LIVE_MATCHERS, 'matcher', true),
  ...rows(LIVE_IFS, 'if', true),
].map((row, index) => {
  const handler = { type: 'command', command: `echo row ${index} >> "$CLAUDE_PROJECT_DIR/marks"`, timeout: 10 };
  const group = row.key === 'if' ? { hooks: [{ ...handler, if: row.text }] } : { matcher: row.text, hooks: [handler] };
  return { ...row, group, mark: `row ${index}` };
});

const settingsOf = (groups) => ({ '.claude/settings.json': { hooks: { PreToolUse: groups } } });

describe('matchers and if rules', () => {
  let fired: string[];
  beforeAll(async () => {
    const box = sandbox({ files: settingsOf(ROWS.map(({ group }) => group)) });
    const steps = [
      { tool: 'Bash', input: { command: 'echo one | cat' } },
      { tool: 'Write', input: { file_path: box.path('src/deep/app.ts'), content: '' } },
    ];
    await runSession({ path: HOST }, { projectDir: box.projectDir, homeDir: box.homeDir, steps });
    fired = box.read('marks').split('\n');
  });

  test.each(ROWS)('$key $text', async ({ group, alarm, fires, mark }) => {
    expect([...new Set(await alarms(settingsOf([group])))]).toEqual(alarm ? [alarm] : []);
    expect(fired.includes(mark)).toBe(fires);
  });
});

test('an expression that would backtrack without end is not tried', async () => {
  const group = {
    matcher: '(.*.*)*(.*.*)*(.*.*)*!',
    hooks: [{ type: 'command', command: 'true', if: 'ShowOnboardingRolePicker' }],
  };
  expect(await alarms(settingsOf([group]))).toEqual([]);
});
