// The `hookwright` command. Each subcommand loads only its own chunks.
import { type BuildOptions, build, type Metafile } from 'esbuild';
import { PARSER_FILES } from '../../src/support/parsers.ts';

export async function buildCli(shared: BuildOptions): Promise<Metafile> {
  const { metafile } = await build({
    ...shared,
    entryPoints: { cli: 'src/cli/main.ts' },
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    format: 'esm',
    splitting: true,
    metafile: true,
    // The CommonJS dependencies load Node's modules with `require`.
    banner: {
      js: "import { createRequire as __require_from } from 'node:module'; const require = __require_from(import.meta.url);",
    },
  });
  return metafile;
}

export function buildParsers(shared: BuildOptions): Promise<Metafile>[] {
  return Object.entries(PARSER_FILES).map(async ([name, outfile]) => {
    const { metafile } = await build({ ...shared, entryPoints: [name], outfile, format: 'cjs', metafile: true });
    return metafile;
  });
}
