// What a check needs before it can run on a fresh machine.

export type Has = (path: string) => boolean;

export interface Toolchain {
  name: string;
  /** GitLab's image, and GitHub's step, that bring it. */
  image: string;
  action?: { uses: string; with: Record<string, string> };
  install: string[];
  /** What goes in front of a program that the project's packages bring. */
  launcher?: string;
}

interface Kind {
  programs: RegExp;
  /** Programs that come with the project's packages, and so are not on PATH. */
  packaged?: RegExp;
  manifests: string[];
  toolchain(programs: readonly string[], has: Has): Toolchain;
}

const COREPACK = ['npm install --global --force corepack', 'corepack enable'];
const PYTHON_TOOLS = /^(pytest|ruff|mypy|pyright|black|isort|flake8|pylint|tox|nox|pre-commit)$/;

function node(programs: readonly string[], has: Has): Toolchain {
  const uses = (manager: string, ...locks: string[]): boolean => programs.includes(manager) || locks.some(has);
  const file = ['.nvmrc', '.node-version'].find(has);
  const version: Record<string, string> = file ? { 'node-version-file': file } : { 'node-version': 'lts/*' };
  const base = { name: 'node', image: 'node:lts', action: { uses: 'actions/setup-node@v4', with: version } };
  if (uses('pnpm', 'pnpm-lock.yaml')) return { ...base, install: [...COREPACK, 'pnpm install'], launcher: 'pnpm exec' };
  if (uses('yarn', 'yarn.lock')) return { ...base, install: [...COREPACK, 'yarn install'], launcher: 'yarn' };
  if (uses('bun', 'bun.lock', 'bun.lockb'))
    return { ...base, install: ['npm install --global bun', 'bun install'], launcher: 'bun run' };
  return { ...base, install: [has('package-lock.json') ? 'npm ci' : 'npm install'], launcher: 'npx --no --' };
}

function python(programs: readonly string[], has: Has): Toolchain {
  const version: Record<string, string> = has('.python-version')
    ? { 'python-version-file': '.python-version' }
    : { 'python-version': '3.x' };
  const base = { name: 'python', image: 'python:3', action: { uses: 'actions/setup-python@v5', with: version } };
  const manager = ['uv', 'poetry', 'pdm'].find((name) => programs.includes(name) || has(`${name}.lock`));
  if (manager) {
    const install = [`pip install ${manager}`, manager === 'uv' ? 'uv sync' : `${manager} install`];
    return { ...base, install, launcher: `${manager} run` };
  }
  const lists = ['requirements.txt', 'requirements-dev.txt'].filter(has).map((file) => `-r ${file}`);
  const own = lists.length === 0 && ['pyproject.toml', 'setup.py'].some(has) ? ['-e .'] : [];
  const wanted = [...lists, ...own, ...new Set(programs.filter((name) => PYTHON_TOOLS.test(name)))];
  return { ...base, install: wanted.length > 0 ? [`pip install ${wanted.join(' ')}`] : [] };
}

const KINDS: readonly Kind[] = [
  {
    programs: /^(node|npm|npx|pnpm|yarn|bun)$/,
    packaged: /^(eslint|prettier|biome|oxlint|tsc|jest|vitest|commitlint)$/,
    manifests: ['package.json'],
    toolchain: node,
  },
  {
    programs: /^(python3?|pip3?|uv|poetry|pdm)$/,
    packaged: PYTHON_TOOLS,
    manifests: ['pyproject.toml', 'setup.py', 'requirements.txt'],
    toolchain: python,
  },
  {
    programs: /^(go|gofmt)$/,
    manifests: ['go.mod'],
    toolchain: () => ({
      name: 'go',
      image: 'golang',
      action: { uses: 'actions/setup-go@v5', with: { 'go-version-file': 'go.mod' } },
      install: [],
    }),
  },
  {
    programs: /^(cargo|rustfmt)$/,
    manifests: ['Cargo.toml'],
    toolchain: () => ({ name: 'rust', image: 'rust', install: ['rustup component add clippy rustfmt'] }),
  },
];

/** Without arguments, these check nothing or start in watch mode. */
const USUAL_ARGUMENTS: ReadonlyMap<string, string> = new Map(
  Object.entries({ eslint: '.', prettier: '--check .', vitest: 'run', ruff: 'check', mypy: '.', black: '--check .' }),
);

export const programOf = (command: string): string => command.split(' ')[0] ?? '';

const kindOf = (program: string): Kind | undefined =>
  KINDS.find(({ programs, packaged }) => programs.test(program) || packaged?.test(program));

export const isKnownProgram = (command: string): boolean => kindOf(programOf(command)) !== undefined;

export interface PreparedCheck {
  command: string;
  toolchains: Toolchain[];
}

/** Each command as it starts in this project. One such as `make test` may need anything that the project uses. */
export function prepareChecks(commands: readonly string[], has: Has): PreparedCheck[] {
  const programs = commands.map(programOf);
  return commands.map((given) => {
    const kind = kindOf(programOf(given));
    const kinds = kind ? [kind] : KINDS.filter(({ manifests }) => manifests.some(has));
    const toolchains = kinds.map(({ toolchain }) => toolchain(programs, has));
    const launcher = kind?.packaged?.test(programOf(given)) ? toolchains[0]?.launcher : undefined;
    return { command: [launcher, given, USUAL_ARGUMENTS.get(given)].filter(Boolean).join(' '), toolchains };
  });
}
