// Whether the programs that the hooks start are on this machine.

import { hookEnv, type Needs } from '../../analysis/required-programs.ts';
import type { Configuration, ConfiguredHandler } from '../../claude/config/model.ts';
import { describeHandler } from '../../claude/contract/handlers.ts';
import { isShim, typeScriptFault } from '../../install/interpreter-version.ts';
import { findProgram } from '../../support/find-program.ts';
import { type Check, orFine, problem, shown } from './check.ts';
import { commandChecks } from './record-checks.ts';

function programsOf({ handler: { handler }, programs }: Needs): string[] {
  const isPowerShell = handler.type === 'command' && handler.shell === 'powershell' && !handler.args;
  return isPowerShell ? ['pwsh'] : programs.filter((name) => /^[\w.+-]+$/.test(name));
}

const NODE_ON_TYPESCRIPT = /^node\s+[^\s-][^|;&]*?([^/\s"']+\.[cm]?ts)(?![\w.])/;

/** A version manager's shim is not asked, since the project's files choose what it starts. */
function typeScriptChecks({ site, env }: Configuration, needs: readonly Needs[]): Check[] {
  const users = needs.flatMap(({ handler: { handler, source } }) => {
    const script = NODE_ON_TYPESCRIPT.exec(describeHandler(handler))?.[1];
    return script ? [{ script, file: source.file }] : [];
  });
  if (users.length === 0 || env.PATH || env.NODE_OPTIONS || isShim(findProgram('node', site.env))) return [];
  const fault = typeScriptFault(site.projectDir, site.env);
  const fix = 'Use a later Node. A generated hook also comes as .cjs: hookwright update NAME --lang node';
  return fault ? users.map(({ script, file }) => problem(`${script} cannot run here: ${fault}.`, fix, file)) : [];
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
    [...missing, ...typeScriptChecks(configuration, needs), ...commandChecks(configuration)],
    names ? `The programs that the hooks need are on PATH: ${names}.` : 'The hooks name no program from PATH.',
  );
}
