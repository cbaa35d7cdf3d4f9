version: 2
name: back-up-transcript
description: Back up or save the transcript of the conversation before compaction.
purpose: track
rules:
  - at: PreCompact
    do:
      run: >-
        mkdir -p .claude/backups && echo '*' > .claude/backups/.gitignore &&
        cp {transcript_path} .claude/backups/{session_id}.jsonl
cases:
  - { name: copy it, stubs: { cp: { exit: 0 } }, expect: { ran: { cp: true } } }
