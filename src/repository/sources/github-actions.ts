import { folderAt, type RepositoryFiles } from '../files.ts';
import { DEPLOYING_NAME, type Script, scriptAt } from '../script.ts';
import { readDocument, type YamlValue } from '../yaml-value.ts';

/** The command that an action stands for. */
const ACTIONS: Readonly<Record<string, (input: (name: string) => string) => string>> = {
  'astral-sh/ruff-action': (input) => `ruff ${input('args') || 'check'}`,
  'chartboost/ruff-action': (input) => `ruff ${input('args') || 'check'}`,
  'psf/black': (input) => `black ${input('options')}`,
  'golangci/golangci-lint-action': () => 'golangci-lint run',
  'actions-rs/cargo': (input) => `cargo ${input('command')} ${input('args')}`,
  'actions-rust-lang/rustfmt': () => 'cargo fmt --check',
  'pre-commit/action': () => 'pre-commit run --all-files',
  'ludeeus/action-shellcheck': () => 'shellcheck',
  'gitleaks/gitleaks-action': () => 'gitleaks',
  'trufflesecurity/trufflehog': () => 'trufflehog',
};

const STARTS_CONTAINERS = /\bdocker[ -]compose\b.* up\b|\bdocker run\b.* (-d|--detach)\b/;
const SECRET = /\bsecrets(\.\w+|\[)/g;
/** Set for a whole job to fetch packages or to report, and not for its checks. */
const INCIDENTAL_SECRET = /GITHUB_TOKEN|GH_TOKEN|CODECOV|COVERALLS|TURBO|NX_CLOUD|SONAR|NPM_TOKEN|GRADLE|DEVELOCITY/i;

export function workflowFiles(files: RepositoryFiles): string[] {
  return files.matching('.github/workflows', /\.ya?ml$/);
}

function runsOnEachChange(on: YamlValue): boolean {
  const events = [...on.entries.map(([event]) => event), ...on.list.map(({ text }) => text)];
  const onlyTags = on.get('push', 'tags').exists && !on.get('push', 'branches').exists;
  return events.some(
    (event) => /^(pull_request|merge_group|workflow_call)/.test(event) || (event === 'push' && !onlyTags),
  );
}

function stepsOf(workflow: YamlValue, id: string, job: YamlValue): Script[] {
  const sharedSecrets = `${workflow.get('env').allText}\n${job.get('env').allText}`.match(SECRET) ?? [];
  const jobNeedsSecrets = sharedSecrets.some((name) => !INCIDENTAL_SECRET.test(name));
  const jobDeploys = job.get('environment').exists || (DEPLOYING_NAME.test(id) && !/test|check|lint/i.test(id));
  const defaults = job
    .get('defaults', 'run', 'working-directory')
    .or(workflow.get('defaults', 'run', 'working-directory'));
  const isRelease = DEPLOYING_NAME.test(workflow.file) && !/test|ci\b/.test(workflow.file);
  const origin =
    runsOnEachChange(workflow.get('on')) && !isRelease && !/windows/i.test(job.get('runs-on').text) ? 'ci' : 'other-ci';
  const needsServices = job.get('services').exists || STARTS_CONTAINERS.test(job.get('steps').allText);
  return job.get('steps').list.flatMap((step) => {
    const input = (name: string): string => step.get('with', name).text;
    const action = ACTIONS[step.get('uses').text.split('@')[0]?.toLowerCase() ?? ''];
    const needsSecrets = !action && (jobNeedsSecrets || step.allText.match(SECRET));
    const folder = action ? input('working-directory') : step.get('working-directory').or(defaults).text;
    const where = {
      origin,
      folder: folderAt('.', folder.replace(/^\$\{\{\s*github\.workspace\s*\}\}/, '.')),
      notRepeatable: needsSecrets ? 'needs-secrets' : jobDeploys ? 'deploys' : undefined,
      needsServices,
    } as const;
    if (action) return [scriptAt(step.get('uses'), { ...where, text: action(input) })];
    if (/^(pwsh|powershell|cmd|python|node)/.test(step.get('shell').text)) return [];
    return step.get('run').list.map((run) => scriptAt(run, where));
  });
}

export function githubActions(files: RepositoryFiles): Script[] {
  return workflowFiles(files).flatMap((file) => {
    const workflow = readDocument(files, file);
    return workflow.get('jobs').entries.flatMap(([id, job]) => stepsOf(workflow, id, job));
  });
}
