import { type AddPlan, planAddWithFallback } from './add.ts';
import { findOverlaps } from './find-overlaps.ts';
import type { Layout } from './layout.ts';
import { projectNotes } from './repository-warnings.ts';
import type { HookRequest } from './request.ts';

/** Returns a function that makes the plan. It is called to show the plan, and again under the lock to carry it out. */
export function addPlanner(layout: Layout, requests: readonly HookRequest[], force?: boolean): () => AddPlan {
  let remarks: string[] | undefined;
  return () => {
    const plan = planAddWithFallback(layout, requests, force);
    remarks ??= plan.changes.length > 0 ? [...findOverlaps(layout, plan.hooks), ...projectNotes(plan)] : [];
    return { ...plan, notes: [...plan.notes, ...remarks] };
  };
}
