import * as v from 'valibot';
import { caseSchema } from '../cases/case-schema.ts';
import { EVENT_NAMES } from '../claude/contract/events.ts';
import { about } from '../support/schema.ts';

const SPEC_VERSION = 1;
const PURPOSES = ['enforce', 'gate', 'assist', 'context', 'track'] as const;

const text = v.pipe(v.string(), v.minLength(1));
const list = v.pipe(v.array(text), v.minLength(1));
const yes = v.literal(true);
const field = v.pipe(v.string(), v.regex(/^\w+(\.\w+)*$/, 'must be a payload field, such as tool_input.command.'));
const model = about(text, "Default: the host's fast model.");

/** Checked in this order, so the costly ones come last. `{match}` in a message is what the last one found. */
export const conditionsSchema = v.strictObject({
  projectHas: about(list, 'One of these files or folders is at the top of the project.'),
  path: about(list, "A file tool names a file that matches these globs, in .gitignore's style."),
  matches: about(
    v.strictObject({ field, pattern: text, ignoreCase: v.optional(v.boolean()) }),
    'A payload field matches a regular expression.',
  ),
  lacks: about(v.strictObject({ field, sections: list }), 'A payload field has no heading for some of these sections.'),
  secret: about(yes, 'The prompt, or the text that a tool is about to write, holds a key or a token.'),
  writes: about(list, 'A file tool or a shell command changes a file that matches these globs.'),
  reads: about(list, 'A file tool or a shell command reads a file that matches these globs.'),
  runs: about(list, 'A shell command runs one of these programs, with these arguments among its own.'),
  gitPush: about(v.picklist(['force', 'any']), 'A shell command pushes, by force or at all.'),
  pipesDownload: about(yes, 'A shell command runs a download as a script.'),
  dangerous: about(
    v.picklist(['never', 'risky']),
    'A shell command destroys something: never meant, or legitimate but risky.',
  ),
  readOnly: about(
    v.array(text),
    'Every part of a shell command only reads. Lists further commands that count as reading.',
  ),
  prints: about(
    text,
    'This shell command prints something. Exit 1 with no output, as from grep, is a no. `{file}` is the file that the tool names.',
  ),
  fails: about(
    v.strictObject({
      command: text,
      skipUnchanged: about(v.boolean(), 'Do not run it when the turn has changed no file.'),
      exitCodes: about(
        v.pipe(v.array(v.pipe(v.number(), v.integer(), v.minValue(1))), v.minLength(1)),
        "The codes that mean findings; any other is the tool's own failure. Default: all.",
      ),
    }),
    'This shell command fails; the match is the end of its output. At Stop and SubagentStop, one that times out or cannot run fails too, and one that finds no tests does not. `{file}` is the file that the tool names.',
  ),
});

export const actionsSchema = v.strictObject({
  deny: about(text, 'Refuse the call, with this reason for Claude.'),
  ask: about(text, 'Ask the user, with this reason.'),
  approve: about(text, 'Approve the call without asking.'),
  block: about(text, 'Block the event, with this reason. After a tool call, this only tells Claude.'),
  blockOnce: about(text, 'Make Claude go on once with this reason, and then let it stop.'),
  context: about(text, 'Give Claude this text.'),
  warn: about(text, 'Show the user this text.'),
  halt: about(text, 'End the turn, and show the user this text.'),
  useRunner: about(
    v.strictObject({ runner: text, programs: list }),
    'Rewrite a shell command so that these programs start through a runner.',
  ),
  run: about(text, 'Run this shell command for its effect. `{file}` is the file that the tool names.'),
  gitContext: about(yes, 'Give Claude the branch, how far it is ahead or behind, and the changed files.'),
  setEnv: about(
    v.strictObject({
      variables: v.optional(
        v.record(v.pipe(v.string(), v.regex(/^[A-Za-z_]\w*$/, 'must be a variable name.')), v.string()),
      ),
      path: about(v.array(text), 'Folders of the project to put on PATH, where they exist.'),
    }),
    "Set variables for Claude's later shell commands.",
  ),
  saveContext: about(
    v.strictObject({ files: v.array(text) }),
    'Save the latest requests, the edited files, and the text of these files.',
  ),
  restoreContext: about(yes, 'Give Claude what saveContext saved in this session.'),
  log: about(
    v.strictObject({ maxMegabytes: v.pipe(v.number(), v.gtValue(0)) }),
    'Append a redacted line to .claude/hook-data/NAME.jsonl.',
  ),
  summarise: about(yes, "Append the session's totals to .claude/hook-data/NAME.jsonl."),
  notify: about(
    v.picklist(['desktop', 'terminal']),
    'Notify the user. Where no desktop notifier works, the terminal is used.',
  ),
  scaffold: about(text, 'A typed body for you to write. The text says what it should do.'),
  prompt: about(v.strictObject({ text, model }), 'Have a model judge the event: a prompt handler.'),
  agent: about(v.strictObject({ text, model }), 'Have a subagent with tools check something: an agent handler.'),
  http: about(
    v.strictObject({
      url: v.pipe(v.string(), v.regex(/^https?:\/\/\S+$/, 'must be an http or https address.')),
      headers: v.optional(v.record(v.string(), v.string())),
    }),
    'POST the payload to an address: an http handler. A header may name a variable, as in `Bearer $TOKEN`.',
  ),
  mcp: about(
    v.strictObject({ server: text, tool: text, input: v.optional(v.record(v.string(), v.unknown())) }),
    'Call an MCP tool: an mcp_tool handler.',
  ),
});

const ruleSchema = v.strictObject({
  at: v.picklist(EVENT_NAMES),
  matcher: about(text, 'Default: the tools that the conditions are about, or everything.'),
  when: about(conditionsSchema, 'All of these must hold. Default: always.'),
  do: v.pipe(
    actionsSchema,
    v.check((actions) => Object.keys(actions).length === 1, 'must hold exactly one action.'),
  ),
});

export const specSchema = v.strictObject({
  $schema: v.optional(v.string()),
  version: about(v.literal(SPEC_VERSION), 'The format version.'),
  name: v.pipe(
    v.string(),
    v.regex(
      /^[A-Za-z0-9][\w-]{0,63}$/,
      'must be up to 64 letters, digits, hyphens and underscores, such as no-prod-deploy.',
    ),
  ),
  description: about(text, 'One sentence, for the top of the script.'),
  purpose: v.picklist(PURPOSES),
  fail: about(v.picklist(['open', 'closed']), 'On its own error. Default: closed for enforce, otherwise open.'),
  timeout: about(v.pipe(v.number(), v.minValue(1), v.maxValue(3600)), 'Seconds.'),
  async: about(v.boolean(), 'Run in the background. Only for tracking, which decides nothing.'),
  launcher: about(
    list,
    "What starts the script. Default: its interpreter. [uv, run], [poetry, run] or [pdm, run] gives a Python hook the project's packages.",
  ),
  allow: about(v.array(text), 'Exceptions: command patterns, globs or texts, as the conditions take them.'),
  tryIt: about(text, 'A harmless way to trip the hook, for the hand-off.'),
  rules: v.pipe(
    v.array(ruleSchema),
    v.minLength(1),
    v.description('At each event, the first rule whose conditions hold acts.'),
  ),
  cases: about(v.array(caseSchema), 'Default: derived from the rules, where they allow it.'),
});

export type Spec = v.InferOutput<typeof specSchema>;
export type SpecRule = Spec['rules'][number];
export type Purpose = Spec['purpose'];
export type Conditions = Required<v.InferOutput<typeof conditionsSchema>>;
export type Actions = Required<v.InferOutput<typeof actionsSchema>>;
