import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { blockIf, changeDirectory, type Driver, PROMPT, runSetup } from './driver.ts';

// These events are triggered in the scratch folder, so that the user's project stays as it is.

export const CwdChanged: Driver = ({ wanted: { new_cwd } }) => {
  if (!existsSync(String(new_cwd))) return { skipped: `Claude cannot move to ${new_cwd}, which does not exist.` };
  return {
    args: ['--add-dir', String(new_cwd)],
    trigger: (session) => changeDirectory(session, new_cwd),
    firesLate: true,
  };
};

export const FileChanged: Driver = ({ scratch }) => {
  const watched = join(scratch, 'watched/file');
  return {
    files: { 'watched/file': '' },
    answer: (event) => (event === 'SessionStart' ? { watchPaths: [watched] } : undefined),
    async trigger(session): Promise<void> {
      await session.turn(PROMPT);
      await session.fired(() => writeFileSync(watched, String(performance.now())));
    },
  };
};

export const ConfigChange: Driver = ({ wanted, scratch }) => {
  if (wanted.source === 'policy_settings') return { skipped: 'Hookwright cannot change the managed policy.' };
  return {
    async trigger(session): Promise<void> {
      await session.turn(PROMPT);
      await session.fired(() => writeFileSync(join(scratch, 'config/settings.json'), '\n', { flag: 'a' }));
    },
    verdict: ({ result }) => blockIf(result.block !== undefined),
  };
};

export const DirectoryAdded: Driver = ({ scratch }) => ({
  files: { 'added/inner/file': '' },
  args: ['--add-dir', join(scratch, 'added')],
  async trigger(session): Promise<void> {
    await session.turn(PROMPT);
    await session.control.request({ subtype: 'register_repo_root', directory: join(scratch, 'added/inner') });
    await session.fired();
    await session.turn(PROMPT);
  },
});

export const WorktreeCreate: Driver = ({ wanted, scratch }) => {
  // Without a path from a hook, Claude Code would add a git worktree to the user's repository.
  const made = { worktreePath: join(scratch, 'worktree') };
  const enter = { tool: 'EnterWorktree', input: { name: 'scenario' } };
  const leave = { tool: 'ExitWorktree', input: { action: 'remove', discard_changes: true } };
  const isRemoval = wanted.hook_event_name === 'WorktreeRemove';
  return {
    files: { 'worktree/file': '' },
    answer: (event) => (event === 'WorktreeCreate' ? made : undefined),
    trigger: (session) => runSetup(session, enter, ...(isRemoval ? [leave] : [])),
    ...(!isRemoval && { fallback: made }),
    verdict: ({ toolResults }) => blockIf(!/^(Created|Exited and removed) worktree/.test(toolResults.at(-1) ?? '')),
  };
};

/** @alias */
export const WorktreeRemove = WorktreeCreate;
