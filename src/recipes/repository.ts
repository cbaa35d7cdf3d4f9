import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../support/read-text.ts';
import { FORMATTERS, LINTERS, type Marked, RUNNERS, TEST_COMMANDS } from './toolchains.ts';

/** A command for one file, which is `{file}` in it, and the globs of the files that it is for. */
export interface FileTool {
  command: string;
  files: readonly string[];
}

export interface Runner {
  runner: string;
  programs: readonly string[];
}

/** What recipes take their defaults from. Reading it executes nothing. */
export interface Repository {
  formatters: readonly FileTool[];
  linters: readonly FileTool[];
  testCommand?: string;
  runner?: Runner;
  /** What the team evidently has. Absent if nothing shows. */
  runtime?: 'node' | 'python' | 'other';
}

/** For a personal hook, which has to work in any repository. */
export const ANY_REPOSITORY: Repository = { formatters: [], linters: [] };

const RUNTIME_MARKERS = {
  node: ['package.json', '.nvmrc', '.node-version'],
  python: ['pyproject.toml', 'setup.py', 'requirements.txt', 'Pipfile', 'uv.lock', '.python-version'],
  other: ['Cargo.toml', 'go.mod', 'Gemfile', 'pom.xml', 'build.gradle', 'build.gradle.kts', 'composer.json', 'mix.exs'],
} as const;

const PACKAGE_MANAGERS = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun run' };

export function readRepository(folder: string): Repository {
  const has = (name: string): boolean => existsSync(join(folder, name));
  const textOf = (name: string): string => (has(name) ? readText(join(folder, name)) : '');
  const manifests = textOf('package.json') + textOf('pyproject.toml');
  const isUsed = ({ markers, mention }: Marked): boolean =>
    markers.some(has) || (mention !== undefined && new RegExp(`["'.]${mention}\\b`).test(manifests));
  const runner = RUNNERS.find(isUsed);
  const started = (command: string): string =>
    runner?.runner.endsWith(' run') && runner.programs.includes(command.split(' ')[0] ?? '')
      ? `${runner.runner} ${command}`
      : command;
  const toolsAmong = (known: readonly (FileTool & Marked)[]): FileTool[] =>
    known
      .filter(isUsed)
      .filter(({ files }, index, all) => index === all.findIndex((other) => other.files[0] === files[0]))
      .filter(({ files }, _, all) => files[0] !== '*' || all.length === 1)
      .map(({ command, files }) => ({ command: started(command), files }));
  const manager = Object.entries(PACKAGE_MANAGERS).find(([lockfile]) => has(lockfile))?.[1] ?? 'npm';
  const hasTestScript = /"test"\s*:\s*"(?!echo )/.test(textOf('package.json'));
  const otherTests = TEST_COMMANDS.find((tool) => tool.markers[0] !== 'package.json' && isUsed(tool));
  return {
    formatters: toolsAmong(FORMATTERS),
    linters: toolsAmong(LINTERS),
    testCommand: hasTestScript ? `${manager} test` : otherTests && started(otherTests.command),
    runner,
    runtime: (['node', 'python', 'other'] as const).find((name) => RUNTIME_MARKERS[name].some(has)),
  };
}
