import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { startOf } from './find-program.ts';

const LIMIT_MS = 30_000;

/** Arguments that make an interpreter print its version, and then its own file. */
const QUESTIONS: Record<string, string[]> = {
  python: ['-c', 'import sys; print(sys.version.split()[0]); print(sys.executable)'],
  node: ['-p', 'process.versions.node + (process.features.typescript ? " types\\n" : "\\n") + process.execPath'],
  ruby: ['-e', 'puts RUBY_VERSION, RbConfig.ruby'],
};

/** What a Python, Node or Ruby program really starts in a folder. It may be a shim of pyenv, asdf, mise or Volta. */
export function askInterpreter(
  program: string,
  cwd: string,
  env: NodeJS.ProcessEnv,
): { version: string; path: string; stripsTypes: boolean } | { failure: string } {
  const question =
    QUESTIONS[
      basename(program)
        .replace(/[\d.]*(\.(exe|bat|cmd))?$/i, '')
        .replace(/^py$/, 'python')
    ] ?? [];
  const start = startOf(program, question, { ...env, PWD: cwd });
  const options = { cwd, env: start.env, input: '', encoding: 'utf8', timeout: LIMIT_MS } as const;
  const { status, stdout, stderr, error } = spawnSync(start.program, start.args, options);
  const [about = '', path = ''] = (stdout ?? '').trim().split(/\r?\n/).slice(-2);
  const [version = '', feature] = about.split(' ');
  if (status === 0 && existsSync(path)) return { version, path, stripsTypes: feature === 'types' };
  return { failure: stderr?.trim().split('\n')[0] || error?.message || 'it does not tell its version' };
}
