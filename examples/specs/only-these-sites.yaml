name: only-these-sites
description: Only allow WebFetch to fetch from listed domains, here docs.python.org and github.com.
purpose: enforce
rules:
  - at: PreToolUse
    matcher: WebFetch
    when:
      matches: { field: tool_input.url, pattern: '^(?!https?://(docs\.python\.org|github\.com)([/?#]|$)).+' }
    do: { deny: Only docs.python.org and github.com may be fetched. }
cases:
  - name: deny a look-alike
    payload: { tool_name: WebFetch, tool_input: { url: "https://github.com.example.invalid/", prompt: x } }
    expect: { verdict: block }
  - name: allow a listed site
    payload: { tool_name: WebFetch, tool_input: { url: "https://github.com/a", prompt: x } }
    expect: { silent: true }
