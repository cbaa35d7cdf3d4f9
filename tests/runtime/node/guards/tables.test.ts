import { expect, test } from 'vitest';
import {
  gitPush,
  pipesDownload,
  readOnly,
  reads,
  runs,
  withRunner,
  writes,
} from '../../../../runtime/node/entries/shell.ts';
import { commandTable, PLACE, placeAt, shellCall } from '../../../support/commands.ts';

interface Row {
  match: boolean;
  patterns: string[];
  globs: string[];
  kind: 'force' | 'any';
  allow?: string[];
  extra?: string[];
}

test.each(['runs', 'git-push', 'pipes-download', 'writes', 'reads', 'read-only'] as const)('the %s table', (name) => {
  for (const place of [PLACE, placeAt("/tmp/it's here/my app", '/tmp/home')]) {
    const wrong = commandTable<Row>(name).filter(({ command, match, patterns, globs, kind, allow, extra }) => {
      const call = shellCall(command);
      const found = {
        runs: () => runs(call, place, patterns, allow),
        'git-push': () => gitPush(call, place, kind, allow),
        'pipes-download': () => pipesDownload(call, place, allow),
        writes: () => writes(call, place, globs, allow),
        reads: () => reads(call, place, globs, allow),
        'read-only': () => readOnly(call, place, extra),
      }[name]();
      return Boolean(found) !== match;
    });
    expect(wrong.map(({ command }) => command)).toEqual([]);
  }
});

test('the with-runner table', () => {
  const rows = commandTable<{ runner: string; programs: string[]; rewritten: string | null }>('with-runner');
  const rewrite = rows.map(({ command, runner, programs }) => withRunner(shellCall(command), runner, programs) ?? null);
  expect(rewrite).toEqual(rows.map(({ rewritten }) => rewritten));
});

test('a match names the simple command or the file, not the whole line', () => {
  expect(runs(shellCall('ls && sudo nc host 80; pwd'), PLACE, ['nc'])).toBe('sudo nc host 80');
  expect(writes(shellCall('cd api && echo x > .env'), PLACE, ['.env'])).toBe('api/.env');
});

test('file tools write or read, never both', () => {
  const uses = (tool_name: string, tool_input: Record<string, unknown>) =>
    [writes, reads].map((condition) => condition({ tool_name, tool_input }, PLACE, ['.env']));
  expect(uses('Edit', { file_path: '.env' })).toEqual(['.env', undefined]);
  expect(uses('NotebookEdit', { notebook_path: '.env' })).toEqual(['.env', undefined]);
  expect(uses('Read', { file_path: '.env' })).toEqual([undefined, '.env']);
  expect(uses('Grep', { pattern: 'KEY', path: '.env' })).toEqual([undefined, '.env']);
  expect(uses('Grep', { pattern: 'KEY', glob: '**/.env*' })[1]).toBeDefined();
  expect(uses('Grep', { pattern: '.env', glob: '*.ts' })).toEqual([undefined, undefined]);
  expect(writes(shellCall('Set-Content -Path .\\.env -Value x', 'PowerShell'), PLACE, ['.env'])).toBe('.env');
});

test('readOnly approves only a plain call to a bash tool', () => {
  expect(readOnly(shellCall('ls'), PLACE)).toBe('ls');
  for (const tool of ['PowerShell', 'mcp__server__run']) expect(readOnly(shellCall('ls', tool), PLACE)).toBeUndefined();
  const unsandboxed = { tool_name: 'Bash', tool_input: { command: 'ls', dangerouslyDisableSandbox: true } };
  expect(readOnly(unsandboxed, PLACE)).toBeUndefined();
  expect(readOnly(shellCall('ls'), { ...PLACE, cwd: '/etc' })).toBeUndefined();
  const realPath = (path: string) => path.replace(/.*\/link/, '/etc');
  expect(readOnly(shellCall('cat link/passwd'), { ...PLACE, realPath })).toBeUndefined();
});
