// Signs that a project is used with an agent that reads Claude Code's settings.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Source } from './model.ts';
import type { Site } from './site.ts';

const SIGNS = {
  'Copilot CLI': ['.github/copilot', '.github/hooks', '.github/copilot-instructions.md', '.copilot'],
  Cursor: ['.cursor', '.cursorrules'],
};

export type ReadingAgent = keyof typeof SIGNS;

/** The file or folder that shows the agent in use, if there is one. */
export function signOf(agent: ReadingAgent, { projectDir }: Site): string | undefined {
  return SIGNS[agent].find((name) => existsSync(join(projectDir, name)));
}

/** Whether teammates who use those agents get the hooks of this source. */
export const isReadByOthers = ({ kind }: Source): boolean => kind === 'project';
