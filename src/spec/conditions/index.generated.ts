// Written by `npm run build`. Do not edit.
export { fails } from './fails.ts';
export { lacks } from './lacks.ts';
export { matches } from './matches.ts';
export { path } from './path.ts';
export { prints } from './prints.ts';
export { projectHas } from './project-has.ts';
export { reads, writes } from './reads-writes.ts';
export { secret } from './secret.ts';
export { dangerous, gitPush, pipesDownload, readOnly, runs } from './shell-commands.ts';
