"""Claude Code shows Claude two kinds of text that no hook can change.

One is a file that the prompt mentions with @. The other is the changed lines of a file that Claude has written or
printed: a halt only delays those, and a blocked prompt drops them.
"""

from __future__ import annotations

import json
import os
import re

from ..data_files import data_path, write_data
from ..decisions import Decision, block, context, halt
from ..paths import resolve_path
from ..place import Place
from ..secrets import find_secret
from ..tables import load_table
from .work_dir import read_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hook import Payload

MASKING = load_table("tables/masking.json")
MOST_FOLLOWED = 200


def modified_at(file: str) -> float:
    return os.path.getmtime(file) if os.path.isfile(file) else 0


def key_in(file: str) -> str | None:
    kind = os.access(file, os.R_OK) and find_secret(read_file(file, 4_000_000), lambda _: False)
    return f"{file} holds {kind}" if kind else None


class FollowedFiles:
    """The files whose changes Claude Code shows: each one's last known time, and what was done about its key."""

    def __init__(self, payload: Payload, place: Place) -> None:
        name = f"followed-{payload.get('session_id')}-{payload.get('agent_id') or ''}"
        self.place, self.name = place, re.sub("[^A-Za-z0-9_-]", "_", name)[:200]
        self.saved = read_file(data_path(place, self.name)) or "{}"
        self.files: dict[str, tuple[float, str]] = json.loads(self.saved)

    def changed_keys(self, done: str) -> str:
        """Brings the times up to date, and names the changed files that hold a key."""
        keys = []
        for file, (time, *before) in self.files.items():
            now = modified_at(file)
            key = (now != time or (before, done) == (["halted"], "blocked")) and key_in(file)
            self.files[file] = now, done if key else ""
            keys += [key] if key else []
        state = json.dumps(dict([each for each in self.files.items() if each[1][0]][-MOST_FOLLOWED:]))
        if state != self.saved:
            write_data(self.place, self.name, state)
        return ", ".join(keys)


def check_after_batch(payload: Payload, place: Place) -> Decision | None:
    followed = FollowedFiles(payload, place)
    for call in payload["tool_calls"]:
        tool, given = call["tool_name"], call.get("tool_input") or {}
        printed = re.match(MASKING["printing"], str(given.get("command")))
        words = re.findall(MASKING["word"], printed[1])[-MOST_FOLLOWED:] if printed else []
        for name in [str(given.get("file_path"))] if tool in ("Read", "Write", "Edit") else words:
            file = resolve_path(name, place.cwd, place)
            # Changes after a Read are not shown.
            followed.files.pop(file, None)
            if tool != "Read":
                followed.files[file] = modified_at(file), ""
    keys = followed.changed_keys("halted")
    return halt(keys + MASKING["messages"]["halted"]) if keys else None


def check_prompt(payload: Payload, place: Place) -> Decision | None:
    names = re.findall(MASKING["mention"], payload["prompt"])[:MOST_FOLLOWED]
    mentioned = [resolve_path(quoted or bare, place.cwd, place) for quoted, bare in names]
    if key := next(filter(None, map(key_in, filter(os.path.isfile, mentioned))), None):
        return block(key + MASKING["messages"]["mentioned"])
    followed = FollowedFiles(payload, place)
    untold = [file for file, entry in followed.files.items() if "blocked" in entry]
    followed.files.update({file: (modified_at(file), "") for file in mentioned})
    if keys := followed.changed_keys("blocked"):
        return block(keys + MASKING["messages"]["blocked"])
    return context(", ".join(untold) + MASKING["messages"]["told"]) if untold else None
