import * as v from 'valibot';
import { EVENT_NAMES } from '../claude/contract/events.ts';
import { VERDICTS } from '../claude/contract/outcome.ts';
import { about } from '../support/schema.ts';

export const CASES_VERSION = 1;
export const CASES_SUFFIX = '.cases.yaml';

export const STRESS_CONDITIONS = [
  'cd',
  'odd-path',
  'worktree',
  'missing-program',
  'windows',
  'other-agent',
  'subagent',
  'stop-hook-active',
  'bad-payload',
  'large-payload',
  'quotes',
  'parallel',
] as const;

const texts = v.union([v.string(), v.array(v.string())]);
const fields = v.record(v.string(), v.unknown());
const files = v.record(v.string(), v.union([v.string(), v.literal(false)]));

const stub = v.union([
  v.literal('missing'),
  v.strictObject({ exit: v.optional(v.number()), stdout: v.optional(v.string()), stderr: v.optional(v.string()) }),
]);

const repliesSchema = v.strictObject({
  model: v.optional(v.strictObject({ ok: v.boolean(), reason: v.optional(v.string()) })),
  http: v.optional(v.strictObject({ status: v.optional(v.number()), body: v.optional(v.string()) })),
  mcp: v.optional(v.strictObject({ text: v.optional(v.string()), isError: v.optional(v.boolean()) })),
});

/** One event. In any text here, `{project}` and `{home}` stand for the scratch folders. */
const step = {
  event: about(v.picklist(EVENT_NAMES), "Default: the hook's event, if it has one that fits."),
  bash: about(v.string(), 'A Bash call with this command. It is never executed.'),
  write: about(v.string(), 'A Write call to this path, from the project.'),
  edit: about(v.string(), 'An Edit call to this path.'),
  read: about(v.string(), 'A Read call to this path.'),
  content: about(v.string(), 'The text that `write` or `edit` puts in.'),
  prompt: about(v.string(), "The user's prompt."),
  result: about(v.unknown(), "The tool's result. For Bash, a text is its stdout."),
  error: about(v.string(), 'The tool fails with this text.'),
  cwd: about(v.string(), 'Where Claude has moved to, from the project.'),
  payload: about(fields, "Other payload fields, laid over the event's sample."),
  malformed: about(v.union([v.literal(true), v.string()]), 'Send broken JSON, or this text, instead of a payload.'),
  replies: about(repliesSchema, 'What the model, the address or the MCP tool answers.'),
};

const expectation = v.strictObject({
  verdict: about(v.picklist(VERDICTS), 'Default: none.'),
  silent: about(v.literal(true), 'Claude reads nothing, the user sees nothing and nothing is rewritten.'),
  claudeReads: about(texts, 'Text that reaches Claude. An empty one stands for any.'),
  userSees: about(texts, 'Text that the user sees.'),
  stdout: about(texts, "Text in the hook's own output, for what neither of them reads."),
  updatedInput: about(fields, 'Fields of the rewritten input.'),
  halted: about(v.boolean(), 'Whether the hook ends the turn. Default: false.'),
  envFile: about(texts, 'Text written to CLAUDE_ENV_FILE.'),
  received: about(texts, 'Text that the model, the address or the MCP tool was sent.'),
  ran: about(
    v.record(v.string(), v.union([v.boolean(), v.array(v.string())])),
    'By stub: whether it ran, or arguments that one run had.',
  ),
  files: about(
    v.record(v.string(), v.union([texts, v.literal(false)])),
    'By path: text that the file holds afterwards, or false for no file.',
  ),
  never: about(texts, "Text that is nowhere in the hook's output or in the files it wrote."),
  failed: about(v.literal(true), 'The hook is meant to fail here. Otherwise a crash or a timeout fails the case.'),
});

export const caseSchema = v.strictObject({
  name: v.string(),
  ...step,
  files: about(files, 'Files of the scratch project: their text, or false for none.'),
  git: about(v.boolean(), 'Make the project a git repository on branch main, with `files` committed.'),
  changes: about(files, 'Files written or deleted after that commit.'),
  stubs: about(v.record(v.string(), stub), 'Programs put first on PATH, or taken off it.'),
  env: about(
    v.record(v.pipe(v.string(), v.regex(/^[A-Za-z_]\w*$/)), v.string()),
    'Environment variables for the hook.',
  ),
  before: about(v.array(v.strictObject(step)), 'Events that the hook gets first, in the same session.'),
  todo: about(v.string(), 'The case fails with this text until the line is removed.'),
  expect: expectation,
});

export const caseFileSchema = v.strictObject({
  version: about(v.literal(CASES_VERSION), 'The format version.'),
  handler: about(
    texts,
    "Text in the command, address, tool or prompt of the hook's handlers. Default: the script that has this file's name.",
  ),
  copy: about(v.array(v.string()), 'More files or folders that the hook needs, from the top of its project or plugin.'),
  skipStress: about(v.array(v.picklist(STRESS_CONDITIONS)), 'Conditions of `test --stress` that do not apply.'),
  cases: v.pipe(v.array(caseSchema), v.minLength(1)),
});

export type Case = v.InferOutput<typeof caseSchema>;
export type CaseEvent = Pick<Case, keyof typeof step>;
export type Expectation = Case['expect'];
export type CaseFile = v.InferOutput<typeof caseFileSchema>;
