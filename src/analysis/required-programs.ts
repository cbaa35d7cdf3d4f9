import { delimiter } from 'node:path';
import type { Configuration, ConfiguredHandler } from '../claude/config/model.ts';
import { withUsualPath } from '../support/environment.ts';
import { type AnalysedHook, hooksIn } from './analyse-handlers.ts';
import type { Fact } from './facts.ts';
import { unique } from './values.ts';

/** What a handler needs on the computer that runs it. */
export interface Needs {
  handler: ConfiguredHandler;
  /** Looked up on PATH, without a fallback in the script. */
  programs: string[];
  /** The files that exist and that it runs or loads. `direct`: it needs its executable bit. */
  scripts: { file: string; direct: boolean }[];
}

const ADDED_BY_NPM = /[\\/]node_modules[\\/]\.bin$|[\\/]node-gyp-bin$/;

/** The environment of a hook. What `npx` or `npm run` adds to our PATH, Claude Code will not have. */
export function hookEnv({ site, env }: Configuration): NodeJS.ProcessEnv {
  const folders = (site.env.PATH ?? '').split(delimiter);
  const own = site.env.npm_execpath ? folders.filter((folder) => !ADDED_BY_NPM.test(folder)) : folders;
  return withUsualPath({ PATH: own.join(delimiter), ...env });
}

const READS_THE_PAYLOAD = /^(jq|node|bun|deno|uv|python[\d.]*)$/;

/** The programs that the script runs without a fallback for when they are missing. */
export function requiredPrograms({ facts }: AnalysedHook): (Fact & { name: string })[] {
  if (facts.setsPath) return [];
  // What looks like a program may be a function of a file that could not be read.
  const hasUnreadSource = facts.ranUnknownCode && facts.commands.some(({ name }) => /^(source|eval)$/.test(name));
  return facts.programs.filter(({ name, when, tested }) => {
    const hasFallback = when.some(({ from }) => from.some((tag) => /^(program\.|env\.)/.test(tag)));
    return !hasFallback && (READS_THE_PAYLOAD.test(name) || !(tested || hasUnreadSource));
  });
}

export function needsOf(configuration: Configuration): Needs[] {
  return hooksIn(configuration).map((hook) => ({
    handler: hook.configured,
    programs: unique(requiredPrograms(hook).map(({ name }) => name)),
    scripts: hook.facts.launches
      .filter(({ exists }) => exists)
      .map(({ file, how }) => ({ file, direct: how === 'direct' })),
  }));
}
