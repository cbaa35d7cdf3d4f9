import { tempEnv } from '../../support/environment.ts';

/** Variables that configure Claude Code, or could lead it to a real model, an account or a telemetry collector. */
const CONFIGURES_CLAUDE = [
  /^(ANTHROPIC_|ANT_OTEL_|OTEL_|CCR_|BETA_TRACING_|CLAUDECODE$|BUN_OPTIONS$)/,
  /^CLAUDE_(CODE|AGENT|BG|COWORK|GATEWAY|LOCAL_OAUTH|RUNNER|SECURESTORAGE|SSH)_/,
  /^CLAUDE_(CONFIG_DIR|ENV_FILE|JOB_DIR|PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA|TMPDIR|SESSION_\w+_TOKEN_FILE)$/,
  /^(HTTPS?|ALL|NO)_PROXY$/i,
];

/** Claude Code's own settings that only shape how hooks behave. */
const TUNES_HOOKS = /^CLAUDE_CODE_(STOP_HOOK_BLOCK_CAP|SESSIONEND_HOOKS_TIMEOUT_MS|GIT_BASH_PATH)$/;

export function configuresClaude(name: string): boolean {
  return CONFIGURES_CLAUDE.some((pattern) => pattern.test(name)) && !TUNES_HOOKS.test(name);
}

/** What keeps Claude Code off the network and out of the system's temporary folder. */
export function offlineEnv(tempDir: string): Record<string, string> {
  return {
    ...tempEnv(tempDir),
    CLAUDE_CODE_TMPDIR: tempDir,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
  };
}

export function scriptedModelEnv(url: string): Record<string, string> {
  return { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: 'scripted', CLAUDE_CODE_MAX_RETRIES: '0' };
}
