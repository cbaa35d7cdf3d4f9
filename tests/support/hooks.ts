import { payloadOf } from '../../src/claude/contract/samples.ts';
import { inExecForm } from '../../src/claude/contract/shell-lines.ts';
import { buildHook } from '../../src/spec/build-hook.ts';
import { languagesFor } from '../../src/spec/languages/index.ts';

export const LANGUAGES = languagesFor({ name: 'any', purpose: 'track', rules: [] });

/** Writes a spec's files into a sandbox without the checks of `add`. `fire` starts the script as Claude Code would. */
export function placeHook(box, spec, language = 'node', options = {}) {
  const built = buildHook(spec, { language, scriptDir: box.path('.claude/hooks'), ...options });
  box.write(Object.fromEntries(built.files.map(({ path, text }) => [`.claude/hooks/${path}`, text])));
  const { command, args } = inExecForm(built.registrations[0].group.hooks[0]);
  const send = (input, env = {}) =>
    box.run(command, args, { input, env: { CLAUDE_PROJECT_DIR: box.projectDir, ...env } });
  const payload = (event, fields = {}) =>
    payloadOf({ event, fields }, { projectDir: box.projectDir, transcriptPath: box.path('../transcript.jsonl') });
  return {
    built,
    script: `.claude/hooks/${built.files[0].path}`,
    send,
    payload,
    fire: (event, fields, env) => send(JSON.stringify(payload(event, fields)), env),
  };
}

export const bash = (command) => ({ tool_name: 'Bash', tool_input: { command } });
export const write = (file_path, content = '') => ({ tool_name: 'Write', tool_input: { file_path, content } });
export const specific = (result) => result.json().hookSpecificOutput;
