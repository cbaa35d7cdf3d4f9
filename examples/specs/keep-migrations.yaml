name: keep-migrations
description: Do not let Claude edit or change existing, old or applied migrations. New ones pass.
purpose: enforce
rules:
  - at: PreToolUse
    matcher: Write|Edit
    when: { path: [migrations/, db/migrate/], prints: "git ls-files -- {file}" }
    do: { deny: "{match} is in git, and may have been applied. Write a new migration." }
cases:
  - { name: deny an old one, git: true, files: { migrations/1.sql: old }, write: migrations/1.sql, expect: { verdict: block } }
  - { name: allow a new one, git: true, files: { migrations/1.sql: old }, write: migrations/2.sql, expect: { silent: true } }
