"""Reading the payload."""

from __future__ import annotations

import json
import sys

from .facts import DECISIONS, KEY_FIELDS, MAX_PAYLOAD_MEGABYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .hook import Payload


def is_about_call(event: str) -> bool:
    return "ToolUse" in event or event.startswith(("Permission", "PreSkill"))


def fault_of(payload: Any) -> str | None:
    if not isinstance(payload, dict):
        return "it is not a JSON object"
    event, tool, given = map(payload.get, ("hook_event_name", "tool_name", "tool_input"))
    if not isinstance(event, str) or event not in DECISIONS:
        return "hook_event_name names no known event"
    if event == "UserPromptSubmit" and not isinstance(payload.get("prompt"), str):
        return "it has no prompt"
    if is_about_call(event):
        if not isinstance(tool, str) or not isinstance(given, dict):
            return "it has no tool_name or no tool_input"
        if tool in KEY_FIELDS and not isinstance(given.get(KEY_FIELDS[tool]), str):
            return "it has no tool_input." + KEY_FIELDS[tool]
    return None


def read_json() -> Any:
    """Raises on a malformed payload, without quoting it: it may hold a secret."""
    limit = MAX_PAYLOAD_MEGABYTES * 2**20
    data = sys.stdin.buffer.read(limit + 1)
    if len(data) > limit:
        raise RuntimeError(f"the payload is larger than the limit of {MAX_PAYLOAD_MEGABYTES} MB")
    try:
        # Some other agents send a byte-order mark.
        return json.loads(data.decode(errors="replace").lstrip("\ufeff"))
    except ValueError:
        raise RuntimeError("malformed payload: stdin is not JSON") from None


def checked_payload(payload: Any) -> Payload:
    if fault := fault_of(payload):
        raise RuntimeError("malformed payload: " + fault)
    return payload
