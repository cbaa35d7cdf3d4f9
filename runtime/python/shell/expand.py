"""Turning words into arguments: braces, tildes, variables, substitutions and splitting. Globs stay as written."""

from __future__ import annotations

import re

from .limits import Budget
from .model import Shell, base_name
from .options import first
from .syntax import Part, Word
from .values import SOMETHING, filled, marker, sealed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def brace_choices(parts: list[Part], budget: Budget) -> list[list[Part]]:
    """The words that braces stand for. A sequence gives only its ends."""
    if not any(part.kind == "text" and not part.is_quoted and "{" in part.text for part in parts):
        return [parts]
    pieces: list[Part] = []
    for part in parts:
        texts = re.split(r"([{,}]|\.\.)", part.text) if part.kind == "text" and not part.is_quoted else []
        budget.spend(len(part.text), len(texts) + 1)
        pieces += [Part("text", text) for text in texts if text] or [part]
    # Where each open brace and its separators stand, and the same for each closed group.
    opened: list[list[int]] = []
    groups: list[list[int]] = []
    signs = ["" if piece.is_quoted else piece.text for piece in pieces]
    for at, sign in enumerate(signs):
        if sign == "{":
            opened.append([at])
        elif opened and sign in (",", ".."):
            opened[-1].append(at)
        elif opened and sign == "}":
            start, *inner = opened.pop()
            if separators := [cut for cut in inner if signs[cut] == ","] or inner[:1]:
                groups.append([start, *separators, at])
    if not groups:
        return [parts]
    cuts = min(groups)
    before, after = pieces[: cuts[0]], pieces[cuts[-1] + 1 :]
    choices = (before + pieces[cuts[at] + 1 : end] + after for at, end in enumerate(cuts[1:]))
    return [each for choice in choices for each in brace_choices(choice, budget)]


class Expander:
    """`substitute` walks a substitution, and gives what it prints or the name of the file that holds that."""

    def __init__(self, shell: Shell, budget: Budget, substitute: Callable[[Part], str]) -> None:
        self.shell, self.budget, self.substitute = shell, budget, substitute

    def variable(self, name: str) -> list[str] | None:
        if name.isdigit() and name != "0":
            return (self.shell.look_up("@") or [])[int(name[:9]) - 1 :][:1] or None
        values = self.shell.look_up("@" if name == "*" else name)
        return [sealed(self.shell.cwd)] if values is None and name == "PWD" else values

    def values_of(self, part: Part) -> list[str]:
        """Several only for `$@` and arrays."""
        if part.kind == "text":
            return [part.text]
        if part.kind in ("substitution", "process"):
            return [self.substitute(part).rstrip()]
        operator, operand = part.operator, " ".join(self.fields(part.operand, False))
        if operand.startswith("~") and not part.is_quoted and not part.operand[0].is_quoted:
            operand = self.with_tilde(operand)
        values, unknown = self.variable(part.text), marker("v", part.text if part.text.isidentifier() else "")
        if part.kind == "arithmetic" or (operator in ("#", "!") and not operand):
            return [SOMETHING]
        if self.shell.is_strict or part.text in self.shell.checked:
            unknown = filled(unknown)
        if operator.endswith("?"):
            return list(map(filled, [unknown] if values is None else values))
        if operator.endswith("+"):
            return [operand]
        if operator.endswith(("-", "=")) and not any(values or []):
            return [operand or unknown]
        if values is None:
            return [unknown]
        if operator.startswith("["):
            return values[int(operator[1:-1][:9]) :][:1]
        # The few forms that take a path apart.
        if operator + operand in ("%/", "%/*", "##*/"):
            cut = {"%/": lambda path: path.removesuffix("/"), "%/*": lambda path: path.rsplit("/", 1)[0]}
            return list(map(cut.get(operator + operand, base_name), values))
        return values if operator.endswith(("-", "=")) or not operator + operand else [SOMETHING]

    def fields(self, parts: list[Part], splits: bool) -> list[str]:
        fields: list[list[str]] = [[]]
        for part in parts:
            pieces = self.values_of(part)
            if splits and not part.is_quoted and part.kind in ("variable", "substitution"):
                pieces = re.split(r"\s+", " ".join(pieces))
            self.budget.spend(sum(map(len, pieces)), len(pieces))
            fields[-1] += pieces[:1]
            fields += [[piece] for piece in pieces[1:]]
        keeps_empty = not splits or any(part.is_quoted and part.text != "@" for part in parts)
        return [text for text in map("".join, fields) if text or keeps_empty]

    def with_tilde(self, text: str) -> str:
        user, slash, rest = text[1:].partition("/")
        if name := {"": "HOME", "+": "PWD", "-": "OLDPWD"}.get(user):
            return (first(self.variable(name) or []) or SOMETHING) + slash + rest
        return ("/root" if user == "root" else "/home/" + user) + slash + rest

    def arguments(self, word: Word) -> list[str]:
        """The arguments that a word becomes."""
        args: list[str] = []
        for parts in brace_choices(word.parts, self.budget):
            fields = self.fields(parts, True)
            has_tilde = parts and parts[0].text.startswith("~") and not parts[0].is_quoted
            args += [self.with_tilde(fields[0]), *fields[1:]] if has_tilde else fields
        return args

    def text(self, word: Word) -> str:
        """A word or a here-document as one string, as an assignment reads it."""
        text = " ".join(self.fields(word.parts, False))[len(word.assigns) :]
        return self.with_tilde(text) if word.text.startswith("~", len(word.assigns)) else text

    def assign(self, word: Word) -> str:
        """Sets the variable, and gives the assignment as an argument of `export` and its kin."""
        name = word.assigns.rstrip("+=")
        before = (word.assigns.endswith("+=") and self.shell.look_up(name)) or []
        self.budget.spend(sum(map(len, before)), len(before))
        if word.items is None:
            values = [" ".join(before) + self.text(word)]
        else:
            values = before + [arg for item in word.items for arg in self.arguments(item)]
        self.shell.variables[name] = values
        return f"{name}={first(values)}"
