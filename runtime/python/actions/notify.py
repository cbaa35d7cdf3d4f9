"""Notifications."""

from __future__ import annotations

import os

from ..decisions import Decision, terminal
from ..place import Place
from ..programs import run_command
from ..secrets import redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hook import Payload


def notice_of(payload: Payload, place: Place) -> list[str]:
    """The title and the message, each as one short line without control characters. Empty if there is no news."""
    event, tasks = payload["hook_event_name"], payload.get("background_tasks") or []
    # Agents in the background wake Claude when they end. A command, such as a server, may never end.
    if event == "Stop" and any(task.get("type") in ("subagent", "workflow") for task in tasks):
        return []
    at_stop = f"Claude has paused. Background tasks still running: {len(tasks)}." if tasks else "Claude has finished."
    message = payload.get("message", at_stop if event == "Stop" else event)
    controls = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")
    title = "Claude Code in " + os.path.basename(os.path.normpath(place.project_dir))
    return [redact(text, 200).translate(controls) for text in (title, str(message))]


def notify_in_terminal(payload: Payload, place: Place) -> Decision | None:
    """Has the terminal show the event's message and ring."""
    notice = notice_of(payload, place)
    return terminal("\x1b]9;" + ": ".join(notice) + "\x07\x07") if notice else None


def notify_on_desktop(payload: Payload, place: Place) -> Decision | None:
    """Shows the event's message on the desktop, or else in the terminal."""
    # The texts are arguments of the script, never part of it.
    script = "on run argv\ndisplay notification (item 2 of argv) with title (item 1 of argv)\nend run"
    notice = notice_of(payload, place)
    for notifier in ["notify-send", "--"], ["osascript", "-e", script]:
        if not notice or run_command(notifier + notice, timeout=4).ok:
            return None
    return notify_in_terminal(payload, place)
