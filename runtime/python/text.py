"""Text."""

from __future__ import annotations


def width_of(text: str) -> int:
    """The length as Claude Code counts it, in UTF-16 units."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    """The start of a text, at most `limit` long, and marked if cut."""
    if width_of(text) <= limit:
        return text
    room = max(0, limit - len(" [cut]"))
    return text.encode("utf-16-le", "replace")[: 2 * room].decode("utf-16-le", "ignore") + " [cut]"
