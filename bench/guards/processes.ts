import { table } from '../../scripts/docs/markdown.ts';
import { RECIPES } from '../../src/recipes/index.ts';
import { exampleSpec } from '../../src/recipes/resolve.ts';
import { CONDITIONS } from '../../src/spec/conditions.ts';
import { languagesFor } from '../../src/spec/languages/index.ts';
import { commandsOf, isScripted, rulesOf } from '../../src/spec/rules.ts';
import type { Spec } from '../../src/spec/schema.ts';
import {
  BLOCKED,
  bashCall,
  EMPTY_PYTHON,
  emptyNodeHook,
  HARMLESS,
  ourHook,
  payloadText,
  RIVAL,
  rivalGuard,
  stops,
} from './contenders.ts';
import { type Folders, peakMemory, start, timeInTurns } from './measure.ts';

const ROUNDS = Number(process.env.ROUNDS ?? 101);
const cell = (ms: number = Number.NaN, base: number = Number.NaN): string =>
  `${ms.toFixed(1)} ms, ${(ms / base).toFixed(2)}×`;

export function guardProcesses(arena: Folders): string {
  const guards = { 'dangerous-commands': ourHook(arena, 'dangerous-commands'), [RIVAL]: rivalGuard() };
  const inputs = [HARMLESS, BLOCKED].map((command) => bashCall(arena, command));
  for (const [name, line] of Object.entries(guards)) {
    const verdicts = inputs.map((input) => stops(start(arena, { line, input }).stdout));
    if (verdicts.join() !== 'false,true') throw new Error(`${name} gave the wrong verdicts: ${verdicts}`);
  }
  const lines = Object.entries({ 'An empty `.cjs` hook': emptyNodeHook(arena), ...guards });
  const runs = lines.flatMap(([, line]) => inputs.map((input) => ({ line, input })));
  const times = timeInTurns(arena, runs, ROUNDS);
  return table(
    ['Whole process', 'Harmless command', 'Blocked command', 'Peak memory'],
    lines.map(([name, line], index) => [
      name,
      cell(times[2 * index], times[0]),
      cell(times[2 * index + 1], times[1]),
      `${peakMemory(arena, { line, input: bashCall(arena, BLOCKED) }).toFixed(0)} MB`,
    ]),
  );
}

export function pythonGuards(arena: Folders): string {
  const names = ['protect-files', 'git-safety', 'block-commands', 'no-pipe-to-shell'];
  const input = bashCall(arena, HARMLESS);
  const runs = [EMPTY_PYTHON, ...names.map((name) => ourHook(arena, name, 'python'))].map((line) => ({ line, input }));
  const [base = Number.NaN, ...times] = timeInTurns(arena, runs, ROUNDS);
  const total = times.reduce((sum, time) => sum + time, 0);
  return table(
    ['Python guard', 'Harmless command, to `import json,re,sys`'],
    [...names.map((name, index) => [name, cell(times[index], base)]), ['All four', cell(total, base * names.length)]],
  );
}

/** Whether a hook parses no shell and starts no program. */
function isLight(spec: Spec): boolean {
  return rulesOf(spec).every(
    (rule) =>
      isScripted(rule) &&
      commandsOf(rule).length === 0 &&
      !['checkpoint', 'gitContext', 'notify', 'useRunner'].includes(rule.action.name) &&
      !rule.conditions.some(({ name }) => CONDITIONS[name].parsesShell),
  );
}

function typicalPayload(arena: Folders, spec: Spec): string {
  const [{ event, matcher = '' } = { event: 'Stop' as const }] = rulesOf(spec);
  const tool_input = { file_path: `${arena.projectDir}/a.ts`, content: 'export const answer = 42;\n'.repeat(40) };
  return payloadText(arena, event, matcher.includes('Write') ? { tool_name: 'Write', tool_input } : {});
}

export function lightProcesses(arena: Folders): string {
  const bases = { node: emptyNodeHook(arena), python: EMPTY_PYTHON };
  const rows = RECIPES.map(exampleSpec)
    .filter(isLight)
    .map((spec) => {
      const input = typicalPayload(arena, spec);
      const cells = (['node', 'python'] as const).map((language) => {
        if (!languagesFor(spec).includes(language)) return '';
        const runs = [bases[language], ourHook(arena, spec.name, language)].map((line) => ({ line, input }));
        const [base, ours] = timeInTurns(arena, runs, ROUNDS);
        return cell(ours, base);
      });
      return [spec.name, ...cells];
    });
  return table(['No shell, no program', 'Node, to an empty hook', 'Python, to `import json,re,sys`'], rows);
}
