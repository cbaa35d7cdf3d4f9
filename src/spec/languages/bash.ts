import { AGENTS } from '../../../runtime/node/agents.ts';
import { LOGGED_FIELDS } from '../../../runtime/node/call-record.ts';
import { failsClosed } from '../../../runtime/node/hook.ts';
import { KEY_FIELDS } from '../../../runtime/node/payload.ts';
import secrets from '../../../runtime/secret-patterns.json' with { type: 'json' };
import { DECISIONS } from '../../claude/contract/decisions.ts';
import { CONTEXT_CAP } from '../../claude/contract/limits.ts';
import { readPackageFile } from '../../support/package-files.ts';
import type { HookFile } from '../built-hook.ts';
import { withFileArgument } from '../command-line.ts';
import { CONDITIONS } from '../conditions.ts';
import {
  type Condition,
  hidesPrompt,
  MATCH,
  type ResolvedRule,
  type ScriptEntry,
  scriptEntries,
  usesAllow,
} from '../rules.ts';
import type { Spec } from '../schema.ts';
import { call, joinedBy, word } from './bash-literal.ts';
import { headerLines, indented, type Language, scaffoldComment } from './language.ts';

const FUNCTION_OF: Readonly<Record<string, string>> = { blockOnce: 'block_once', context: 'add_context' };
const IN_ACTIONS_FILE = ['prints', 'fails', 'run', 'gitContext', 'setEnv', 'log', 'notify'];

/** Syntax that jq's regular expressions lack, or read in another way than JavaScript's. */
const JAVASCRIPT_ONLY = /\\[uckp]|\[\^?\]|\(\?<[=!][^)]*[*+?{]|\[[^\]]*(\[:|&&)/;

function unsupportedIn({ conditions, action }: ResolvedRule): string[] {
  const inConditions = conditions.flatMap(({ name, argument }) => {
    if (CONDITIONS[name].parsesShell) return 'parsing shell commands';
    if (name === 'fails' && argument.skipUnchanged) return 'telling whether files have changed';
    return name === 'matches' && JAVASCRIPT_ONLY.test(argument.pattern) ? `the pattern /${argument.pattern}/` : [];
  });
  if (action.name === 'useRunner') return [...inConditions, 'parsing shell commands'];
  const readsTranscript = ['saveContext', 'restoreContext', 'summarise'].includes(action.name);
  return [...inConditions, ...(readsTranscript ? ['reading the transcript'] : [])];
}

function conditionCode({ commandTimeout }: ScriptEntry, { name, argument }: Condition): string {
  switch (name) {
    case 'projectHas':
      return call('project_has', ...argument);
    case 'path':
      return call('file_matches', ...argument);
    case 'matches':
      return call(name, argument.field, argument.pattern, ...(argument.ignoreCase ? ['i'] : []));
    case 'lacks':
      return call(name, argument.field, ...argument.sections);
    case 'secret':
      return 'has_secret';
    case 'prints':
      return call(name, commandTimeout, withFileArgument(argument));
    case 'fails':
      return call(name, commandTimeout, withFileArgument(argument.command), ...(argument.exitCodes ?? []));
    default:
      throw new Error(`${name} is not supported in Bash`);
  }
}

function actionLines(spec: Spec, entry: ScriptEntry, step: ResolvedRule): string[] {
  const { name, argument } = step.action;
  switch (name) {
    case 'run':
      return [call(name, entry.commandTimeout, withFileArgument(argument))];
    case 'gitContext':
      return ['git_context'];
    case 'setEnv':
      return [
        ...Object.entries(argument.variables ?? {}).map((pair) => call('set_env', ...pair)),
        ...(argument.path?.length ? [call('add_to_path', ...argument.path)] : []),
        'pass',
      ];
    case 'log':
      return [call('log_event', `${spec.name}.jsonl`, Math.ceil(argument.maxMegabytes * 1024 * 1024))];
    case 'notify':
      return [call(name, argument)];
    case 'scaffold': {
      const spelling = {
        field: (field: string) => `"$(field ${field})"`,
        decision: (kind: string) => FUNCTION_OF[kind] ?? kind,
      };
      const comment = scaffoldComment(step.event, argument, { ...spelling, verb: 'Call', nothing: 'pass' });
      return [...comment.map((line) => `# ${line}`), 'pass'];
    }
    default: {
      const decision = `${FUNCTION_OF[name] ?? name} ${joinedBy('match', String(argument).split(MATCH))}`;
      return [hidesPrompt(step) ? `${decision} '{"suppressOriginalPrompt": true}'` : decision];
    }
  }
}

function branchLines(spec: Spec, entry: ScriptEntry): string[] {
  const body = entry.steps.flatMap((step) => {
    const test = step.conditions.map((condition) => conditionCode(entry, condition)).join(' && ');
    const action = actionLines(spec, entry, step);
    return test ? [`if ${test}; then`, ...indented(action), 'fi'] : action;
  });
  return [`${entry.event})`, ...indented([...body, ';;'])];
}

/** What hook.jq needs to know of the contract, so that it stands once for all three runtimes. */
function factsFile(): HookFile {
  const facts = {
    decisions: DECISIONS,
    contextCap: CONTEXT_CAP,
    keyFields: KEY_FIELDS,
    loggedFields: LOGGED_FIELDS,
    agents: AGENTS,
    secrets,
  };
  return { path: 'lib/facts.json', text: `${JSON.stringify(facts, null, 2)}\n`, role: 'runtime' };
}

export const bash: Language = {
  extension: '.sh',
  launcher: ['bash'],
  needs: ['jq'],
  startCost: 'one Bash process with a few runs of jq (30 to 300 ms, by its version)',
  unsupported: (spec) => [...new Set(scriptEntries(spec).flatMap(({ steps }) => steps.flatMap(unsupportedIn)))],
  emit(spec) {
    const entries = scriptEntries(spec);
    const used = entries.flatMap(({ steps }) => steps.flatMap(({ conditions, action }) => [...conditions, action]));
    const sourced = ['common.sh', ...(used.some(({ name }) => IN_ACTIONS_FILE.includes(name)) ? ['actions.sh'] : [])];
    const isClosed = failsClosed(spec);
    const script = [
      '#!/usr/bin/env bash',
      // A comment that opens with the linter's name would be read as a directive.
      ...headerLines(spec).map((line) => `# ${line.replace(/^shellcheck/, 'ShellCheck')}`),
      '# shellcheck source-path=SCRIPTDIR disable=SC1091,SC2034,SC2154',
      ...sourced.map((file) => `source "$(dirname "$0")/lib/${file}" || exit ${isClosed ? 2 : 0}`),
      `${call('start_hook', spec.name, spec.purpose, isClosed ? 'closed' : 'open', entries[0]?.event ?? '')} "$@"`,
      '',
      ...(usesAllow(spec)
        ? ['# Exceptions, for a false stop.', `allow=(${(spec.allow ?? []).map(word).join(' ')})`, '']
        : []),
      'case $event in',
      ...indented(entries.flatMap((entry) => branchLines(spec, entry))),
      'esac',
      'pass',
      '',
    ];
    const vendored = [...sourced, 'secrets.jq', 'hook.jq', 'rules.sh', 'agents.sh', 'agents.jq'].map(
      (file): HookFile => ({ path: `lib/${file}`, text: readPackageFile('runtime/bash', file), role: 'runtime' }),
    );
    return { script: script.join('\n'), runtime: [...vendored, factsFile()] };
  },
};
