import { basename } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { CASES_SUFFIX } from '../../cases/case-schema.ts';
import { eventNamed } from '../../cases/payload-file.ts';
import { withoutCases } from '../../cases/results.ts';
import { testScript } from '../../cases/test-script.ts';
import type { Site } from '../../claude/config/site.ts';
import { SAMPLES } from '../../claude/contract/samples.ts';
import { projectSite } from '../../install/project-site.ts';
import { UserError } from '../../support/user-error.ts';
import { printRemarks } from '../output/hook-result.ts';
import { printSection } from '../output/outcome.ts';
import { colour, EXIT, examples, print, printJson, repeated } from '../output/terminal.ts';
import { type CasesFlags, testCases, writeJunit } from './test-cases.ts';
import { watch } from './watch.ts';

interface Flags extends CasesFlags {
  pluginDir?: string[];
  samples?: boolean;
  watch?: boolean;
  event?: string;
  expectExit?: number;
  expectField?: string[];
  expectSilent?: boolean;
  malformed?: boolean;
  timeout?: number;
}

const FOR_CASES = ['only', 'case', 'host', 'stress', 'requireCases'] as const;
const FOR_SCRIPT = ['event', 'expectExit', 'expectField', 'expectSilent', 'malformed', 'timeout'] as const;
const DEFAULT_TIMEOUT = 10;

function exitCode(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 256) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 0 to 255.');
}

function seconds(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Give a number of seconds above 0.');
}

function refuse(flags: Flags, names: readonly (keyof Flags)[], why: string): void {
  const given = names.find((name) => flags[name] !== undefined);
  if (given) throw new UserError(`--${given.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)} ${why}`);
}

async function testOneScript(site: Site, script: string, payload: string | undefined, flags: Flags): Promise<number> {
  const { expectExit = 0, expectField: expectFields = [], timeout = DEFAULT_TIMEOUT } = flags;
  const event = flags.event === undefined ? undefined : eventNamed(flags.event);
  const result = await testScript({ ...flags, script, payload, event, expectExit, expectFields, timeout }, site);
  const { status, failures, warnings, ms } = result;
  if (flags.junit) {
    const cases = [{ name: payload ?? result.event, status, engine: 'simulator' as const, failures, ms }];
    writeJunit(flags.junit, [withoutCases(basename(script), result.script, { status, warnings, cases })]);
  }
  if (flags.json) printJson(result);
  else {
    print(
      `${colour.bold(script)} on ${result.event}: exit ${result.exitCode ?? 'none'}, verdict ${result.verdict}, ${ms} ms`,
    );
    printSection('stdout', [result.stdout], 2);
    printSection('stderr', [result.stderr], 2);
    printRemarks({ failures, warnings, notes: [] });
    print(status === 'passed' ? colour.green('Passed.') : colour.red('Failed.'));
  }
  return status === 'passed' ? EXIT.fine : EXIT.findings;
}

function run(script: string | undefined, payload: string | undefined, flags: Flags): Promise<number> {
  const site = projectSite(flags.pluginDir);
  if (flags.watch && payload === '-')
    throw new UserError('--watch cannot read stdin again. Put the payload in a file.');
  if (flags.watch) return watch(site, [script ?? [], payload ?? []].flat());
  if (script === undefined || script.endsWith(CASES_SUFFIX)) {
    refuse(flags, FOR_SCRIPT, 'is for one script. Name it: hookwright test SCRIPT [PAYLOAD].');
    return testCases(site, script, flags);
  }
  refuse(flags, FOR_CASES, 'is for case files. Leave out the script, and choose a hook with --only NAME.');
  return testOneScript(site, script, payload, flags);
}

export function register(program: Command): void {
  program
    .command('test')
    .description('run the cases kept beside the hooks, or one script on one payload')
    .argument('[script]', 'a script in any language, or one case file')
    .argument('[payload]', "a JSON file, - for stdin, or a bundled sample's name")
    .option('--only <name>', 'test only this hook (repeatable)', repeated)
    .option('--case <text>', 'run only the case with this name, or with this in its name')
    .option('--verbose', 'show all that the hook printed in each case')
    .option('--watch', 'run again when a hook, a case or the settings change')
    .option('--require-cases', 'fail a handler that has no cases, for CI')
    .option('--host', 'run the cases in the real Claude Code, offline')
    .option('--stress', 'rerun them under the conditions that break hooks in the field')
    .option('--plugin-dir <folder>', "test this plugin's hooks too (repeatable)", repeated)
    .option('--junit <file>', 'also write the results as JUnit XML')
    .option('--json', 'print the results as JSON')
    .optionsGroup('For one script:')
    .option('--expect-exit <code>', 'its exit code (default: 0)', exitCode)
    .option('--expect-field <key[=value]>', 'a field of its JSON output, with dots (repeatable)', repeated)
    .option('--expect-silent', 'it prints nothing on stdout')
    .option('--malformed', 'send broken JSON')
    .option('--timeout <seconds>', `end it after this long (default: ${DEFAULT_TIMEOUT})`, seconds)
    .option('--event <name>', 'the event, where the payload names none')
    .option('--samples', "list the bundled samples' names")
    .addHelpText(
      'after',
      examples(
        'hookwright test --host',
        'hookwright test --only protect-files --stress',
        'hookwright test --case "force push" --verbose --watch',
        'hookwright test guard.py PreToolUse.Bash.dangerous --expect-exit 2',
      ),
    )
    .action(async (script: string | undefined, payload: string | undefined, flags: Flags) => {
      if (!flags.samples) process.exitCode = await run(script, payload, flags);
      else if (flags.json) printJson({ samples: [...SAMPLES.keys()] });
      else print([...SAMPLES.keys()].join('\n'));
    });
}
