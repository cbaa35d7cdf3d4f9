import { basename, dirname, resolve } from 'node:path';
import type { Program } from 'acorn';
import type { TextFile } from '../../../analysis/source-positions.ts';
import { isFile } from '../../../claude/config/files.ts';
import { dynamicImportIn, indexText, MODULE_INDEX } from '../../../claude/config/module-index.ts';
import { isInside } from '../../../support/is-inside.ts';
import { loadParser } from '../../../support/parsers.ts';
import { readText } from '../../../support/read-text.ts';
import type { FileTree, Problem } from '../../rule.ts';
import { configRule } from './support/config-rule.ts';
import { plugin } from './support/examples.ts';

const NONE_RUNS = 'So Claude Code loads no hook of this module, even one that fails closed.';

/** Undefined when they are not all written out in the file. */
function exportedNames({ body }: Program): string[] | undefined {
  const isPlain = body.every(
    (node) => node.type !== 'ExportAllDeclaration' && !(node.type === 'ExportNamedDeclaration' && node.declaration),
  );
  const names = body.flatMap((node) => {
    if (node.type === 'ExportDefaultDeclaration') return 'default';
    return node.type === 'ExportNamedDeclaration' ? node.specifiers.map(({ exported }) => Object(exported).name) : [];
  });
  return isPlain ? names : undefined;
}

/** Follows the imports from a module's first file, as Claude Code does before it runs any of them. */
function faultsFrom(index: string, root: string): Problem[] {
  const files: TextFile[] = [];
  const problems: Problem[] = [];
  const exports = new Map<string, string[] | undefined>();
  const report = (file: TextFile, start: number, end: number, cause: string, fix: string): void => {
    problems.push({ at: { in: file, offset: start, length: end - start }, message: `${cause} ${NONE_RUNS} ${fix}` });
  };

  function programOf(file: TextFile): Program | undefined {
    try {
      return loadParser('acorn').parse(file.text, { ecmaVersion: 'latest', sourceType: 'module' });
    } catch (error) {
      const { pos = 0, message } = Object(error);
      const start = Math.max(Math.min(pos, file.text.length - 1), 0);
      report(file, start, start + 1, `This does not parse: ${message.replace(/ \(\d+:\d+\)$/, '')}.`, 'Correct it.');
      return undefined;
    }
  }

  function visit(path: string): string[] | undefined {
    if (exports.has(path) || !/\.[cm]?js$/.test(path)) return exports.get(path);
    const file = { file: path, text: readText(path) };
    files.push(file);
    const program = programOf(file);
    exports.set(path, program && exportedNames(program));
    for (const node of program?.body ?? []) {
      if (node.type !== 'ImportDeclaration' || node.source.value === 'claude-code') continue;
      const name = String(node.source.value);
      const target = resolve(dirname(path), name);
      const fault = (cause: string, fix: string): void => report(file, node.start, node.end, cause, fix);
      if (!name.startsWith('.') || !isInside(root, target)) {
        fault(`A module can import only files of its plugin, and not ${name}.`, 'Do without it, or use a process.');
      } else if (!isFile(target)) {
        if (/\.mjs$/.test(name)) fault(`${name} does not exist.`, 'Restore it with `hookwright update`.');
      } else {
        const offered = visit(target);
        const wanted = node.specifiers.flatMap((each) => {
          if (each.type === 'ImportNamespaceSpecifier') return [];
          return each.type === 'ImportSpecifier' ? Object(each.imported).name : 'default';
        });
        const missing = wanted.find((each) => offered?.includes(each) === false);
        if (missing) fault(`${name} does not export ${missing}.`, 'Correct the import, or the file.');
      }
    }
    return exports.get(path);
  }

  visit(index);
  for (const file of files) {
    const at = dynamicImportIn(file.text);
    if (at !== undefined) report(file, at, at + 'import'.length, 'A module cannot use import().', 'Import at the top.');
  }
  return problems;
}

const example = (firstLine: string): FileTree =>
  plugin({
    'hooks/hooks.json': { modules: [`./${MODULE_INDEX}`] },
    [`hooks/${MODULE_INDEX}`]: indexText([{ script: 'guard.mjs', event: 'PreToolUse' }]),
    'hooks/guard.mjs': `${firstLine}\nexport default { name: 'guard', purpose: 'enforce', on: {} };\n`,
    'hooks/hookwright/module.mjs': 'export function attach() {}\n',
  });

export const brokenModule = configRule({
  id: 'broken-module',
  severity: 'error',
  summary: 'A file of the hooks from `add --in-process` keeps their module from loading.',
  explanation:
    "These hooks share one plugin module. When one of its files is missing, does not parse or uses `import()`, or imports Node's modules, a package or a name that is not exported, Claude Code skips the module and says so only in its debug log. No guard in it then blocks.",
  bad: example("import { existsSync } from 'node:fs';"),
  good: example('// It decides from the payload alone.'),
  proof: undefined,
  check({ configuration }) {
    const own = configuration.modules.filter(({ file }) => basename(file) === MODULE_INDEX && isFile(file));
    return own.flatMap(({ file, source }) => faultsFrom(file, source.pluginRoot ?? dirname(file)));
  },
});
