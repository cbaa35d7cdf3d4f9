"""Only the transcript tells of every refusal. PostToolBatch does not mark one, and does not fire after the user's."""

from __future__ import annotations

import json
import os
import re

from ..data_files import append_record, call_record, data_path
from ..place import Place
from ..secrets import redact
from .once import is_first_time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from ..hook import Payload


def bytes_of_file(path: str) -> bytes:
    if not os.path.isfile(path):
        return b""
    with open(path, "rb") as file:
        return file.read()


def entries_with(transcript: bytes, text: str) -> Iterator[dict[str, Any]]:
    """Parses only the lines that hold the text, since a transcript can be huge."""
    at = transcript.find(text.encode())
    while at >= 0:
        end = transcript.find(b"\n", at) + 1 or len(transcript)
        try:
            entry = json.loads(transcript[transcript.rfind(b"\n", 0, at) + 1 : end])
        except ValueError:
            # Claude Code may be in the middle of writing the last line.
            entry = {}
        yield entry
        at = transcript.find(text.encode(), end)


def content_blocks(message: Any) -> list[dict[str, Any]]:
    content = (message or {}).get("content") or ""
    return [{"text": content}] if isinstance(content, str) else content


def refusals_in(transcript: bytes) -> dict[str, dict[str, Any]]:
    return {
        content_blocks(entry.get("message"))[0].get("tool_use_id", ""): entry
        for mark in ('"toolDenialKind":', '"decision":"reject"')
        for entry in entries_with(transcript, mark)
        if entry.get("toolDenialKind") or (entry.get("permissionDecision") or {}).get("decision") == "reject"
    }


def log_refusals(payload: Payload, place: Place, file: str, max_megabytes: float, tools: str = "") -> None:
    """Appends a line for each refused call of the session that the log does not hold yet."""
    session = payload.get("transcript_path")
    if not session:
        return
    import glob  # Not at the top: it is slow to load, and most fires do not get here.

    subagents = glob.glob(glob.escape(os.path.splitext(session)[0]) + "/subagents/**/*.jsonl", recursive=True)
    logged = None
    for transcript in map(bytes_of_file, [session, *subagents]):
        for call_id, entry in refusals_in(transcript).items():
            if logged is None:
                logged = b"".join(bytes_of_file(data_path(place, name)) for name in (file, file + ".1"))
            if f'"call":"{call_id}"'.encode() in logged:
                continue
            replies = entries_with(transcript, f'"id":"{call_id}"')
            blocks = (block for reply in replies for block in content_blocks(reply.get("message")))
            call = next((block for block in blocks if block.get("id") == call_id), None)
            if not call or not re.search(tools, call["name"]):
                continue
            # Hooks that run in the background can overlap.
            if not is_first_time(payload, place, f"{file}-{call_id}"):
                continue
            as_event: Any = {"hook_event_name": "PreToolUse", "tool_name": call["name"], "tool_input": call["input"]}
            text = content_blocks(content_blocks(entry["message"])[0])[0].get("text", "")
            record = {
                "time": entry.get("timestamp"),
                "session": payload.get("session_id"),
                "event": "Refused",
                "call": call_id,
                **call_record(as_event),
                # After its first line, a reason can quote a file or a program's output.
                "reason": redact(text.partition("\n")[0]),
            }
            append_record(place, file, record, max_megabytes)
