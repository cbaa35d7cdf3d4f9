// Version managers choose an interpreter by folder and home, so a scratch project would get another than the real one.
import { realpathSync } from 'node:fs';
import { scriptText } from '../analysis/handler-scripts.ts';
import { describeHandler } from '../claude/contract/handlers.ts';
import { findProgram } from '../support/find-program.ts';
import { askInterpreter } from '../support/interpreter.ts';
import { shellWord } from '../support/shell-quote.ts';
import type { HookUnderTest } from './hook-under-test.ts';

const INTERPRETERS = /(?<![\w.:-])(python[\d.]*|node|ruby)(?![\w.:-])/g;

const known = new WeakMap<readonly string[], Record<string, string>>();

function launcherFor(name: string, { site, env: settingsEnv }: HookUnderTest): [string, string][] {
  const env = { ...site.env, ...settingsEnv };
  const found = findProgram(name, env);
  if (!found) return [];
  const answer = askInterpreter(found, site.projectDir, env);
  if ('failure' in answer) return [[name, `#!/bin/sh\nprintf '%s\\n' ${shellWord(answer.failure)} >&2\nexit 127\n`]];
  const isItself = realpathSync(answer.path) === realpathSync(found);
  return isItself ? [] : [[name, `#!/bin/sh\nexec ${shellWord(answer.path)} "$@"\n`]];
}

/** By name, a script that does what the interpreter's shim does in the real project. */
export function interpreterLaunchers(hook: HookUnderTest): Record<string, string> {
  if (process.platform === 'win32') return {};
  const texts = [...hook.handlers.map(({ handler }) => describeHandler(handler)), ...hook.scripts.map(scriptText)];
  const names = new Set(texts.join('\n').match(INTERPRETERS));
  const launchers =
    known.get(hook.scripts) ?? Object.fromEntries([...names].flatMap((name) => launcherFor(name, hook)));
  known.set(hook.scripts, launchers);
  return launchers;
}
