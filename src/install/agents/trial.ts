// Proves in another agent's real program that a guard, installed as the user's hooks are, is loaded and obeyed.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { applyChanges } from '../../claude/config/edit/transaction.ts';
import { codex } from '../../engines/agents/codex.ts';
import { copilot } from '../../engines/agents/copilot.ts';
import { type AgentDriver, findAgent, runAgentSession, scratchEnv } from '../../engines/agents/session.ts';
import { LANGUAGE_NAMES, type LanguageName } from '../../spec/languages/language.ts';
import type { Spec } from '../../spec/schema.ts';
import { askGit } from '../../support/git.ts';
import { withScratch, writeTree } from '../../support/scratch.ts';
import { catchUserError } from '../../support/user-error.ts';
import { planAdd } from '../add.ts';
import { type Layout, layoutAt } from '../layout.ts';
import type { HookRecord } from '../records.ts';

export interface AgentTrial {
  agent: string;
  /** `skipped`: the trial could not be made. */
  status: 'passed' | 'failed' | 'skipped';
  message: string;
}

/** Its output holds a text that the command does not, in every shell. */
const echo = (word: string): string => `echo "${word}-$(echo ran)"`;

function trialGuard(language: LanguageName, reason: string): Spec {
  const pattern = `stop-${language}`;
  const when = { matches: { field: 'tool_input.command', pattern } };
  const cases = [{ name: 'stop the trial', bash: echo(pattern), expect: { verdict: 'block' as const } }];
  const rules: Spec['rules'] = [{ at: 'PreToolUse', matcher: 'Bash|PowerShell', when, do: { deny: reason } }];
  return { name: `trial-${language}`, purpose: 'enforce', timeout: 30, rules, cases };
}

function tryIn(driver: AgentDriver, program: string, languages: LanguageName[], { site }: Layout): Promise<AgentTrial> {
  const result = (status: AgentTrial['status'], words: string): AgentTrial => ({
    agent: driver.program,
    status,
    message: `${driver.title} ${words}`,
  });
  return withScratch(async (scratch) => {
    const [projectDir, homeDir] = [join(scratch, 'project'), join(scratch, 'home')];
    const env = scratchEnv(homeDir, site.env);
    writeTree(projectDir, {});
    askGit(['init', '--quiet'], { cwd: projectDir, env });
    const trial = layoutAt(
      { projectDir, homeDir, configDir: join(homeDir, '.claude'), pluginDirs: [], env },
      'project',
    );
    const reason = `Stopped by ${randomUUID().slice(0, 8)}.`;
    const requests = languages.map((language) => ({
      spec: trialGuard(language, reason),
      language,
      codex: driver === codex,
    }));
    const refusal = catchUserError<string | undefined>(
      () => void applyChanges(projectDir, planAdd(trial, requests).changes),
      (message) => message,
    );
    if (refusal) return result('skipped', `was not tried: ${refusal.split('\n')[0]}`);

    const calls = ['pass', ...languages.map((language) => `stop-${language}`)].map((word) => driver.shell(echo(word)));
    const { results, ending } = await runAgentSession(driver, program, { projectDir, env, calls });
    const [harmless = '', ...trials] = results;
    if (results.length < calls.length) return result('skipped', `did not finish a trial: it ${ending}`);
    if (trials.some((text) => text.includes('-ran'))) return result('failed', 'ran a call that a trial guard denies.');
    if (harmless.includes('pass-ran') && trials.every((text) => text.includes(reason)))
      return result('passed', 'obeyed a trial guard, and passed a harmless call.');
    const said = (harmless.includes('pass-ran') ? trials.join(' ') : harmless).slice(0, 200);
    return result(/\bhook\b/i.test(said) ? 'failed' : 'skipped', `did not run a trial as expected: ${said}`);
  });
}

/** One trial in each agent that would run some of these hooks, with a guard in each of their languages. */
export async function tryInAgents(layout: Layout, records: readonly HookRecord[]): Promise<AgentTrial[]> {
  const live =
    layout.scope === 'project' ? records.filter((each) => each.script && !each.inProcess && !each.disabled) : [];
  const trials = [codex, copilot].map((driver) => {
    const own = live.filter((record) => driver !== codex || record.codex);
    const languages = LANGUAGE_NAMES.filter((name) => own.some(({ language }) => language === name));
    const program = findAgent(driver, layout.site.env);
    if (languages.length === 0 || (!program && driver !== codex)) return [];
    if (program) return tryIn(driver, program, languages, layout);
    const message = `${driver.title} was not tried: it is not on PATH, or at ${driver.variable}.`;
    return { agent: driver.program, status: 'skipped' as const, message };
  });
  return (await Promise.all(trials)).flat();
}
