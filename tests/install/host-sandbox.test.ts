import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { findHost } from '../../src/engines/real/find-host.ts';
import { runSession } from '../../src/engines/real/session.ts';
import { CLI, HOST, sandbox } from '../support/sandbox.ts';
import { lacks, toolPath } from '../support/tools.ts';

/** Runs each command in one real session with the sandbox on. Gives its exit code and output, by command. */
async function inSandbox(box, commands) {
  const PATH = [process.env.PATH, dirname(toolPath('bwrap')), dirname(toolPath('socat'))].join(':');
  const steps = commands.map((command) => ({
    tool: 'Bash',
    input: { command: `node ${CLI} ${command} 2>&1; echo "exit $? sandbox $SANDBOX_RUNTIME"` },
  }));
  const args = ['--allowedTools', 'Bash', '--settings', JSON.stringify({ sandbox: { enabled: true } })];
  const { stream } = await runSession(findHost(box.env), {
    ...box,
    env: { PATH, HOOKWRIGHT_CLAUDE: HOST },
    args,
    steps,
  });
  const results = stream.filter(({ type }) => type === 'user').map(({ message }) => message.content[0].content);
  return Object.fromEntries(commands.map((command, at) => [command, results[at]]));
}

const REFUSED = /Nothing was changed.\nClaude Code's sandbox.*your own terminal.\nexit 2 sandbox 1$/;

test.skipIf(lacks('bwrap', 'socat')).each([
  ['without .claude', {}],
  ['with an empty .claude', { '.claude/notes.md': '' }],
])(
  "in Claude Code's sandbox, %s, reading works and writing says what to do",
  async (_, files) => {
    const box = sandbox({ git: true, files: { 'package.json': { scripts: { test: 'node --test' } }, ...files } });
    const reading = [
      'list',
      'suggest',
      'validate',
      'doctor',
      'try --bash ls',
      'add git-safety --dry-run',
      'add git-safety --dry-run --scope local',
      'add git-safety --dry-run --scope user',
      'new "run the tests before finishing" --dry-run',
      'skill install --dry-run',
    ];
    const writing = ['project', 'local', 'user'].map((scope) => `add git-safety --yes --scope ${scope}`);
    writing.push('skill install --yes');
    const results = await inSandbox(box, [...reading, ...writing]);
    for (const command of reading) expect.soft(results[command], command).toMatch(/exit 0 sandbox 1$/);
    for (const command of writing) expect.soft(results[command], command).toMatch(REFUSED);
    expect(box.git('status', '--porcelain')).toBe('');
  },
  120_000,
);

test.skipIf(lacks('bwrap', 'socat'))(
  "in Claude Code's sandbox, installed hooks can be tested, and not removed",
  async () => {
    const box = sandbox({ git: true });
    await box.hookwright(['add', 'no-pipe-to-shell', '--yes', '--no-host']);
    const reading = ['list', 'validate', 'test', 'try --bash ls --host', 'remove no-pipe-to-shell --dry-run'];
    const results = await inSandbox(box, [...reading, 'remove no-pipe-to-shell --yes']);
    for (const command of reading) expect.soft(results[command], command).toMatch(/exit 0 sandbox 1$/);
    expect(results['remove no-pipe-to-shell --yes']).toMatch(REFUSED);
  },
  120_000,
);
