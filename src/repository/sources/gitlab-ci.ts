import { folderAt, type RepositoryFiles } from '../files.ts';
import { DEPLOYING_NAME, type Script, scriptAt } from '../script.ts';
import { readDocument, type YamlValue } from '../yaml-value.ts';

const MAIN_FILE = '.gitlab-ci.yml';
const DEEPEST_EXTENDS = 11;

/** The pipeline and the files of this repository that it includes. */
function documentsOf(files: RepositoryFiles): YamlValue[] {
  const paths = new Set([MAIN_FILE]);
  const documents: YamlValue[] = [];
  for (const path of paths) {
    const document = readDocument(files, path);
    documents.push(document);
    for (const item of document.get('include').list) {
      const included = folderAt('.', item.get('local').or(item).text.replace(/^\//, ''));
      const [, folder] = /^(.*)\/\*+\.ya?ml$/.exec(included) ?? [];
      for (const file of folder ? files.matching(folder, /\.ya?ml$/) : [included]) if (files.has(file)) paths.add(file);
    }
  }
  return documents;
}

function scriptsOf(name: string, job: YamlValue, jobs: ReadonlyMap<string, YamlValue>): Script[] {
  const lineage = new Set([job]);
  for (const each of lineage) {
    const parents = each.get('extends').list.flatMap(({ text }) => jobs.get(text) ?? []);
    if (lineage.size < DEEPEST_EXTENDS) for (const parent of parents.reverse()) lineage.add(parent);
  }
  const inherited = (key: string): YamlValue =>
    [...lineage, ...(jobs.get('default')?.list ?? [])].reduce((found, each) => found.or(each.get(key)), job.get(key));
  const title = `${name} ${inherited('stage').text}`;
  const deploys = inherited('environment').exists || inherited('release').exists || DEPLOYING_NAME.test(title);
  const needsSecrets =
    inherited('secrets').exists ||
    inherited('id_tokens').exists ||
    /\$\{?\w*(TOKEN|SECRET|PASSWORD|_KEY)/.test(inherited('variables').allText);
  let folder = '.';
  // The lines of a job share one shell, so a `cd` lasts.
  return [...inherited('before_script').list, ...inherited('script').list].map((line) => {
    const script = scriptAt(line, {
      folder,
      origin: inherited('when').text === 'manual' ? 'other-ci' : 'ci',
      notRepeatable: needsSecrets ? 'needs-secrets' : deploys ? 'deploys' : undefined,
      needsServices: inherited('services').exists,
    });
    const [, target] = /^cd ["']?([^\s"']+)/.exec(line.text) ?? [];
    if (target)
      folder = /^\$\{?CI_PROJECT_DIR/.test(target)
        ? folderAt('.', target.replace(/^[^/]+/, '.'))
        : folderAt(folder, target);
    return script;
  });
}

export function gitlabCi(files: RepositoryFiles): Script[] {
  const jobs = new Map(documentsOf(files).flatMap((document) => document.entries));
  const runnable = [...jobs].filter(([name]) => !/^(\.|default$|variables$)/.test(name));
  return runnable.flatMap(([name, job]) => scriptsOf(name, job, jobs));
}
