import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { EventName } from '../../src/claude/contract/payloads.ts';
import { payloadOf } from '../../src/claude/contract/samples.ts';
import { inExecForm } from '../../src/claude/contract/shell-lines.ts';
import { findRecipe } from '../../src/recipes/index.ts';
import { exampleSpec } from '../../src/recipes/resolve.ts';
import { buildHook } from '../../src/spec/build-hook.ts';
import type { LanguageName } from '../../src/spec/languages/language.ts';
import { packagePath } from '../../src/support/package-files.ts';
import { writeTree } from '../../src/support/scratch.ts';
import type { Folders } from './measure.ts';

export const RIVAL = 'cc-safety-net@2.4.5';
export const HARMLESS = 'git status --short && ls -la src | head -5';
/** Every guard stops this. It does no harm if it runs, because the folder does not exist. */
export const BLOCKED = 'rm -rf /hookwright-no-such-folder';
export const EMPTY_PYTHON = ['python3', '-c', 'import json,re,sys'];

/** A file of a rival's package, which is fetched on first use. It is no dependency, so that nothing else installs it. */
export function rivalFile(pinned: string, path: string): string {
  const prefix = packagePath('node_modules/.cache/bench', pinned);
  const file = join(prefix, 'node_modules', pinned.replace(/@[^@]*$/, ''), path);
  if (!existsSync(file)) execFileSync('npm', ['install', '--prefix', prefix, '--ignore-scripts', pinned]);
  return file;
}

export const rivalGuard = (): string[] => [
  'node',
  rivalFile(RIVAL, 'dist/bin/cc-safety-net.js'),
  'hook',
  '--coding-cli',
];

export function emptyNodeHook({ projectDir }: Folders): string[] {
  writeTree(projectDir, { 'hooks/empty.cjs': "JSON.parse(require('node:fs').readFileSync(0, 'utf8'));\n" });
  return ['node', join(projectDir, 'hooks/empty.cjs')];
}

/** Writes a recipe's files, and gives the command line that its handler has. */
export function ourHook({ projectDir }: Folders, recipe: string, language: LanguageName = 'node'): string[] {
  const scriptDir = join(projectDir, 'hooks');
  const { files, registrations } = buildHook(exampleSpec(findRecipe(recipe)), { language, scriptDir });
  writeTree(scriptDir, Object.fromEntries(files.map(({ path, text }) => [path, text])));
  const handler = registrations[0]?.group.hooks[0];
  if (handler?.type !== 'command') throw new Error(`${recipe} has no script`);
  const { command, args = [] } = inExecForm(handler);
  return [command, ...args];
}

export function payloadText({ projectDir }: Folders, event: EventName, fields: Record<string, unknown> = {}): string {
  const line = { type: 'user', timestamp: '2026-01-01T00:00:00Z', message: { content: 'Fix the login form.' } };
  writeTree(projectDir, { 'past.jsonl': `${JSON.stringify(line)}\n`.repeat(20) });
  return JSON.stringify(payloadOf({ event, fields }, { projectDir, transcriptPath: join(projectDir, 'past.jsonl') }));
}

export const bashCall = (arena: Folders, command: string): string =>
  payloadText(arena, 'PreToolUse', { tool_name: 'Bash', tool_input: { command } });

export const stops = (stdout: string): boolean => /"permissionDecision":\s*"(deny|ask)"/.test(stdout);
