"""Notifications."""

from __future__ import annotations

import os

from ..decisions import Decision, terminal
from ..place import Place
from ..run_command import run_command
from ..secrets import redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hook import Payload


def notice_of(payload: Payload, place: Place) -> list[str]:
    """The title and the message, each as one short line without control characters."""
    event = payload["hook_event_name"]
    message = payload.get("message", "Claude has finished." if event == "Stop" else event)
    controls = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")
    title = "Claude Code in " + os.path.basename(os.path.normpath(place.project_dir))
    return [redact(text, 200).translate(controls) for text in (title, str(message))]


def notify_in_terminal(payload: Payload, place: Place) -> Decision:
    """Has the terminal show the event's message and ring."""
    return terminal("\x1b]9;" + ": ".join(notice_of(payload, place)) + "\x07\x07")


def notify_on_desktop(payload: Payload, place: Place) -> Decision | None:
    """Shows the event's message on the desktop, or else in the terminal."""
    # The texts are arguments of the script, never part of it.
    script = "on run argv\ndisplay notification (item 2 of argv) with title (item 1 of argv)\nend run"
    for notifier in ["notify-send", "--"], ["osascript", "-e", script]:
        if run_command(notifier + notice_of(payload, place), timeout=4).ok:
            return None
    return notify_in_terminal(payload, place)
