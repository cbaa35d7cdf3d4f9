import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import type { Problem } from '../../rule.ts';
import { allInCode, findInCode, mentions } from './support/code-search.ts';
import { shellGuard, shellScript } from './support/examples.ts';
import { mayRunOnMac } from './support/paths.ts';
import { scriptRule } from './support/script-rule.ts';

const BASH_4 =
  /(?<=^|[;&|({] *|\b(then|do|else) +|^[ \t]+)(mapfile|readarray|coproc|(declare|local|typeset) -[a-z]*[Angl]\w*|shopt -s globstar|wait -n)\b|\$\{\w+(\[[^\]]*\])?(,,?|\^\^?|@[QUL])\}|\$\{\w+\[-\d+\]\}|\[\[ -v | \|& | &>> ?|;;&/m;
const PYTHON_310 =
  /(?<=^[ \t]*)match [^=\n]+:(?=\s+case )|^(import|from) tomllib\b|^from datetime import .*\bUTC\b|\bdatetime\.UTC\b|\bexcept\*|isinstance\(\w+, \w+ \| \w+|^from (typing|enum) import .*\b(Self|TypeAlias|StrEnum)\b/m;
/** A union in a signature, or on a variable outside a function: both are evaluated. */
const UNION =
  /(?<=\bdef \w+\([^)]{0,400}|\) *-> *[\w[\], .]{0,80}|^\w+: *[\w[\], .]{0,80})(?<=(:|->)[\w[\], .]*)\b[\w\]]+ \| (None|str|int|bool|dict|list)\b/m;
const GNU_PROGRAMS = /^(timeout|tac|flock|setsid|shuf|nproc)$/;

function* lacking(hook: AnalysedHook): Iterable<Problem> {
  const { commands, launches } = hook.facts;
  const bash = !mentions(hook, /BASH_VERSI|homebrew.*bash/) && findInCode(hook, BASH_4, 'bash');
  if (bash)
    yield {
      at: bash.at,
      message: `macOS comes with bash 3.2, which has no ${bash.match[0].trim()}, so the hook fails there. Write it without.`,
    };

  const isSystemPython =
    launches.some(({ interpreter }) => interpreter === 'python3') &&
    !mentions(hook, /version_info|\b(uv|poetry|pdm|pipenv) run|venv\/bin\/python/);
  const python = findInCode(hook, PYTHON_310, 'python');
  const union = allInCode(hook, UNION, 'python').find(({ at }) => !/__future__ import .*annotations/.test(at.in.text));
  const starts = 'macOS comes with Python 3.9, where this fails, and Claude Code goes on without the hook.';
  if (isSystemPython && python)
    yield { at: python.at, message: `${starts} Write it without ${python.match[0].trim()}` };
  if (isSystemPython && union)
    yield { at: union.at, message: `${starts} Start the file with: from __future__ import annotations` };

  const program = commands.find(
    ({ name }) =>
      GNU_PROGRAMS.test(name) &&
      !mentions(hook, new RegExp(`(-v|which|type|hash)[ ("']+${name}|\\bg${name}|tail -r|sysctl`)),
  );
  if (program)
    yield {
      at: program.at,
      message: `macOS has no ${program.name}, so this command fails there. Test for it with command -v, or do without.`,
    };
}

export const notOnStockMac = scriptRule({
  id: 'not-on-stock-mac',
  summary: 'A hook needs bash 4, Python 3.10 or a GNU program, which a Mac lacks.',
  explanation:
    'macOS comes with bash 3.2 and Python 3.9, and without `timeout`, `tac` or `flock`. A guard that fails there lets the call through. It is a warning in files that others get, and a hint in your own settings unless this is a Mac. A script that tests the system or the version is left alone.',
  bad: shellGuard(shellScript(undefined, '[[ ${command,,} == *deploy* ]]')),
  proof: undefined,
  *judge(hook) {
    if (mentions(hook, /\b(uname|OSTYPE)\b/)) return;
    for (const problem of lacking(hook)) yield { ...problem, severity: mayRunOnMac(hook) ? 'warning' : 'info' };
  },
});
