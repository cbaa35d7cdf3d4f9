import { basename } from 'node:path';
import { type AnalysedHook, PLACEHOLDER, wordsOf } from '../../../analysis/analyse-handlers.ts';
import { type FileSpan, narrow, textAt } from '../../../analysis/source-positions.ts';
import type { Problem } from '../../rule.ts';
import { rewritten } from './support/code-edits.ts';
import { SHELL_FILE, shellGuard, withCommand } from './support/examples.ts';
import { lacksItsPlugin } from './support/paths.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

/** What makes Claude Code refuse to start the handler. */
function* refused(hook: AnalysedHook): Iterable<Problem> {
  const isSet = {
    CLAUDE_PROJECT_DIR: true,
    CLAUDE_PLUGIN_ROOT: hook.pluginRoot,
    CLAUDE_PLUGIN_DATA: hook.configured.source.pluginRoot,
  };
  for (const { text, at } of wordsOf(hook)) {
    const [written] = [...text.matchAll(PLACEHOLDER)].find(([, name]) => !isSet[name as keyof typeof isSet]) ?? [];
    const message = `Only a plugin's hooks have ${written}, so Claude Code does not start this one. Use \${CLAUDE_PROJECT_DIR}.`;
    if (!written) continue;
    const place = narrow(at, written);
    yield { at: place, message, unsafeFix: rewritten(place, [/^\$\{CLAUDE_PLUGIN_ROOT\}$/, '$${CLAUDE_PROJECT_DIR}']) };
  }
  const option = hook.handler.args ? undefined : /\$\{user_config\.(\w*)\}?/.exec(hook.handler.command);
  const message = `Claude Code refuses ${option?.[0]} in a command line. Pass it in args, or read $CLAUDE_PLUGIN_OPTION_${option?.[1]?.toUpperCase()}.`;
  if (option) yield { at: narrow(hook.at, option[0]), message };
}

/** Names that sound as if Claude Code set them to a folder. */
const FOLDER_NAME = /^(CLAUDE|PLUGIN|SKILL|HOOKS?|PROJECT|WORKSPACE|REPO)|^(CWD|ROOT)/i;

/** Whether the script tests for the file under this variable, and names another place for it too. */
function isOneCandidate({ facts, handler, configured }: AnalysedHook, name: string, at: FileSpan): boolean {
  const isTested = facts.tests.some(({ from }) => from.includes('file') && from.includes(`env.${name}`));
  const path = /^\\?"?([\w./-]*)/.exec(at.in.text.slice(at.offset + at.length))?.[1] ?? '';
  const code = at.in === configured.source ? handler.command : at.in.text;
  return isTested && code.split(`/${basename(path)}`).length > 2;
}

export const placeholderNotAvailable = scriptRule({
  id: 'placeholder-not-available',
  severity: 'error',
  summary: 'A path starts with a placeholder that has no value here.',
  explanation:
    "`${CLAUDE_PLUGIN_ROOT}` and `${CLAUDE_PLUGIN_DATA}` belong to plugins, and Claude Code does not start a handler in a settings file that names them. A skill's hooks get the first, for the skill's folder. Names such as `$CLAUDE_PROJECT_ROOT`, `$PROJECT_DIR` and `${CLAUDE_SKILL_DIR}` are empty. A project's folder is `${CLAUDE_PROJECT_DIR}`.",
  bad: { ...shellGuard(), ...withCommand(`"\${CLAUDE_PLUGIN_ROOT}/${SHELL_FILE}"`) },
  unsafelyFixable: true,
  *judge(hook) {
    if (lacksItsPlugin(hook)) return;
    const problems = [...refused(hook)];
    yield* problems;
    const { variables, ranUnknownCode, commands } = hook.facts;
    const maySetThem = ranUnknownCode && commands.some(({ name }) => /^(source|eval)$/.test(name));
    for (const { at, name, hasDefault, when } of problems.length > 0 || maySetThem
      ? []
      : firstOfEach(variables, (read) => read.name)) {
      const startsPath = /^\\?"?\//.test(textAt({ ...at, offset: at.offset + at.length, length: 3 }));
      const isOwn = at.in === hook.configured.source;
      const isSet = !name.startsWith('CLAUDE_PLUGIN_') && name in hook.configuration.site.env;
      if (!startsPath || hasDefault || isSet || when.length > 0 || name === 'CLAUDE_CONFIG_DIR') continue;
      if (isOneCandidate(hook, name, at)) continue;
      if (!(isOwn ? FOLDER_NAME : /^CLAUDE_(PROJECT|PLUGIN|SKILL|WORK|CWD|ROOT)/).test(name)) continue;
      const meant =
        hook.pluginRoot && !/project|work|cwd|repo/i.test(name) ? 'CLAUDE_PLUGIN_ROOT' : 'CLAUDE_PROJECT_DIR';
      const message = `Claude Code does not set $${name} here, so this path starts at / and is not found. Use \${${meant}}.`;
      const unsafeFix = rewritten(at, [/^\$(\w+|\{\w+\})$/, `$\${${meant}}`]);
      yield { at, message, severity: isOwn && name.startsWith('CLAUDE_') ? 'error' : 'warning', unsafeFix };
    }
  },
});
