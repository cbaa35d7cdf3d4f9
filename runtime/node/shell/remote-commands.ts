// The commands that run in a container or on another machine.
import type { ChildCommand, Command } from './model.ts';
import { among, parseOptions } from './options.ts';

const CONTAINER_VALUED =
  '-e -u -w -v -p -f -H -l -m --env --env-file --user --workdir --volume --publish --file --name --network --mount ' +
  '--entrypoint --platform --project-name --profile --context --host --index --label --memory --cpus --link --add-host';

/** The command that `docker exec`, `docker compose run` and the like run in the container. */
export function inContainer({ args }: Command): ChildCommand[] {
  let rest = parseOptions(args, CONTAINER_VALUED, true).operands;
  if (among(rest[0], 'compose container')) rest = parseOptions(rest.slice(1), CONTAINER_VALUED, true).operands;
  if (!among(rest[0], 'exec run')) return [];
  const argv = parseOptions(rest.slice(1), CONTAINER_VALUED, true).operands.slice(1);
  return [{ argv: argv[0] === '--' ? argv.slice(1) : argv, remote: true }];
}

export function inPod({ args }: Command): ChildCommand[] {
  const { operands, dashesAt } = parseOptions(args, '-n -c --namespace --container --context --kubeconfig');
  return among(operands[0], 'exec run') ? [{ argv: operands.slice(dashesAt ?? 2), remote: true }] : [];
}

export function overSsh({ args, stdin }: Command): ChildCommand[] {
  const valued = '-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w';
  const [server, ...rest] = parseOptions(args, valued, true).operands;
  const words = parseOptions(rest, valued, true).operands;
  // That account's shell is the program.
  if (server?.startsWith('dokku@')) words.unshift('dokku');
  return [words.length ? { script: words.join(' '), remote: true } : { script: stdin ?? '', stdin: '', remote: true }];
}

/** The quoted line in `heroku run '…'`, `fly ssh console -C '…'` and the like. */
export function onPlatform({ args }: Command): ChildCommand[] {
  const at = args.findIndex((arg) => among(arg, 'run exec ssh'));
  const lines = at < 0 ? [] : args.slice(at).filter((arg) => arg.includes(' '));
  return lines.map((line) => ({ script: line.replace(/^--command=/, ''), remote: true }));
}
