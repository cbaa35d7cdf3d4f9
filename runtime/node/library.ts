// `hookwright/hook`: all of the runtime in one module.
export * from './entries/actions.ts';
export * from './entries/hook.ts';
export * from './entries/shell.ts';
