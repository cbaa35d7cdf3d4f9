name: no-delete-on-prod
description: Block kubectl delete when the current or named context is a prod or production cluster.
purpose: enforce
rules:
  - at: PreToolUse
    when: { runs: [kubectl delete], matches: { field: tool_input.command, pattern: 'context[= ]\S*prod' } }
    do: { deny: This deletes from production. Ask the user to do it. }
  - at: PreToolUse
    when: { runs: [kubectl delete], prints: kubectl config current-context | grep prod }
    do: { deny: "The context is {match}, which is production. Ask the user to do it." }
cases:
  - { name: deny it on prod, bash: false && kubectl delete pod x, stubs: { kubectl: { stdout: prod-eu } }, expect: { verdict: block } }
  - { name: deny a named context, bash: false && kubectl --context prod delete pod x, stubs: { kubectl: { stdout: dev } }, expect: { verdict: block } }
  - { name: allow it elsewhere, bash: false && kubectl delete pod x, stubs: { kubectl: { stdout: dev } }, expect: { silent: true } }
