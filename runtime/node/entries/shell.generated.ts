// Written by `npm run build`. Do not edit.
export { dangerous } from '../guards/dangerous.ts';
export { gitPush } from '../guards/commands.ts';
export { pipesDownload } from '../guards/commands.ts';
export { readOnly } from '../guards/read-only.ts';
export { reads } from '../guards/files.ts';
export { runs } from '../guards/commands.ts';
export { withRunner } from '../guards/with-runner.ts';
export { writes } from '../guards/files.ts';
export { writesSecret } from '../guards/written-secret.ts';
