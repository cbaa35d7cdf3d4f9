// A format or lint hook keeps the command that it was given, while the repository and Hookwright's reading of it move on.
import type { Layout } from '../install/layout.ts';
import type { PreparedHook } from '../install/request.ts';
import { CommandGraph } from '../repository/command-graph.ts';
import { shellWord } from '../support/shell-quote.ts';
import { givenValues } from './command-lines.ts';
import { formatters, linters } from './detectors/file-tools.ts';

const runsPreCommit = (command: unknown): boolean => /\b(pre-commit|prek) run\b/.test(String(command));

/** For each hook whose tool the repository runs in another way, the command line that brings it in line. */
export function outdatedCommands(hooks: readonly PreparedHook[], { scope, root }: Layout): string[] {
  const own = hooks.filter(
    ({ record }) => /^(format|lint)-on-edit$/.test(record.recipe ?? '') && record.options?.command,
  );
  if (own.length === 0 || scope === 'user' || scope === 'plugin') return [];
  const graph = new CommandGraph(root);
  const proposals = [...formatters(graph), ...linters(graph)];
  return own.flatMap(({ record: { name, recipe = '', options = {} } }) => {
    const command = String(options.command);
    const sameTool = proposals.filter(
      (each) =>
        each.recipe === recipe &&
        each.job.marks.test(command) &&
        runsPreCommit(each.options.command) === runsPreCommit(command),
    );
    const current =
      sameTool.find((each) => each.options.command === command) ??
      sameTool.find((each) => each.name === name) ??
      sameTool.find((each) => options.files?.some((glob) => [each.options.files].flat().includes(glob))) ??
      sameTool[0];
    if (!current) return [];
    const differing = Object.entries(current.options).filter(([key, value]) => String(value) !== String(options[key]));
    const sets = differing.flatMap(([key, value]) =>
      givenValues(recipe, key, value).flatMap((each) => ['--set', `${key}=${each}`]),
    );
    if (sets.length === 0) return [];
    const line = ['hookwright', 'update', name, '--scope', scope, ...sets].map(shellWord).join(' ');
    return `${name} differs from the repository's own check. Unless you chose that, run \`${line}\`, and then \`hookwright suggest\`.`;
  });
}
