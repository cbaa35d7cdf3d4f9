"""What `find` selects and does."""

from __future__ import annotations

import re

from .options import among
from .values import SOMETHING


class FindBranch:
    """One side of a top-level `-o`."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.is_narrowed = self.prunes = self.acts = False


def find_parts(args: list[str]) -> tuple[list[str], list[str]]:
    """The folders where `find` starts, and the words after them."""
    rest = [arg for at, arg in enumerate(args) if at > 2 or not among(arg, "-H -L -P -E -x -s")]
    start = next((at for at, arg in enumerate(rest) if arg.startswith("-") or arg in ("(", "!")), len(rest))
    return rest[:start] or ["."], rest[start:]


def parse_find(args: list[str]) -> tuple[list[str], list[list[str]]]:
    """Globs that stand for what is found, and the commands of -exec and its kin, with `{}` still in them.

    Age, size and owner do not narrow the search: they can hold for every file.
    """
    roots, words = find_parts(args)
    branches, commands, negated_groups = [FindBranch()], [], [False]
    tests = iter(zip(words, ["", *words], [*words[1:], ""]))
    for arg, before, value in tests:
        branch, is_negated = branches[-1], among(before, "! -not") != negated_groups[-1]
        if arg == "(":
            negated_groups.append(is_negated)
        elif arg == ")" and len(negated_groups) > 1:
            negated_groups.pop()
        elif among(arg, "-o -or") and len(negated_groups) == 1:
            branches.append(FindBranch())
        elif among(arg, "-exec -execdir -ok -okdir"):
            commands.append([])
            for word, _, _ in tests:
                if word in (";", "+"):
                    break
                commands[-1].append(word)
            branch.acts = True
        elif among(arg, "-delete -print -print0"):
            branch.acts = True
        elif arg == "-prune":
            branch.prunes = True
        elif not is_negated and among(arg, "-name -iname -path -ipath -wholename"):
            branch.names.append(re.sub(r"^[.*]/", "", value))
        elif not is_negated:
            branch.is_narrowed |= among(arg, "-empty -regex -iregex -lname -ilname -samefile -inum -xtype")
            branch.is_narrowed |= among(f"{arg}={value}", "-type=l -type=s -type=p -size=0 -size=0c")
    chosen = [each for each in branches if each.acts] or [each for each in branches if not each.prunes] or branches
    names = [name for each in chosen for name in ([SOMETHING] if each.is_narrowed else each.names or ["*"])]
    # The product of two long lists would not be linear, and `*` covers any name.
    return [
        f"{root}/{name}" for root in roots for name in (names if len(names) * len(roots) < 10**5 else "*")
    ], commands
