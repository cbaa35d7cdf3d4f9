// Written by `npm run build`. Do not edit.
export { checkpoint } from './checkpoint.ts';
export { gitContext } from './git-context.ts';
export { http } from './http.ts';
export { restoreContext, saveContext } from './keep-context.ts';
export { log, logRefusals, summarise } from './logs.ts';
export { mcp } from './mcp.ts';
export { approve, ask, block, blockOnce, context, deny, halt, warn } from './messages.ts';
export { agent, prompt } from './model-judges.ts';
export { chat, notify } from './notify.ts';
export { redact } from './redact.ts';
export { run } from './run.ts';
export { scaffold } from './scaffold.ts';
export { setEnv } from './set-env.ts';
export { useRunner } from './use-runner.ts';
