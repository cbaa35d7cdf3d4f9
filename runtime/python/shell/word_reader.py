"""Reading a shell word."""

from __future__ import annotations

import re

from .limits import Budget
from .syntax import Node, Part, Word

# Runs of characters that stand for themselves, by what ends the text: a blank, a quote, a brace, or nothing.
LITERAL_RUNS = {
    " ": re.compile(r"""[^ \t\n;&|()<>'"\\$`]+"""),
    '"': re.compile(r'[^"\\$`]+'),
    "}": re.compile(r"""[^}'"\\$`]+"""),
    "": re.compile(r"[^\\$`]+"),
}


def unescaped(found: re.Match[str]) -> str:
    """One escape of `$'…'`."""
    code = found[1]
    if code[0] in "01234567" or len(code) > 1:
        return chr(int(code, 8) if code[0] < "8" else int(code[1:], 16))
    return {"n": "\n", "t": "\t", "r": "\r"}.get(code, code if code in "\\'\"?" else found[0])


class WordReader:
    """What does not parse is read as text and sets `has_errors`, so that the commands after it are still seen."""

    def __init__(self, source: str, budget: Budget, offset: int = 0) -> None:
        self.source, self.budget, self.at, self.has_errors = source, budget, 0, False
        # Where `source` starts in the whole line.
        self.offset = offset

    def substitution(self) -> list[Node]:
        raise NotImplementedError

    def backquoted(self, start: int, end: int) -> list[Node]:
        raise NotImplementedError

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.compile(pattern).match(self.source, self.at)
        if found:
            self.at = found.end()
        return found

    def word(self) -> Word:
        start = self.at
        parts = self.parts(" ")
        return Word(parts, self.source[start : self.at], self.offset + start)

    def parts(self, closer: str) -> list[Part]:
        """Reads past the closing quote or brace, or up to the blank or operator that ends a word."""
        parts: list[Part] = []
        is_quoted = closer in ('"', "")
        while char := self.source[self.at : self.at + 1]:
            self.budget.spend()
            if plain := LITERAL_RUNS[closer].match(self.source, self.at):
                self.at = plain.end()
                parts.append(Part("text", plain[0], is_quoted))
            elif char in "\\'\"$`" and char != closer:
                parts += self.special(char, is_quoted)
            elif closer != " ":
                self.at += 1
                return parts
            elif char in "<>" and self.take(r".\("):
                parts.append(Part("process"))
                parts[-1].script = self.substitution()
            elif char == "(" and parts and parts[-1].text.endswith(tuple("?*+@!")) and self.take(r"\([^()\s;]+\)"):
                # An extended glob, such as `!(keep)`.
                parts[-1].text = parts[-1].text[:-1] + "*"
            else:
                return parts
        self.has_errors |= closer in ('"', "}")
        return parts

    def special(self, char: str, is_quoted: bool) -> list[Part]:
        source, start = self.source, self.at
        self.at += 1
        if char == "$":
            return self.dollar(is_quoted)
        if char == "\\":
            self.at += 1
            after = source[start + 1 : self.at]
            kept = "\\" if is_quoted and after not in '$`"\\' else ""
            return [] if after == "\n" else [Part("text", kept + after, True)]
        end = source.find(char, self.at)
        if end < 0:
            self.has_errors = True
            return [Part("text", char)]
        if char == '"':
            return self.parts('"') or [Part("text", "", True)]
        if char == "'":
            self.at = end + 1
            return [Part("text", source[start + 1 : end], True)]
        self.take(r"(?s)[^\\`]*(?:\\.[^\\`]*)*")
        part = Part("substitution", "", is_quoted)
        part.script = self.backquoted(start + 1, self.at)
        self.at += 1
        return [part]

    def dollar(self, is_quoted: bool) -> list[Part]:
        part = Part("variable", "", is_quoted)
        if found := self.take(r"(?a)[A-Za-z_]\w*|[\d@*#?$!-]"):
            part.text = found[0]
        elif found := self.take(r"(?a)\{([#!]?)(\w+|[@*#?$!-])?(?:\[[@*]\])?(\[\d+\]|:?[-=?+]|##?|%%?)?"):
            part.text, part.operator, part.operand = found[2] or "", found[1] or found[3] or "", self.parts("}")
        elif (operand := self.arithmetic()) is not None:
            part.kind, part.operand = "arithmetic", operand
        elif self.take(r"\("):
            part.kind, part.script = "substitution", self.substitution()
        elif not is_quoted and (found := self.take(r"(?s)'([^\\']*(?:\\.[^\\']*)*)'")):
            text = re.sub(r"\\([0-7]{1,3}|x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|.)", unescaped, found[1])
            return [Part("text", text, True)]
        else:
            return [] if not is_quoted and self.source.startswith('"', self.at) else [Part("text", "$", is_quoted)]
        return [part]

    def arithmetic(self) -> list[Part] | None:
        """Reads `((…))`. As in bash, parentheses that do not close together are subshells, and then this is None."""
        if not self.source.startswith("((", self.at):
            return None
        depth, start = 1, self.at + 2
        for found in re.compile(r"[()]").finditer(self.source, start):
            self.budget.spend()
            depth += 1 if found[0] == "(" else -1
            if depth == 0:
                if not self.source.startswith(")", found.end()):
                    break
                self.at = found.end() + 1
                return self.expansions_in(start, found.start())
        return None

    def expansions_in(self, start: int, end: int) -> list[Part]:
        """The parts of a stretch in which only expansions are special, as in a here-document."""
        outer = self.source, self.at, self.offset
        self.budget.spend(end - start)
        self.source, self.at, self.offset = self.source[start:end], 0, self.offset + start
        parts = self.parts("")
        self.source, self.at, self.offset = outer
        return parts
