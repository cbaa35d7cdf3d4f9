// Finds the statement of an SQL script that destroys data.

/** The end of the string, quoted name or comment whose text begins at `start`. */
function endOf(sql: string, opener: string, start: number): number {
  const closer = opener === '--' || opener === '# ' ? '\n' : opener === '/*' ? '*/' : opener;
  let end = sql.indexOf(closer, start);
  while (opener === "'" && end > 0 && sql[end - 1] === '\\' && /\w/.test(sql[end + 1] ?? ''))
    end = sql.indexOf(closer, end + 1);
  return end < 0 ? sql.length : end + closer.length;
}

/** The statements, with `…` for whatever is quoted and without comments. */
function statementsOf(sql: string): string[] {
  const openers = /['"`]|--|# |\/\*|(\bDO\s{1,9})?\$\w{0,20}\$/gi;
  let [code, at, inBlock] = ['', 0, false];
  for (let match = openers.exec(sql); match; match = openers.exec(sql)) {
    const [opener, startsBlock] = match;
    code += sql.slice(at, match.index);
    // Dollar quotes hold text, or a function's body, except after DO, which runs it now.
    if (startsBlock || (inBlock && opener[0] === '$')) {
      [code, inBlock] = [`${code};`, !inBlock];
    } else {
      code += /^[-#/]/.test(opener) ? ' ' : ' … ';
      openers.lastIndex = endOf(sql, opener, openers.lastIndex);
    }
    at = openers.lastIndex;
  }
  // Lines such as `\c shop` and `.mode csv` are the client's own, and end without a semicolon.
  const plain = (code + sql.slice(at)).replace(/^[ \t]*[\\.].*|^GO$/gim, ';');
  return plain.split(';').map((statement) => statement.replace(/\s+/g, ' ').trim());
}

/** The statement and each part of it in parentheses, all without their own inner parts. */
function levelsOf(statement: string): string[] {
  const [open, closed]: [string[], string[]] = [[''], []];
  for (const piece of statement.split(/([()])/)) {
    if (piece === '(') open.push('');
    else if (piece === ')' && open.length > 1) closed.push(open.pop() ?? '');
    if (piece !== '(') open[open.length - 1] += piece;
  }
  return [...open, ...closed].map((level) => level.trim());
}

function changesEveryRow(level: string): boolean {
  const sql = level.startsWith('WITH ') ? level.slice(Math.max(0, level.search(/(?<=\) )(DELETE|UPDATE) /))) : level;
  const changesRows = /^DELETE \S/.test(sql) || (sql.startsWith('UPDATE ') && sql.includes(' SET '));
  return changesRows && (!/\b(WHERE|LIMIT|JOIN|TOP)\b/.test(sql) || /\bWHERE (1 ?= ?1|TRUE|1)$/.test(sql));
}

function destroys(statement: string): boolean {
  const sql = statement.toUpperCase().replace(/^(BEGIN( TRANSACTION)?|EXPLAIN ANALYZE|USE \S+) /, '');
  if (/^(EXPLAIN|HELP|GRANT|REVOKE|ALTER (PUBLICATION|EXTENSION)) /.test(sql)) return false;
  if (/\bDROP (TABLE|DATABASE|SCHEMA|KEYSPACE|OWNED|TABLESPACE)\b|^TRUNCATE |\bTRUNCATE TABLE /.test(sql)) return true;
  if (sql.startsWith('ALTER TABLE '))
    return / DROP (?!CONSTRAINT|DEFAULT|NOT NULL|INDEX|KEY|FOREIGN|PRIMARY|CHECK|IDENTITY)/.test(sql);
  return /DELETE |UPDATE /.test(sql) && levelsOf(sql).some(changesEveryRow);
}

export const destructiveStatement = (sql: string): string | undefined => statementsOf(sql).find(destroys);
