"""Search patterns as Python's regular expressions. A translation may match more than the original, never less."""

from __future__ import annotations

import re

from ..shell.values import MARK, unsealed

POSIX_CLASSES = {
    "alpha": "a-zA-Z",
    "alnum": "a-zA-Z0-9",
    "digit": "0-9",
    "xdigit": "0-9a-fA-F",
    "upper": "A-Z",
    "lower": "a-z",
    "space": r"\s",
    "blank": r" \t",
}
POSIX_PIECE = r"(?s)\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\\?."
PERL_PIECE = r"(?s)\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\\?."
# Escapes, look-arounds and classes that mean something else in Python.
FOREIGN_PIECE = r"\\[^\WbBdDsSwWnrt]|\(\?[^:]|\[:\w+:\]|\{,"


def translated_pattern(pattern: str, syntax: str) -> str:
    def translate(found: re.Match[str]) -> str:
        piece = found[0]
        if piece[0] == "[" and len(piece) > 1:
            inside = (piece if syntax == "perl" else piece.replace("\\", "\\\\"))[1:]
            inside = re.sub(r"\[:(\w+):\]", lambda name: POSIX_CLASSES.get(name[1], name[0]), inside)
            return "[" + re.sub(r"\\.|([\[&|~])", lambda char: "\\" + char[1] if char[1] else char[0], inside)
        if piece in (r"\<", r"\>"):
            return rf"(?:\b|{piece})"
        if syntax != "basic":
            return piece
        if piece[-1] in "(){}|+?":
            return "\\" + piece if len(piece) == 1 else piece[1]
        before, after = pattern[: found.start()], pattern[found.end() :]
        is_anchor = before[-2:] in ("", r"\(", r"\|") if piece == "^" else after[:2] in ("", r"\)", r"\|")
        return "\\" + piece if piece in "^$" and not is_anchor else piece

    if syntax == "fixed":
        return re.escape(pattern)
    return re.sub(PERL_PIECE if syntax == "perl" else POSIX_PIECE, translate, pattern)


def expression_for(patterns: list[str], syntax: str, ignores_case: bool, whole_words: bool) -> re.Pattern[str] | None:
    """One expression for all the patterns, or None if there is no telling what they match.

    `syntax` is "fixed", "basic", "extended" or "perl".
    """
    text = unsealed("\n".join(patterns))
    if not patterns or MARK in text or len(text) > 10_000:
        return None
    lines = [line.removeprefix("(?i)") if syntax == "perl" else line for line in text.split("\n")]
    source = "|".join(translated_pattern(line, syntax) for line in lines)
    # A repeated group can take exponential time, so any text stands in for it.
    source = re.sub(r"(?<!\\)\((?:\\.|[^()\\\[]|\[[^\]()]*\])*\)(?:[*+]|\{[\d,]+\})", ".*", source)
    if re.search(FOREIGN_PIECE, source.replace("\\\\", "")) or re.search(r"(?<!\\)\)[*+{]", source):
        return None
    flags = re.MULTILINE | re.DOTALL | (re.IGNORECASE if ignores_case or "\n".join(lines) != text else 0)
    try:
        return re.compile(rf"(?<!\w)(?:{source})(?!\w)" if whole_words else source, flags)
    except (re.error, OverflowError):
        return None
