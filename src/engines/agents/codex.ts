import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { withScratch, writeTree } from '../../support/scratch.ts';
import { type AgentDriver, scratchEnv } from './session.ts';

export const CODEX_HOOKS_FILE = '.codex/hooks.json';

/** As flags, these outrank every configuration file. */
function offline(url: string, ...more: string[]): string[] {
  return [
    // Later models call their tools from JavaScript. Hooks get the same payloads.
    'model="gpt-5.5"',
    'model_provider="scripted"',
    `model_providers.scripted={name="scripted",base_url="${url}",env_key="SCRIPTED_KEY",wire_api="responses"}`,
    'check_for_update_on_startup=false',
    ...['analytics.enabled', 'feedback.enabled', 'features.plugins', 'features.apps'].map((key) => `${key}=false`),
    ...['exporter', 'trace_exporter', 'metrics_exporter'].map((key) => `otel.${key}="none"`),
    ...more,
  ].flatMap((setting) => ['--config', setting]);
}

const trusting = (folder: string): string => `projects={${JSON.stringify(folder)}={trust_level="trusted"}}`;

export const codex: AgentDriver = {
  title: 'Codex CLI',
  program: 'codex',
  variable: 'HOOKWRIGHT_CODEX',
  shell: (cmd) => ({ name: 'exec_command', input: { cmd, login: false } }),
  launch: (url, projectDir) => ({
    args: [
      ...['exec', '--sandbox', 'workspace-write', '--dangerously-bypass-hook-trust'],
      ...offline(url, trusting(projectDir)),
      'Go.',
    ],
    env: { SCRIPTED_KEY: 'scripted' },
  }),
};

export interface CodexHooks {
  hooks: { key: string; currentHash: string; command?: string; enabled: boolean; trustStatus: string }[];
  warnings: string[];
}

/**
 * The hooks that Codex finds in a project, given the text of a user's config.toml. Undefined if it does not answer.
 * It starts no session and no hook.
 */
export function listCodexHooks(
  program: string,
  projectDir: string,
  config: string,
  env: NodeJS.ProcessEnv,
): Promise<CodexHooks | undefined> {
  return withScratch(async (home) => {
    writeTree(home, { '.codex/config.toml': config });
    const folders = ['sqlite_home', 'log_dir'].map((key) => `${key}=${JSON.stringify(join(home, '.codex'))}`);
    const args = ['app-server', ...offline('http://127.0.0.1:9', ...folders)];
    const child = spawn(program, args, {
      cwd: home,
      env: scratchEnv(home, env),
      stdio: ['pipe', 'pipe', 'ignore'],
      timeout: 30_000,
    });
    const ended = new Promise((resolve) => child.on('close', resolve).on('error', resolve));
    const requests = [
      { id: 1, method: 'initialize', params: { clientInfo: { name: 'hookwright', version: '1' } } },
      { method: 'initialized' },
      { id: 2, method: 'hooks/list', params: { cwds: [projectDir] } },
    ];
    child.stdin.on('error', () => {}).write(requests.map((request) => `${JSON.stringify(request)}\n`).join(''));
    let answer: CodexHooks | undefined;
    createInterface(child.stdout).on('line', (line) => {
      if (!line.startsWith('{')) return;
      const { id, result } = JSON.parse(line);
      if (id !== 2) return;
      answer = result?.data?.[0];
      child.stdin.end();
    });
    await ended;
    return answer;
  });
}
