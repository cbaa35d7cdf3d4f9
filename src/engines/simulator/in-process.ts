// Plugin modules. Hookwright's own runs in a stand-in for Claude Code's engine; any other needs the real Claude Code.
import { basename } from 'node:path';
import { runCommand } from '../../../runtime/node/run-command.ts';
import type { Configuration, ConfiguredHandler } from '../../claude/config/model.ts';
import {
  dynamicImportIn,
  MODULE_INDEX,
  readIndex,
  scriptsOfIndex,
  withOnly,
} from '../../claude/config/module-index.ts';
import type { Handler } from '../../claude/contract/handlers.ts';
import type { HandlerReport } from '../../claude/contract/outcome.ts';
import { packagePath } from '../../support/package-files.ts';
import { type Ending, effectOf, type HandlerResult } from './effect.ts';

/** Claude Code's budget for one hook of a module, in a build without a JIT. */
const BUDGET_SECONDS = 40;

export function moduleHookOf(handler: Handler, { modules }: Configuration): ConfiguredHandler | undefined {
  const script = handler.type === 'command' ? handler.command : undefined;
  return modules.flatMap(({ hooks }) => hooks).find(({ inModule }) => inModule?.script === script);
}

/** Loads the hook's whole module, fires this hook alone, and ends as its process would. */
export async function launchInModule(
  { source, inModule }: ConfiguredHandler,
  event: string,
  options: { cwd: string; env: NodeJS.ProcessEnv; input: string },
): Promise<Ending> {
  const { file = '', script = '' } = inModule ?? {};
  for (const each of scriptsOfIndex(file)) {
    if (dynamicImportIn(readIndex(each)) === undefined) continue;
    return { status: 'exited', exitCode: 1, stdout: '', stderr: `${each} uses import()` };
  }
  const engine = ['--experimental-vm-modules', '--no-warnings', packagePath('runtime/host/module-engine.js')];
  const args = [...engine, source.pluginRoot ?? '', file, withOnly(readIndex(file), script), event];
  return runCommand(process.execPath, args, { ...options, timeoutSeconds: BUDGET_SECONDS });
}

/** Undefined when the module loaded and answered. */
export function moduleFailure({ status, exitCode, stderr, summary }: Ending): HandlerResult | undefined {
  if (exitCode === 0) return undefined;
  const problem =
    status === 'exited'
      ? `Its module does not load: ${stderr.trim().split('\n')[0]}. Claude Code goes on without any hook of that module, even one that fails closed. Correct that, or run \`hookwright update --force\`.`
      : `It ${summary}. Claude Code gives up on it within a minute, and then blocks if the hook fails closed.`;
  return effectOf({ failed: true, problems: [problem] });
}

/** The modules that the simulator cannot run. They may stop or change the action, so the outcome names them. */
export function unsimulatedModules({ modules }: Configuration): { reports: HandlerReport[]; notes: string[] } {
  const others = modules.filter(({ file, state }) => state.is === 'active' && basename(file) !== MODULE_INDEX);
  const why = 'Only Claude Code can run this module. Add --host.';
  return {
    reports: others.map(({ source, file }) => {
      return { source: source.file, type: 'module', handler: file, ran: false, why, failed: false, problems: [] };
    }),
    notes: others.length > 0 ? ['The verdict leaves out the plugin modules that only --host can run.'] : [],
  };
}
