import { textAt } from '../../../analysis/source-positions.ts';
import { SHELL_FILE, shellGuard, withCommand } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

export const unquotedPlaceholder = scriptRule({
  id: 'unquoted-placeholder',
  summary: "A folder's placeholder is not in double quotes, so a space in its path breaks the command.",
  explanation:
    'The shell splits an unquoted `$CLAUDE_PROJECT_DIR` or `${CLAUDE_PLUGIN_ROOT}` at each space, and the script is not found. It is an error when the path here has a space. Put the placeholder in double quotes, or use `args`, which involves no shell.',
  bad: { ...shellGuard(), ...withCommand(`$CLAUDE_PROJECT_DIR/${SHELL_FILE}`) },
  fixable: true,
  *judge({ facts, handler, configured }) {
    for (const { at, folder, isScript } of facts.unquoted) {
      const written = textAt(at);
      const isSimple = /^\$(\w+|\{\w+\})$/.test(written);
      const isBroken = /\s/.test(folder);
      const when = isBroken ? `and ${folder} has one` : 'as it will for anyone whose folder has one';
      const message = `${isSimple ? written : 'The path'} is not quoted, so the shell splits it at a space, ${when}. The command then fails. Put it in double quotes.`;
      const isFixable =
        isSimple && configured.source.file.endsWith('.json') && !handler.args && !/\s-c\s/.test(handler.command);
      const fix = isFixable ? { ...at, replacement: `\\"${written}\\"` } : undefined;
      yield { at, message, severity: isBroken && isScript ? 'error' : 'warning', fix };
    }
  },
});
