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

    def has_long(self, names: str) -> bool:
        """As `has`, but a long option may be cut short, as git and GNU programs allow."""
        return any(f" {name}" in f" {names}" if len(name) > 2 else among(name, names) for name, _ in self.flags)

    def values(self, names: str) -> list[str]:
        return [value for name, value in self.flags if value is not None and among(name, names)]


def git_options(args: list[str]) -> Options:
    """Git's own options. The operands are its subcommand and that one's arguments."""
    return Options(args, "-C -c --git-dir --work-tree --namespace --config-env", True)


def git_subcommand(args: list[str]) -> tuple[str, list[str]]:
    """Git's subcommand and that one's arguments."""
    operands = git_options(args).operands
    return first(operands), operands[1:]


def has_parameter(args: list[str], names: str) -> bool:
    """Whether a PowerShell command has one of these parameters, in any letter case."""
    return any(among(arg.lower(), names) for arg in args)


def cmdlet_paths(args: list[str], start: int = 0, count: int | None = 1) -> list[str]:
    """The files of a PowerShell command: those after -Path, or else `count` of its operands from `start`."""
    valued = (
        "-pattern -value -encoding -erroraction -ea -exclude -include -filter -context -totalcount -tail -head -first "
        "-itemtype -inputobject -newname -delimiter"
    )
    named = next((at for at, arg in enumerate(args) if among(arg.lower(), "-path -literalpath -filepath")), -1)
    pairs = list(zip(["", *args], args))[named + 1 :]
    operands = [arg for before, arg in pairs if arg[:1] != "-" and not among(before.lower(), valued)]
    return operands[start if named < 0 else 0 :][:count]
