"""Logs."""

from __future__ import annotations

from ..data_files import append_record, call_record
from ..place import Place
from ..secrets import redact
from .transcript import Activity

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hook import Payload


def log(payload: Payload, place: Place, file: str, max_megabytes: float) -> None:
    """Appends a line about the event to a file in .claude/hook-data. It holds no secret and no file's contents."""
    record = {
        "session": payload.get("session_id"),
        "event": payload["hook_event_name"],
        "agent": payload.get("agent_type"),
        "call": payload.get("tool_use_id"),
        **call_record(payload),
        # After its first line, an error is the tool's output.
        "error": redact(str(payload["error"]).partition("\n")[0]) if "error" in payload else None,
    }
    append_record(place, file, record, max_megabytes)


def summarise(payload: Payload, place: Place, file: str) -> None:
    """Appends the session's totals to a file in .claude/hook-data."""
    activity = Activity(payload)
    record = {
        "session": payload.get("session_id"),
        "event": payload["hook_event_name"],
        "prompts": len(activity.prompts),
        "toolCalls": activity.tool_calls,
        "failedCalls": activity.failed_calls,
        "started": activity.started,
        "ended": activity.ended,
        "editedFiles": list(map(redact, activity.edited_files[:200])),
    }
    append_record(place, file, record)
