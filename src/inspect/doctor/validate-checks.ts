// What `validate` finds: in full where this machine is the cause, and otherwise only the rules' names.
import type { Site } from '../../claude/config/site.ts';
import type { Finding } from '../../validate/finding.ts';
import { brokenModule } from '../../validate/rules/config/broken-module.ts';
import { missingModule } from '../../validate/rules/config/missing-module.ts';
import { crlfLineEnds } from '../../validate/rules/script/crlf-line-ends.ts';
import { packageNotInstalled } from '../../validate/rules/script/package-not-installed.ts';
import { scriptNotExecutable } from '../../validate/rules/script/script-not-executable.ts';
import { scriptNotFound } from '../../validate/rules/script/script-not-found.ts';
import { scriptNotRead } from '../../validate/rules/script/script-not-read.ts';
import { unusableShebang } from '../../validate/rules/script/unusable-shebang.ts';
import { asArgument, type Check, orFine, shown } from './check.ts';

const CANNOT_START = [
  scriptNotFound,
  scriptNotExecutable,
  unusableShebang,
  crlfLineEnds,
  packageNotInstalled,
  missingModule,
  brokenModule,
].map(({ id }) => id);

/** A finding's message ends with a sentence of advice. */
const CAUSE_AND_ADVICE = /^(.*\.) ([A-Z].*)$/s;

function asCheck(site: Site, { rule, message, file, line, fix }: Finding): Check {
  const [, cause = message, advice = 'Run `hookwright validate`.'] = CAUSE_AND_ADVICE.exec(message) ?? [];
  const check = { message: `${shown(site, file)}:${line}: ${cause}`, file } as const;
  if (rule === scriptNotRead.id) return { ...check, status: 'skipped' };
  const chmod = fix && 'makeExecutable' in fix && `Run \`chmod +x ${asArgument(site, fix.makeExecutable)}\`.`;
  // What `validate` only warns of, since another machine may differ, is certain on this one.
  return { ...check, status: 'problem', fix: chmod || advice };
}

export function scriptChecks(site: Site, findings: readonly Finding[], hasScripts: boolean): Check[] {
  const faults = findings
    .filter(({ rule, handler }) => [...CANNOT_START, scriptNotRead.id].includes(rule) && !handler?.source.notLoaded)
    .map((finding) => asCheck(site, finding));
  const fine = hasScripts ? 'The scripts that the hooks name can be started.' : 'The hooks name no script files.';
  return orFine(faults, fine);
}

/** Errors in the hooks themselves, or a clean report would suggest that they work. Leaves out the `reported` files. */
export function hookChecks(findings: readonly Finding[], reported: readonly (string | undefined)[]): Check[] {
  const rules = findings
    .filter(
      ({ severity, rule, file }) => severity === 'error' && !CANNOT_START.includes(rule) && !reported.includes(file),
    )
    .map(({ rule }) => rule);
  if (rules.length === 0) return [];
  const message = `Some hooks do not do what is written, on any machine: ${[...new Set(rules)].join(', ')}.`;
  return [{ status: 'problem', message, fix: 'Run `hookwright validate`, which says where and why.' }];
}
