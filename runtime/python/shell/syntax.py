"""Shell syntax."""

from __future__ import annotations


class Part:
    """A piece of a word: "text", a "variable", a "substitution", a "process" (`<(…)`), or "arithmetic"."""

    def __init__(self, kind: str, text: str = "", is_quoted: bool = False) -> None:
        self.kind, self.text, self.is_quoted = kind, text, is_quoted
        # A variable's operator, as in `${NAME:-operand}`.
        self.operator = ""
        self.operand: list[Part] = []
        self.script: list[Node] = []


class Word:
    """`assigns` is `NAME=` or `NAME+=` if the word starts so, and `items` is the list in `NAME=(a b)`."""

    def __init__(self, parts: list[Part], text: str = "", start: int = 0) -> None:
        self.parts, self.text, self.start = parts, text, start
        self.assigns = ""
        self.items: list[Word] | None = None


class Redirect:
    """The target of a here-document is its body."""

    def __init__(self, descriptor: str, operator: str, target: Word) -> None:
        self.descriptor, self.operator, self.target = descriptor, operator, target


class Node:
    """A "simple" command, a "pipeline", a "group", a "subshell", a "for" or "while" loop, or a "function"."""

    def __init__(self, kind: str, body: list[Node] | None = None, name: str = "") -> None:
        self.kind, self.body, self.name = kind, body or [], name
        self.text = ""
        # What follows it, if that depends on its success: `&&`, `||`, `then` or `do`.
        self.followed_by = ""
        self.words: list[Word] = []
        self.redirects: list[Redirect] = []
