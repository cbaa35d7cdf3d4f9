export type { HookInput } from '../../../src/claude/contract/tool-calls.ts';
export * from '../decision-api.ts';
export { type CommandOptions, type CommandResult, runCommand } from '../run-command.ts';
export { runHook } from '../run-hook.ts';
