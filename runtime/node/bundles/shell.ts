// The exports of the vendored shell.cjs. It includes hook.cjs's, since each further file that a hook loads costs 1 ms.
export * from '../entries/hook.ts';
export * from '../entries/shell.ts';
