import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import { dependsOn, refusalsOf } from '../../../analysis/refusal-intent.ts';
import { hookEnv, requiredPrograms } from '../../../analysis/required-programs.ts';
import { findProgram } from '../../../support/find-program.ts';
import { anchored, PYTHON_FILE, pythonGuard, withCommand } from './support/examples.ts';
import { onItsFailure } from './support/on-failure.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

const OTHER_SYSTEMS =
  /^(osascript|afplay|say|open|pbcopy|terminal-notifier|notify-send|paplay|aplay|xdg-open|powershell(\.exe)?|pwsh|cmd(\.exe)?)$/;

const sorted = (name: string): string => [...name].sort().join('');

/** A script without its folder, a name that Debian and macOS lack, or an interpreter with its letters swapped. */
const isWrongAnywhere = (name: string): boolean =>
  /\.(sh|py|[cm]?[jt]s)$|^python(3\.[0-5])?$/.test(name) ||
  ['python', 'python3', 'node', 'bash'].some((known) => known !== name && sorted(known) === sorted(name));

const lookedUp = new WeakMap<object, Map<string, boolean>>();

function isInstalled(name: string, { configuration }: AnalysedHook): boolean {
  const known = lookedUp.get(configuration) ?? new Map<string, boolean>();
  lookedUp.set(configuration, known);
  if (!known.has(name)) known.set(name, Boolean(findProgram(name, hookEnv(configuration))));
  return known.get(name) as boolean;
}

export const programNotFound = scriptRule({
  id: 'program-not-found',
  summary: 'A program that the hook needs is not on the PATH of this machine.',
  explanation:
    'Without its interpreter the hook does not start, and without `jq` a shell guard sees an empty command and lets it through. Install the program, or have the script check for it and exit 2. `validate` gives only a hint, since the machine that runs Claude Code may not be this one, and `doctor` reports it. A name that is wrong on most machines, such as `python` or a script without its folder, is a warning.',
  bad: { ...pythonGuard(), ...withCommand(`python3.0 ${anchored(PYTHON_FILE)}`) },
  good: pythonGuard(),
  *judge(hook) {
    const refusals = refusalsOf(hook);
    // A guard that exits 0 when its JSON parser is missing still guards nothing.
    const gates = hook.facts.programs.filter(
      ({ name }) => name === 'jq' && refusals.length > 0 && refusals.every((one) => dependsOn(one, 'program.jq')),
    );
    for (const { at, name } of firstOfEach([...requiredPrograms(hook), ...gates], (program) => program.name)) {
      if (!/^[\w.+-]+$/.test(name) || isInstalled(name, hook)) continue;
      const advice =
        name === 'python' && isInstalled('python3', hook) ? 'Write python3.' : 'Install it, or correct its name.';
      const message = `${name} is not on PATH here, so this step fails and Claude Code ${onItsFailure(hook)}. ${advice}`;
      const severity = OTHER_SYSTEMS.test(name) && refusals.length > 0 ? 'info' : 'warning';
      yield { at, message, severity, isAboutThisMachine: !isWrongAnywhere(name) };
    }
  },
});
