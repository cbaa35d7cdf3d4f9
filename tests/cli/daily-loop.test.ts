// One hook from its first line to its first fire, through the command line and the real Claude Code only.
import { delimiter, dirname } from 'node:path';
import { expect, test } from 'vitest';
import { runSession } from '../../src/engines/real/session.ts';
import { edit } from '../install/support.ts';
import { HOST, sandbox } from '../support/sandbox.ts';
import { lacks, toolPath } from '../support/tools.ts';

const SPEC = `name: frozen
purpose: enforce
rules:
  - { at: PreToolUse, matcher: Bash, do: { scaffold: Refuse to touch a frozen file } }
`;
const BODY = `if (input.tool_name !== 'Bash') return;
      const file = frozenIn(input.tool_input.command);
      if (file) return deny(\`\${file} is frozen.\`);`;
// The bug: most commands do not match, and the "!" hides that from the type checker.
const HELPER = `export function frozenIn(command: string): string | undefined {
  const found: RegExpExecArray | null = /\\S+\\.frozen/.exec(command);
  return found![0];
}
`;
const CASES = `cases:
  - { name: refuse a frozen file, bash: touch a.frozen, expect: { verdict: block, claudeReads: a.frozen is frozen } }
  - { name: allow another, bash: touch a.txt, expect: { silent: true } }
`;

test.skipIf(lacks('node-22'))(
  'a TypeScript hook is written, debugged, run in a session and found in the log',
  async () => {
    const box = sandbox({ files: { 'frozen.yaml': SPEC, 'package.json': { type: 'commonjs' } } });
    box.env.PATH = dirname(toolPath('node-22')) + delimiter + box.env.PATH;
    const added = await box.hookwright(['add', '--spec', 'frozen.yaml', '--lang', 'ts', '--yes', '--no-host']);
    expect(box.exists('.claude/hooks/frozen.mts'), added.stdout + added.stderr).toBe(true);
    expect(added.stdout).toMatch(/Node\s+22\.18/);
    const imports = "import { frozenIn } from './lib/names.mts';\n";
    edit(box, '.claude/hooks/frozen.mts', (text) => text.replace(/^$/m, imports).replace(/\/\/ TODO.*/, BODY));
    box.write({ '.claude/hooks/lib/names.mts': HELPER, '.claude/hooks/frozen.cases.yaml': CASES });

    const failed = await box.hookwright(['test']);
    expect([failed.code, failed.stdout]).toEqual([1, expect.stringMatching(/FAIL +allow another.*of\s+null/s)]);
    // Only the output says which file and line to mend.
    const [, file, line] = /\((\S+):(\d+)\)/.exec(failed.stdout);
    edit(box, file, (text) => {
      const lines = text.split('\n');
      return lines.with(line - 1, lines[line - 1].replace('!', '?.')).join('\n');
    });
    expect((await box.hookwright(['test', '--require-cases'])).code).toBe(0);

    const steps = ['touch a.frozen', 'touch a.txt'].map((command) => ({ tool: 'Bash', input: { command } }));
    const script = { ...box, env: { PATH: box.env.PATH }, steps, args: ['--allowedTools', 'Bash'] };
    const session = await runSession({ path: HOST }, script);
    expect([box.exists('a.frozen'), box.exists('a.txt'), session.modelSaw('a.frozen is frozen.')]).toEqual([
      false,
      true,
      true,
    ]);

    const { fires } = (await box.hookwright(['log', '--json'])).json();
    const id = session.stream.find(({ session_id }) => session_id).session_id;
    expect(fires).toMatchObject([{ hook: 'frozen', event: 'PreToolUse', result: 'blocked', session: id }]);
  },
);
