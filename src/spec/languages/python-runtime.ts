// Picks from runtime/python the top-level definitions that a hook reaches. Python compiles a script on each run, so
// every line left out is time saved. This reads the modules by their layout, which `ruff format` keeps regular.
import { readdirSync } from 'node:fs';
import { posix } from 'node:path';
import { packagePath, readPackageFile } from '../../support/package-files.ts';
import { indented } from './language.ts';

const FOLDER = 'runtime/python';
const FOR_TYPES = 'if TYPE_CHECKING:';

interface Statement {
  text: string;
  /** It stands under `if TYPE_CHECKING:`, and so never runs. */
  isForTypes: boolean;
}

interface Definition extends Statement {
  name: string;
  uses: string[];
  /** The first line of its module's docstring. */
  heading: string;
}

/** A name that comes from the standard library. */
interface Import {
  name: string;
  from?: string;
  isForTypes: boolean;
}

interface Runtime {
  /** In an order in which they can run. */
  definitions: Map<string, Definition>;
  imports: Import[];
}

const STRING_OR_COMMENT = /#.*|(\b[rbf]{1,2})?("""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/g;

/** The names in some code, without attributes and keyword arguments. */
function namesIn(code: string): string[] {
  const bare = code.replace(STRING_OR_COMMENT, (_, prefix = '', text = '') =>
    prefix.includes('f') ? ` ${(text.match(/\{[^{}]*\}/g) ?? []).join(' ').replace(/'[^']*'/g, '')} ` : ' ',
  );
  return [...new Set(bare.match(/(?<![\w.]|\bdef )[A-Za-z_]\w*\b(?!=[^=])/g))];
}

/** Each statement at the left margin, with the comment above it. */
function statementsIn(source: string, isForTypes: boolean = false): Statement[] {
  return source.split(/(?<!^#.*)\n+(?=[\w#])/m).flatMap((text) => {
    if (!text.startsWith(FOR_TYPES)) return { text: text.trim(), isForTypes };
    return statementsIn(text.slice(FOR_TYPES.length + 1).replace(/^ {4}/gm, ''), true);
  });
}

function readRuntime(): Runtime {
  const runtime: Runtime = { definitions: new Map(), imports: [] };
  const seen = new Set<string>();
  const read = (file: string): void => {
    if (seen.has(file)) return;
    seen.add(file);
    const source = readPackageFile(FOLDER, file).replaceAll('\r\n', '\n');
    const [docstring = '', heading = ''] = /^"""([^\n"]*)[\s\S]*?"""/.exec(source) ?? [];
    for (const { text, isForTypes } of statementsIn(source.slice(docstring.length))) {
      const [, dots, from, names] = /^(?:from (\.*)([\w.]+) )?import ([\s\S]*)/.exec(text) ?? [];
      const name = /^(?:def |class )?(\w+)/m.exec(text)?.[1];
      if (dots) {
        if (!isForTypes) read(posix.join(file, '../'.repeat(dots.length), `${from?.replaceAll('.', '/')}.py`));
      } else if (names) runtime.imports.push(...namesIn(names).map((each) => ({ name: each, from, isForTypes })));
      else if (name && name !== 'TYPE_CHECKING') {
        if (runtime.definitions.has(name)) throw new Error(`${FOLDER} defines ${name} twice`);
        runtime.definitions.set(name, { name, text, isForTypes, uses: namesIn(text), heading });
      }
    }
  };
  read('run_hook.py');
  for (const file of readdirSync(packagePath(FOLDER), { recursive: true, encoding: 'utf8' }).sort())
    if (file.endsWith('.py')) read(file.replaceAll('\\', '/'));
  return runtime;
}

/** As isort has it: whole modules first, and constants before classes before functions. */
function importLines(imports: readonly Import[]): string[] {
  const rank = (name: string): string =>
    `${/^[A-Z_]{2,}$/.test(name) ? 0 : /^[A-Z]/.test(name) ? 1 : 2}${name.toLowerCase()}`;
  return [...new Set(imports.map(({ from = '' }) => from))].sort().flatMap((module) => {
    const names = [...new Set(imports.filter(({ from = '' }) => from === module).map(({ name }) => name))];
    names.sort((a, b) => (rank(a) < rank(b) ? -1 : 1));
    return module ? `from ${module} import ${names.join(', ')}` : names.map((name) => `import ${name}`);
  });
}

let runtime: Runtime | undefined;

/** The imports and the definitions that these names need, as the lines of one file. */
export function runtimeFor(names: Iterable<string>): { imports: string[]; lines: string[] } {
  runtime ??= readRuntime();
  const needed = new Set(names);
  for (const name of needed) for (const used of runtime.definitions.get(name)?.uses ?? []) needed.add(used);
  const imports = runtime.imports.filter(({ name }) => needed.has(name));
  const atRunTime = imports.filter(({ isForTypes }) => !isForTypes);
  const definitions = [...runtime.definitions.values()].filter(({ name }) => needed.has(name));
  const types = [
    ...importLines(imports.filter(({ name }) => !atRunTime.some((other) => other.name === name))),
    ...definitions.filter(({ isForTypes }) => isForTypes).flatMap(({ text }) => ['', text]),
  ];
  const code = definitions
    .filter(({ isForTypes }) => !isForTypes)
    .flatMap(({ text, heading }, at, all) => {
      const before = all[at - 1];
      if (before?.heading !== heading) return ['', '', `# --- ${heading}`, '', '', text];
      return /^(def|class) /m.test(`${before.text}\n${text}`) ? ['', '', text] : [text];
    });
  return {
    imports: importLines(atRunTime),
    lines: [...code, '', '', '# --- Types.', '', '', 'TYPE_CHECKING = False', FOR_TYPES, ...indented(types, 4)],
  };
}
