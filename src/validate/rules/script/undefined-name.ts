import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import { PYTHON_MODULES } from '../../../analysis/code/python-names.ts';
import { dependsOn, refusalsOf } from '../../../analysis/refusal-intent.ts';
import { closest } from '../../../support/closest.ts';
import type { Problem } from '../../rule.ts';
import { pythonGuard, pythonScript } from './support/examples.ts';
import { onItsFailure } from './support/on-failure.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

const PYTHON_SPELLINGS: Record<string, string> = { true: 'True', false: 'False', null: 'None' };

function* inCode(hook: AnalysedHook): Iterable<Problem> {
  for (const { at, name, language } of firstOfEach(hook.facts.undefinedNames, (use) => use.name)) {
    const spelling =
      language === 'python' && Object.hasOwn(PYTHON_SPELLINGS, name) && `Write ${PYTHON_SPELLINGS[name]}.`;
    const advice =
      spelling || (language === 'python' && PYTHON_MODULES.has(name) ? `Add import ${name}.` : 'Define or import it.');
    const message = `${name} is not defined, so the script crashes here and Claude Code ${onItsFailure(hook)}. ${advice}`;
    yield { at, message };
  }
}

/** A variable on which a refusal depends, and that is nearly the name of one that the script sets and never uses. */
function* inShell(hook: AnalysedHook): Iterable<Problem> {
  for (const { at, name, hasDefault } of firstOfEach(hook.facts.variables, (read) => read.name)) {
    if (hasDefault || !refusalsOf(hook).some((refusal) => dependsOn(refusal, `env.${name}`))) continue;
    const text = at.in === hook.configured.source ? hook.handler.command : at.in.text;
    const used = new Set(text.match(/(?<=\$\{?)\w+/g));
    const unused = (text.match(/\w+(?==["$`])/g) ?? []).filter((one) => !used.has(one));
    const meant = used.has(name) && closest(name, unused);
    if (meant) {
      const message = `Nothing sets ${name}, so it is empty and the hook never blocks on it. Did you mean ${meant}?`;
      yield { at, message };
    }
  }
}

export const undefinedName = scriptRule({
  id: 'undefined-name',
  summary: 'A hook uses a name that nothing defines.',
  explanation:
    'The script crashes when it gets there, which is often just when it should block. Claude Code takes the exit 1 for a broken hook and goes on. The usual cause is a missing import. In a shell, a misspelt variable is empty.',
  bad: pythonGuard(pythonScript(undefined, 'shlex.split(data["tool_input"]["command"])')),
  good: pythonGuard(),
  judge: (hook) => [...inCode(hook), ...inShell(hook)],
});
