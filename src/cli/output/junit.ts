import type { HookResult } from '../../cases/results.ts';
import { showPath } from './terminal.ts';

interface Entry {
  name: string;
  element?: 'failure' | 'error' | 'skipped';
  lines: readonly string[];
  ms?: number;
}

/** XML 1.0 has no spelling for most control characters. */
function escaped(text: string): string {
  return text
    .replace(/(?![\t\n\r])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD')
    .replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function entriesOf({ status, failures, notes, cases, stress }: HookResult): Entry[] {
  const elements: Record<string, Entry['element']> = { failed: 'failure', exposed: 'failure', skipped: 'skipped' };
  const whole: Entry = {
    name: 'the hook as a whole',
    element: status === 'error' ? 'error' : elements[status],
    lines: failures.length > 0 ? failures : notes,
  };
  return [
    ...(failures.length > 0 || cases.length === 0 ? [whole] : []),
    ...cases.map(({ name, status, failures, skipped = '', outcome, ms }) => ({
      name,
      element: elements[status],
      lines:
        status === 'skipped'
          ? [skipped]
          : [...failures, ...(outcome?.handlers.flatMap(({ stderr }) => stderr || []) ?? [])],
      ms,
    })),
    ...stress.map(({ condition, status, details }) => ({
      name: `stress: ${condition}`,
      element: elements[status],
      lines: details,
    })),
  ];
}

function totals(entries: readonly Entry[]): string {
  const amount = (element: Entry['element']): number => entries.filter((each) => each.element === element).length;
  return `tests="${entries.length}" failures="${amount('failure')}" errors="${amount('error')}" skipped="${amount('skipped')}"`;
}

function testCase(hook: HookResult, { name, element, lines, ms = 0 }: Entry): string {
  const start = `    <testcase classname="${escaped(hook.name)}" name="${escaped(name)}" file="${escaped(hook.file && showPath(hook.file))}" time="${ms / 1000}"`;
  if (!element) return `${start}/>`;
  const body = `<${element} message="${escaped(lines[0] ?? '')}">${escaped(lines.join('\n'))}</${element}>`;
  return `${start}>\n      ${body}\n    </testcase>`;
}

/** One suite for each hook. */
export function junitXml(hooks: readonly HookResult[]): string {
  const suites = hooks.flatMap((hook) => [
    `  <testsuite name="${escaped(hook.name)}" ${totals(entriesOf(hook))}>`,
    ...entriesOf(hook).map((entry) => testCase(hook, entry)),
    ...(hook.warnings.length > 0 ? [`    <system-out>${escaped(hook.warnings.join('\n'))}</system-out>`] : []),
    '  </testsuite>',
  ]);
  const all = totals(hooks.flatMap(entriesOf));
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="hookwright" ${all}>`,
    ...suites,
    '</testsuites>\n',
  ].join('\n');
}
