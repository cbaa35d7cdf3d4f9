import { type AddPlan, planAdd } from './add.ts';
import type { Layout } from './layout.ts';
import type { HookRequest } from './request.ts';
import { forTeam, movedNote } from './team-guard.ts';

/** As `planAdd`, but a guard that is asked for in the project's module becomes a process. */
export function planAddForTeam(layout: Layout, requests: readonly HookRequest[], force?: boolean): AddPlan {
  const wanted = requests.map((request) => forTeam(request, layout));
  const plan = planAdd(layout, wanted, force);
  const notes = plan.hooks.flatMap(({ record }, at) => {
    if (wanted[at] === requests[at]) return [];
    return record.inProcess
      ? `${record.name} is off in a fresh clone. Make it a process with \`hookwright update ${record.name}\`.`
      : movedNote(record.name);
  });
  return { ...plan, notes: [...plan.notes, ...notes] };
}
