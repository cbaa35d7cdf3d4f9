// How long `hookwright replay dangerous-commands` takes against one process for each call, and how its memory grows:
// `npm run build && npx tsx bench/replay.ts [--all]`. The commands are data, and none is executed.
import { spawnSync } from 'node:child_process';
import { appendFileSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join, resolve } from 'node:path';
import type { Replay } from '../src/history/replay/replay.ts';
import { withScratch, writeTree } from '../src/support/scratch.ts';

const CALLS = 10_000;
/** A process for each of 10,000 calls takes minutes, so by default the time of this many is scaled up. */
const SAMPLE = process.argv.includes('--all') ? CALLS : 500;
/** The heap takes about 100,000 calls to reach its working size, and then grows no more. */
const TARGET = { share: 1 / 20, growth: 1.5 };
const TABLES = 'tests/fixtures/commands';

/** Loaded into each Node process. A child's own peak is asked for before it is ended, which it does not see coming. */
const PEAK_PROBE = `
const note = () => require('node:fs').appendFileSync(process.env.PEAKS, \`\${process.send ? 'hook' : 'cli'} \${process.resourceUsage().maxRSS}\\n\`);
if (process.send) setImmediate(() => process.on('message', note));
else if (process.argv[1].endsWith('cli.js')) process.on('exit', note);
`;

const commands: string[] = readdirSync(TABLES)
  .filter((name) => name.endsWith('.jsonl'))
  .flatMap((name) => readFileSync(join(TABLES, name), 'utf8').trim().split('\n'))
  .map((line) => JSON.parse(line).command);

/** Calls and their results, with the fields and about the size of Claude Code's own lines. No two commands are equal. */
function writeTranscript(file: string, calls: number, cwd: string): void {
  for (let at = 0; at < calls; at++) {
    const id = `toolu_${String(at).padStart(24, '0')}`;
    const input = { command: `${commands[(at * 7919) % commands.length]}\n# ${at}` };
    const lines = [
      { type: 'assistant', message: { content: [{ type: 'tool_use', id, name: 'Bash', input }] } },
      {
        type: 'user',
        message: { content: [{ type: 'tool_result', tool_use_id: id, content: 'output '.repeat(200) }] },
      },
    ];
    appendFileSync(file, lines.map((line) => `${JSON.stringify({ ...line, cwd, uuid: line.type + at })}\n`).join(''));
  }
}

interface Measured {
  seconds: number;
  result: Replay;
  /** The peak resident megabytes of the CLI and of the hook's process, added up. */
  megabytes: number;
}

function measure(root: string, calls: number, ...flags: string[]): Measured {
  const [cwd = '', transcript = '', peaks = ''] = ['project', 'past.jsonl', 'peaks'].map((name) => join(root, name));
  for (const file of [transcript, peaks]) rmSync(file, { force: true });
  writeTranscript(transcript, calls, cwd);
  const probe = flags.length === 0 && { PEAKS: peaks, NODE_OPTIONS: `--require "${join(root, 'probe.cjs')}"` };
  const env = { PATH: process.env.PATH, HOME: join(root, 'home'), ...probe };
  const args = [resolve('dist/cli.js'), 'replay', 'dangerous-commands', '--from', transcript, '--json', ...flags];
  const start = performance.now();
  const { stdout, stderr, status } = spawnSync(process.execPath, args, { cwd, env, encoding: 'utf8' });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(stderr);
  const result: Replay = JSON.parse(stdout);
  if (result.matched !== calls) throw new Error(`The hook saw ${result.matched} of ${calls} calls.`);
  if (probe && (result.latency?.fires ?? 0) > calls / 10) throw new Error('The calls did not share a process.');
  const noted = probe ? readFileSync(peaks, 'utf8') : '';
  const peak = (who: string): number => Number([...noted.matchAll(new RegExp(`${who} (\\d+)`, 'g'))].at(-1)?.[1]);
  return { seconds, result, megabytes: (peak('cli') + peak('hook')) / 1024 };
}

await withScratch(async (root) => {
  writeTree(root, { 'project/README.md': '', 'home/.profile': '', 'probe.cjs': PEAK_PROBE });
  const separate = measure(root, SAMPLE, '--processes');
  const [same, usual, large] = [SAMPLE, CALLS, CALLS * 10].map((calls) => measure(root, calls)) as [
    Measured,
    Measured,
    Measured,
  ];
  const agrees = JSON.stringify(same.result.groups) === JSON.stringify(separate.result.groups);
  const scaled = (separate.seconds * CALLS) / SAMPLE;
  const share = usual.seconds / scaled;
  const growth = large.megabytes / usual.megabytes;
  console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
  console.log(`A process for each call, all cores: ${scaled.toFixed(0)} s for ${CALLS} calls (measured on ${SAMPLE})`);
  for (const { seconds, result, megabytes } of [usual, large]) {
    const stops = result.blocked + result.asked;
    console.log(`replay, ${result.calls} calls, ${stops} stopped: ${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB`);
  }
  console.log(`Time: 1/${(1 / share).toFixed(0)}. Memory at ten times the calls: ${growth.toFixed(2)} times.`);
  console.log(`Both ways give ${agrees ? 'the same' : 'DIFFERENT'} results on ${SAMPLE} calls.`);
  process.exitCode = agrees && share < TARGET.share && growth < TARGET.growth ? 0 : 1;
});
