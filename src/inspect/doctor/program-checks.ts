// Whether the programs that the hooks start are on this machine.

import { hookEnv, type Needs } from '../../analysis/required-programs.ts';
import type { Configuration, ConfiguredHandler } from '../../claude/config/model.ts';
import { findProgram } from '../../support/find-program.ts';
import { type Check, orFine, problem, shown } from './check.ts';
import { commandChecks } from './record-checks.ts';

function programsOf({ handler: { handler }, programs }: Needs): string[] {
  const isPowerShell = handler.type === 'command' && handler.shell === 'powershell' && !handler.args;
  return isPowerShell ? ['pwsh'] : programs.filter((name) => /^[\w.+-]+$/.test(name));
}

export function programChecks(configuration: Configuration, needs: readonly Needs[]): Check[] {
  const { site, env } = configuration;
  const firstUsers = new Map<string, ConfiguredHandler>();
  for (const each of needs)
    for (const name of programsOf(each)) firstUsers.set(name, firstUsers.get(name) ?? each.handler);
  const searched = hookEnv(configuration);
  const isHere = (name: string): boolean =>
    (name === 'pwsh' ? [name, 'powershell'] : [name]).some((each) => findProgram(each, searched));
  const adviceFor = (name: string): string => {
    if (env.PATH) return `Add the folder of ${name} to the PATH that the "env" of your settings gives.`;
    if (name === 'python' && isHere('python3')) return 'Write python3 in the hook.';
    if (findProgram(name, site.env)) return `Only npm finds it. Write "$CLAUDE_PROJECT_DIR"/node_modules/.bin/${name}.`;
    return `Install ${name}, or add its folder to PATH before you start Claude Code.`;
  };
  const missing = [...firstUsers]
    .filter(([name]) => !isHere(name))
    .map(([name, { event, source, path }]) => {
      const hook = `the ${event} hook at ${shown(site, source.file)}:${source.locate(path).line}`;
      return problem(`${name} is not on PATH, and ${hook} needs it.`, adviceFor(name), source.file);
    });
  const names = [...firstUsers.keys()].sort().join(', ');
  return orFine(
    [...missing, ...commandChecks(configuration)],
    names ? `The programs that the hooks need are on PATH: ${names}.` : 'The hooks name no program from PATH.',
  );
}
