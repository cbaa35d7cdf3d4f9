// Written by `npm run build`. Do not edit.
export { fails, prints, run } from '../actions/commands.ts';
export { gitStatus } from '../actions/git-status.ts';
export { saveContext, savedContext } from '../actions/keep-context.ts';
export { log, summarise } from '../actions/logs.ts';
export { notify } from '../actions/notify.ts';
export { setEnv } from '../actions/set-env.ts';
export { projectHas } from '../actions/work-dir.ts';
