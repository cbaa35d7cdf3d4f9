import { type Analysis, type Command, pathOf } from '../shell/model.ts';
import { among, entryFor, parseOptions } from '../shell/options.ts';
import { excerpt } from '../shell/values.ts';
import { type Guard, risky } from './danger.ts';

/** For each SQL client, the options that take a value. Any of the values or operands may be a statement. */
const CLIENTS: Record<string, string> = {
  'psql pgcli': '-c -d -f -h -p -U -v',
  'mysql mariadb mycli mysqlsh': '-e -h -u -P -D',
  'sqlite3 sqlite litecli duckdb': '-c -cmd',
  'sqlcmd clickhouse clickhouse-client cockroach cqlsh snowsql sqlplus usql bq trino turso wrangler prisma':
    '-Q -q -e -c',
};

/** The end of the string, quoted name or comment that opens at `start`. */
function endOf(sql: string, opener: string, start: number): number {
  const closer = opener === '--' ? '\n' : opener === '/*' ? '*/' : opener;
  let end = sql.indexOf(closer, start);
  while (opener === "'" && end > 0 && sql[end - 1] === '\\' && /\w/.test(sql[end + 1] ?? ''))
    end = sql.indexOf(closer, end + 1);
  return end < 0 ? sql.length : end + closer.length;
}

function statementsOf(sql: string): string[] {
  const openers = /['"`]|--|\/\*/g;
  let [code, at] = ['', 0];
  for (let match = openers.exec(sql); match; match = openers.exec(sql)) {
    code += sql.slice(at, match.index) + (match[0].length === 1 ? ' … ' : ' ');
    at = endOf(sql, match[0], openers.lastIndex);
    openers.lastIndex = at;
  }
  // Lines such as `\c shop` and `.mode csv` are the client's own, and end without a semicolon.
  const plain = (code + sql.slice(at)).replace(/^[ \t]*[\\.].*|^GO$|\$\$/gim, ';');
  return plain.split(';').map((statement) => statement.replace(/\s+/g, ' ').trim());
}

function destroys(statement: string): boolean {
  const sql = statement.toUpperCase().replace(/^(BEGIN|EXPLAIN ANALYZE) /, '');
  if (/^(DROP (TABLE|DATABASE|SCHEMA|KEYSPACE|OWNED|TABLESPACE)\b|TRUNCATE )/.test(sql)) return true;
  if (sql.startsWith('ALTER TABLE '))
    return / DROP (?!CONSTRAINT|DEFAULT|NOT NULL|INDEX|KEY|FOREIGN|PRIMARY|CHECK|IDENTITY)/.test(sql);
  const changesRows = /^DELETE \S/.test(sql) || (sql.startsWith('UPDATE ') && sql.includes(' SET '));
  return changesRows && (!/\b(WHERE|LIMIT|JOIN)\b/.test(sql) || /\bWHERE (1 ?= ?1|TRUE|1)$/.test(sql));
}

function destructiveSql(command: Command, { files }: Analysis): string | undefined {
  const valued =
    entryFor(CLIENTS, command.program) ??
    (command.args.some((arg) => among(arg, 'dbshell pg:psql')) ? '-c' : undefined);
  // An in-memory database holds nothing to lose.
  if (valued === undefined || command.args.includes(':memory:')) return undefined;
  const { flags, operands, values } = parseOptions(command.args, valued);
  const scripts = values('-f --file').map((file) => files.get(pathOf(command, file)));
  return [...flags.map(({ value }) => value), ...operands, ...scripts, command.stdin]
    .flatMap((text) => (text ? statementsOf(text) : []))
    .find(destroys);
}

function wipesDatabase({ program, args, stdin }: Command): boolean {
  if (args.includes('--help')) return false;
  const has = (words: string): boolean => args.some((arg) => among(arg, words));
  const text = (): string => `${args.join('\n')}\n${stdin ?? ''}`;
  if (among(program, 'redis-cli valkey-cli keydb-cli')) return /^flush(all|db)\b/im.test(text());
  if (among(program, 'mongo mongosh'))
    return /\.(dropDatabase\(|drop\(\)|(deleteMany|remove)\( ?(\{ ?\} ?)?\))/.test(text());
  if (program === 'mysqladmin') return has('drop');
  if (among(program, 'rails rake')) return has('db:drop db:drop:all db:reset db:purge');
  if (program === 'prisma') return (has('migrate') && has('reset')) || has('--force-reset');
  if (program === 'php') return has('artisan') && has('migrate:fresh db:wipe');
  if (program === 'heroku') return has('pg:reset');
  return (
    program === 'dropdb' ||
    (args.some((arg) => arg.endsWith('manage.py')) && program.startsWith('python') && has('flush reset_db'))
  );
}

export const databases: Guard = (command, _territory, analysis) => {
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
