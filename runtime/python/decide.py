"""Running the hook's body."""

from __future__ import annotations

from .decisions import Decision
from .facts import DECISIONS
from .place import Place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .hook import Hook, Payload


def decisions_by(hook: Hook, payload: Payload, place: Place) -> list[Decision]:
    """Runs the hook's body. Raises if it fails, or decides what Claude Code would ignore."""
    event, is_repeated = payload["hook_event_name"], payload.get("stop_hook_active") is True
    reply = None if is_repeated and hook["purpose"] == "gate" else hook["on"][event](payload, place)
    decisions = []
    for each in reply if isinstance(reply, (list, tuple)) else [] if reply is None else [reply]:
        if not isinstance(each, Decision):
            raise TypeError("the hook returned something that is not a decision")
        if each.kind not in f"{DECISIONS[event]} terminal extra".split():
            raise RuntimeError(f"{event} ignores {each.kind}()")
        # Context makes a turn go on just as a block does, so it would loop too.
        if not (is_repeated and each.kind in ("blockOnce", "context")):
            decisions.append(each)
    for each in decisions[:]:
        if each in decisions:
            decisions = each.permitted(decisions, payload, place)
    return decisions
