import { withAuthoredPlugin } from '../cases/find-cases.ts';
import { currentSite, type Site } from '../claude/config/site.ts';
import { layoutFor, projectRoot } from '../install/layout.ts';

/** The session that has the hooks which a user in this folder means, who may be in a subfolder of a project or plugin. */
export function projectSite(pluginDirs?: readonly string[]): Site {
  const here = currentSite(process.cwd(), pluginDirs);
  return withAuthoredPlugin({ ...here, projectDir: projectRoot(here) }, layoutFor(here, 'plugin').root);
}
