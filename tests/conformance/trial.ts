import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Site } from '../../src/claude/config/site.ts';
import type { Verdict } from '../../src/claude/contract/outcome.ts';
import type { Scenario } from '../../src/claude/contract/scenario.ts';
import type { ModelReply } from '../../src/engines/real/scripted-model.ts';
import { withScratch, writeTree } from '../../src/support/scratch.ts';

export type Files = Readonly<Record<string, unknown>>;

/**
 * A scenario with the files that configure its hooks. **The live engine really runs its tool call.**
 * `@PROJECT@` stands for the project's path, `@ROOT@` for its parent's, and `@URL@` for an http handler's address.
 */
export interface Trial {
  name: string;
  scenario: Scenario;
  files?: Files;
  home?: Files;
  /** Loaded as by `--plugin-dir`. */
  plugin?: Files;
  /** Seconds between the hooks that `after` puts in order. */
  pace?: number;
  /** For a fact about a whole session, of which the simulator fires one event. Only the live engine can check it. */
  session?: { steps: ModelReply[]; expected: Partial<Seen> };
}

/** What the engines must agree on. */
export interface Seen {
  verdict: Verdict;
  /** The marks that reach the model. Each text that a trial's hook prints has a mark of its own. */
  reads: string[];
  /** The scripts that started, by name, and the other handlers that were called, by type. */
  ran: string[];
  /** Absent where Claude Code's output does not show it. */
  halted?: boolean;
  /** The mark in the tool's input, if a hook rewrote it. */
  rewrite?: string;
}

export const marksIn = (...texts: string[]): string[] => [...new Set(texts.join(' ').match(/MARK_\w+/g))].sort();

/** In a payload, it tells a trial's scripts that the event only prepares the scenario. */
export const PRELUDE = 'prelude';

/** A shell script that records its start and its payload, then does `body`. */
export function script(name: string, body: string): string {
  return `#!/bin/sh
read -r input
case $input in *${PRELUDE}*) exit 0;; esac
printf '%s\\n' ${name} >> "$CLAUDE_PROJECT_DIR/../started"
printf '%s\\n' "$input" >> "$CLAUDE_PROJECT_DIR/../payloads"
${body}
`;
}

/** Makes `body` wait its turn, since the order in which hooks finish can decide what happens. */
export const after = (turns: number, body: string): string => `${'sleep "$TRIAL_PACE"\n'.repeat(turns)}${body}`;

export interface TrialProject {
  site: Site;
  scenario: Scenario;
  /** The lines that scripts have recorded so far. */
  recorded(what: 'started' | 'payloads'): string[];
}

/** Lays a trial out in a scratch project and home, so that no engine meets what another left behind. */
export function withTrialProject<T>(trial: Trial, url: string, use: (project: TrialProject) => Promise<T>): Promise<T> {
  return withScratch((root) => {
    const [projectDir, homeDir, pluginDir] = [join(root, 'project'), join(root, 'home'), join(root, 'plugin')];
    const filled = JSON.stringify(trial)
      .replaceAll('@PROJECT@', projectDir)
      .replaceAll('@ROOT@', root)
      .replaceAll('@URL@', url);
    const { scenario, files = {}, home = {}, plugin }: Trial = JSON.parse(filled);
    writeTree(projectDir, files);
    writeTree(homeDir, home);
    writeTree(join(root, 'worktree'), {});
    if (plugin) writeTree(pluginDir, { '.claude-plugin/plugin.json': { name: 'trial' }, ...plugin });
    const env = { PATH: process.env.PATH, HOME: homeDir, TRIAL_PACE: String(trial.pace ?? 0.15) };
    const site = {
      projectDir,
      homeDir,
      configDir: join(homeDir, '.claude'),
      pluginDirs: plugin ? [pluginDir] : [],
      env,
    };
    const recorded = (what: string): string[] =>
      existsSync(join(root, what)) ? readFileSync(join(root, what), 'utf8').split('\n').filter(Boolean) : [];
    return use({ site, scenario, recorded });
  });
}
