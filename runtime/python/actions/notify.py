"""Notifications."""

from __future__ import annotations

import json
import os
import re

from ..decisions import Decision, terminal
from ..notice import CommandError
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


def notify_by_sound(payload: Payload, place: Place) -> Decision | None:
    """Plays a sound, or else has the terminal ring."""
    for player in (
        ["afplay", "/System/Library/Sounds/Glass.aiff"],
        ["paplay", "/usr/share/sounds/freedesktop/stereo/complete.oga"],
        ["canberra-gtk-play", "--id=complete"],
    ):
        if not notice_of(payload, place) or run_command(player, timeout=4).ok:
            return None
    return notify_in_terminal(payload, place)


def post_to_chat(payload: Payload, place: Place, service: str, variable: str) -> None:
    """Posts the event's message to the address in an environment variable. The user is told if that fails."""
    text, url = ": ".join(notice_of(payload, place)), os.environ.get(variable, "").strip()
    if not text:
        return
    if not re.fullmatch(r'https?://[^\s"\\]+', url):
        raise CommandError(f"{variable} holds no http or https address. Export it before you start Claude Code.")
    # Neither body lets the text mention anyone.
    body = {
        "slack": json.dumps({"text": text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")}),
        "discord": json.dumps({"content": text, "allowed_mentions": {"parse": []}}),
        "ntfy": text,
    }[service]
    header = "Content-Type: " + ("text/plain" if service == "ntfy" else "application/json")
    # The address is a secret, so it stays out of the list of processes.
    argv = ["curl", "-fsg", "-m", "8", "-K", "-", "-H", header, "--data-raw", body]
    result = run_command(argv, stdin=f'url = "{url}"\n', timeout=9)
    if not result.ok:
        raise CommandError(f"nothing reached {service}: curl {result.summary}. Check {variable}.")
