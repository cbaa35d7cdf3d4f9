// The conditions that need a shell parse. Each gives the text that matched, or undefined.
export { gitPush, pipesDownload, runs } from '../guards/commands.ts';
export { dangerous } from '../guards/dangerous.ts';
export { reads, writes } from '../guards/files.ts';
export { readOnly } from '../guards/read-only.ts';
export { withRunner } from '../guards/with-runner.ts';
export { commandsIn, type SimpleCommand } from '../shell/analyse.ts';
