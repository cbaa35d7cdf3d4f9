import { failsClosed } from '../../../runtime/node/hook.ts';
import { readPackageFile } from '../../support/package-files.ts';
import { fieldPath, messageParts, shellCommand } from '../placeholders.ts';
import { type ScriptEntry, scriptEntries, usesAllow } from '../rules.ts';
import type { Spec } from '../schema.ts';
import { call, joinedBy, word } from './bash-literal.ts';
import { headerLines, indented, type Language } from './language.ts';
import { runtimeFor } from './vendored.ts';
import { type BashWriter, codeOf } from './writer.ts';

const FUNCTION_OF: Readonly<Record<string, string>> = { blockOnce: 'block_once', context: 'add_context' };

/** One event's branch of the script's `case`. Adds the runtime functions that it calls to `called`. */
function branchLines(spec: Spec, entry: ScriptEntry, called: Set<string>): string[] {
  const body = entry.rules.flatMap((rule) => {
    const writer: BashWriter = {
      spec,
      rule,
      call(name, ...values) {
        called.add(name);
        return call(name, ...values);
      },
      callWithCommand: (name, command, ...values) =>
        writer.call(name, entry.commandTimeout, shellCommand(command, spec), ...values),
      decision: (kind) => FUNCTION_OF[kind] ?? kind,
      message(text) {
        const { texts, names } = messageParts(text, spec);
        const expansion = (name: string): string =>
          name === 'match' ? `\${${name}}` : `$(${call('field_text', fieldPath(name))})`;
        return joinedBy(names.map(expansion), texts);
      },
    };
    const test = rule.conditions
      .map((each) => (each.definition.isNegated ? 'unless ' : '') + codeOf(each, 'bash', writer))
      .join(' && ');
    const action = [codeOf(rule.action, 'bash', writer)].flat();
    return test ? [`if ${test}; then`, ...indented(action), 'fi'] : action;
  });
  return [`${entry.event})`, ...indented([...body, ';;'])];
}

export const bash: Language = {
  extension: '.sh',
  launcher: ['bash'],
  needs: ['jq'],
  startCost: 'one Bash process with a few runs of jq (30 to 300 ms, by its version)',
  emit(spec) {
    const entries = scriptEntries(spec);
    const called = new Set<string>();
    const branches = entries.flatMap((entry) => branchLines(spec, entry, called));
    const actions = readPackageFile('runtime/bash', 'actions.sh');
    const sourced = [
      'common.sh',
      ...([...called].some((name) => actions.includes(`\n${name}() {`)) ? ['actions.sh'] : []),
    ];
    const isClosed = failsClosed(spec);
    const script = [
      '#!/usr/bin/env bash',
      // A comment that opens with the linter's name would be read as a directive.
      ...headerLines(spec).map((line) => `# ${line.replace(/^shellcheck/, 'ShellCheck')}`),
      '# Add code only below start_hook. Anything printed above it would spoil the answer.',
      '# shellcheck source-path=SCRIPTDIR disable=SC1091,SC2034,SC2154',
      ...sourced.map((file) => `source "$(dirname "$0")/lib/${file}" || exit ${isClosed ? 2 : 0}`),
      `${call('start_hook', spec.name, spec.purpose, isClosed ? 'closed' : 'open', entries[0]?.event ?? '')} "$@"`,
      '',
      ...(usesAllow(spec)
        ? ['# Exceptions, for a false stop.', `allow=(${(spec.allow ?? []).map(word).join(' ')})`, '']
        : []),
      'case $event in',
      ...indented(branches),
      'esac',
      'pass',
      '',
    ];
    return { script: script.join('\n'), runtime: runtimeFor('hook.sh', script.join('\n')) };
  },
};
