// The exports of the vendored actions.cjs. It includes hook.cjs's, since each further file that a hook loads costs 1 ms.
export * from '../entries/actions.ts';
export * from '../entries/hook.ts';
