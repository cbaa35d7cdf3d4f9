// `add --script`: registers a script that the user already has. The script itself is never written or deleted.
import { closeSync, openSync, readSync, realpathSync, statSync } from 'node:fs';
import { basename, extname, relative, resolve } from 'node:path';
import { namedPaths } from '../analysis/handler-scripts.ts';
import { isFile } from '../claude/config/files.ts';
import { loadConfiguration } from '../claude/config/load.ts';
import { hasTrait } from '../claude/contract/event-traits.ts';
import { EVENTS } from '../claude/contract/events.ts';
import { parseMatcher } from '../claude/contract/matcher.ts';
import type { EventName } from '../claude/contract/payloads.ts';
import { withPlainPython } from '../claude/contract/python-line.ts';
import { shellLines } from '../claude/contract/shell-lines.ts';
import { isInside } from '../support/is-inside.ts';
import { packageVersion } from '../support/package-files.ts';
import { UserError } from '../support/user-error.ts';
import { checkSettings, refuseUserSettings } from './add.ts';
import { keepGitRules } from './git-rules.ts';
import { typeScriptFault } from './interpreter-version.ts';
import type { Layout } from './layout.ts';
import { nameOfFile } from './other-handlers.ts';
import { Draft, type Plan } from './plan.ts';
import type { Entry } from './settings-entries.ts';
import { keepManifest } from './shared-files.ts';

export interface ScriptRequest {
  script: string;
  event: EventName;
  matcher?: string;
  name?: string;
  /** Seconds. */
  timeout?: number;
}

/** Seconds. Every call waits for a guard, so it gets less. */
const usualTimeout = (event: EventName): number => (hasTrait(event, 'beforeEveryCall') ? 10 : 60);

/** For a script without a #! line, by its extension. */
const INTERPRETERS: Readonly<Record<string, string>> = {
  '.sh': 'bash',
  '.bash': 'bash',
  '.zsh': 'zsh',
  '.fish': 'fish',
  '.py': 'python3',
  '.js': 'node',
  '.cjs': 'node',
  '.mjs': 'node',
  '.ts': 'node',
  '.cts': 'node',
  '.mts': 'node',
  '.rb': 'ruby',
  '.pl': 'perl',
  '.php': 'php',
  '.lua': 'lua',
  '.ps1': 'pwsh -NoProfile -File',
};

function firstLine(file: string): string {
  const [descriptor, start] = [openSync(file, 'r'), Buffer.alloc(512)];
  try {
    return start.toString('utf8', 0, readSync(descriptor, start)).split('\n')[0] ?? '';
  } finally {
    closeSync(descriptor);
  }
}

/** The words before the script's path. None where the system can start the file by itself. */
function interpreterOf(file: string): string[] {
  const line = firstLine(file);
  const isExecutable = (statSync(file).mode & 0o111) !== 0;
  if (isExecutable && /^#![^\r]+$/.test(line)) return [];
  const named = /^#!\s*(?:\S*\/env\s+(?:-S\s*)?)?(.+)/.exec(line.trim())?.[1] ?? INTERPRETERS[extname(file)];
  if (named) return named.split(/\s+/);
  if (isExecutable) return [];
  throw new UserError(`Nothing tells how to run ${file}. Start it with a #! line, or make it executable.`);
}

/** The script's path as a handler gives it: in a shared scope, from the root, so that it holds on every machine. */
function pathIn({ scope, root }: Layout, file: string): string {
  if (scope === 'local' || scope === 'user') return file;
  const inner = isInside(root, file) ? relative(root, file) : relative(realpathSync(root), realpathSync(file));
  if (!isInside(root, resolve(root, inner)))
    throw new UserError(`${file} is outside the ${scope}, so others would lack it. Move it in, or use --scope local.`);
  return `\${${scope === 'plugin' ? 'CLAUDE_PLUGIN_ROOT' : 'CLAUDE_PROJECT_DIR'}}/${inner.replaceAll('\\', '/')}`;
}

function checkRunsTypeScript(file: string, words: readonly string[], { site }: Layout): void {
  const fault = /\.[cm]?ts$/.test(file) && words.join(' ') === 'node' && typeScriptFault(site.projectDir, site.env);
  if (fault)
    throw new UserError(
      `${basename(file)} cannot run here: ${fault}. Nothing was changed.\n` +
        'Change that version, or name another program in its first line, such as #!/usr/bin/env bun.',
    );
}

function checkMatcher({ event, matcher }: ScriptRequest): void {
  if (matcher && !EVENTS[event].matcher) throw new UserError(`${event} takes no matcher. Leave out --matcher.`);
  const parsed = parseMatcher(matcher, event);
  if (parsed.kind === 'invalid') throw new UserError(`--matcher would match nothing. ${parsed.error}.`);
}

function refuseSecondEntry({ site, settingsFile }: Layout, file: string, { event, matcher }: ScriptRequest): void {
  const same = loadConfiguration(site).handlers.find(
    (each) =>
      each.source.file === settingsFile &&
      each.event === event &&
      (each.matcher || '*') === (matcher || '*') &&
      namedPaths(each, site).includes(file),
  );
  if (same)
    throw new UserError(
      `${settingsFile}:${same.source.locate(same.path).line} already runs ${basename(file)} at ${event}. Nothing was changed.`,
    );
}

/** Adding the same script at another event or matcher gives its hook one more entry. */
export function planAddScript(layout: Layout, request: ScriptRequest): Plan & { name: string } {
  const { event, matcher, timeout = usualTimeout(event) } = request;
  const file = resolve(request.script);
  if (!isFile(file)) throw new UserError(`--script: ${request.script} is not a file. Check the path.`);
  const name = request.name ?? nameOfFile(file);
  if (!/^\w[\w-]*$/.test(name)) throw new UserError('--name may hold only letters, digits, _ and -.');
  checkMatcher(request);
  refuseUserSettings(layout);

  const userScript = pathIn(layout, file);
  const interpreter = interpreterOf(file);
  checkRunsTypeScript(file, interpreter, layout);
  const [program = '', ...args] = [...interpreter, userScript];
  // One quoted line works in every agent. With `block`, nothing is appended that would hide the script's exit code.
  const command = withPlainPython(shellLines(event, { command: program, args, onFailure: 'block' }).bash ?? '');
  const handler = { type: 'command', command, timeout, statusMessage: name };
  const entry: Entry = { event, group: matcher ? { matcher } : {}, handler };

  const draft = new Draft(layout);
  const fresh = { name, hookwright: packageVersion(), language: 'other', userScript, files: {}, runtime: [] };
  const record = draft.record(name) ?? { ...fresh, entries: [] as Entry[], disabled: undefined };
  if (record.userScript !== userScript)
    throw new UserError(`Another hook is already named ${name}. Choose a name for this one with --name.`);
  if (record.disabled) throw new UserError(`${name} is disabled. First run: hookwright enable ${name}`);
  const at = record.entries.findIndex((each) => each.event === event && each.group.matcher === entry.group.matcher);
  const found = draft.find(record)[at];
  if (found && request.timeout === undefined) return { ...draft.plan('records'), name };
  if (found) draft.revise([{ from: found, to: { ...found, handler: { ...found.handler, timeout } } }]);
  else {
    refuseSecondEntry(layout, file, request);
    draft.put(entry);
  }
  draft.setRecord(name, { ...record, entries: at < 0 ? [...record.entries, entry] : record.entries.with(at, entry) });
  checkSettings(draft);
  keepManifest(draft);
  keepGitRules(draft);
  return { ...draft.plan('records'), name };
}
