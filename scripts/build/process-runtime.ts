// The files that are copied beside a Node hook. Their shape serves start-up time: see docs/performance.md.
import { type BuildOptions, build, type Metafile } from 'esbuild';

const FOLDER = 'dist/runtime/node';

/** What a hook's script requires. */
export const PROCESS_BUNDLES = [
  { source: 'runtime/node/entries/hook.ts', output: `${FOLDER}/hook` },
  { source: 'runtime/node/process/actions.ts', output: `${FOLDER}/actions` },
  { source: 'runtime/node/process/shell.ts', output: `${FOLDER}/shell` },
];

export function buildProcessRuntime(shared: BuildOptions): Promise<Metafile>[] {
  const file = async (source: string, outfile: string, more: BuildOptions = {}): Promise<Metafile> => {
    const options = { ...shared, entryPoints: [source], outfile, format: 'cjs' as const, ...more };
    return (await build({ ...options, metafile: true })).metafile;
  };
  const lazy = { alias: { ignore: './runtime/node/process/lazy-ignore.ts' }, external: ['./ignore.cjs'] };
  // Only what is mostly other people's code is compacted.
  const compact = { minify: true, lineLimit: 120 };
  const asFunction = { banner: { js: `${shared.banner?.js}\n(function (module, require) {` }, footer: { js: '})' } };
  return [
    ...PROCESS_BUNDLES.flatMap(({ source, output }) =>
      // The smallest compiles quickly enough without a cache.
      output.endsWith('hook')
        ? file(source, `${output}.cjs`, lazy)
        : [
            file(source, `${output}.body.cjs`, { ...lazy, ...asFunction, ...(output.endsWith('shell') && compact) }),
            file('runtime/node/process/cached-loader.ts', `${output}.cjs`),
          ],
    ),
    file('ignore', `${FOLDER}/ignore.cjs`, compact),
  ];
}
