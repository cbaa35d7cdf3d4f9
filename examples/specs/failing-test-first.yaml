name: failing-test-first
description: Enforce TDD, so that Claude does not write implementation without a failing test first.
purpose: enforce
timeout: 300
rules:
  - at: PreToolUse
    when:
      writes: [src/**, "!*.test.*", "!*.spec.*"]
      prints: if npm test >/dev/null 2>&1; then echo passing; fi
    do: { deny: Every test passes. First write a test that fails for want of this change. }
cases:
  - { name: deny code while all tests pass, write: src/a.js, stubs: { npm: { exit: 0 } }, expect: { verdict: block } }
  - { name: allow code once a test fails, write: src/a.js, stubs: { npm: { exit: 1 } }, expect: { silent: true } }
  - { name: allow a test, write: src/a.test.js, stubs: { npm: { exit: 0 } }, expect: { silent: true } }
