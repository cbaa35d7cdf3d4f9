"""Finds the statement of an SQL script that destroys data."""

from __future__ import annotations

import re


def end_of_quoted(sql: str, opener: str, start: int) -> int:
    """The end of the string, quoted name or comment whose text begins at `start`."""
    closer = {"--": "\n", "# ": "\n", "/*": "*/"}.get(opener, opener)
    end = sql.find(closer, start)
    while opener == "'" and end > 0 and sql[end - 1] == "\\" and re.match(r"\w", sql[end + 1 : end + 2]):
        end = sql.find(closer, end + 1)
    return len(sql) if end < 0 else end + len(closer)


def statements_of(sql: str) -> list[str]:
    """The statements, with `…` for whatever is quoted and without comments."""
    openers = re.compile(r"""(?i)['"`]|--|# |/\*|(\bDO\s{1,9})?\$\w{0,20}\$""")
    code, at, in_block = [], 0, False
    while found := openers.search(sql, at):
        code.append(sql[at : found.start()])
        # Dollar quotes hold text, or a function's body, except after DO, which runs it now.
        if found[1] or (in_block and found[0][0] == "$"):
            code.append(";")
            at, in_block = found.end(), not in_block
        else:
            code.append(" " if found[0][0] in "-#/" else " … ")
            at = end_of_quoted(sql, found[0], found.end())
    # Lines such as `\c shop` and `.mode csv` are the client's own, and end without a semicolon.
    plain = re.sub(r"(?im)^[ \t]*[\\.].*|^GO$", ";", "".join(code) + sql[at:])
    return [" ".join(statement.split()) for statement in plain.split(";")]


def levels_of(statement: str) -> list[str]:
    """The statement and each part of it in parentheses, all without their own inner parts."""
    opened, closed = [""], []
    for piece in re.split("([()])", statement):
        if piece == "(":
            opened.append("")
            continue
        if piece == ")" and len(opened) > 1:
            closed.append(opened.pop())
        opened[-1] += piece
    return [level.strip() for level in opened + closed]


def changes_every_row(sql: str) -> bool:
    if sql.startswith("WITH ") and (found := re.search(r"(?<=\) )(DELETE|UPDATE) ", sql)):
        sql = sql[found.start() :]
    changes_rows = sql.startswith("DELETE ") or (sql.startswith("UPDATE ") and " SET " in sql)
    is_limited = re.search(r"\b(WHERE|LIMIT|JOIN|TOP)\b", sql) and not re.search(r"\bWHERE (1 ?= ?1|TRUE|1)$", sql)
    return changes_rows and not is_limited


def destroys_data(statement: str) -> bool:
    sql = re.sub(r"^(BEGIN( TRANSACTION)?|EXPLAIN ANALYZE|USE \S+) ", "", statement.upper())
    if re.match("(EXPLAIN|HELP|GRANT|REVOKE|ALTER (PUBLICATION|EXTENSION)) ", sql):
        return False
    if re.search(r"\bDROP (TABLE|DATABASE|SCHEMA|KEYSPACE|OWNED|TABLESPACE)\b|^TRUNCATE |\bTRUNCATE TABLE ", sql):
        return True
    if sql.startswith("ALTER TABLE "):
        return bool(re.search(" DROP (?!CONSTRAINT|DEFAULT|NOT NULL|INDEX|KEY|FOREIGN|PRIMARY|CHECK|IDENTITY)", sql))
    return ("DELETE " in sql or "UPDATE " in sql) and any(map(changes_every_row, levels_of(sql)))


def destructive_statement(sql: str) -> str | None:
    return next(filter(destroys_data, statements_of(sql)), None)
