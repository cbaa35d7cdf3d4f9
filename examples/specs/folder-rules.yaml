# Claude Code itself loads a folder's CLAUDE.md when Claude reads a file there. This serves another file, at each edit.
version: 2
name: folder-rules
description: Load per-directory rules (RULES.md) when Claude edits a file in that folder.
purpose: context
rules:
  - at: PreToolUse
    matcher: Write|Edit
    when: { prints: 'folder=$(dirname {tool_input.file_path}); cat "$folder/RULES.md" 2>/dev/null' }
    do: { context: "The rules of this folder:\n{match}" }
cases:
  - { name: give the rules, files: { api/RULES.md: Validate input. }, write: api/a.js, expect: { claudeReads: Validate input. } }
  - { name: say nothing elsewhere, files: { api/RULES.md: Validate input. }, write: web/a.js, expect: { silent: true } }
