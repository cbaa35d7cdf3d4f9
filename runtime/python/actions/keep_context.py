"""Keeping context through a compaction."""

from __future__ import annotations

import os

from ..data_files import data_path, write_data
from ..place import Place
from ..secrets import redact
from .transcript import Activity
from .work_dir import read_file, work_dir

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hook import Payload


def context_file(payload: Payload) -> str:
    session = "".join(char if char.isalnum() or char == "-" else "_" for char in str(payload.get("session_id")))
    return f"context-{session}.md"


def save_context(payload: Payload, place: Place, files: list[str]) -> None:
    """Saves the user's latest requests, the files edited so far, and the start of each named file."""
    activity = Activity(payload)
    parts = {
        "Latest requests, oldest first": "\n".join("- " + redact(prompt, 800) for prompt in activity.prompts[-5:]),
        "Files edited in this session": "\n".join("- " + file for file in activity.edited_files[-30:]),
    }
    for name in files:
        parts[name] = redact(read_file(os.path.join(work_dir(place), name), 20_000).strip(), 3000)
    if text := "\n\n".join(f"{heading}:\n{body}" for heading, body in parts.items() if body):
        write_data(place, context_file(payload), text)


def saved_context(payload: Payload, place: Place) -> str:
    """Takes what `save_context` saved in this session."""
    file = data_path(place, context_file(payload))
    text = read_file(file)
    if text:
        os.remove(file)
    return text
