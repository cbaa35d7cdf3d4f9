import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import { matchedToolsOf } from '../../../analysis/matched-tools.ts';
import { isFile } from '../../../claude/config/files.ts';
import { isToolEvent } from '../../../claude/contract/events.ts';
import { settingsWith } from '../../examples.ts';
import type { FileTree } from '../../rule.ts';
import { lineOf } from './support/checkers.ts';
import { mentions } from './support/code-search.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

const fixing = (more: string): FileTree =>
  settingsWith(
    'PostToolUse',
    { command: `ruff check --fix${more} "$(jq -r .tool_input.file_path)" || true` },
    'Write|Edit',
  );

function keepsImports({ configuration }: AnalysedHook): boolean {
  const files = ['pyproject.toml', 'ruff.toml', '.ruff.toml'].map((name) => join(configuration.site.projectDir, name));
  return files
    .filter(isFile)
    .some((file) => /^(extend-)?(unfixable|ignore) *= *\[[^\]]*"(F|F401|ALL)"/m.test(readFileSync(file, 'utf8')));
}

export const disturbsSession = scriptRule({
  id: 'disturbs-session',
  summary: 'A hook undoes or obstructs what Claude is in the middle of.',
  explanation:
    "`ruff check --fix` after each edit removes an import that Claude has just added and will use in its next edit. `git status` in the background takes the index lock, so that Claude's own `git add` or `git commit` can fail.",
  bad: fixing(''),
  good: fixing(' --unfixable F401'),
  proof: undefined,
  *judge(hook) {
    const { event, handler, facts } = hook;
    for (const command of isToolEvent(event) ? firstOfEach(facts.commands, ({ at }) => at) : []) {
      const [line, { at }] = [lineOf(command), command];
      const stripsImports =
        /\bruff (check )?.*--fix\b/.test(line) && !/F401|--config|--select[ =](?!\S*\b(F|ALL)\b)/.test(line);
      if (stripsImports && matchedToolsOf(hook).covers('Edit') && !keepsImports(hook))
        yield {
          at,
          message:
            'After each edit, this removes an import that Claude has added and not used yet. Add --unfixable F401.',
        };
      if (
        /^git (-C \S+ )?status\b/.test(line) &&
        (handler.async || command.inBackground) &&
        !mentions(hook, /GIT_OPTIONAL_LOCKS/)
      )
        yield {
          at,
          message:
            "git status takes the index lock while Claude goes on, so Claude's own git commands can fail. Write git --no-optional-locks status.",
        };
    }
  },
});
