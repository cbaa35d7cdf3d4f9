import { folderAt, type RepositoryFiles } from '../files.ts';
import { DEPLOYING_NAME, type Script, scriptAt } from '../script.ts';
import { readDocuments, type YamlValue } from '../yaml-value.ts';

/** The `run` steps among these, through conditions and the file's own reusable commands. */
function runsIn(steps: YamlValue, commands: YamlValue, seen: Set<string> = new Set()): YamlValue[] {
  return steps.list.flatMap((step) => {
    const [name, body] = step.entries[0] ?? [step.text, step];
    if (name === 'run') return [body];
    if (name === 'when' || name === 'unless') return runsIn(body.get('steps'), commands, seen);
    return seen.has(name) ? [] : runsIn(commands.get(name, 'steps'), commands, seen.add(name));
  });
}

/** A job's working directory names the checkout first, as in `~/project/web`. */
function belowCheckout(files: RepositoryFiles, path: string): string {
  if (!/^[~/]/.test(path)) return folderAt('.', path);
  const parts = path.split('/');
  const tails = parts.map((_, index) => parts.slice(index + 2).join('/'));
  return tails.find((tail) => tail !== '' && files.isFolder(tail)) ?? '.';
}

function scriptsOf(files: RepositoryFiles, config: YamlValue, name: string, job: YamlValue): Script[] {
  const uses = config.get('workflows').entries.flatMap(([, workflow]) => workflow.get('jobs').list);
  // A context is how CircleCI hands secrets to a job.
  const hasContext = uses.some((use) => use.get(name, 'context').exists);
  const jobFolder = belowCheckout(files, job.get('working_directory').text);
  return runsIn(job.get('steps'), config.get('commands')).map((run) => {
    const own = run.get('working_directory').text;
    return scriptAt(run.get('command').or(run), {
      folder: /^[~/]/.test(own) ? belowCheckout(files, own) : folderAt(jobFolder, own),
      origin: 'ci',
      notRepeatable: DEPLOYING_NAME.test(name) ? 'deploys' : hasContext ? 'needs-secrets' : undefined,
      needsServices: job.get('docker').list.length > 1,
    });
  });
}

export function circleCi(files: RepositoryFiles): Script[] {
  return readDocuments(files, '.circleci', /config\.ya?ml$/).flatMap((config) =>
    config.get('jobs').entries.flatMap(([name, job]) => scriptsOf(files, config, name, job)),
  );
}
