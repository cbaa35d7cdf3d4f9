import { type Analysis, type Command, pathOf } from '../shell/model.ts';
import { among, entryFor, parseOptions } from '../shell/options.ts';
import { excerpt } from '../shell/values.ts';
import { type Guard, risky } from './danger.ts';
import { destructiveStatement } from './sql.ts';

/** For each SQL client, the options that take a value. Any of the values or operands may be a statement. */
const CLIENTS: Record<string, string> = {
  'psql pgcli': '-c -d -f -h -p -U -v',
  'mysql mariadb mycli mysqlsh': '-e -h -u -P -D',
  'sqlite3 sqlite litecli duckdb': '-c -cmd',
  'sqlcmd clickhouse clickhouse-client cockroach cqlsh snowsql sqlplus usql bq trino turso wrangler prisma':
    '-Q -q -e -c',
};

function destructiveSql(command: Command, { files }: Analysis): string | undefined {
  const valued =
    entryFor(CLIENTS, command.program) ??
    (command.args.some((arg) => among(arg, 'dbshell pg:psql')) ? '-c' : undefined);
  // An in-memory database holds nothing to lose.
  if (valued === undefined || command.args.includes(':memory:')) return undefined;
  const { flags, operands, values } = parseOptions(command.args, valued);
  const scripts = values('-f --file').map((file) => files.get(pathOf(command, file)));
  return [...flags.map(({ value }) => value), ...operands, ...scripts, command.stdin]
    .map((text) => text && destructiveStatement(text))
    .find(Boolean);
}

function wipesDatabase({ program, args, stdin }: Command): boolean {
  if (args.includes('--help')) return false;
  const has = (words: string): boolean => args.some((arg) => among(arg, words));
  const text = (): string => `${args.join('\n')}\n${stdin ?? ''}`;
  if (among(program, 'redis-cli valkey-cli keydb-cli')) {
    const [action = stdin ?? ''] = parseOptions(
      args,
      '-h -p -a -n -u -s --user --pass --cacert --cert --key',
      true,
    ).operands;
    return /^flush(all|db)\b/im.test(action);
  }
  if (among(program, 'mongo mongosh'))
    return /\.(dropDatabase\(|drop\(\)|(deleteMany|remove)\( ?(\{ ?\} ?)?\))/.test(text());
  if (program === 'mysqladmin') return has('drop');
  if (among(program, 'rails rake')) return has('db:drop db:drop:all db:reset db:purge');
  if (program === 'prisma') return (has('migrate') && has('reset')) || has('--force-reset');
  if (program === 'php') return has('artisan') && has('migrate:fresh db:wipe');
  if (program === 'supabase') return has('db') && has('reset');
  if (program === 'heroku') return has('pg:reset');
  return (
    program === 'dropdb' ||
    (args.some((arg) => arg.endsWith('manage.py')) && program.startsWith('python') && has('flush reset_db'))
  );
}

export const databases: Guard = (command, _protectedPaths, analysis) => {
  const statement = destructiveSql(command, analysis);
  if (statement)
    return risky(
      `destroy data with "${excerpt(statement)}"`,
      'Check which database this is and back it up first. Limit a DELETE or UPDATE with WHERE.',
    );
  return wipesDatabase(command)
    ? risky('wipe a database', 'Check which database this is and back it up first.')
    : undefined;
};
