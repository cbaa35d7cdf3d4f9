import { type Command, InvalidArgumentError } from 'commander';
import { stepFrom } from '../../cases/case-from-run.ts';
import type { CaseEvent } from '../../cases/case-schema.ts';
import { eventOf } from '../../cases/case-to-scenario.ts';
import { withAuthoredPlugin } from '../../cases/find-cases.ts';
import { eventNamed, eventOfPayload, parsePayloadText, payloadText } from '../../cases/payload-file.ts';
import { type SaveOptions, saveTried } from '../../cases/save-tried.ts';
import { type TryOptions, tryEvent } from '../../cases/try-event.ts';
import { currentSite } from '../../claude/config/site.ts';
import { UserError } from '../../support/user-error.ts';
import { briefFinding } from '../../validate/finding.ts';
import { printOutcome } from '../output/outcome.ts';
import { colour, examples, print, printable, printJson, repeated } from '../output/terminal.ts';
import { formatFinding } from '../validate/finding-text.ts';
import { checkSaveFlags, printSaved, withSaveFlags } from './save-flags.ts';

interface StepFlags
  extends Pick<CaseEvent, 'bash' | 'write' | 'edit' | 'read' | 'content' | 'prompt' | 'error' | 'cwd'> {
  event?: string;
  payload?: string;
  result?: string;
  modelDenies?: string;
  httpStatus?: number;
  httpBody?: string;
  mcpText?: string;
}

function repliesOf({ modelDenies, httpStatus, httpBody, mcpText }: StepFlags): CaseEvent['replies'] {
  const replies = {
    ...(modelDenies !== undefined && { model: { ok: false, reason: modelDenies } }),
    ...((httpStatus ?? httpBody) !== undefined && { http: { status: httpStatus, body: httpBody } }),
    ...(mcpText !== undefined && { mcp: { text: mcpText } }),
  };
  return Object.keys(replies).length > 0 ? replies : undefined;
}

/** The event that the flags of `try` describe, in the words of a case. */
export function stepOf(flags: StepFlags): CaseEvent {
  const { bash, write, edit, read, content, prompt, result, error, cwd } = flags;
  const payload = flags.payload === undefined ? undefined : parsePayloadText(flags.payload, payloadText(flags.payload));
  const event = eventOfPayload(payload ?? {}, flags.event === undefined ? undefined : eventNamed(flags.event));
  if (!event && (bash ?? write ?? edit ?? read ?? prompt) === undefined) {
    throw new UserError(
      payload
        ? `${flags.payload} has no hook_event_name. Add it, or name the event with --event.`
        : 'Say what to try: --bash CMD, --write PATH, --prompt TEXT, --event NAME or --payload FILE.',
    );
  }
  if (content !== undefined && (write ?? edit) === undefined) throw new UserError('--content needs --write or --edit.');
  const step = { bash, write, edit, read, content, prompt, result, error, cwd, payload, replies: repliesOf(flags) };
  return { event: event ?? eventOf(step, []), ...step };
}

interface Flags extends StepFlags, SaveOptions, TryOptions {
  hook?: string;
  json?: boolean;
  pluginDir?: string[];
}

const PATIENCE_MS = 15_000;
const STILL_WAITING = 'Still waiting. A hook without a timeout may take 10 minutes; Ctrl-C ends it.\n';

function httpStatus(text: string): number {
  if (/^[2-5]\d\d$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a status from 200 to 599.');
}

async function run(flags: Flags): Promise<void> {
  checkSaveFlags(flags);
  const site = withAuthoredPlugin(currentSite(process.cwd(), flags.pluginDir));
  const reminder = setTimeout(() => process.stderr.write(STILL_WAITING), PATIENCE_MS).unref();
  const { scenario, outcome, findings } = await tryEvent(stepOf(flags), site, flags);
  clearTimeout(reminder);
  const { event, fields } = scenario;
  if (!flags.json) {
    const subject = typeof fields.tool_name === 'string' ? ` ${printable(fields.tool_name)}` : '';
    print(`${colour.bold(event + subject)}, ${flags.host ? 'in the real Claude Code' : 'on the simulator'}`);
    print(colour.dim('All matching hooks really run, in place. The action itself never does.\n'));
    printOutcome(outcome);
    for (const finding of findings) print(`\n${formatFinding(finding)}`);
  }
  const wanted = flags.save && { name: flags.save, step: stepFrom(scenario, site) };
  const saved = wanted ? await saveTried(wanted, outcome, site, flags) : undefined;
  if (!flags.json) return printSaved(saved ?? []);
  const engine = flags.host ? 'host' : 'simulator';
  printJson({ event, engine, ...outcome, findings: findings.map(briefFinding), saved });
}

export function register(program: Command): void {
  const command = program
    .command('try')
    .description('send one event through the real configuration, and see what each hook does')
    .option('--host', 'use the real Claude Code, offline')
    .option('--plugin-dir <folder>', 'load this plugin too (repeatable)', repeated)
    .option('--json', 'print the outcome as JSON')
    .optionsGroup('The event:')
    .option('--bash <command>', 'a Bash call, which is never executed')
    .option('--write <path>', 'a Write call')
    .option('--edit <path>', 'an Edit call')
    .option('--read <path>', 'a Read call')
    .option('--content <text>', 'what --write or --edit puts in')
    .option('--prompt <text>', "the user's prompt")
    .option('--event <name>', 'any event; with a tool call, the default is PreToolUse')
    .option('--payload <file>', "a JSON file, - for stdin, or a bundled sample's name")
    .option('--result <text>', "the tool's result, for PostToolUse")
    .option('--error <text>', "the tool's error, for PostToolUseFailure")
    .option('--cwd <folder>', 'where Claude has moved to')
    .option('--skill <name>', 'a skill that is at work, so that the hooks in its frontmatter run')
    .optionsGroup('What stands in for a model, an address or an MCP tool:')
    .option('--model-denies <reason>', 'prompt and agent handlers get a "no" (default: "ok")')
    .option('--http-status <code>', 'http handlers get this status (default: 200)', httpStatus)
    .option('--http-body <text>', 'and this body')
    .option('--mcp-text <text>', 'mcp_tool handlers get this text')
    .option('--contact', "send http handlers' requests to their real addresses");
  withSaveFlags(command, 'the event')
    .option('--hook <name>', 'the hook whose case it is (default: those that answered)')
    .addHelpText('after', examples("hookwright try --bash 'git push --force'", 'hookwright try --event Stop --host'))
    .action(run);
}
