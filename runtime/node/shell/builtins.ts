// The commands that change the shell itself.
import { joinPath } from '../paths.ts';
import type { Place } from '../place.ts';
import { type Command, lookUp, pathOf, type Shell } from './model.ts';
import { among, parseOptions } from './options.ts';
import { SOMETHING, sealed } from './values.ts';

function changeFolder({ program, args }: Command, shell: Shell, place: Place): void {
  const [target] = parseOptions(args.filter((arg) => !/^-(literal)?path$/i.test(arg))).operands;
  const previous = shell.cwd;
  if (among(program, 'popd pop-location')) {
    shell.cwd = shell.folderStack?.folder ?? previous;
    shell.folderStack = shell.folderStack?.below;
  } else if (target === '-') shell.cwd = pathOf(shell, lookUp(shell.variables, 'OLDPWD')?.[0] ?? '.');
  else shell.cwd = target === undefined ? joinPath(place.homeDir) : pathOf(shell, target);
  if (target && /^(\/|[a-z]:)/i.test(target) && !target.includes('..')) shell.jumped = true;
  if (among(program, 'pushd push-location')) shell.folderStack = { folder: previous, below: shell.folderStack };
  shell.variables.own.set('OLDPWD', [sealed(previous)]);
}

/** After a test such as `[ -n "$OUT" ]` or `${OUT:?}`, the script has dealt with the variable being empty. */
export function noteChecks(test: string, shell: Shell): void {
  for (const [, tested, required] of test.matchAll(/-[dnze] "?\$\{?(\w+)(?::?-)?\}?"?(?=\s|$)|\$\{(\w+):\?/g))
    shell.checked.add(tested ?? required ?? '');
}

/** Applies a builtin to the shell, and says whether the command was one. Such a command prints nothing. */
export function applyBuiltin(command: Command, shell: Shell, place: Place): boolean {
  const { program, args, stdin } = command;
  if (among(program, 'cd chdir pushd popd set-location push-location pop-location'))
    changeFolder(command, shell, place);
  else if (program === 'unset') for (const name of args) shell.variables.own.set(name, ['']);
  else if (program === 'shift') shell.positional = shell.positional.slice(Number(args[0] ?? 1), 1000);
  else if (program === 'set' && args[0] === '--') shell.positional = args.slice(1);
  else if (program === 'set') {
    shell.strict ||= args.some((arg) => /^(nounset$|-\w*u)/.test(arg));
    shell.exitsOnError ||= args.some((arg) => /^(errexit$|-\w*e)/.test(arg));
  } else if (among(program, ': [ test')) noteChecks(command.text.slice(0, 1000), shell);
  else if (among(program, 'mapfile readarray'))
    shell.variables.own.set(args.at(-1) ?? '', (stdin || SOMETHING).split('\n').filter(Boolean));
  else if (program === 'read') {
    const { operands } = parseOptions(args, '-d -n -N -p -t -u');
    const line = operands.length === 1 ? /^[^\n]*/.exec(stdin ?? '')?.[0].trim() : undefined;
    for (const name of operands) shell.variables.own.set(name, [line || SOMETHING]);
  } else return among(program, 'export local declare readonly typeset true false exit return mkdir');
  return true;
}
