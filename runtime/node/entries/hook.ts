export * from '../decision-api.ts';
export { type CommandOptions, type CommandResult, runCommand } from '../run-command.ts';
export { runHook } from '../run-hook.ts';
