// Written by `npm run build`. Do not edit.
export { checkpoint } from '../actions/checkpoint.ts';
export { fails } from '../actions/commands.ts';
export { failsBefore } from '../actions/fails-before.ts';
export { gitStatus } from '../actions/git-status.ts';
export { isFirstTime } from '../actions/once.ts';
export { log } from '../actions/logs.ts';
export { maskResult } from '../actions/mask-result.ts';
export { notify } from '../actions/notify.ts';
export { postToChat } from '../actions/notify.ts';
export { prints } from '../actions/commands.ts';
export { projectHas } from '../actions/work-dir.ts';
export { run } from '../actions/commands.ts';
export { saveContext } from '../actions/keep-context.ts';
export { savedContext } from '../actions/keep-context.ts';
export { setEnv } from '../actions/set-env.ts';
export { summarise } from '../actions/logs.ts';
export { writesOutside } from '../actions/outside-project.ts';
