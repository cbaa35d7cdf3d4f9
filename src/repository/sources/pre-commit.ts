import { shellWord } from '../../support/shell-quote.ts';
import type { Evidence, RepositoryFiles } from '../files.ts';
import { type Script, scriptAt } from '../script.ts';
import { onOneLine } from '../tools/regex-to-globs.ts';
import { readDocuments, type YamlValue } from '../yaml-value.ts';

export const PRE_COMMIT_FILE = /^\.pre-commit-config\.ya?ml$/;

/** The hooks whose id is not their command. */
const COMMANDS: Readonly<Record<string, string>> = {
  ruff: 'ruff check',
  'ruff-check': 'ruff check',
  'ruff-format': 'ruff format',
  'black-jupyter': 'black',
  'biome-ci': 'biome ci',
  'biome-check': 'biome check',
  'biome-format': 'biome format',
  'biome-lint': 'biome lint',
  fmt: 'cargo fmt',
  'cargo-fmt': 'cargo fmt',
  'go-fmt': 'gofmt',
  'go-fumpt': 'gofumpt',
  'go-imports': 'goimports',
  terraform_fmt: 'terraform fmt',
  'shfmt-src': 'shfmt',
};

/** The ids of hooks that change no file, unless an argument tells them to write. */
const READ_ONLY_IDS =
  /^(check|detect|forbid|validate|no)-|^python-(check|no|use)-|^rst-|(lint|check)(-cli2?|-py|-docker|-system)?$|^(debug-statements|name-tests-test|mypy|pyright|flake8|pyflakes|py(code|doc)style|bandit|codespell|gitleaks|zizmor|vulture|xo|standard|ruff)$/;
const WRITES = /(^|\s)(--(\w+-)?(fix|write|apply|auto-?correct|in-place)\S*|-[wiaA]|fix)(\s|$)/;

const configsIn = (files: RepositoryFiles): YamlValue[] => readDocuments(files, '.', PRE_COMMIT_FILE);
const hooksOf = (config: YamlValue): YamlValue[] => config.get('repos').list.flatMap((repo) => repo.get('hooks').list);
const hooksIn = (files: RepositoryFiles): YamlValue[] => configsIn(files).flatMap(hooksOf);

/** The hooks that `pre-commit run --files` would run although they are not about that file. */
export function wholeProjectHooks(files: RepositoryFiles): string[] {
  const runsOnCommit = (hook: YamlValue): boolean =>
    !hook.get('stages').exists || /commit$/m.test(hook.get('stages').allText);
  const ignoresFiles = (hook: YamlValue): boolean =>
    hook.get('pass_filenames').text === 'false' ||
    hook.get('always_run').text === 'true' ||
    /^(no-commit-to-branch|clippy|cargo-check|golangci-lint(-full)?|go-unit-tests)$/.test(hook.get('id').text);
  return [
    ...new Set(
      hooksIn(files)
        .filter((hook) => runsOnCommit(hook) && ignoresFiles(hook))
        .map((hook) => hook.get('id').text),
    ),
  ];
}

/** The hooks that are not known to leave files as they are. */
export function writingHooks(files: RepositoryFiles): string[] {
  const ruffFixes = files.projects
    .flatMap((folder) => files.matching(folder, /^(pyproject|\.?ruff)\.toml$/))
    .some((file) => files.find(file, /^\s*fix(-only)?\s*=\s*true/));
  const isReadOnly = (hook: YamlValue): boolean => {
    const command = commandOf(hook);
    if (/\bruff\b/.test(command) && (command.includes('format') || (ruffFixes && !command.includes('--no-fix'))))
      return false;
    // These have `--write` or the like in their own definition, and a task can hold any command.
    if (/^biome (check|lint)|^(npm|pnpm|yarn|bun) (?!exec)|^(make|just|task|rubocop)\b/.test(command)) return false;
    const names = hook.get('entry').exists ? command.split(/[\s/]/) : [hook.get('id').text];
    return names.some((name) => READ_ONLY_IDS.test(name)) && !WRITES.test(command);
  };
  return hooksIn(files)
    .filter((hook) => !isReadOnly(hook))
    .map((hook) => hook.get('id').text);
}

/** The ids of the hooks that are defined on these lines. */
export function hooksAt(files: RepositoryFiles, evidence: readonly Evidence[]): string[] {
  const isQuoted = ({ file, lines: [line] }: YamlValue): boolean =>
    evidence.some((each) => each.file === file && each.line === line);
  return hooksIn(files)
    .filter((hook) => isQuoted(hook.get('entry').or(hook.get('id'))))
    .map((hook) => hook.get('id').text);
}

/** The globs for the simplest patterns: a folder, a list of endings, or both. */
function globsOf(pattern: string): string[] | undefined {
  const [whole, folder = '', endings] =
    /^(?:\^([\w/-]+\/))?(?:(?:\^?\.[*+])?\\\.\(?([\w|]+)\)?\$)?$/.exec(pattern) ?? [];
  if (!whole) return undefined;
  return endings ? endings.split('|').map((ending) => `${folder}**/*.${ending}`) : [folder];
}

function commandOf(hook: YamlValue): string {
  const id = hook.get('id').text;
  const command = hook.get('entry').text || (Object.hasOwn(COMMANDS, id) ? COMMANDS[id] : id);
  return [command, ...hook.get('args').list.map(({ text }) => shellWord(text))].join(' ');
}

/** What the whole configuration or the hook leaves out: by `exclude`, or by a `files` that gave no globs. */
function excludesOf(config: YamlValue, hook: YamlValue): string[] {
  const only = [config.get('files').text, globsOf(hook.get('files').text) ? '' : hook.get('files').text];
  return [
    ...[config, hook].map((each) => onOneLine(each.get('exclude').text)),
    ...only.map((pattern) => pattern && `^(?!.*(?:${onOneLine(pattern)}))`),
  ].filter(Boolean);
}

function scriptOf(config: YamlValue, hook: YamlValue): Script {
  const [id, entry] = [hook.get('id'), hook.get('entry')];
  return scriptAt(entry.or(id), {
    text: commandOf(hook),
    excludes: excludesOf(config, hook),
    folder: '.',
    origin: 'pre-commit',
    getsFileNames: !entry.exists || hook.get('pass_filenames').text !== 'false',
    globs: globsOf(hook.get('files').text),
  });
}

export function preCommit(files: RepositoryFiles): Script[] {
  return configsIn(files).flatMap((config) =>
    hooksOf(config)
      .filter((hook) => hook.get('stages').allText !== 'manual')
      .map((hook) => scriptOf(config, hook)),
  );
}
