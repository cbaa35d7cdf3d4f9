import type { Plan } from '../../install/draft.ts';
import type { PreparedHook } from '../../install/request.ts';
import type { Verification } from '../../install/verify.ts';
import { describeHook } from '../../spec/describe.ts';
import { briefFinding } from '../../validate/finding.ts';
import { actionOf, diffLines, shownIn } from './plan-text.ts';

export function planJson({ layout, changes, kept, notes, problems }: Plan, written: boolean): object {
  return {
    scope: layout.scope,
    written,
    changes: changes.map((change) => {
      const { path, role, before, after } = change;
      const isShown = role !== 'runtime' && role !== 'records';
      return {
        path,
        role,
        action: actionOf(change),
        diff: isShown ? shownIn(layout, diffLines(before, after).join('\n')) : undefined,
      };
    }),
    kept: kept.map(({ path, current, instead }) => ({ path, diff: instead && diffLines(current, instead).join('\n') })),
    notes,
    problems,
  };
}

export function hookJson({ spec, options, language, needs, record }: PreparedHook): object {
  const observing = record.enforcing !== undefined;
  const inProcess = record.inProcess !== undefined;
  const { sentences, posture, claudeReads, fires, cost } = describeHook(spec, {
    language,
    observe: observing,
    inProcess,
  });
  const { name, recipe } = record;
  return {
    name,
    recipe,
    options,
    language,
    observing,
    inProcess,
    does: sentences,
    posture,
    claudeReads,
    fires,
    cost,
    needs,
  };
}

export function verificationJson({ status, findings, tests, notVerified }: Verification): object {
  return {
    status,
    findings: findings.map(briefFinding),
    tests,
    notVerified,
  };
}
