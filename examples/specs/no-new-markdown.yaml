version: 2
name: no-new-markdown
description: Block creating random new markdown files outside docs.
purpose: enforce
rules:
  - at: PreToolUse
    matcher: Write
    when: { path: ["*.md", "!docs/**", "!.claude/**", "!README.md", "!CLAUDE.md"], prints: "test -e {tool_input.file_path} || echo new" }
    do: { deny: "No new Markdown files here. Answer in the conversation, or add to a page that exists." }
cases:
  - { name: deny a new one, write: SUMMARY.md, expect: { verdict: block } }
  - { name: allow one that exists, files: { NOTES.md: old }, write: NOTES.md, expect: { silent: true } }
