// Builds dist/. `--quick` keeps the type declarations of the last build, which take most of the time, and leaves the
// command readable.
import { rmSync, writeFileSync } from 'node:fs';
import { type BuildOptions, build, type Metafile } from 'esbuild';
import { buildCli } from './build/cli.ts';
import { writeIndexes } from './build/indexes.ts';
import { writeLicences } from './build/licences.ts';
import { buildNodeRuntime } from './build/node-runtime.ts';
import { writeSettingsShape } from './build/settings-shape.ts';

const quick = process.argv.includes('--quick');
const shared = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  metafile: true,
  logLevel: 'warning',
} satisfies BuildOptions;

/** What `hookwright/hook` loads. */
const library = { source: 'runtime/node/library.ts', output: 'dist/library/hook' };
/** The files that have type declarations. */
const runtimeBundles = [
  { source: 'runtime/node/entries/hook.ts', output: 'dist/runtime/node/hook' },
  { source: 'runtime/node/entries/actions.ts', output: 'dist/runtime/node/actions' },
  { source: 'runtime/node/entries/shell.ts', output: 'dist/runtime/node/shell' },
  library,
];

/** The same for hooks that run inside Claude Code, which has ES modules and no Node. */
const moduleBundles = [
  { source: 'runtime/node/module/entry.ts', output: 'dist/runtime/node/module' },
  { source: 'runtime/node/entries/shell.ts', output: 'dist/runtime/node/shell' },
];
const RUNTIME_BANNER = "// Hookwright's runtime (MIT; see LICENSES.txt). `hookwright update` replaces this file.";

async function buildRuntime({ source, output }: { source: string; output: string }): Promise<Metafile> {
  const { metafile } = await build({
    ...shared,
    entryPoints: [source],
    outfile: `${output}.cjs`,
    format: 'cjs',
    banner: { js: RUNTIME_BANNER },
  });
  return metafile;
}

async function buildModule({ source, output }: { source: string; output: string }): Promise<Metafile> {
  const { metafile } = await build({
    ...shared,
    entryPoints: [source],
    outfile: `${output}.mjs`,
    format: 'esm',
    platform: 'neutral',
    banner: { js: RUNTIME_BANNER },
  });
  return metafile;
}

async function buildDeclarations(): Promise<void> {
  const { generateDtsBundle } = await import('dts-bundle-generator');
  const bundles = [
    ...runtimeBundles.map(({ source, output }) => ({ source, file: `${output}.d.cts` })),
    ...moduleBundles.map(({ source, output }) => ({ source, file: `${output}.d.mts` })),
  ];
  const entries = bundles.map(({ source }) => ({ filePath: source, output: { noBanner: true } }));
  const declarations = generateDtsBundle(entries, { preferredConfigPath: 'tsconfig.json' });
  for (const [index, { file }] of bundles.entries()) {
    const rest = /(actions|shell)\.d\.cts$/.test(file) ? 'export * from "./hook.cjs";\n' : '';
    writeFileSync(file, rest + declarations[index]);
  }
}

await writeSettingsShape('src/claude/contract/generated/settings.ts');
await writeIndexes();
rmSync(quick ? 'dist/chunks' : 'dist', { recursive: true, force: true });
const [cli, ...runtime] = await Promise.all([
  buildCli(shared, !quick),
  ...moduleBundles.map(buildModule),
  buildRuntime(library),
]);
await buildNodeRuntime(RUNTIME_BANNER);
writeLicences('dist/LICENSES.txt', [...cli, ...runtime]);
writeLicences('dist/runtime/node/LICENSES.txt', runtime);
if (!quick) await buildDeclarations();
