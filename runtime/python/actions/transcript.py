"""The session's transcript."""

from __future__ import annotations

import json
import os
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from ..hook import Payload


def transcript_entries(payload: Payload) -> Iterator[dict[str, Any]]:
    file = payload.get("transcript_path")
    if not isinstance(file, str) or not os.path.isfile(file):
        return
    with open(file, encoding="utf-8", errors="replace") as lines:
        for line in lines:
            try:
                entry = json.loads(line)
            except ValueError:
                # Claude Code may be in the middle of writing the last line.
                continue
            if isinstance(entry, dict):
                yield entry


def blocks_of(entry: dict[str, Any]) -> list[dict[str, Any]]:
    message = entry.get("message")
    content = message.get("content") if isinstance(message, dict) else None
    if isinstance(content, str):
        return [{"type": "text", "text": content}]
    return [each for each in content if isinstance(each, dict)] if isinstance(content, list) else []


def seconds_of(timestamp: str) -> float:
    from datetime import datetime

    return datetime.fromisoformat(timestamp.replace("Z", "+00:00")).timestamp()  # noqa: FURB162, RUF100


def turn_start(payload: Payload) -> float | None:
    """When the work began that no Stop has seen yet, if the transcript says."""
    first, start, has_ended = "", "", True
    for entry in transcript_entries(payload):
        if entry.get("isSidechain") or not isinstance(entry.get("timestamp"), str):
            continue
        first, blocks = first or entry["timestamp"], blocks_of(entry)
        if entry.get("type") == "assistant" and blocks:
            has_ended = "tool_use" not in [entry["message"].get("stop_reason"), *(each.get("type") for each in blocks)]
        text = next((each.get("text") for each in blocks if each.get("type") == "text"), None)
        is_own = entry.get("isMeta") or entry.get("isCompactSummary")
        if entry.get("type") != "user" or is_own or not isinstance(text, str):
            continue
        # A background task may have been at work since any time.
        if "<task-notification>" in text:
            start = first
        # A prompt in the middle of a turn, or after an interrupted one, starts nothing new.
        elif has_ended and not text.startswith("[Request interrupted"):
            start = entry["timestamp"]
        has_ended = False
    return seconds_of(start or first) if first else None


def may_have_deleted(payload: Payload, start: float) -> bool:
    """Whether a shell command since `start` has a word for deleting files."""
    return any(
        isinstance(given := block.get("input"), dict)
        and re.search(r"(?i)\b(rm|rimraf|unlink|mv|clean|stash|trash|del|delete|remove)\b", str(given.get("command")))
        and seconds_of(str(entry.get("timestamp"))) >= start
        for entry in transcript_entries(payload)
        for block in blocks_of(entry)
    )


class Activity:
    """What happened in a session."""

    def __init__(self, payload: Payload) -> None:
        self.started: str | None = None
        self.ended: str | None = None
        self.prompts: list[str] = []
        self.tool_calls: dict[str, int] = {}
        self.failed_calls = 0
        self.edits: dict[str, str] = {}
        for entry in transcript_entries(payload):
            if isinstance(entry.get("timestamp"), str):
                self.started, self.ended = self.started or entry["timestamp"], entry["timestamp"]
            is_own = any(map(entry.get, ("isMeta", "isCompactSummary", "isSidechain")))
            for each in blocks_of(entry):
                self.note(each, entry.get("type") == "user" and not is_own)
        self.edited_files = list(dict.fromkeys(self.edits.values()))

    def note(self, each: dict[str, Any], is_from_user: bool) -> None:
        kind, text, name, given = map(each.get, ("type", "text", "name", "input"))
        # Claude Code also files its own notes and slash commands as user messages; those open with a tag.
        if is_from_user and isinstance(text, str) and not text.startswith("<"):
            self.prompts.append(text)
        elif kind == "tool_result" and each.get("is_error"):
            self.failed_calls += 1
            self.edits.pop(str(each.get("tool_use_id")), None)
        elif kind == "tool_use" and isinstance(name, str):
            self.tool_calls[name] = self.tool_calls.get(name, 0) + 1
            file = isinstance(given, dict) and (given.get("file_path") or given.get("notebook_path"))
            if isinstance(file, str) and ("Write" in name or "Edit" in name):
                self.edits[str(each.get("id"))] = file
