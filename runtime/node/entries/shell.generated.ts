// Written by `npm run build`. Do not edit.

export { gitPush, pipesDownload, runs } from '../guards/commands.ts';
export { dangerous } from '../guards/dangerous.ts';
export { reads, writes } from '../guards/files.ts';
export { readOnly } from '../guards/read-only.ts';
export { withRunner } from '../guards/with-runner.ts';
