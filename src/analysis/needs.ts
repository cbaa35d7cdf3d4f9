import { delimiter } from 'node:path';
import type { Configuration, ConfiguredHandler } from '../claude/config/model.ts';
import { type AnalysedHook, hooksIn } from './analyse.ts';
import type { Fact } from './facts.ts';
import { unique } from './values.ts';

/** What a handler needs of the machine. */
export interface Needs {
  handler: ConfiguredHandler;
  /** Looked up on PATH, without a fallback in the script. */
  programs: string[];
  /** The files that exist and that it runs or loads. `direct`: it needs its run bit. */
  scripts: { file: string; direct: boolean }[];
}

const ADDED_BY_NPM = /[\\/]node_modules[\\/]\.bin$|[\\/]node-gyp-bin$/;

/** The environment of a hook. What `npx` or `npm run` adds to our PATH, Claude Code will not have. */
export function hookEnv({ site, env }: Configuration): NodeJS.ProcessEnv {
  const folders = (site.env.PATH ?? '').split(delimiter);
  const own = site.env.npm_execpath ? folders.filter((folder) => !ADDED_BY_NPM.test(folder)) : folders;
  return { PATH: own.join(delimiter), ...env };
}

const READS_THE_PAYLOAD = /^(jq|node|bun|deno|uv|python[\d.]*)$/;

/** The uses of programs for whose absence the script has not provided. */
export function requiredPrograms({ facts }: AnalysedHook): (Fact & { name: string })[] {
  if (facts.setsPath) return [];
  // What looks like a program may be a function of a file that could not be read.
  const hasUnreadSource = facts.hasUnseenCode && facts.commands.some(({ name }) => /^(source|eval)$/.test(name));
  return facts.programs.filter(({ name, when, tested }) => {
    const isProvidedFor = when.some(({ from }) => from.some((tag) => /^(program\.|env\.)/.test(tag)));
    return !isProvidedFor && (READS_THE_PAYLOAD.test(name) || !(tested || hasUnreadSource));
  });
}

export async function needsOf(configuration: Configuration): Promise<Needs[]> {
  return (await hooksIn(configuration)).map((hook) => ({
    handler: hook.configured,
    programs: unique(requiredPrograms(hook).map(({ name }) => name)),
    scripts: hook.facts.launches
      .filter(({ exists }) => exists)
      .map(({ file, how }) => ({ file, direct: how === 'direct' })),
  }));
}
