import type { SpecRule } from '../../spec/schema.ts';
import { defineRecipe } from '../recipe.ts';
import { nothingFound } from '../shared.ts';
import { RUNNERS } from '../toolchains.ts';

export const useRunner = defineRecipe({
  name: 'use-runner',
  group: 'Assist',
  summary: "Start tools through the project's runner: pytest becomes uv run pytest.",
  notFor: 'Swapping one program for another with different arguments: deny it with block-commands.',
  keywords:
    'uv poetry pdm pipenv bundle exec pnpm virtualenv venv rewrite prefix prepend wrap bare python pytest through',
  options: {
    runner: { kind: 'text', about: 'What goes in front, such as "uv run".', default: ({ runner }) => runner?.runner },
    programs: { kind: 'list', about: "The programs that get it. Default: the runner's usual ones." },
  },
  spec({ runner, programs }) {
    const rule = (prefix: string, usual: readonly string[], projectHas?: readonly string[]): SpecRule => ({
      at: 'PreToolUse',
      ...(projectHas && { when: { projectHas: [...projectHas] } }),
      do: { useRunner: { runner: prefix, programs: programs.length > 0 ? programs : [...usual] } },
    });
    if (!runner) {
      const rules = RUNNERS.map((each) => rule(each.runner, each.programs, each.markers));
      return { rules, notes: [nothingFound('runner', 'runner', RUNNERS)] };
    }
    const usual = (RUNNERS.find((each) => runner.startsWith(each.runner)) ?? RUNNERS[0])?.programs ?? [];
    const tryIt = `Ask Claude to run \`${programs[0] ?? usual[0]} --version\`.`;
    return { tryIt, rules: [rule(runner, usual)] };
  },
});
