import { join } from 'node:path';
import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import type { ScriptUse } from '../../../analysis/facts.ts';
import { textAt } from '../../../analysis/source-positions.ts';
import { isFile } from '../../../claude/config/files.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { bashCall, ONLY_GOOD_BLOCKS } from '../../examples.ts';
import type { Edit } from '../../rule.ts';
import { asCommandWord, fromProject } from './support/code-edits.ts';
import { SHELL_FILE, shellGuard, withCommand } from './support/examples.ts';
import { belongsToProject, shortName, withoutItsScript } from './support/paths.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

/** Only a bare word in a project's JSON settings, whose meaning leaves no doubt. */
function anchoring(hook: AnalysedHook, { at, path, configured }: ScriptUse): Edit | undefined {
  const { source } = hook.configured;
  if (!configured || !belongsToProject(hook) || !source.file.endsWith('.json') || !/^[\w./-]+$/.test(path))
    return undefined;
  const anchored = `\${CLAUDE_PROJECT_DIR}/${path.replace(/^\.\//, '')}`;
  if (hook.handler.args) return textAt(at) === `"${path}"` ? { ...at, replacement: `"${anchored}"` } : undefined;
  const isPlain = textAt(at) === path && !/['"`]|\bcd\b/.test(hook.handler.command);
  return isPlain ? { ...at, replacement: `\\"${anchored}\\"` } : undefined;
}

/** The same for a quoted word, a longer command line, or a path in a script. */
function likelyAnchoring(hook: AnalysedHook, { at, path, configured }: ScriptUse): Edit[] | undefined {
  if (!belongsToProject(hook) || !/^[\w./-]+$/.test(path) || !textAt(at).includes(path)) return undefined;
  const anchored = `\${CLAUDE_PROJECT_DIR}/${path.replace(/^\.\//, '')}`;
  return configured ? asCommandWord(hook, at, anchored) : fromProject(at, path);
}

export const relativeScriptPath = scriptRule({
  id: 'relative-script-path',
  summary: 'A script is found only while Claude stays in the folder where it started.',
  explanation:
    'A hook runs in the folder that Claude is in, which changes with every `cd`. From then on a relative path leads nowhere: the hook is off, or under `python3` or `sh` it blocks every call. Start the path with `"${CLAUDE_PROJECT_DIR}"`.',
  bad: { ...shellGuard(), ...withCommand(SHELL_FILE) },
  proof: { ...ONLY_GOOD_BLOCKS, scenario: { event: 'PreToolUse', fields: { ...bashCall().fields, cwd: '.claude' } } },
  fixable: true,
  unsafelyFixable: true,
  *judge(hook) {
    if (hasTrait(hook.event, 'beforeFirstPrompt')) return;
    for (const launch of firstOfEach(hook.facts.launches, ({ file }) => file)) {
      // A script that a plugin or personal settings look for in whatever project is open is found on purpose.
      const isLookedFor = !belongsToProject(hook) && launch.when.length > 0;
      if (!launch.relative || !launch.exists || launch.how === 'imported' || isLookedFor) continue;
      const wanted = `"\${CLAUDE_PROJECT_DIR}/${shortName({ ...hook, pluginRoot: undefined }, launch.file)}"`;
      const message = `${launch.path} is a relative path, so it is not found once Claude runs cd. ${withoutItsScript(launch, hook)}. Write ${wanted}.`;
      yield { at: launch.at, message, fix: anchoring(hook, launch), unsafeFix: likelyAnchoring(hook, launch) };
    }
    for (const { at, path } of firstOfEach(hook.facts.relativeReads, (read) => read.path)) {
      const message = `${path} is a relative path, so the hook does not find it once Claude runs cd. Start it with the folder in CLAUDE_PROJECT_DIR.`;
      if (isFile(join(hook.configuration.site.projectDir, path)))
        yield { at, message, unsafeFix: belongsToProject(hook) ? fromProject(at, path) : undefined };
    }
  },
});
