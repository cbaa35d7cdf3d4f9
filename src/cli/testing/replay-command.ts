import { type Command, InvalidArgumentError } from 'commander';
import { stepFrom } from '../../cases/case-from-run.ts';
import { targetOf } from '../../cases/save-case.ts';
import { type SaveOptions, saveTo } from '../../cases/save-tried.ts';
import { loadConfiguration } from '../../claude/config/load.ts';
import type { Configuration } from '../../claude/config/model.ts';
import { withTrialData } from '../../engines/simulator/trial-data.ts';
import { findTranscripts, type Transcript } from '../../history/find-transcripts.ts';
import { findCall } from '../../history/replay/calls.ts';
import { type FoundHook, findHook } from '../../history/replay/find-hook.ts';
import { replay, replayable } from '../../history/replay/replay.ts';
import { projectSite } from '../../install/project-site.ts';
import { withScratch } from '../../support/scratch.ts';
import { UserError } from '../../support/user-error.ts';
import { type Assignment, collectAssignment, groupAssignments } from '../install/flags.ts';
import { printReplay, progressOver } from '../output/replay.ts';
import { colour, count, examples, print, printable, printJson, repeated } from '../output/terminal.ts';
import { checkSaveFlags, printSaved, withSaveFlags } from './save-flags.ts';

interface Flags extends SaveOptions {
  from?: string[];
  set?: Assignment[];
  examples: number;
  processes?: boolean;
  call?: string;
  json?: boolean;
}

const ORIGINS: Readonly<Record<FoundHook['origin'], string>> = {
  configured: 'as it is configured',
  disabled: 'which is disabled',
  recipe: 'the recipe, without installing it',
};

function amount(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number.');
}

async function saveCall(
  name: string,
  hook: FoundHook,
  configuration: Configuration,
  transcripts: Transcript[],
  flags: Flags,
): Promise<void> {
  const { site } = configuration;
  const [handler] = hook.handlers;
  if (flags.call === undefined || flags.save === undefined)
    throw new UserError('To keep a call, give both --call ID and --save NAME.');
  if (hook.origin !== 'configured' || !handler) {
    const fix = hook.origin === 'disabled' ? `hookwright enable ${name}` : `hookwright add ${name} --observe`;
    throw new UserError(`A case is kept for a hook as it is installed. Leave out --set, or first run: ${fix}`);
  }
  const { fields } = findCall(flags.call, transcripts, site);
  const wanted = { name: flags.save, step: stepFrom({ event: 'PreToolUse', fields }, site) };
  const saved = await saveTo([[targetOf(handler, configuration, name), wanted]], configuration, flags);
  if (flags.json) printJson({ saved });
  else printSaved(saved);
}

async function run(name: string, flags: Flags, scratch: string): Promise<void> {
  checkSaveFlags(flags);
  const configuration = loadConfiguration(withTrialData(projectSite(), scratch));
  const hook = findHook(name, groupAssignments(flags.set ?? []), configuration, scratch);
  const handlers = replayable(name, hook.handlers);
  const transcripts = findTranscripts(configuration.site, flags.from ?? []);
  if ((flags.call ?? flags.save) !== undefined) return saveCall(name, hook, configuration, transcripts, flags);
  if (!flags.json) {
    print(`Replaying ${colour.bold(printable(name))}, ${ORIGINS[hook.origin]}.`);
    print(colour.dim('The hook really runs, in this project. No tool call does.\n'));
  }
  const progress = progressOver(transcripts.reduce((sum, { bytes }) => sum + bytes, 0));
  const result = await replay({ ...configuration, handlers }, transcripts, { ...flags, onProgress: progress.update });
  progress.clear();
  if (result.calls === 0) {
    const read = `${count(transcripts.length, 'transcript')} with ${count(result.unreadableLines, 'unreadable line')}`;
    throw new UserError(`No tool call was found in ${read}. Name Claude Code's own .jsonl files with --from.`);
  }
  if (flags.json) return printJson({ hook: name, origin: hook.origin, ...result });
  printReplay(result);
  if (hook.origin === 'configured' && result.groups.length > 0) {
    print(
      colour.dim(
        `To keep a wrongly stopped call as a case: hookwright replay ${printable(name)} --call ID --save NAME --expect none`,
      ),
    );
  }
}

export function register(program: Command): void {
  const command = program
    .command('replay')
    .description("show what a PreToolUse hook would have done to this project's past tool calls")
    .argument('<name>', 'an installed hook, a registered script or a recipe')
    .option('--from <path>', "a transcript or a folder of them, in place of this project's (repeatable)", repeated)
    .option('--set <key=value>', 'an option of the recipe; repeat it for a list', collectAssignment)
    .option('--examples <count>', 'how many calls to show for each reason', amount, 3)
    .option('--processes', 'start a process for each call, even where one could answer all')
    .option('--json', 'report as JSON');
  withSaveFlags(command, 'the call')
    .option('--call <id>', 'the call to keep, by the id that replay shows')
    .addHelpText(
      'after',
      examples('hookwright replay dangerous-commands', "hookwright replay block-commands --set commands='npm publish'"),
    )
    .action((name: string, flags: Flags) => withScratch((scratch) => run(name, flags, scratch)));
}
