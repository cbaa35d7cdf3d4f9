// Programs that run the command in their arguments. The Python runtime, the script analysis and the repository
// scanner read this table too.
import { type ChildCommand, type Command, pathOf } from './model.ts';
import { among, entryFor, parseOptions } from './options.ts';
import { quoted } from './values.ts';

interface Wrapper {
  /** The options that take a value. */
  valued?: string;
  /** It wraps only under one of these subcommands. */
  subcommands?: string;
  /** Programs that it also runs with no subcommand. */
  direct?: string;
  /** Operands that stand before the command, such as a duration. */
  skip?: number;
  /** Options that name the folder to run in. */
  folder?: string;
  /** Options whose value is a shell script. */
  script?: string;
  /** Options with which nothing runs. */
  idle?: string;
}

export const WRAPPERS: Record<string, Wrapper> = {
  'sudo doas pkexec': {
    valued: '-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --chdir',
    folder: '-D --chdir',
    idle: '-l --list',
  },
  env: { valued: '-u -C -S -P --unset --chdir --split-string', folder: '-C --chdir', script: '-S --split-string' },
  'timeout gtimeout': { valued: '-s -k --signal --kill-after', skip: 1 },
  'nice ionice': { valued: '-n -c --adjustment --class' },
  'nohup setsid builtin busybox unbuffer chronic noglob fakeroot torsocks xvfb-run cross-env shx corepack': {},
  caffeinate: { valued: '-t -w' },
  command: { idle: '-v -V' },
  exec: { valued: '-a' },
  time: { valued: '-f -o --format --output' },
  stdbuf: { valued: '-i -o -e' },
  'strace ltrace': { valued: '-e -o -p -s' },
  'taskset chrt chroot gosu su-exec': { skip: 1 },
  flock: { valued: '-w -E -c --timeout', skip: 1, script: '-c' },
  script: { valued: '-c --command', skip: 1, script: '-c --command' },
  dotenv: { valued: '-e -v -c -f' },
  'npx bunx pnpx': { valued: '-p -c --package --prefix --call', script: '-c --call' },
  uvx: { valued: '-p --from --with --with-editable --with-requirements --python' },
  npm: { subcommands: 'exec x', valued: '-c -w --package --call --prefix --workspace', script: '-c --call' },
  'pnpm yarn bun': {
    subcommands: 'exec dlx x',
    direct: 'prisma rimraf',
    valued: '-C -F --dir --filter --cwd --package',
    folder: '-C --dir --cwd',
  },
  'uv poetry pipenv pdm hatch rye pixi pipx': {
    subcommands: 'run',
    valued:
      '-p -w -C --with --with-editable --with-requirements --python --project --directory --group --no-group ' +
      '--only-group --extra --no-extra --env-file --environment --index --index-url --package --spec',
    folder: '--directory',
  },
  'conda mamba micromamba doppler op railway': {
    subcommands: 'run',
    valued: '-n -p --name --prefix --project --env-file --environment',
  },
  'bundle composer rbenv pyenv asdf': { subcommands: 'exec' },
  'direnv mise aws-vault': { subcommands: 'exec', skip: 1 },
};

/** The command that a wrapper runs, or undefined when this is no wrapper. */
export function unwrap(command: Pick<Command, 'program' | 'args' | 'cwd'>): ChildCommand | undefined {
  const wrapper = entryFor(WRAPPERS, command.program);
  if (!wrapper) return undefined;
  const { valued, subcommands, skip = 0, folder = '', script = '', idle = '' } = wrapper;
  const stages = [parseOptions(command.args, valued, true)];
  const rest = (): string[] => stages.at(-1)?.operands ?? [];
  if (among(rest()[0], wrapper.direct ?? '')) return { argv: rest() };
  if (subcommands && !among(rest()[0], subcommands)) return undefined;
  for (let left = skip + (subcommands ? 1 : 0); left > 0; left--)
    stages.push(parseOptions(rest().slice(1), valued, true));
  if (stages.some(({ has }) => has(idle))) return undefined;

  const [target] = stages.flatMap(({ values }) => values(folder));
  const cwd = target === undefined ? undefined : pathOf(command, target);
  const [inline] = stages.flatMap(({ values }) => values(script));
  const further =
    command.program === 'env' && inline
      ? command.args.slice(command.args.findIndex((arg) => arg.endsWith(inline)) + 1).map(quoted)
      : [];
  if (inline !== undefined) return { script: [inline, ...further].join(' '), cwd };
  const start = rest().findIndex((arg) => !/^(\w+=|-$)/.test(arg));
  return start < 0
    ? undefined
    : { argv: rest().slice(start), cwd, sameShell: among(command.program, 'command builtin') };
}
