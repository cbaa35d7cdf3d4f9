// Stands in for node:child_process in the `validate` bundle, which seldom starts a program. Loading it is slow.
import type * as real from 'node:child_process';

// biome-ignore lint/style/useNodejsImportProtocol: the other spelling leads here
const load = (): typeof real => require('child_process');

export const spawn = (...args: Parameters<typeof real.spawn>): real.ChildProcess => load().spawn(...args);
export const spawnSync = (...args: Parameters<typeof real.spawnSync>): ReturnType<typeof real.spawnSync> =>
  load().spawnSync(...args);
