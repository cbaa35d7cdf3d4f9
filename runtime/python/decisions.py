"""Decisions."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping


class Decision:
    def __init__(self, kind: str, text: str = "", title: str = "", fields: Mapping[str, object] | None = None) -> None:
        self.kind, self.text, self.title, self.fields = kind, text, title, fields or {}


def deny(reason: str) -> Decision:
    """Refuses a tool call. Claude reads the reason, so say what to do instead."""
    return Decision("deny", reason)


def ask(reason: str) -> Decision:
    """Makes the user confirm. Where nobody can, as under `claude -p`, the call is refused."""
    return Decision("ask", reason)


def approve(reason: str = "") -> Decision:
    """Skips the permission prompt. For "no objection", return None instead."""
    return Decision("approve", reason)


def rewrite(changes: Mapping[str, object]) -> Decision:
    """Changes these fields of the tool's input and keeps the others. It approves nothing."""
    return Decision("rewrite", fields=changes)


def context(text: str, title: str = "") -> Decision:
    """Gives Claude a section of text, tagged with the hook's name. On a stop event, the turn then goes on."""
    return Decision("context", text, title)


def block(reason: str) -> Decision:
    """Stops the event's action. After a tool call nothing is undone: Claude reads the reason."""
    return Decision("block", reason)


def block_once(reason: str) -> Decision:
    """Makes Claude go on with this reason, unless a stop hook already has in this turn."""
    return Decision("blockOnce", reason)


def warn(message: str) -> Decision:
    """Shows the user a message. Claude does not read it."""
    return Decision("warn", message)


def halt(reason: str) -> Decision:
    """Ends the turn and shows the user why. It does not stop a tool call that is under way: add `deny`."""
    return Decision("halt", reason)


def terminal(sequence: str) -> Decision:
    """Has the host write an escape sequence, such as a bell, to an interactive terminal."""
    return Decision("terminal", sequence)


def output(fields: Mapping[str, object]) -> Decision:
    """Sets the event's other output fields, such as `sessionTitle`, `watchPaths` or `worktreePath`."""
    return Decision("extra", fields=fields)
