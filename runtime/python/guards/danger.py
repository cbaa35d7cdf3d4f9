"""What a guard finds."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


class Danger:
    """`would` completes "The command would …". `level` is "never" for what nobody means to do, or "risky"."""

    def __init__(self, would: str, instead: str, level: str = "risky") -> None:
        self.would, self.instead, self.level = would, instead, level
        # The file in runtime/domains whose rule found it.
        self.domain = ""


def gravest(dangers: Iterable[Danger | None]) -> Danger | None:
    """The first of the most severe dangers."""
    return min(filter(None, dangers), key=lambda danger: danger.level != "never", default=None)
