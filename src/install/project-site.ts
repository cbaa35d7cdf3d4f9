import { withAuthoredPlugin } from '../cases/find-cases.ts';
import { currentSite, type Site } from '../claude/config/site.ts';
import { layoutFor, projectRoot } from './layout.ts';

/** The site at the root of the project or plugin that holds the current folder, since the user may be in a subfolder. */
export function projectSite(pluginDirs?: readonly string[]): Site {
  const here = currentSite(process.cwd(), pluginDirs);
  return withAuthoredPlugin({ ...here, projectDir: projectRoot(here) }, layoutFor(here, 'plugin').root);
}
