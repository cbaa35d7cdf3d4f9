import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import type { ScriptUse } from '../../../analysis/facts.ts';
import { refusalsOf } from '../../../analysis/refusal-intent.ts';
import { literal } from '../../../analysis/values.ts';
import { isFolder } from '../../../claude/config/files.ts';
import { didYouMean } from '../../../support/closest.ts';
import { isInside } from '../../../support/is-inside.ts';
import type { Problem } from '../../rule.ts';
import { asCommandWord } from './support/code-edits.ts';
import { anchored, shellGuard, withCommand } from './support/examples.ts';
import {
  belongsToProject,
  isOptional,
  lacksItsPlugin,
  shortName,
  UNEXPANDED,
  withoutItsScript,
} from './support/paths.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

const BUILT = /(^|[\\/])(node_modules|dist|build|target|\.?venv)[\\/]/;
const TEMPLATE = /template|example|sample|starter|scaffold|skeleton/i;
const MAKERS = /^(cp|mv|ln|install|tee|curl|wget|cc|gcc|clang|rustc|go|tsc|esbuild|make)$/;

/** Whether the file should be wherever its configuration is, and not just on some machines or in some projects. */
function mustExist(hook: AnalysedHook, { file, how, configured, when }: ScriptUse): boolean {
  const { projectDir, homeDir } = hook.configuration.site;
  if (BUILT.test(shortName(hook, file)) || how === 'sourced' || (!configured && when.length > 0)) return false;
  if (hook.pluginRoot && isInside(hook.pluginRoot, file)) return true;
  if (isInside(projectDir, file) && projectDir !== homeDir) return belongsToProject(hook);
  return /^(user|local)$/.test(hook.configured.source.kind);
}

/** Whether the project is a template inside a repository, whose script is found once it is the repository's top. */
function isInTemplate(hook: AnalysedHook, { file, script }: ScriptUse): boolean {
  const { projectDir } = hook.configuration.site;
  const top = script && file.slice(0, -shortName(hook, script.file).length);
  return Boolean(top && projectDir.startsWith(top) && TEMPLATE.test(projectDir.slice(top.length)));
}

function advice(hook: AnalysedHook, { file, path, relative, script }: ScriptUse): string {
  if (script && belongsToProject(hook))
    return ` The project has this file: write "\${CLAUDE_PROJECT_DIR}/${shortName(hook, script.file)}".`;
  if (relative && hook.pluginRoot && existsSync(join(hook.pluginRoot, path)))
    return ' A relative path starts where Claude is, not beside this file. Start it with "${CLAUDE_PLUGIN_ROOT}/".';
  const neighbours = isFolder(dirname(file)) ? readdirSync(dirname(file)) : [];
  const withEnding = neighbours.find((name) => name.startsWith(`${basename(file)}.`));
  if (withEnding) return ` Write its name in full: ${withEnding}.`;
  return didYouMean(basename(file), neighbours) || ' Correct the path, or add the file.';
}

const isAllItRuns = ({ facts }: AnalysedHook, launch: ScriptUse): boolean =>
  facts.launches.length === 1 && facts.commands.every(({ time }) => time <= launch.time) && launch.when.length === 0;

/** Whether an earlier command, such as cp or a compiler, names the file and so may make it. */
const mayBeMade = ({ facts }: AnalysedHook, { time, path }: ScriptUse): boolean =>
  facts.commands.some(
    (command) =>
      command.time < time && MAKERS.test(command.name) && command.args.some((word) => literal(word) === path),
  );

/** Whether the hook also tries a file of that name elsewhere, and finds it. */
const hasOtherCandidate = ({ facts }: AnalysedHook, { file }: ScriptUse): boolean =>
  facts.launches.some((other) => other.exists && basename(other.file) === basename(file));

/** A script that runs only if it is there. That may be meant, unless it is all that the hook does. */
function* skipped(hook: AnalysedHook, launch: ScriptUse): Iterable<Problem> {
  const { launches, commands } = hook.facts;
  if (!launch.configured || launches.length > 1 || commands.length > 1 || !mustExist(hook, launch)) return;
  const message = `${shortName(hook, launch.file)} does not exist, so the hook does nothing here.${advice(hook, launch)}`;
  yield { at: launch.at, message, severity: /\blocal\b/.test(basename(launch.file)) ? 'info' : 'warning' };
}

export const scriptNotFound = scriptRule({
  id: 'script-not-found',
  severity: 'error',
  summary: 'A script that the hook runs or loads does not exist.',
  explanation:
    'Under `bash` or `node`, or when run directly, a missing script is a broken hook, and Claude Code goes on without it. `python3` and `sh` exit 2 instead, which blocks every call. It is a warning for a path outside the project or a project path in your personal settings, and a hint for a build product or a template that is yet to be copied.',
  bad: { ...shellGuard(), ...withCommand(anchored('.claude/hooks/gaurd.sh')) },
  unsafelyFixable: true,
  *judge(hook) {
    if (lacksItsPlugin(hook)) return;
    for (const launch of firstOfEach(hook.facts.launches, ({ file }) => file)) {
      const { at, file, path, how } = launch;
      const isCommandLine =
        hook.handler.args && path.includes(' ') && /\s/.test(hook.handler.command) && how === 'direct';
      if (launch.exists || UNEXPANDED.test(path) || isCommandLine || hasOtherCandidate(hook, launch)) continue;
      if (isOptional(launch)) yield* skipped(hook, launch);
      if (isOptional(launch) || (how === 'sourced' && !/\.(ba)?sh$/.test(file))) continue;
      const result = how === 'sourced' ? 'The script then lacks what it defines' : withoutItsScript(launch, hook);
      const message = `${shortName(hook, file)} does not exist. ${result}.${advice(hook, launch)}`;
      const isBesideItsFile = launch.relative && hook.pluginRoot && existsSync(join(hook.pluginRoot, path));
      // Under `onFailure`, the missing script's own failure would count as a refusal.
      const decidesWithoutIt = refusalsOf(hook).length > 0 && !isAllItRuns(hook, launch);
      const isFatal = (mustExist(hook, launch) || isBesideItsFile) && !decidesWithoutIt && !mayBeMade(hook, launch);
      const isAboutThisMachine = !hook.pluginRoot && BUILT.test(shortName(hook, file));
      yield {
        at,
        message,
        severity: isInTemplate(hook, launch) ? 'info' : isFatal ? 'error' : 'warning',
        isAboutThisMachine,
        unsafeFix: isBesideItsFile
          ? asCommandWord(hook, at, `\${CLAUDE_PLUGIN_ROOT}/${path.replace(/^\.\//, '')}`)
          : undefined,
      };
    }
  },
});
