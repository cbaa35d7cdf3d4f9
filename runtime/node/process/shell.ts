// A hook loads one file, since each further one costs a millisecond.
export * from '../entries/hook.ts';
export * from '../entries/shell.ts';
