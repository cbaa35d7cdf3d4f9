"""Command patterns, such as `git push --force`. They are parsed as shell, so quotes, ~ and $HOME work in them."""

from __future__ import annotations

import re

from ..place import Place
from .model import Command, path_of
from .options import Options, among, git_subcommand
from .values import unsealed
from .walk import Walk

FLAG_SYNONYMS = {"git --force": "-f", "rm --force": "-f", "rm --recursive": "-r", "rm -R": "-r"}


def star_matches(pattern: str, text: str) -> bool:
    """Matches a pattern in which only `*` is special."""
    if "*" not in pattern:
        return pattern == text
    head, *middle, tail = pattern.split("*")
    at = len(head)
    for piece in middle:
        at = text.find(piece, at)
        if at < 0:
            return False
        at += len(piece)
    return text.startswith(head) and text.endswith(tail) and at <= len(text) - len(tail)


def flags_and_operands(command: Command) -> tuple[list[str], list[str]]:
    """`--name=value` becomes the flag `--name` and the operand `value`, so that both spellings compare equal."""
    words: list[str] = []
    for arg in map(unsealed, command.args):
        words += arg.split("=", 1) if re.match(r"--?\w[\w-]+=", arg) else [arg]
    if not among(command.program, "rm git tar ls rsync curl nc"):
        # One dash before a long word is a long option, as in `-auto-approve` or `-delete`.
        words = ["-" + word if re.match(r"-[A-Za-z][\w*-]{4}", word) else word for word in words]
    options = Options(words)
    return [FLAG_SYNONYMS.get(f"{command.program} {name}", name) for name, _ in options.flags], options.operands


def parse_patterns(patterns: list[str], place: Place) -> list[Command]:
    return [each for pattern in patterns for each in Walk(pattern, place).commands if each.name and not each.parent]


def matches_loosely(pattern: Command, command: Command) -> bool:
    """Whether the command has at least what the pattern names: its flags anywhere, its operands in order."""
    if not star_matches(pattern.program, command.program):
        return False
    # `git stash push` and `git commit -m push` are no `git push`.
    subcommand = pattern.program == "git" and git_subcommand(pattern.args)[0]
    if subcommand and not star_matches(subcommand, git_subcommand(command.args)[0]):
        return False
    (wanted_flags, wanted), (flags, operands) = flags_and_operands(pattern), flags_and_operands(command)
    rest = iter(operands)
    has_operands = all(any(star_matches(word, operand) for operand in rest) for word in wanted if word != "**")
    return has_operands and all(any(star_matches(flag, own) for own in flags) for flag in wanted_flags)


def is_same_operand(word: str, operand: str, command: Command, place: Place) -> bool:
    # A relative path means one place, seen from the project's root, however the command gets there.
    if word.partition("/")[0] in (".", ".."):
        return star_matches(path_of(place.project_dir, word), path_of(command.cwd, operand))
    if "*" in word and ".." in operand.split("/"):
        return False
    return star_matches(word.removesuffix("/") or word, operand.removesuffix("/") or operand)


def matches_exactly(pattern: Command, command: Command, place: Place) -> bool:
    """Whether the command has what the pattern names and nothing more, unless the pattern ends in `**`."""
    if not star_matches(pattern.program, command.program) or pattern.stdin not in (None, command.stdin):
        return False
    (wanted_flags, wanted), (flags, operands) = flags_and_operands(pattern), flags_and_operands(command)
    if wanted[-1:] == ["**"]:
        wanted, operands = wanted[:-1], operands[: len(wanted) - 1]
    elif not all(any(star_matches(flag, own) for flag in wanted_flags) for own in flags):
        return False
    return (
        len(operands) == len(wanted)
        and all(is_same_operand(word, operand, command, place) for word, operand in zip(wanted, operands))
        and all(any(star_matches(flag, own) for own in flags) for flag in wanted_flags)
    )


def is_allowed(command: Command | None, allowed: list[Command], place: Place) -> bool:
    """Whether a pattern exempts a command, by itself or together with what wraps it."""
    while command:
        # Allowing a command here says nothing about the same words on another machine.
        if not command.is_remote and any(matches_exactly(pattern, command, place) for pattern in allowed):
            return True
        command = command.parent
    return False
