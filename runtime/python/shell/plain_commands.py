"""A strict grammar for conditions that approve: whatever it does not know, it refuses."""

from __future__ import annotations

import re

PLAIN_PIECE = r"""'[^']*'|"(?:[^"\\$`]|\\.|\$(?=[" |)]))*"|\\.|\{\}|[^\s;&|()<>'"\\$`{}\[\]]"""
PLAIN_TOKEN = rf"[ \t]*(?:(&&|\|\||[;|\n()])|[0-9]?(>&|&>>?|>>?|<)(?![<>(|&])|#.*|((?:{PLAIN_PIECE})+)|\Z)"


class PlainWord:
    """A word whose value is the same in every shell, but for `*` and `?`."""

    def __init__(self, text: str) -> None:
        pieces = re.findall(PLAIN_PIECE, text)
        self.is_glob = "*" in pieces or "?" in pieces
        self.value = ""
        for piece in pieces:
            if piece[0] == '"':
                self.value += re.sub(r'\\([$`"\\])', r"\1", piece[1:-1])
            else:
                self.value += piece[1:-1] if piece[0] == "'" else piece.removeprefix("\\")


class PlainCommand:
    def __init__(self, is_piped: bool) -> None:
        self.is_piped = is_piped
        self.words: list[PlainWord] = []
        self.redirects: list[tuple[str, PlainWord]] = []

    def add(self, operator: str, word: str) -> None:
        if operator:
            self.redirects.append((operator, PlainWord(word)))
        elif word:
            self.words.append(PlainWord(word))


def plain_commands(line: str) -> list[PlainCommand]:
    """The commands of a line that has only plain words, redirections, parentheses and `&&`, `||`, `;` and `|`.

    Empty for any other line: one with an expansion, an assignment, a here-document or a background job, say.
    """
    commands: list[PlainCommand] = []
    token, at, depth, previous, operator = re.compile(PLAIN_TOKEN), 0, 0, "\n", ""
    while at < len(line):
        found = token.match(line, at)
        if not found or (operator and not found[3]):
            return []
        at, (separator, redirection, word) = found.end(), found.groups("")
        ends_command = previous in ("word", ")")
        if separator and (separator != "\n" or ends_command):
            fits = not ends_command if separator == "(" else ends_command or (separator == ")" and previous in ";\n")
            depth += {"(": 1, ")": -1}.get(separator, 0)
            if not fits or depth < 0:
                return []
            previous = separator
        elif word or redirection:
            # `~` is the home, zsh reads a leading `=` as a program's path, and a first word may assign or negate.
            if (
                previous == ")"
                or word.startswith(("~", "="))
                or not (ends_command or re.fullmatch(r"(?a)[\w./-]+", word))
            ):
                return []
            if not ends_command:
                commands.append(PlainCommand(previous == "|"))
            commands[-1].add(operator, word)
            previous, operator = "word", redirection
    return commands if depth == 0 and not operator and previous in ("word", ")", ";", "\n") else []
