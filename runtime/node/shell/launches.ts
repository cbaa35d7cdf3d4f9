// The child commands that a command starts: a wrapped command, or a script that it is given as text.

import { commandsInCode } from './foreign-code.ts';
import { fd, find, interpreter, powershell, shell, switchUser, xargs } from './launchers.ts';
import { type Analysis, type ChildCommand, type Command, pathOf } from './model.ts';
import { entryFor, gitSubcommand, parseOptions } from './options.ts';
import { inContainer, inPod, onPlatform, overSsh } from './remote-commands.ts';
import { emptied, firstDownload, quoted } from './values.ts';
import { unwrap } from './wrappers.ts';

type Files = Analysis['files'];
type Launcher = (command: Command, files: Files) => Iterable<ChildCommand>;

function git({ args }: Command): ChildCommand[] {
  const { own, subcommand, rest } = gitSubcommand(args);
  const alias =
    subcommand &&
    own.values('-c').findLast((setting) => setting.toLowerCase().startsWith(`alias.${subcommand.toLowerCase()}=`));
  if (alias) {
    const text = alias.slice(alias.indexOf('=') + 1);
    const before = args.slice(0, -rest.length - 1).map((arg) => quoted(arg === alias ? 'alias.=' : arg));
    return [
      { script: [text[0] === '!' ? text.slice(1) : `git ${before.join(' ')} ${text}`, ...rest.map(quoted)].join(' ') },
    ];
  }
  const [action, ...words] = parseOptions(rest, '', true).operands;
  if (subcommand === 'submodule' && action === 'foreach')
    return [{ script: parseOptions(words, '', true).operands.join(' ') }];
  if (subcommand === 'bisect' && action === 'run') return [{ argv: words }];
  return subcommand === 'rebase'
    ? parseOptions(rest, '-x --exec')
        .values('-x --exec')
        .map((script) => ({ script }))
    : [];
}

const LAUNCHERS: Record<string, Launcher> = {
  'sh bash zsh dash ksh ash fish csh tcsh source .': shell,
  'su runuser': switchUser,
  'python python2 python3 py tsx ts-node node nodejs perl ruby php deno bun': interpreter,
  'awk gawk mawk nawk': ({ args }) => commandsInCode(parseOptions(args, '-F -v').operands[0] ?? ''),
  eval: ({ args }) => [{ script: args.join(' '), sameShell: true }],
  trap: ({ args }) => [{ script: parseOptions(args).operands[0] ?? '', deferred: true }],
  watch: ({ args }) => [{ script: parseOptions(args, '-n --interval', true).operands.join(' ') }],
  'xargs parallel': xargs,
  find,
  'fd fdfind': fd,
  git,
  ssh: overSsh,
  'heroku fly flyctl kamal gcloud vagrant dokku ddev lando': onPlatform,
  'docker podman nerdctl docker-compose': inContainer,
  'kubectl oc': inPod,
  'powershell pwsh cmd': powershell,
  'iex invoke-expression': ({ args, stdin }) => [
    { script: args.join(' ') || (stdin ?? ''), powershell: true, stdin: '' },
  ],
};

export function launchesOf(command: Command, files: Files): Iterable<ChildCommand> {
  const { program, name, args, stdin } = command;
  const wrapped = unwrap(command);
  if (wrapped) return [wrapped];
  // `$SUDO rm …` runs rm whether the variable is empty or holds a wrapper.
  if (emptied(name) === '' && /^[a-z]/.test(args[0] ?? '') && /sudo|doas|root/i.test(name)) return [{ argv: args }];
  // `sudo -s` and `sudo -i` start a shell that reads the input.
  if (program === 'sudo' && stdin) return [{ script: stdin, stdin: '' }];
  const ownScript = name.includes('/') ? files.get(pathOf(command, name)) : undefined;
  // A downloaded file with another name is more likely a compiled program.
  const isProgram =
    ownScript && firstDownload(ownScript) && !/\.(sh|bash|py|pl|rb|js|ps1)$|install|setup/.test(program);
  if (ownScript !== undefined && !isProgram && !/^#!.*(python|node|perl|ruby)/.test(ownScript))
    return [{ script: ownScript, args }];
  return entryFor(LAUNCHERS, program.replace(/^(python3)\.\d+$/, '$1'))?.(command, files) ?? [];
}
