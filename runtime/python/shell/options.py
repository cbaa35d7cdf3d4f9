"""A command's options."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import TypeVar

    Entry = TypeVar("Entry")


def among(word: str, names: str) -> bool:
    """Whether a space-separated list holds a word."""
    return word != "" and " " not in word and f" {word} " in f" {names} "


def entry_for(table: Mapping[str, Entry], program: str) -> Entry | None:
    """A table's entry for a program, where each key is a space-separated list of programs."""
    return next((entry for names, entry in table.items() if program in names and among(program, names)), None)


def first(words: list[str]) -> str:
    return words[0] if words else ""


class Options:
    """Splits arguments as getopt does. `valued` lists the options that take a value.

    With `leading`, the first operand ends the options, as it does for a wrapper such as sudo.
    """

    def __init__(self, args: list[str], valued: str = "", leading: bool = False) -> None:
        self.flags: list[tuple[str, str | None]] = []
        self.operands: list[str] = []
        # How many operands stand before `--`, when there is one.
        self.dashes_at: int | None = None
        rest = iter(args)
        for arg in rest:
            if arg == "--":
                self.dashes_at = len(self.operands)
                self.operands += rest
            elif arg == "-" or not arg.startswith("-"):
                self.operands += [arg, *rest] if leading else [arg]
            elif among(arg, valued):
                self.flags.append((arg, next(rest, None)))
            elif arg[1] == "-":
                name, equals, value = arg.partition("=")
                self.flags.append((name, value if equals else None))
            else:
                for letter in dict.fromkeys(arg[1:]):
                    if among("-" + letter, valued):
                        self.flags.append(("-" + letter, arg[arg.index(letter, 1) + 1 :] or next(rest, None)))
                        break
                    self.flags.append(("-" + letter, None))

    def has(self, names: str) -> bool:
        return any(among(name, names) for name, _ in self.flags)

    def values(self, names: str) -> list[str]:
        return [value for name, value in self.flags if value is not None and among(name, names)]


def git_subcommand(args: list[str]) -> tuple[str, list[str]]:
    """Git's subcommand and that one's arguments."""
    operands = Options(args, "-C -c --git-dir --work-tree --namespace --config-env", True).operands
    return first(operands), operands[1:]
