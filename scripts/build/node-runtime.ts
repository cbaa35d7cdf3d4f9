// The files that are copied beside a Node hook. Node compiles all that it loads on every fire, so the runtime is cut
// into a few files, and a file is loaded only when one of its functions is first called.
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { posix, relative, resolve } from 'node:path';
import { build, type Plugin } from 'esbuild';

const SOURCES = 'runtime/node';
const FOLDER = 'dist/runtime/node';

interface RuntimeFile {
  /** The modules that go into it. The first file that matches gets a module. */
  modules: RegExp;
  /** For a file that hooks require: the module that lists what they get. */
  entry?: string;
  /** The files that it loads at once. From any other, it can import only functions. */
  loads: string[];
}

const FILES: Record<string, RuntimeFile> = {
  secrets: { modules: /\/secrets\.ts$/, loads: ['hook'] },
  conditions: { modules: /\/(globs|file-matcher|text-conditions)\.ts$/, loads: ['hook'] },
  windows: { modules: /\/windows(-shell)?\.ts$/, loads: ['hook'] },
  'run-command': { modules: /\/run-command\.ts$/, loads: ['hook'] },
  logs: { modules: /\/(call-record|data-files|notice)\.ts$/, loads: ['hook'] },
  'permission-rules': { modules: /\/permission-rules\//, loads: ['hook'] },
  agents: { modules: /\/agents\//, loads: ['hook'] },
  checkpoint: { modules: /\/actions\/checkpoint\.ts$/, loads: ['hook', 'actions'] },
  'fails-before': { modules: /\/actions\/fails-before\.ts$/, loads: ['hook'] },
  'outside-project': { modules: /\/actions\/outside-project/, loads: ['hook', 'shell'] },
  'mask-result': { modules: /\/actions\/(mask-result|unmasked-files)/, loads: ['hook'] },
  actions: { modules: /\/(actions\/|transcript-reader)/, entry: 'bundles/actions.ts', loads: ['hook'] },
  'file-guards': { modules: /\/(guards\/(files|harmless-writes)|shell\/file-use)\.ts$/, loads: ['hook', 'shell'] },
  searches: { modules: /\/searches\//, loads: ['hook', 'shell'] },
  'read-only': { modules: /\/(guards\/(read-only|secret-files)|shell\/plain-commands)/, loads: ['hook', 'shell'] },
  'with-runner': { modules: /\/guards\/with-runner/, loads: ['hook', 'shell'] },
  'added-text': { modules: /\/guards\/added-text/, loads: ['hook', 'shell'] },
  'written-secret': { modules: /\/guards\/written-secret/, loads: ['hook', 'shell'] },
  'git-workflow': {
    modules: /\/guards\/(git-steps|branches|skipped-hooks|commit-message|dependencies)\.ts$/,
    loads: ['hook', 'shell'],
  },
  tasks: { modules: /\/guards\/tasks\.ts$/, loads: ['hook', 'shell'] },
  dangerous: { modules: /\/guards\/(dangerous|domain-programs|domains\.generated)\.ts$/, loads: ['hook', 'shell'] },
  'domain-rules': { modules: /\/guards\/(domains|rule-patterns|sql)\.ts$/, loads: ['hook', 'shell', 'dangerous'] },
  'local-dangers': { modules: /\/guards\/(local-dangers|deletes|protected-paths)\.ts$/, loads: ['hook', 'shell'] },
  'command-guards': {
    modules: /\/(guards\/(commands|downloads|git-push)|shell\/patterns)\.ts$/,
    loads: ['hook', 'shell'],
  },
  'other-dangers': { modules: /\/guards\/(?!danger\.ts)/, loads: ['hook', 'shell'] },
  launchers: { modules: /\/shell\/(launchers|remote-commands|find)\.ts$/, loads: ['hook', 'shell'] },
  'other-languages': { modules: /\/shell\/(foreign-code|powershell)/, loads: ['hook', 'shell'] },
  shell: { modules: /\/(shell|guards)\//, entry: 'bundles/shell.ts', loads: ['hook'] },
  hook: { modules: /./, entry: 'entries/hook.ts', loads: [] },
};

/** Modules that only list exports. They are part of any file that imports them. */
const LISTS = /\/(entries\/|bundles\/|decision-api)/;
/** Marks an import that only such a list makes. */
const LISTED = '#listed';

const fileOf = (module: string): string => Object.keys(FILES).find((name) => FILES[name]?.modules.test(module)) ?? '';
const namesIn = (list: string): string[] => list.match(/\w[\w ]*/g)?.map((name) => name.trim()) ?? [];

/** The statements that export what other files import from this one. */
function sharedExports(file: string): string[] {
  const modules = readdirSync(SOURCES, { recursive: true, encoding: 'utf8' })
    .map((path) => `${SOURCES}/${path.replaceAll('\\', '/')}`)
    .filter((path) => path.endsWith('.ts') && !path.includes('/module/'))
    .filter((path) => LISTS.test(path) || fileOf(path) !== file);
  const statements = modules.flatMap((importer) =>
    [...readFileSync(importer, 'utf8').matchAll(/^(?:import|export) \{([^}]*)\} from '(\.[^']*)'/gm)].flatMap(
      ([, list = '', path = '']) => {
        const module = posix.join(importer, '..', path);
        const names = fileOf(module) === file && !LISTS.test(module) ? namesIn(list) : [];
        return names
          .filter((name) => !name.startsWith('type '))
          .map((name) => `export { ${name.split(' ')[0]} } from './${module}';`);
      },
    ),
  );
  return [...new Set(statements)];
}

function otherFilesAsExternal(file: string): Plugin {
  return {
    name: 'other-files',
    setup: ({ onResolve }) =>
      onResolve({ filter: /^\./ }, ({ path, resolveDir, importer }) => {
        const module = resolve(resolveDir, path).replaceAll('\\', '/');
        // These are small, and a file of their own would cost more than it saves.
        if (module.includes('/runtime/tables/')) return undefined;
        if (module.endsWith('.json')) {
          // Data stays a file of its own, which Python hooks can share.
          const name = relative('runtime', module).replaceAll('\\', '/');
          cpSync(module, `${FOLDER}/${name}`);
          return { path: `./${name}`, external: true };
        }
        const owner = fileOf(module.slice(process.cwd().length));
        return owner === file || LISTS.test(module)
          ? undefined
          : { path: `./${owner}.cjs${LISTS.test(importer.replaceAll('\\', '/')) ? LISTED : ''}`, external: true };
      }),
  };
}

/** A name that a file imports through a stand-in, which loads its file on the first call. */
interface LazyImport {
  path: string;
  name: string;
}

/** esbuild keeps only comments that open with `/*!`. */
const keptComments: Plugin = {
  name: 'kept-comments',
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      loader: 'ts',
      contents: readFileSync(path, 'utf8')
        .replace(/^\/\*\*(?=(?:(?!\*\/)[\s\S])*\*\/\n(?:export )?(?:async )?(?:function|const|class) )/gm, '/*!')
        .replace(/^( +)\/\/ /gm, '$1//! '),
    })),
};

const LOAD_FILE = `
/** Only the files that the folder's hooks use are copied here. */
function loadFile(path) {
  try {
    return require(path);
  } catch (error) {
    if (error.code !== "MODULE_NOT_FOUND") throw error;
    throw new Error("hookwright/" + path.slice(2) + " is missing. Run \`hookwright update\`, which brings it.");
  }
}`;

/** esbuild's own CommonJS loads everything at once, wraps each export in a getter, and imports a name once per module. */
function asCommonJs(bundle: string, { loads }: RuntimeFile, lazy: LazyImport[]): string {
  const imports: (LazyImport & { local: string; isListed: boolean })[] = [];
  let code = bundle
    .replace(/^import \{([^}]*)\} from "(.*)";\n/gm, (_, list: string, path: string) => {
      for (const [name = '', local = name] of namesIn(list).map((each) => each.split(' as ')))
        imports.push({ path: path.replace(LISTED, ''), name, local, isListed: path.endsWith(LISTED) });
      return '';
    })
    // A domain's rules are read on first use.
    .replace(/^import \w+ from "\.\/domains\/.*\n/gm, '')
    .replace(/("?([\w-]+)"?: \{ programs: .* load: \(\) => )\w+/g, '$1require("./domains/$2.json")')
    .replace(/^import (\w+) from "(.*\.json)".*;$/gm, 'var $1 = require("$2");')
    .replace(/^import "\..*";\n/gm, '')
    .replace(/^\/\/ runtime\/.*\n(?=\n)\n/gm, '')
    .replace(/^\/\*!/gm, '/**')
    .replaceAll('//! ', '// ')
    .replaceAll('plainRequire', 'require')
    // One character beyond ASCII makes Node decode and scan the whole file more slowly.
    .replace(/(?<=^\s*(?:\/\/|\/?\*).*)…/gm, '...');
  const distinct = imports.filter(({ path, name, local }) => {
    const isRepeat =
      local !== name && imports.some((each) => each.path === path && each.name === name && each.local === name);
    if (isRepeat) code = code.replace(new RegExp(`\\b${local}\\b`, 'g'), name);
    return !isRepeat;
  });
  const [body = '', list = ''] = code.split(/^export \{([^}]*)\};$/m);
  const exported = new Map(namesIn(list).map((each) => [each.split(' ').at(-1), each.split(' ')[0]]));
  const [atOnce, late, onlyExported] = [new Map<string, string[]>(), [] as string[], [] as string[]];
  for (const { path, name, local } of distinct) {
    if (path.startsWith('node:') || loads.includes(posix.basename(path, '.cjs'))) {
      atOnce.set(path, [...(atOnce.get(path) ?? []), name === local ? name : `${name}: ${local}`]);
      continue;
    }
    lazy.push({ path, name });
    const standIn = `(...args) => loadFile("${path}").${name}(...args);`;
    // `filesLoadedBy` knows this form: such a file is copied only for a script that uses the name.
    if (imports.every((each) => each.name !== name || each.isListed) && exported.get(name) === local) {
      exported.delete(name);
      onlyExported.push(`module.exports.${name} = ${standIn}`);
    } else late.push(`var ${local} = ${standIn}`);
  }
  return [
    ...[...atOnce].map(([path, names]) => `var { ${names.join(', ')} } = require("${path}");`),
    ...late,
    ...(late.length + onlyExported.length > 0 ? [LOAD_FILE] : []),
    '',
    body.trim(),
    '',
    'module.exports = {',
    ...[...exported].map(([name, local]) => `  ${name === local ? name : `${name}: ${local}`},`),
    '};',
    ...onlyExported,
    '',
  ].join('\n');
}

export async function buildNodeRuntime(banner: string): Promise<void> {
  const lazy: LazyImport[] = [];
  mkdirSync(FOLDER, { recursive: true });
  for (const [name, file] of Object.entries(FILES)) {
    const exports = [...sharedExports(name), file.entry ? `export * from './${SOURCES}/${file.entry}';` : ''];
    const { outputFiles } = await build({
      stdin: { contents: exports.join('\n'), resolveDir: '.', sourcefile: name },
      bundle: true,
      write: false,
      format: 'esm',
      platform: 'node',
      target: 'node20',
      // Otherwise esbuild replaces `require`, which an ES module lacks.
      define: { require: 'plainRequire' },
      legalComments: 'inline',
      plugins: [otherFilesAsExternal(name), keptComments],
    });
    const code = asCommonJs(outputFiles[0]?.text ?? '', file, lazy);
    writeFileSync(`${FOLDER}/${name}.cjs`, `${banner}\n"use strict";\n${code}`);
  }
  const load = createRequire(resolve(FOLDER, 'hook.cjs'));
  for (const { path, name } of lazy)
    if (/^[A-Z]/.test(name) || typeof load(path)[name] !== 'function')
      throw new Error(
        `${name} of ${path} is no function, so it cannot be loaded late. See FILES in ${import.meta.url}.`,
      );
}
