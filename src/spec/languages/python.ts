import { type ResolvedRule, rulesOf, scriptEntries } from '../rules.ts';
import type { Spec } from '../schema.ts';
import { headerLines, type Language } from './language.ts';
import { pythonBody } from './python-body.ts';
import { escaped } from './python-literal.ts';
import { pythonPattern } from './python-pattern.ts';
import { pythonRunnerOf } from './python-runners.ts';
import { runtimeFor } from './python-runtime.ts';

/** Python looks in the script's folder first, so a hook with such a name would break every Python hook beside it. */
const LOADED_MODULES = `collections contextlib copyreg datetime enum fcntl fnmatch functools grp hashlib heapq json
  keyword locale math operator re reprlib select selectors signal sre_compile sre_constants sre_parse subprocess
  threading types warnings`.split(/\s+/);

function unsupportedIn({ conditions }: ResolvedRule): string[] {
  return conditions.flatMap(({ name, argument }) => {
    if (name === 'dangerous') return 'judging what a command destroys';
    if (name === 'readOnly') return 'proving that a command only reads';
    return name === 'matches' && !pythonPattern(argument.pattern) ? `the pattern /${argument.pattern}/` : [];
  });
}

function unsupported(spec: Spec): string[] {
  const steps = scriptEntries(spec).flatMap((entry) => entry.steps);
  const hidesModule = steps.length > 0 && LOADED_MODULES.includes(spec.name.toLowerCase());
  return [
    ...new Set(steps.flatMap(unsupportedIn)),
    ...(hidesModule ? [`a hook named ${spec.name}, like one of its own modules (--name gives it another)`] : []),
  ];
}

export const python: Language = {
  extension: '.py',
  launcher: ['python3'],
  completed: (launcher) => pythonRunnerOf(launcher)?.launcher ?? launcher,
  needs: [],
  startCost: 'one Python process (about 30 ms)',
  unsupported,
  emit(spec) {
    const isScaffold = rulesOf(spec).some(({ action }) => action.name === 'scaffold');
    const body = pythonBody(spec);
    const runtime = runtimeFor([...body.names, 'run_hook', 'os']);
    // A docstring, because Python takes "coding: …" in an opening comment for the file's encoding.
    const docstring = `"""${headerLines(spec)
      .map((line) => escaped(line))
      .join('\n')}\n"""`;
    const ending = isScaffold
      ? ['    sys.exit(run_hook(HOOK, ANSWER_TO))']
      : [
          "    # This skips Python's clean-up, a tenth of the run. Use sys.exit if you leave files open.",
          '    os._exit(run_hook(HOOK, ANSWER_TO))',
        ];
    const script = [
      docstring,
      '',
      '# ruff: noqa: E501, RUF100',
      // A formatter would make the script look edited to `update`. A scaffold will be edited anyway.
      ...(isScaffold ? [] : ['# fmt: off']),
      'from __future__ import annotations',
      '',
      ...runtime.imports,
      '',
      '# What the hook or its children print goes to stderr, where it cannot spoil the answer.',
      'ANSWER_TO = os.dup(1)',
      'if __name__ == "__main__":',
      '    os.dup2(2, 1)',
      ...body.lines,
      '',
      '',
      "# === The rest of this file is Hookwright's runtime (MIT): the parts that this hook needs. ===",
      ...(isScaffold ? ['# fmt: off'] : []),
      ...runtime.lines,
      '',
      '',
      'if __name__ == "__main__":',
      ...ending,
      '',
    ];
    return { script: script.join('\n'), ownPart: [docstring, ...body.lines].join('\n'), runtime: [] };
  },
};
