name: typecheck-after-edit
description: Run the typechecker (tsc) after every edit of TypeScript, and report type errors.
purpose: assist
timeout: 120
rules:
  - at: PostToolUse
    matcher: Write|Edit
    when: { path: ["*.{ts,tsx}"], fails: { command: tsc --noEmit } }
    do: { block: "The edit was made, and the type checker reports:\n{match}" }
cases:
  - { name: report an error, write: a.ts, stubs: { tsc: { exit: 1, stdout: error TS2322 } }, expect: { claudeReads: TS2322 } }
  - { name: say nothing when it passes, write: a.ts, stubs: { tsc: { exit: 0 } }, expect: { silent: true } }
