import { folderAt, type RepositoryFiles } from '../files.ts';
import { type Script, scriptAt } from '../script.ts';
import { readDocuments, type YamlValue } from '../yaml-value.ts';

function scriptsOf(job: YamlValue, folder: string): Script[] {
  const own = folderAt(folder, job.get('root').text);
  const inner = [
    ...job.get('commands').entries.map(([, command]) => command),
    ...job.get('jobs').list,
    ...job.get('group').list,
  ];
  const globs = job.get('glob').list.map(({ text }) => text);
  const where = { folder: own, origin: 'git-hook', globs: globs.length > 0 ? globs : undefined } as const;
  if (job.get('skip').text === 'true') return [];
  return [
    ...job
      .get('run')
      .list.map((run) => scriptAt(run, { ...where, text: run.text.replace(/\{(\w*files|\d)\}/g, '$FILES') })),
    ...inner.flatMap((each) => scriptsOf(each, own)),
  ];
}

export function lefthook(files: RepositoryFiles): Script[] {
  const configs = ['.', '.config'].flatMap((folder) => readDocuments(files, folder, /^\.?lefthook\.(ya?ml|json)$/));
  return configs.flatMap((config) => ['pre-commit', 'pre-push'].flatMap((hook) => scriptsOf(config.get(hook), '.')));
}
