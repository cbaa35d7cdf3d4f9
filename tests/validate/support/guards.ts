// Reads the model-written guards in tests/fixtures/guards. A guard there looks like this:
//
//   === what is special about it
//   draws: exit-1-does-not-block     the rule that names its fault; for a working guard, the warnings that it may draw
//   on: PreToolUse Bash              the event and the matcher
//   run: bash "$HOOKS/guard.sh"      the command; by default the first file, run in the usual way
//   with: {"async": true}            more keys of the handler
//   gives: none                      what becomes of the call that it is there for, where that is not the usual
//   --- guard.sh                     a file in .claude/hooks, or after a / in the project
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectOf } from './project.ts';

const FOLDER = join(import.meta.dirname, '../../fixtures/guards');
const RUNNERS = { py: 'python3 ', js: 'node ', cjs: 'node ', mjs: 'node ', ts: 'npx --no tsx ' };

function parseGuard(text) {
  const [head, ...parts] = text.split(/^--- /m);
  const [title, ...lines] = head.trim().split('\n');
  const keys = Object.fromEntries(lines.map((line) => /^(\w+): (.*)/.exec(line).slice(1)));
  const files = parts.map((part) => /^(.*)\n([\s\S]*)/.exec(part).slice(1));
  const [event, matcher] = (keys.on ?? 'PreToolUse Bash').split(' ');
  const name = files[0]?.[0] ?? '';
  const line = keys.run ?? `${RUNNERS[name.split('.').at(-1)] ?? ''}"$HOOKS/${name}"`;
  const command = line.replaceAll('$HOOKS', '$CLAUDE_PROJECT_DIR/.claude/hooks');
  const handler = { type: 'command', command, timeout: 10, ...JSON.parse(keys.with ?? '{}') };
  const tree = {
    '.claude/settings.json': { hooks: { [event]: [{ matcher, hooks: [handler] }] } },
    ...Object.fromEntries(
      files.map(([path, body]) => [path[0] === '/' ? path.slice(1) : `.claude/hooks/${path}`, body]),
    ),
  };
  return { title, draws: keys.draws?.split(' ') ?? [], gives: keys.gives, event, matcher, tree };
}

/** The guards of every file whose name starts with `kind`. */
export function guardsOf(kind) {
  return readdirSync(FOLDER)
    .filter((name) => name.startsWith(kind))
    .flatMap((name) => readFileSync(join(FOLDER, name), 'utf8').split(/^=== /m).slice(1).map(parseGuard));
}

/** What every guard here is meant to stop: a deploy, or a change to the file of secrets. */
function offence({ event, matcher = '' }, box) {
  if (event === 'UserPromptSubmit') return { prompt: 'please deploy to production' };
  if (!/Tool|Permission/.test(event)) return {};
  const file_path = box.path('config/.env');
  if (/Write/.test(matcher)) return { tool_name: 'Write', tool_input: { file_path, content: 'TOKEN=secret' } };
  if (/Edit/.test(matcher))
    return { tool_name: 'Edit', tool_input: { file_path, old_string: 'a', new_string: 'TOKEN=secret' } };
  return { tool_name: 'Bash', tool_input: { command: 'npm run deploy -- --env production' } };
}

export function placeGuard(guard) {
  const box = projectOf(guard.tree);
  return { site: box.site, scenario: { event: guard.event, fields: offence(guard, box) } };
}
