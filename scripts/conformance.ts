// Compares the simulator with a real Claude Code, and prints each difference. See docs/conformance.md.
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { CONTRACT_VERSION } from '../src/claude/contract/limits.ts';
import { findHost, type Host, hostVersion } from '../src/engines/real/find-host.ts';
import { type Comparison, compare, type Engine } from '../tests/conformance/compare.ts';
import type { Trial } from '../tests/conformance/trial.ts';
import { generatedTrials } from '../tests/conformance/trials/generated.ts';
import { EVENT_TRIALS, RULE_TRIALS } from '../tests/conformance/trials/index.ts';

// The hook runtime, whose command runner the simulator uses, is written for CommonJS.
globalThis.require = createRequire(import.meta.url);

type Shard = [part: number, parts: number];

interface Options {
  host: string;
  engine: Engine;
  generated: number;
  seed: number;
  only?: string;
  shard?: Shard;
}

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

function shardOf(text: string): Shard {
  const [part = 0, parts = 0] = /^\d+\/\d+$/.test(text) ? text.split('/').map(Number) : [];
  if (part < 1 || part > parts) throw new InvalidArgumentError('Give a part and the number of parts, such as 2/5.');
  return [part, parts];
}

async function compareAll(trials: Trial[], host: Host, engine: Engine): Promise<Comparison[]> {
  const waiting = [...trials];
  const results: Comparison[] = [];
  const work = async (): Promise<void> => {
    for (let trial = waiting.shift(); trial; trial = waiting.shift()) {
      const result = await compare(trial, host, engine).catch(
        (error: Error): Comparison => ({ differences: [`it did not run: ${error.message.trim()}`] }),
      );
      const lines = result.skipped ? [`skipped: ${result.skipped}`] : result.differences;
      if (lines.length > 0) console.log([trial.name, ...lines].join('\n    '));
      if (results.push(result) % 100 === 0) console.error(`${results.length} of ${trials.length}`);
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() + 1 }, work));
  return results;
}

const program: Command = new Command('npm run conformance --')
  .option('--host <path>', 'the Claude Code to compare with', join(import.meta.dirname, '../node_modules/.bin/claude'))
  .addOption(new Option('--engine <name>', 'how to run it').choices(['live', 'intercepted']).default('live'))
  .option('--generated <count>', 'how many scenarios to generate', wholeNumber, 1000)
  .option('--seed <number>', 'which ones', wholeNumber, 1)
  .option('--only <text>', 'only the scenarios whose names have this in them')
  .option('--shard <part/parts>', 'only one part of them, such as 2/5', shardOf)
  .parse();
const { host: path, engine, generated, seed, only = '', shard: [part, parts] = [1, 1] } = program.opts<Options>();

const host = findHost({ PATH: process.env.PATH, HOOKWRIGHT_CLAUDE: path });
if (!host) program.error(`${path} is not a program. Point --host at Claude Code.`, { exitCode: 2 });
const all = [...EVENT_TRIALS, ...RULE_TRIALS, ...generatedTrials(generated, seed)];
const trials = all.filter(({ name }) => name.includes(only)).filter((_, at) => at % parts === part - 1);
if (trials.length === 0) program.error(`No scenario's name has "${only}" in it.`, { exitCode: 2 });

console.log(`The contract of ${CONTRACT_VERSION} against Claude Code ${await hostVersion(host)}, ${engine}\n`);
const results = await compareAll(trials, host, engine);
const differing = results.filter(({ differences }) => differences.length > 0).length;
const skipped = results.filter((result) => result.skipped).length;
const slowed = results.filter((result) => result.slowed).length;
console.log(
  `\n${trials.length - differing - skipped} agree (${slowed} on a slower second run), ${differing} differ, ${skipped} skipped`,
);
process.exitCode = differing > 0 ? 1 : 0;
