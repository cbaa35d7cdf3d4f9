// Whether `hookwright log` reads transcripts in flat memory, and no slower than `replay`:
// `npm run build && npx tsx bench/log.ts [MEGABYTES]`. The real Claude Code writes one session, which is then repeated.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { filesUnder } from '../src/cases/paths.ts';
import { runSession } from '../src/engines/real/session.ts';
import { MEGABYTE } from '../src/support/read-text.ts';
import { withScratch, writeTree } from '../src/support/scratch.ts';

const MEGABYTES = Number(process.argv[2] ?? 200);
/** Memory at the full size, against that at a quarter of it. */
const MOST_GROWTH = 1.5;
const CALLS = 40;
const PEAK_PROBE = `if (process.argv[1].endsWith('cli.js'))
  process.on('exit', () => require('node:fs').writeFileSync(process.env.PEAK, String(process.resourceUsage().maxRSS)));`;
/** Of every four calls it blocks one and fails on one. */
const HOOK = 'case $(cat) in *"echo 0"*) echo no >&2; exit 2;; *"echo 1"*) echo broken >&2; exit 1;; esac';

await withScratch(async (root) => {
  const [projectDir, homeDir] = [join(root, 'project'), join(root, 'home')];
  const [transcript, peak] = [join(root, 'past.jsonl'), join(root, 'peak')];
  const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: HOOK }] }] };
  writeTree(root, { 'project/.claude/settings.json': { hooks }, 'home/.profile': '', 'probe.cjs': PEAK_PROBE });
  const steps = Array.from({ length: CALLS }, (_, at) => ({
    tool: 'Bash',
    input: { command: `echo ${at % 4} ${at}` },
  }));
  await runSession({ path: resolve('node_modules/.bin/claude') }, { projectDir, homeDir, steps });
  const written = [...filesUnder(join(homeDir, '.claude/projects'))].find((file) => file.endsWith('.jsonl'));
  const session = readFileSync(written as string, 'utf8');

  /** Gives the number of fires in it. Each copy has ids of its own. */
  const writeTranscript = (megabytes: number): number => {
    rmSync(transcript, { force: true });
    const copies = Math.ceil((megabytes * MEGABYTE) / session.length);
    for (let copy = 0; copy < copies; copy++)
      appendFileSync(
        transcript,
        session.replace(/"uuid":"[^"]+"/g, () => `"uuid":"${randomUUID()}"`).replaceAll('toolu_', `toolu_${copy}`),
      );
    return (copies * CALLS) / 2;
  };

  const measure = (...args: string[]): { seconds: number; megabytes: number; stdout: string } => {
    const env = {
      PATH: process.env.PATH,
      HOME: homeDir,
      PEAK: peak,
      NODE_OPTIONS: `--require "${join(root, 'probe.cjs')}"`,
    };
    const start = performance.now();
    const options = { cwd: projectDir, env, encoding: 'utf8', maxBuffer: 1024 * MEGABYTE } as const;
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      [resolve('dist/cli.js'), ...args, '--from', transcript],
      options,
    );
    if (status !== 0) throw new Error(stderr);
    return {
      seconds: (performance.now() - start) / 1000,
      megabytes: Number(readFileSync(peak, 'utf8')) / 1024,
      stdout,
    };
  };

  const commands = [['log'], ['log', '--json']];
  writeTranscript(MEGABYTES / 4);
  const small = commands.map((args) => measure(...args).megabytes);
  const fires = writeTranscript(MEGABYTES);
  const replay = measure('replay', 'dangerous-commands', '--json');
  console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
  console.log(`${MEGABYTES} MB with ${fires} fires. replay dangerous-commands: ${replay.seconds.toFixed(1)} s`);
  for (const [at, args] of commands.entries()) {
    const { seconds, megabytes, stdout } = measure(...args);
    const found = args.includes('--json')
      ? JSON.parse(stdout).fires.length
      : Number.parseInt(stdout.replaceAll(',', ''), 10);
    if (found !== fires) throw new Error(`${args.join(' ')} found ${found} of ${fires} fires.`);
    const growth = megabytes / (small[at] as number);
    console.log(
      `${args.join(' ')}: ${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB, ${growth.toFixed(2)} times the memory of a quarter`,
    );
    if (seconds > replay.seconds || growth > MOST_GROWTH) process.exitCode = 1;
  }
});
