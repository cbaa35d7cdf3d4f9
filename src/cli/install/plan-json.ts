import { redact } from '../../../runtime/node/secrets.ts';
import type { Layout } from '../../install/layout.ts';
import type { Plan } from '../../install/plan.ts';
import { describePrepared, type HooksPlan, type PreparedHook } from '../../install/request.ts';
import type { Verification } from '../../install/verify.ts';
import { briefFinding } from '../../validate/finding.ts';
import { actionOf, diffLines, shownIn } from './plan-text.ts';

export function planJson({ layout, changes, kept, notes, problems }: Plan, written: boolean): object {
  return {
    scope: layout.scope,
    written,
    changes: changes.map((change) => {
      const { path, role, before, after } = change;
      const isShown = role !== 'runtime' && role !== 'records';
      const diff = isShown ? shownIn(layout, diffLines(before, after).join('\n')) : undefined;
      return { path, role, action: actionOf(change), diff };
    }),
    kept: kept.map(({ path, current, instead }) => ({ path, diff: instead && diffLines(current, instead).join('\n') })),
    notes,
    problems,
  };
}

export function hookJson(hook: PreparedHook, { scope }: Layout): object {
  const { options, language, delivery, needs, record } = hook;
  // In the other scopes, a hook that holds a secret is refused.
  const shown = (texts: readonly string[]): readonly string[] =>
    scope === 'local' || scope === 'user' ? texts.map(redact) : texts;
  const { sentences, onFailure, claudeReads, fires, cost } = describePrepared(hook);
  const { name, recipe } = record;
  return {
    name,
    recipe,
    options: Object.fromEntries(Object.entries(options).map(([key, values]) => [key, shown(values)])),
    language,
    observing: record.enforcing !== undefined,
    inProcess: !delivery.startsProcess,
    does: shown(sentences),
    posture: onFailure,
    claudeReads: shown(claudeReads),
    fires,
    cost,
    needs,
  };
}

export function hooksPlanJson(plan: HooksPlan, written: boolean): object {
  return { hooks: plan.hooks.map((hook) => hookJson(hook, plan.layout)), ...planJson(plan, written) };
}

export function verificationJson({ status, findings, tests, notVerified, agents }: Verification): object {
  return { status, findings: findings.map(briefFinding), tests, notVerified, agents };
}
