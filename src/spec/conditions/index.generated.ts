// Written by `npm run build`. Do not edit.
export { addsDependency } from './adds-dependency.ts';
export { adds, writesOutside } from './changes.ts';
export { path, reads, writes } from './files.ts';
export { badCommitMessage, branch, changesBranch, editsBranch, failsBefore, skipsHooks } from './git-workflow.ts';
export { once } from './once.ts';
export { fails, prints } from './own-commands.ts';
export { lacks, matches, toolWords } from './payload-fields.ts';
export { projectHas } from './project-has.ts';
export { secret, writesSecret } from './secret.ts';
export { dangerous, gitPush, pipesDownload, readOnly, runs } from './shell-commands.ts';
