import { UserError } from '../support/user-error.ts';
import { syncCodex } from './agents/codex.ts';
import { deliveryOf } from './delivery/index.ts';
import type { Layout } from './layout.ts';
import { Draft, type Plan } from './plan.ts';
import { planDisableOther, planEnableOther } from './switch-handler.ts';

export function planDisable(layout: Layout, name: string): Plan {
  const draft = new Draft(layout);
  const record = draft.record(name);
  if (!record) return planDisableOther(layout, name);
  deliveryOf(record).disable(draft, record);
  syncCodex(draft, record, 'off');
  return draft.plan('records');
}

/** Puts a disabled hook back as it was, or makes one that observes enforce. */
export function planEnable(layout: Layout, name: string): Plan {
  const draft = new Draft(layout);
  const record = draft.record(name);
  if (!record) return planEnableOther(layout, name);
  for (const file of record.script ? [record.script, ...record.runtime] : []) {
    if (!draft.read(draft.pathOf(file)))
      throw new UserError(`${draft.pathOf(file)} is missing. Restore it with: hookwright update ${name}`);
  }
  deliveryOf(record).enable(draft, record);
  syncCodex(draft, record, 'on');
  return draft.plan('settings');
}
