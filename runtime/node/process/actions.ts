// A hook loads one file, since each further one costs a millisecond.
export * from '../entries/actions.ts';
export * from '../entries/hook.ts';
