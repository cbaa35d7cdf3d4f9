import { type FoundSecret, secretsIn } from '../../runtime/node/secrets.ts';
import { readBytes } from '../claude/config/edit/atomic-write.ts';
import type { Resolved } from '../recipes/resolve.ts';
import { FAKE_SECRET } from '../spec/derive/examples.ts';
import { commandsOf, rulesOf } from '../spec/rules.ts';
import type { Spec } from '../spec/schema.ts';
import { askGit } from '../support/git.ts';
import { suspectsIn } from '../support/suspected-secrets.ts';
import { UserError } from '../support/user-error.ts';
import type { Layout } from './layout.ts';

const COMMAND_ADVICE = 'have the command read it from an environment variable, as in "$TOKEN"';

/** `advice` says what to do instead of committing it. */
type Finding = FoundSecret & { advice: string };

/** Every text in a value. With `named`, each stands after its key, which may mark it as a secret. */
function textsIn(value: unknown, named: boolean, key: string = ''): string[] {
  if (typeof value === 'string') return named ? [value, `${key}=${JSON.stringify(value)}`] : [value];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([name, item]) => textsIn(item, named, Array.isArray(value) ? key : name));
}

/** What is run or sent is judged by name and position too. Messages and patterns speak about secrets, so only by shape. */
function* findingsIn(spec: Spec, fromRepository: string): Generator<Finding> {
  const rules = rulesOf(spec);
  for (const rule of rules) {
    const { argument } = rule.action;
    const { secretAdvice } = rule.action.definition;
    const texts = [
      ...commandsOf(rule),
      spec.launcher?.join(' ') ?? '',
      ...(secretAdvice ? textsIn(argument, true) : []),
    ];
    const advice = secretAdvice ?? COMMAND_ADVICE;
    for (const found of texts.flatMap(suspectsIn))
      if (!fromRepository.includes(found.value)) yield { ...found, advice };
  }
  // A hook that looks for secrets needs made-up ones in its cases and exceptions.
  const conditions = rules.flatMap((rule) => [...rule.conditions, rule.action].map(({ name }) => name));
  const { cases, allow, ...rest } = spec;
  const isAboutSecrets = conditions.some((name) => name === 'secret' || name === 'matches' || name === 'scaffold');
  for (const text of textsIn([rest, !isAboutSecrets && cases, !conditions.includes('secret') && allow], false))
    for (const found of secretsIn(text, 'block'))
      if (found.value !== FAKE_SECRET) yield { ...found, advice: 'leave it out' };
}

/** Why git would take the files of the local scope, if it would. */
function localScopeFault({ root, site, settingsFile, folder }: Layout): string | undefined {
  const git = (...args: string[]): string =>
    askGit([...args, '--', settingsFile, folder], { cwd: root, env: site.env }).stdout;
  const [tracked] = git('ls-files').split('\n');
  if (tracked) return `git tracks ${tracked}. Run: git rm --cached ${tracked}`;
  const [rule] = git('check-ignore', '--verbose', '--no-index').match(/^.*:\d+:!.*(?=\t)/m) ?? [];
  return rule && `the rule ${rule} lets the local hooks into git. Narrow that rule.`;
}

/** Refuses a hook that would put a secret into a committed file. Returns a note on one that is there already. */
export function keepSecretsOutOfGit({ spec, options, defaulted }: Resolved, layout: Layout): string[] {
  if (layout.scope === 'user') return [];
  const findings = [...findingsIn(spec, defaulted.flatMap((key) => options[key] ?? []).join('\n'))];
  if (findings.length === 0) return [];
  const recorded = readBytes(layout.recordsFile)?.toString() ?? '';
  const added = findings.find(({ value }) => !recorded.includes(JSON.stringify(value).slice(1, -1)));
  const { kind, advice } = added ?? (findings[0] as Finding);
  const holds = `holds what looks like a secret (${kind})`;
  if (layout.scope === 'local') {
    const fault = localScopeFault(layout);
    if (fault && added) throw new UserError(`${spec.name} ${holds}, and ${fault}`);
    return [];
  }
  if (!added) return [`${layout.recordsFile} ${holds}. If it is one, revoke it, and move the hook to --scope local.`];
  throw new UserError(
    `${spec.name} ${holds}, and the files of the ${layout.scope} scope are committed. Nothing was written. ` +
      `Add it with --scope local, which stays out of git, or ${advice}.`,
  );
}
