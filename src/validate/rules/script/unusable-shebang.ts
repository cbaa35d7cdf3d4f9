import { existsSync } from 'node:fs';
import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import type { ScriptFile, ScriptUse } from '../../../analysis/facts.ts';
import type { Problem } from '../../rule.ts';
import { shellGuard, shellScript } from './support/examples.ts';
import { onItsFailure } from './support/on-failure.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

function faultOf(
  hook: AnalysedHook,
  { configured, file }: ScriptUse,
  script: ScriptFile,
): Omit<Problem, 'at'> | undefined {
  const { handler } = hook;
  const [program = '', ...words] = script.shebang ?? [];
  const needsOne = (configured && handler.args) || /\.(py|[cm]?[jt]s|rb|pl)$/.test(file);
  const result = configured && handler.args ? 'it cannot start' : '/bin/sh runs it as a shell script';
  if (program && script.hasByteOrderMark)
    return {
      message: `A byte-order mark hides this #! line, so ${result}. Save it without the mark.`,
      severity: needsOne ? 'error' : 'warning',
    };
  const isMisplaced = /^\s*(#.*\n\s*)*(#\s*!|!#|#)\s*\/(usr\/)?bin\//.test(script.text);
  if (!program && (needsOne || isMisplaced))
    return {
      message: `This script does not begin with a #! line, so ${result}. Make one its very first line, or name its interpreter in the command.`,
      severity: needsOne ? 'error' : 'warning',
    };
  if (program && !existsSync(program))
    return {
      message: `The interpreter ${program} does not exist here, so the script cannot start and Claude Code ${onItsFailure(hook)}. Write #!/usr/bin/env and its name.`,
      severity: 'warning',
    };
  if (program.endsWith('/env') && words.length > 1 && !words[0]?.startsWith('-'))
    return {
      message: `On Linux, env looks for one program called "${words.join(' ')}", so the script cannot start. Write env -S.`,
      severity: process.platform === 'linux' ? 'error' : 'warning',
    };
  return undefined;
}

export const unusableShebang = scriptRule({
  id: 'unusable-shebang',
  severity: 'error',
  summary: 'A script is run directly, but its `#!` line is missing or cannot work.',
  explanation:
    'The `#!` line must be the first bytes of the file and name an interpreter that exists. Without one, a command line hands the file to `/bin/sh`, and a handler with `args` cannot start it. On Linux, `env` needs `-S` to pass on options.',
  bad: shellGuard(shellScript().replace('/bin/bash', '/usr/local/old/bash')),
  *judge(hook) {
    const direct = hook.facts.launches.filter(({ how }) => how === 'direct' && process.platform !== 'win32');
    for (const launch of firstOfEach(direct, ({ file }) => file)) {
      const { script } = launch;
      const fault = script && faultOf(hook, launch, script);
      if (fault) yield { at: { in: script, offset: 0, length: script.text.search(/$/m) }, ...fault };
    }
  },
});
