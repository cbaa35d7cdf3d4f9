import { readDocument, type Value } from '../document.ts';
import type { Evidence, RepositoryFiles } from '../files.ts';
import { type Found, type Script, scriptAt } from '../script.ts';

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

function hooksIn(files: RepositoryFiles): Value[] {
  return files.matching('.', PRE_COMMIT_FILE).flatMap((file) =>
    readDocument(files, file)
      .get('repos')
      .list.flatMap((repo) => repo.get('hooks').list),
  );
}

/** The hooks that `pre-commit run --files` would run although they are not about that file. */
export function wholeProjectHooks(files: RepositoryFiles): string[] {
  const runsOnCommit = (hook: Value): boolean =>
    !hook.get('stages').exists || /commit$/m.test(hook.get('stages').allText);
  const ignoresFiles = (hook: Value): boolean =>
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

/** The ids of the hooks that these lines stand for. */
export function hooksAt(files: RepositoryFiles, evidence: readonly Evidence[]): string[] {
  const isQuoted = ({ file, lines: [line] }: Value): boolean =>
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

function scriptOf(hook: Value): Script {
  const [id, entry] = [hook.get('id'), hook.get('entry')];
  const args = hook.get('args').list.map(({ text }) => (/\s/.test(text) ? JSON.stringify(text) : text));
  const command = entry.text || (Object.hasOwn(COMMANDS, id.text) ? COMMANDS[id.text] : id.text);
  return scriptAt(entry.or(id), {
    text: [command, ...args].join(' '),
    folder: '.',
    origin: 'pre-commit',
    implied: !entry.exists || hook.get('pass_filenames').text !== 'false',
    globs: globsOf(hook.get('files').text),
  });
}

export function preCommit(files: RepositoryFiles): Found {
  return {
    scripts: hooksIn(files)
      .filter((hook) => hook.get('stages').allText !== 'manual')
      .map(scriptOf),
  };
}
