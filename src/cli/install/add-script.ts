import { type Command, InvalidArgumentError } from 'commander';
import { currentSite } from '../../claude/config/site.ts';
import { EVENT_NAMES } from '../../claude/contract/events.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import { planAddScript, type ScriptRequest } from '../../install/add-script.ts';
import { layoutFor } from '../../install/layout.ts';
import { validateHooks } from '../../install/verify.ts';
import { didYouMean } from '../../support/closest.ts';
import { UserError } from '../../support/user-error.ts';
import { labelled, wrap } from '../../support/wrap.ts';
import { briefFinding } from '../../validate/finding.ts';
import { colour, EXIT, print, printJson } from '../output/terminal.ts';
import { formatFinding } from '../validate/finding-text.ts';
import { type ChangeOptions, proposeChange } from './confirm-plan.ts';
import { planJson } from './plan-json.ts';

export type ScriptFlags = Partial<ScriptRequest>;

function eventName(text: string): EventName {
  const event = EVENT_NAMES.find((name) => name === text);
  if (event) return event;
  throw new InvalidArgumentError(didYouMean(text, EVENT_NAMES).trim() || `The events are ${EVENT_NAMES.join(', ')}.`);
}

function seconds(text: string): number {
  if (/^[1-9]\d{0,5}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number of seconds.');
}

export function withScriptFlags(command: Command): Command {
  return command
    .optionsGroup('To register a script that you have:')
    .option('--script <file>', 'the script, in any language; it is never changed')
    .option('--event <event>', 'when it runs, such as PreToolUse', eventName)
    .option('--matcher <matcher>', "what it runs for, such as 'Edit|Write'")
    .option('--timeout <seconds>', 'its limit (default: 10 before a tool call, else 60)', seconds);
}

/** Plans, asks, writes and validates. The script is not run. Gives the exit code. */
export async function addScript(flags: ScriptFlags & ChangeOptions): Promise<number> {
  const { script, event } = flags;
  if (script === undefined) throw new UserError('--event, --matcher and --timeout go with --script FILE.');
  if (event === undefined) throw new UserError('Say when the script runs, as in: --event PreToolUse');
  const layout = layoutFor(currentSite(), flags.scope ?? 'project');
  const { plan, result } = await proposeChange(layout, () => planAddScript(layout, { ...flags, script, event }), flags);
  const { name } = plan;
  const planned = { name, ...planJson(plan, result === 'written') };
  if (flags.dryRun || result === 'declined') {
    if (flags.json) printJson(planned);
    return EXIT.fine;
  }
  const checked = await validateHooks(layout, [name]);
  const { findings } = checked;
  const notVerified = ['what the script does: it was not run.', ...checked.notVerified];
  const status = findings.some(({ severity }) => severity === 'error') ? 'failed' : 'passed';
  if (flags.json) printJson({ ...planned, status, findings: findings.map(briefFinding), notVerified });
  else {
    for (const finding of findings) print(`\n${formatFinding(finding)}`);
    const done = `${name} is ${result === 'written' ? 'now' : 'already'} registered at ${event}`;
    const [paint, ending] = status === 'failed' ? [colour.red, ', but has the errors above.'] : [colour.green, '.'];
    const lines = [
      ...labelled('Not verified', notVerified),
      ...labelled('Try it', [`\`hookwright try --event ${event}\``]),
      ...labelled('Turn it off', [`\`hookwright disable ${name}\`, or \`hookwright remove ${name}\`.`]),
    ];
    print(`\n${paint(wrap(done + ending))}\n${lines.join('\n')}`);
  }
  return status === 'failed' ? EXIT.findings : EXIT.fine;
}
