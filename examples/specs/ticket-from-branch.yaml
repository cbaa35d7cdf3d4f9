name: ticket-from-branch
description: At session start, inject the Jira ticket or issue from the branch name, to tell Claude.
purpose: context
rules:
  - at: SessionStart
    when: { prints: "git branch --show-current | grep -Eo '[A-Z][A-Z0-9]+-[0-9]+'" }
    do: { context: "The ticket for this branch is {match}." }
cases:
  - { name: name the ticket, git: true, changes: { .git/HEAD: "ref: refs/heads/fix/SHOP-12-cart" }, expect: { claudeReads: is SHOP-12. } }
  - { name: say nothing without one, git: true, expect: { silent: true } }
