import type { CommandGraph } from '../../repository/command-graph.ts';
import { packageManagerOf } from '../../repository/package-managers.ts';
import type { Proposal } from './detector.ts';

const MANAGERS: Readonly<Record<string, { lockfile: string; installs: string[] }>> = {
  npm: { lockfile: 'package-lock.json', installs: ['npm install', 'npm i', 'npm add'] },
  pnpm: { lockfile: 'pnpm-lock.yaml', installs: ['pnpm install', 'pnpm add'] },
  yarn: { lockfile: 'yarn.lock', installs: ['yarn install', 'yarn add'] },
  bun: { lockfile: 'bun.lock', installs: ['bun install', 'bun add'] },
};

/** Claude reaches for npm out of habit, which leaves a second lockfile. */
export function packageManager({ files }: CommandGraph): Proposal | undefined {
  const manager = packageManagerOf(files, '.');
  if (!manager || manager.name === 'npm') return undefined;
  const isInUse = (lockfile: string): boolean => files.projects.some((folder) => files.has(`${folder}/${lockfile}`));
  const others = Object.entries(MANAGERS).filter(([name, { lockfile }]) => name !== manager.name && !isInUse(lockfile));
  if (!others.some(([name]) => name === 'npm')) return undefined;
  return {
    recipe: 'block-commands',
    name: `only-${manager.name}`,
    options: {
      commands: others.flatMap(([, { installs }]) => installs),
      instead: `This project installs packages with ${manager.name}.`,
    },
    summary: `Send Claude to ${manager.name} when it installs packages with another manager.`,
    evidence: [manager.evidence],
    score: 4,
    job: { events: ['PreToolUse'], marks: /(?<!p)npm\W+(install|i)\b/ },
  };
}
