// The `hookwright` command: a launcher, `validate` as one bundle, and the other commands in chunks.
import { readFileSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { type BuildOptions, build, type Metafile } from 'esbuild';

export async function buildCli(shared: BuildOptions): Promise<Metafile> {
  const [commands, validate] = await Promise.all([
    build({
      ...shared,
      entryPoints: ['src/cli/main.ts'],
      outdir: 'dist/chunks',
      outExtension: { '.js': '.mjs' },
      format: 'esm',
      splitting: true,
      metafile: true,
      banner: {
        js: "import { createRequire as __require_from } from 'node:module'; const require = __require_from(import.meta.url);",
      },
    }),
    build({
      ...shared,
      entryPoints: ['src/cli/validate/alone.ts'],
      outdir: 'dist/chunks',
      entryNames: 'validate-[hash]',
      format: 'cjs',
      metafile: true,
      minifyWhitespace: true,
      alias: { 'node:child_process': './scripts/build/lazy-child-process.ts' },
      define: { 'import.meta.dirname': '__dirname' },
      supported: { 'dynamic-import': false },
      banner: { js: "(function (module, require, __dirname) { 'use strict';" },
      footer: { js: '})' },
    }),
  ]);
  const [output = ''] = Object.keys(validate.metafile.outputs);
  // The launcher reads it as Latin-1, which is several times quicker. esbuild escapes all but regular expressions.
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(output, readFileSync(output, 'utf8').replace(/[\u0080-\uffff]/g, escaped));
  const bundle = relative('dist', output);
  await build({
    ...shared,
    entryPoints: ['src/cli/launcher.ts'],
    outfile: 'dist/cli.js',
    format: 'cjs',
    define: { VALIDATE_BUNDLE: JSON.stringify(bundle.replaceAll('\\', '/')) },
  });
  // Node starts CommonJS sooner than an ES module.
  writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
  return commands.metafile;
}
