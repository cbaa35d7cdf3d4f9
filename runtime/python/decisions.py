"""Decisions."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from .hook import Payload
    from .place import Place


class Decision:
    def __init__(self, kind: str, text: str = "", title: str = "", fields: Mapping[str, object] | None = None) -> None:
        self.kind, self.text, self.title, self.fields = kind, text, title, fields or {}

    def permitted(self, decisions: list[Decision], payload: Payload, place: Place) -> list[Decision]:
        """What the user's permission rules leave of an answer that holds this decision."""
        return decisions


class Rewrite(Decision):
    def changes(self, payload: Payload) -> Mapping[str, object] | None:
        """The fields of the tool's input that it replaces."""
        return self.fields

    def permitted(self, decisions: list[Decision], payload: Payload, place: Place) -> list[Decision]:
        if (changes := self.changes(payload)) is None:
            return decisions
        from .permission_rules import is_under_rule

        # Claude Code holds its rules against the rewritten call alone, so a call that a deny or ask rule names stays as
        # it is. An approval goes too, since it was meant for the rewritten call.
        others = [
            each.without_rewrite() if isinstance(each, Output) else each
            for each in decisions
            if each.kind not in ("rewrite", "approve")
        ]
        try:
            return others if is_under_rule(payload, changes, place) else decisions
        except (RuntimeError, OSError) as error:
            return [*others, Decision("warn", f"A hook left this call as it is: {error}")]


class Output(Rewrite):
    """Before a tool call, output fields can rewrite and approve too."""

    def changes(self, payload: Payload) -> Mapping[str, object] | None:
        fields: dict[str, Any] = dict(self.fields)
        whole = fields.get("updatedInput", fields.get("decision", {}).get("updatedInput"))
        return None if whole is None else {**dict.fromkeys(payload.get("tool_input", {})), **whole}

    def without_rewrite(self) -> Decision:
        fields: dict[str, Any] = dict(self.fields)
        fields.pop("updatedInput", None)
        if fields.get("permissionDecision") == "allow":
            del fields["permissionDecision"]
        if fields.get("decision", {}).get("behavior") == "allow":
            del fields["decision"]
        return Decision("extra", fields=fields)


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
    return Rewrite("rewrite", fields=changes)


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
    """Has Claude Code write an escape sequence, such as a bell, to an interactive terminal."""
    return Decision("terminal", sequence)


def output(fields: Mapping[str, object]) -> Decision:
    """Sets the event's other output fields, such as `sessionTitle`, `watchPaths` or `worktreePath`."""
    return Output("extra", fields=fields)
