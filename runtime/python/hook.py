"""What a hook is."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any, Literal, TypedDict

    from .decisions import Decision
    from .place import Place

    Payload = Mapping[str, Any]

    class Hook(TypedDict):
        name: str
        purpose: Literal["enforce", "gate", "assist", "context", "track"]
        # On the hook's own error, "closed" blocks and "open" lets the action go ahead.
        fail: Literal["open", "closed"]
        # Each gives one decision, several, or None for "no objection".
        on: dict[str, Callable[[Any, Place], Decision | list[Decision] | None]]
