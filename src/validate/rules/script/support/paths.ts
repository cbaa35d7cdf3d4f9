import { relative } from 'node:path';
import type { AnalysedHook } from '../../../../analysis/analyse-handlers.ts';
import type { Fact, ScriptUse } from '../../../../analysis/facts.ts';
import { hasTrait } from '../../../../claude/contract/event-traits.ts';
import { isInside } from '../../../../support/is-inside.ts';
import { mentions } from './code-search.ts';
import { blocksOnFailure } from './on-failure.ts';

/** A file's path from the plugin or the project, or else its absolute path. */
export function shortName({ pluginRoot, configuration }: AnalysedHook, file: string): string {
  const folder = [pluginRoot, configuration.site.projectDir].find((one) => one && isInside(one, file));
  return folder ? relative(folder, file) : file;
}

/** Whether the handler belongs to one project, and not to all of a user's. */
export function belongsToProject({ configured: { source }, configuration: { site } }: AnalysedHook): boolean {
  return !source.pluginRoot && !/^(user|managed)$/.test(source.kind) && !isInside(site.configDir, source.file);
}

/** Whether the handler is written for a plugin, in a file that nothing loads. Its paths cannot be judged there. */
export const lacksItsPlugin = ({ configured: { source }, handler }: AnalysedHook): boolean =>
  Boolean(source.notLoaded) && !source.pluginRoot && JSON.stringify(handler).includes('CLAUDE_PLUGIN_ROOT');

/** Whether this is a Mac, or others get the hook and nothing in it is for Linux alone. */
export function mayRunOnMac(hook: AnalysedHook): boolean {
  const isShared = !/^(user|local)$/.test(hook.configured.source.kind);
  return (
    process.platform === 'darwin' ||
    (isShared && !mentions(hook, /\b(apt-get|CLAUDE_CODE_REMOTE|notify-send|systemctl)\b/))
  );
}

/** Whether the script tests for a file before it uses it, or uses it only in some environments. */
export const isOptional = ({ when }: Fact): boolean =>
  when.some(({ from, sense }) => sense === 'error' || from.some((tag) => /^(file$|env\.|program\.)/.test(tag)));

/** A word that still holds what its author expected a shell or Claude Code to fill in. */
export const UNEXPANDED = /^~(?=\/)|\$\{[^}]*\}|\$(?:env:)?[A-Za-z_]\w*|\$\(|%\w+%|\{\{.*?\}\}|^["'].*["']/;

/** What becomes of a hook whose script cannot be started. */
export function withoutItsScript({ interpreter = '', how }: ScriptUse, hook: AnalysedHook): string {
  const { event } = hook;
  if (blocksOnFailure(hook)) return 'With "onFailure", Claude Code then blocks each time that the hook fires';
  const blocks =
    how !== 'direct' &&
    /^(python|py$|sh$|dash$)/.test(interpreter) &&
    (hasTrait(event, 'beforeEveryCall') || hasTrait(event, 'onEveryPrompt'));
  return blocks ? `${interpreter} then exits 2, which blocks everything` : 'Claude Code then goes on without the hook';
}
