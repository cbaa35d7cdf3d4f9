import { STRESS_CONDITIONS } from '../../src/cases/case-schema.ts';
import { runCaseFile } from '../../src/cases/run-cases.ts';
import { sandbox } from '../support/sandbox.ts';

export const SETTINGS = '.claude/settings.json';
export const SCRIPT = '.claude/hooks/guard.sh';
export const CASES = '.claude/hooks/guard.cases.yaml';
export const COMMAND = `"$CLAUDE_PROJECT_DIR/${SCRIPT}"`;
export const TOKEN = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;

export const sh = (body) => `#!/bin/sh\n${body}\n`;
export const prints = (output) => `echo '${JSON.stringify(output)}'`;
export const specific = (fields, hookEventName = 'PreToolUse') => ({
  hookSpecificOutput: { hookEventName, ...fields },
});

/** Blocks a payload that mentions "deploy", and one that it cannot read. */
export const GUARD = `case $(cat) in *deploy*) echo "Not from here." >&2; exit 2;; *'}') ;; *) exit 2;; esac`;
export const BLOCKS = { name: 'blocks', bash: 'deploy', expect: { verdict: 'block' } };
export const ALLOWS = { name: 'allows', bash: 'ls', expect: { silent: true } };

/** A project with one hand-written hook, and its cases if there are any. `about` is the rest of the case file. */
export function hookProject({
  event = 'PreToolUse',
  matcher,
  handler,
  body = GUARD,
  cases,
  about,
  files,
  ...rest
} = {}) {
  const entry = handler?.type ? handler : { type: 'command', command: COMMAND, ...handler };
  return sandbox({
    ...rest,
    files: {
      [SETTINGS]: { hooks: { [event]: [{ matcher, hooks: [entry] }] } },
      [SCRIPT]: sh(body),
      ...(cases && { [CASES]: { version: 1, ...about, cases } }),
      ...files,
    },
  });
}

export const tested = (hook, options) => runCaseFile(CASES, hookProject(hook).site, options);

/** The result of one condition of `--stress`, which is the only one to run. */
export async function stressed(id, hook) {
  const skipStress = STRESS_CONDITIONS.filter((each) => each !== id);
  const result = await tested({ cases: [BLOCKS, ALLOWS], ...hook, about: { skipStress } }, { stress: true });
  const { status, details } = result.stress.find((each) => each.id === id);
  return {
    status,
    said: [...details, ...result.warnings].join('\n'),
    hook: result.status,
    cases: result.cases.flatMap((each) => each.failures),
  };
}
