// What a hook can use without I/O, as a process or inside Claude Code.
export type { EventName, Payload } from '../../src/claude/contract/payloads.ts';
export { approve, ask, block, blockOnce, context, deny, halt, output, rewrite, terminal, warn } from './decisions.ts';
export * from './entries/hook.generated.ts';
export type { Hook, Reply } from './hook.ts';
export { isInside, projectRelative, resolvePath } from './paths.ts';
export type { Place } from './place.ts';
export { redact } from './secrets.ts';
export { field, fieldText } from './text-conditions.ts';
