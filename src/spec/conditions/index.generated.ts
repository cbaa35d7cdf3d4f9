// Written by `npm run build`. Do not edit.
export { dangerous } from './dangerous.ts';
export { fails } from './fails.ts';
export { gitPush } from './git-push.ts';
export { lacks } from './lacks.ts';
export { matches } from './matches.ts';
export { path } from './path.ts';
export { pipesDownload } from './pipes-download.ts';
export { prints } from './prints.ts';
export { projectHas } from './project-has.ts';
export { readOnly } from './read-only.ts';
export { reads, writes } from './reads-writes.ts';
export { runs } from './runs.ts';
export { secret } from './secret.ts';
