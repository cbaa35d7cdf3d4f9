"""The patterns of the rules in runtime/domains, whose README gives their grammar."""

from __future__ import annotations

import re

from ..shell.options import among
from ..shell.values import shown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LONGEST_WORD = 2000


class RuleArguments:
    """A program's arguments, in lower case but for flags of one letter."""

    def __init__(self, args: list[str], domain: dict[str, Any]) -> None:
        valued, split_at = domain.get("valued", ""), domain.get("splitAt", "")
        words = [shown(arg[:LONGEST_WORD]) for arg in args]
        # Each one's spellings, its index, and whether it follows a flag, whose value it may then be.
        self.operands: list[tuple[list[str], int, bool]] = []
        # Every argument, and every way to write each flag: alone, and with its value after `=`.
        self.spellings: list[str] = []
        for index, (before, word, following) in enumerate(zip(["", *words], words, [*words[1:], ""])):
            lower, following = word.lower(), following.lower()
            # Git Bash needs //F for a Windows program's /F.
            if lower.startswith("//") and lower[2:].isalnum():
                lower = lower[1:]
            if word == "-" or not word.startswith("-"):
                self.spellings.append(lower)
                pieces = re.split(f"[{split_at}]", lower) if split_at else []
                follows_flag = before.startswith("-") and "=" not in before and not before.endswith("-")
                if not among(before, valued):
                    self.operands.append(([lower, *pieces], index, follows_flag))
                continue
            if len(word) > 2:
                self.spellings += [lower, lower.partition("=")[0] if "=" in lower else f"{lower}={following}"]
            for at, letter in enumerate(word[1:13]):
                if not letter.isalnum():
                    break
                self.spellings += [f"-{letter}", f"-{letter}={lower[at + 2 :].removeprefix('=') or following}"]
                if among("-" + letter, valued):
                    break


def fits_choice(choice: str, text: str) -> bool:
    """Linear in the text, unlike a regular expression with several stars."""
    start, *rest = [piece.replace("\0", "*") for piece in choice.replace("\\*", "\0").split("*")]
    if not rest or not text.startswith(start):
        return not rest and text == start
    at = len(start)
    for piece in rest[:-1]:
        at = text.find(piece, at)
        if at < 0:
            return False
        at += len(piece)
    return len(text) - len(rest[-1]) >= at and text.endswith(rest[-1])


def is_one_of(choices: str, texts: list[str], domain: dict[str, Any]) -> bool:
    """Whether one of the texts is one of the choices, such as `ns|namespace*|LIST`."""
    lists = domain.get("lists", {})
    return any(
        any(fits_choice(choice, text) for text in texts) if "*" in choice else choice in texts
        for name in choices.split("|")
        for choice in lists.get(name, name).split("|")
    )


def match_lengths(pattern: str, program: str, args: RuleArguments, domain: dict[str, Any]) -> list[int]:
    """How many operands each way of matching the pattern takes up. Empty if it does not match."""
    programs, *words = pattern.split(" ")
    if not is_one_of(programs, [program], domain):
        return []
    operands, lengths = args.operands, [0]
    for word in words:
        if word[0] in "-+!":
            if is_one_of(word if word[0] == "-" else word[1:], args.spellings, domain) == (word[0] == "!"):
                return []
            continue
        reached = set(lengths)
        for at in lengths:
            if at < len(operands) and at + 1 not in reached and (word == "..." or operands[at][2]):
                reached.add(at + 1)
                lengths.append(at + 1)
        if word != "...":
            lengths = [
                at + 1
                for at in lengths
                if (is_one_of(word, operands[at][0], domain) if at < len(operands) else word == "$")
            ]
    return lengths
