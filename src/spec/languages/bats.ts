import type { Case, CaseEvent } from '../../cases/case-schema.ts';
import { eventOf, mapTexts, NEW_TEXT, scenarioOf } from '../../cases/case-to-scenario.ts';
import { EVENT_NAMES } from '../../claude/contract/events.ts';
import { matcherSubject, matches } from '../../claude/contract/matcher.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import { payloadOf } from '../../claude/contract/samples.ts';
import { readPackageFile } from '../../support/package-files.ts';
import type { HookFile, Registration } from '../built-hook.ts';
import { canStop } from '../can-stop.ts';
import { call, word } from './bash-literal.ts';
import { indented } from './language.ts';

/** A placeholder, which lib/bats.bash replaces with the test's own folder. */
const PROJECT = '/project';
const FOLDERS = { projectDir: PROJECT, homeDir: `${PROJECT}/home` };

function arrangeLines({
  files = {},
  git,
  changes = {},
  stubs = {},
  env = {},
  write,
  edit,
  read,
  content,
}: Case): string[] {
  const put = (tree: NonNullable<Case['files']>): string[] =>
    Object.entries(tree).map(([name, text]) =>
      text === false ? call('rm', '-f', '--', name) : call('put_file', name, text),
    );
  const named = write ?? edit ?? read;
  return [
    ...put(files),
    ...(git ? ['commit_project'] : []),
    ...put({ ...changes, ...(named && !named.startsWith('~') && { [named]: content ?? files[named] ?? NEW_TEXT }) }),
    ...Object.entries(env).map(([name, value]) => `export ${name}=${word(value)}`),
    ...Object.entries(stubs).map(([name, stub]) =>
      stub === 'missing'
        ? call('skip', `only hookwright test can take ${name} off PATH`)
        : call('stub', name, stub.exit ?? 0, stub.stdout ?? '', stub.stderr ?? ''),
    ),
  ];
}

function assertLines(
  { verdict = 'none', silent, ran = {}, files = {}, ...rest }: Case['expect'],
  event: EventName,
): string[] {
  const each = (name: string, texts: string | string[] = [], ...before: string[]): string[] =>
    [texts].flat().flatMap((text) => (text ? call(name, ...before, text) : []));
  return [
    // At an event that cannot be stopped, a block only delivers its reason.
    ...(canStop(event) ? [call('assert_decision', verdict)] : ['assert_success']),
    ...(silent ? ['assert_silent'] : []),
    ...[rest.claudeReads, rest.userSees, rest.stdout].flatMap((texts) => each('assert_says', texts)),
    ...each('assert_file_has', rest.envFile, '../env-file'),
    ...Object.entries(ran).map(([name, did]) => call(did ? 'assert_ran' : 'refute_ran', name)),
    ...Object.entries(files).flatMap(([name, texts]) => (texts === false ? [] : each('assert_file_has', texts, name))),
    ...each('refute_anywhere', rest.never),
  ];
}

type Handlers = readonly { event: EventName; matcher?: string }[];

function isTurnedAway(testCase: Case, handlers: Handlers): boolean {
  const scenario = scenarioOf(testCase, handlers, FOLDERS);
  const subject = matcherSubject(scenario.event, payloadOf(scenario));
  return handlers.some(({ event, matcher }) => event === scenario.event && !matches(matcher, event, subject));
}

function testLines(given: Case, handlers: Handlers): string[] {
  const testCase = mapTexts(given, (text) => text.replaceAll('{project}', PROJECT));
  const fire = (rule: CaseEvent): string => {
    const scenario = scenarioOf(rule, handlers, FOLDERS);
    return call('fire', scenario.rawStdin ?? JSON.stringify(payloadOf(scenario)));
  };
  const body = [
    ...(testCase.todo ? [`echo ${word(testCase.todo)}`, 'false'] : []),
    ...arrangeLines(testCase),
    ...[...(testCase.before ?? []), testCase].map(fire),
    ...assertLines(testCase.expect, eventOf(testCase, handlers)),
  ];
  // Bats evaluates a test's name, so only plain characters may stay in it.
  return [`@test "${testCase.name.replace(/[^\p{L}\p{N} ,.:/-]+/gu, ' ').trim()}" {`, ...indented(body), '}', ''];
}

/** A Bash hook's cases as bats tests. */
export function batsFiles(name: string, cases: readonly Case[], registrations: readonly Registration[]): HookFile[] {
  const handlers = registrations.map(({ event, group }) => ({ event, matcher: group.matcher }));
  // Bats runs the script without a matcher, so a case that the matcher rejects is sent as an event that the script ignores.
  const otherEvent = EVENT_NAMES.find((other) => handlers.every(({ event }) => event !== other));
  const tests = cases
    .map((each) => (isTurnedAway(each, handlers) ? { name: each.name, event: otherEvent, expect: each.expect } : each))
    .flatMap((each, index) => testLines({ ...each, name: `${index + 1}: ${each.name}` }, handlers));
  const head = [
    '#!/usr/bin/env bats',
    `# Run these with: bats ${name}.bats`,
    'load lib/bats',
    `export hook=${name}.sh`,
    '',
  ];
  return [
    { path: `${name}.bats`, text: [...head, ...tests].join('\n'), role: 'cases' },
    { path: 'lib/bats.bash', text: readPackageFile('runtime/bash/bats.bash'), role: 'runtime' },
  ];
}
