// Written by `npm run build`. Do not edit.
export { adds } from '../guards/added-text.ts';
export { addsDependency } from '../guards/dependencies.ts';
export { badCommitMessage } from '../guards/commit-message.ts';
export { branch } from '../guards/branches.ts';
export { changesBranch } from '../guards/branches.ts';
export { dangerous } from '../guards/dangerous.ts';
export { editsBranch } from '../guards/branches.ts';
export { gitPush } from '../guards/commands.ts';
export { pipesDownload } from '../guards/commands.ts';
export { readOnly } from '../guards/read-only.ts';
export { reads } from '../guards/files.ts';
export { runs } from '../guards/commands.ts';
export { skipsHooks } from '../guards/skipped-hooks.ts';
export { withRunner } from '../guards/with-runner.ts';
export { writes } from '../guards/files.ts';
export { writesSecret } from '../guards/written-secret.ts';
