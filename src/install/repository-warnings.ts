// Where new hooks and the repository around them could get in each other's way.
import { existsSync } from 'node:fs';
import { extname, join, relative } from 'node:path';
import { CommandGraph } from '../repository/command-graph.ts';
import { readRepository } from '../repository/read-repository.ts';
import { findFileTools } from '../repository/tools/find-tools.ts';
import { SCRIPTS, type Tool } from '../repository/tools/tool.ts';
import { languagesFor } from '../spec/languages/index.ts';
import { codexHint } from './agents/codex.ts';
import { PLUGIN_MANIFEST } from './layout.ts';
import type { HooksPlan, PreparedHook } from './request.ts';

/** The files in which a tool's exclusions may stand, and how to add one. */
const EXCLUSIONS: Readonly<Record<string, { files: RegExp; how(folder: string): string }>> = {
  prettier: { files: /^\.prettierignore$/, how: (folder) => `add \`${folder}/\` to .prettierignore` },
  eslint: { files: /^(\.eslint|eslint\.config\.)/, how: (folder) => `add \`'${folder}/'\` to \`ignores\`` },
  biome: { files: /^\.?biome\.jsonc?$/, how: (folder) => `add \`"!${folder}"\` to \`files.includes\`` },
  ruff: { files: /^(\.?ruff|pyproject)\.toml$/, how: (folder) => `set \`extend-exclude = ["${folder}"]\`` },
};
const ANY_CONFIGURATION = /ignore$|^\.(?!git)|\.(toml|cfg|ini|jsonc?)$/;

/** What to do about each formatter and linter that would check the new files, and most likely fail on them. */
export function toolsToExclude({ layout, changes }: HooksPlan): string[] {
  const written = changes.filter(({ role, before }) => (role === 'script' || role === 'runtime') && !before);
  if (written.length === 0 || (layout.scope !== 'project' && layout.scope !== 'plugin')) return [];
  const endings = written.map(({ path }) => extname(path).slice(1));
  // A tool with no list, such as prettier, takes whatever it knows, which is neither Python nor shell.
  const isChecked = ({ endings: known = `${SCRIPTS} json` }: Tool): boolean =>
    known.split(' ').some((ending) => endings.includes(ending));
  const folder = relative(layout.root, layout.folder).replaceAll('\\', '/');
  const mention = layout.scope === 'project' ? '.claude' : folder;
  const graph = new CommandGraph(layout.root, true);
  const { format, lint } = findFileTools(graph);
  const names = [...format, ...lint]
    .filter((found) => isChecked(found.tool))
    .map(({ tool }) => tool.name)
    // Generated scripts pass it as they are.
    .filter((name) => name !== 'shellcheck');
  return [...new Set(names)].flatMap((name) => {
    const { files = ANY_CONFIGURATION, how } = EXCLUSIONS[name] ?? {};
    const isExcluded = graph.files.matching('.', files).some((file) => graph.files.text(file).includes(mention));
    return isExcluded
      ? []
      : `Keep ${name} off the hooks, or its check may fail: ${how?.(folder) ?? `exclude ${folder}/`}.`;
  });
}

function missingNode({ request, spec, language, needs }: PreparedHook): string[] {
  if (request.language || language !== 'node' || !needs.includes('node')) return [];
  const others = languagesFor(spec).filter((name) => name !== 'node');
  const instead =
    others.length > 0
      ? `If some lack it, use ${others.map((name) => `--lang ${name}`).join(' or ')}.`
      : 'It comes in no other language; `hookwright recipes --json` gives the languages of each recipe.';
  return [`${spec.name} needs Node on every teammate's machine, and this repository shows no sign of it. ${instead}`];
}

/** What the user should weigh before agreeing to a plan for the project scope. */
export function projectNotes({ layout, hooks }: HooksPlan): string[] {
  if (layout.scope !== 'project') return [];
  const { runtime = 'node' } = readRepository(layout.root);
  return [
    ...(existsSync(join(layout.root, PLUGIN_MANIFEST))
      ? ['This folder is a plugin, and project hooks do not ship with it. For that, use --scope plugin.']
      : []),
    ...codexHint(layout, hooks),
    ...(runtime === 'node' ? [] : hooks.flatMap(missingNode)),
  ];
}
