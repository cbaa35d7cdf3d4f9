import { ONLY_GOOD_BLOCKS } from '../../examples.ts';
import { PYTHON_MODULES } from '../../script/code/python-names.ts';
import { pythonGuard, pythonScript } from './support/examples.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

const PYTHON_SPELLINGS: Record<string, string> = { true: 'True', false: 'False', null: 'None' };

export const undefinedName = scriptRule({
  id: 'undefined-name',
  severity: 'warning',
  summary: 'A Python or JavaScript hook uses a name that nothing defines.',
  explanation:
    'The script crashes when it gets there, which is often just when it should block. Claude Code takes the exit 1 for a broken hook and goes on. The usual cause is a missing import.',
  bad: pythonGuard(pythonScript(undefined, 'shlex.split(data["tool_input"]["command"])')),
  good: pythonGuard(),
  proof: ONLY_GOOD_BLOCKS,
  judge: ({ facts }) =>
    firstOfEach(facts.undefinedNames, ({ name }) => name).map(({ at, name, language }) => {
      const spelling =
        language === 'python' && Object.hasOwn(PYTHON_SPELLINGS, name) && `Write ${PYTHON_SPELLINGS[name]}.`;
      const advice =
        spelling ||
        (language === 'python' && PYTHON_MODULES.has(name) ? `Add import ${name}.` : 'Define or import it.');
      return {
        at,
        message: `${name} is not defined, so the script crashes here and Claude Code goes on without its answer. ${advice}`,
      };
    }),
});
