name: keep-tests
description: Stop Claude from skipping tests, or deleting or removing test files.
purpose: enforce
rules:
  - at: PreToolUse
    when: { adds: { patterns: ['\b(it|test|describe)\.(skip|only)\b', '\bx(it|describe)\(', 'mark\.skip'] } }
    do: { deny: "This adds {match}. Make the test pass, or tell the user why it cannot." }
  - at: PreToolUse
    when: { runs: [rm, git rm, unlink], writes: ["*.test.*", "*.spec.*", test_*.py, "*_test.go", tests/, test/] }
    do: { deny: Tests are not to be deleted. Ask the user. }
cases:
  - { name: deny a skip, write: a.test.js, content: "it.skip('x', () => {})", expect: { verdict: block } }
  - { name: deny a deletion, bash: rm -f a.test.js, expect: { verdict: block } }
  - { name: allow a new test, write: a.test.js, content: "it('x', () => {})", expect: { silent: true } }
  - { name: allow other deletions, bash: rm -f a.log, expect: { silent: true } }
