export * from './entries/hook.ts';
