// The `hookwright` command. Each subcommand loads only its own chunks, and most of a short run goes on compiling them.
// So they are CommonJS, which Node loads sooner, and minified.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type BuildOptions, build, type Metafile, type OutputFile, transformSync } from 'esbuild';
import { PARSER_FILES } from '../../src/support/parsers.ts';
import { withoutExamples } from './without-examples.ts';

/** esbuild splits only ES modules, and its own conversion would put a getter before every name that chunks share. */
function asCommonJs(chunk: string): string {
  return chunk
    .replace(
      /^import \{([^}]*)\} from (".*");$/gm,
      (_, names, path) => `var {${names.replaceAll(' as ', ': ')}} = require(${path});`,
    )
    .replace(
      /^export \{([^}]*)\};$/m,
      (_, names) => `module.exports = {${names.replace(/([\w$]+) as ([\w$]+)/g, '$2: $1')}};`,
    );
}

/** The file opens with the packages that it holds, whose licences are in LICENSES.txt. */
function write({ path, text }: OutputFile, minify: boolean): void {
  const packages = new Set(text.match(/^\/\/ .*node_modules\/(@[^/\n]+\/)?[^/\n]+/gm));
  const { code } = transformSync(asCommonJs(text), {
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    minify,
    supported: { 'dynamic-import': false },
    define: { 'import.meta.dirname': '__dirname', 'import.meta.url': '__filename' },
    banner: [...packages, '"use strict";'].join('\n'),
  });
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, code, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
}

/** Builds the command, and the parsers that it loads on first use. */
export async function buildCli(shared: BuildOptions, minify: boolean): Promise<Metafile[]> {
  const options = { ...shared, format: 'esm', metafile: true, write: false } as const;
  const entryPoints = { cli: 'src/cli/main.ts' };
  const results = await Promise.all([
    build({
      ...options,
      entryPoints,
      outdir: 'dist',
      chunkNames: 'chunks/[name]-[hash]',
      splitting: true,
      plugins: [withoutExamples],
    }),
    ...Object.entries(PARSER_FILES).map(([name, outfile]) =>
      build({ ...options, entryPoints: [name], outfile, format: 'cjs' }),
    ),
  ]);
  for (const { outputFiles } of results) for (const file of outputFiles) write(file, minify);
  writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
  return results.map(({ metafile }) => metafile);
}
