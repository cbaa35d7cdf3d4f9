"""Commands that delete files, or destroy a folder in another way."""

from __future__ import annotations

import re

from ..shell.find import parse_find
from ..shell.model import Command
from ..shell.options import Options, among, has_parameter
from ..shell.values import SOMETHING, emptied, excerpt
from .danger import Danger, gravest
from .protected_paths import FOLDERS, ProtectedPaths


def windows_deletion(command: Command) -> tuple[list[str], bool]:
    """PowerShell's Remove-Item under its aliases, and cmd's `rd /s` and `del /s`."""
    args = command.args
    is_recursive = any(re.fullmatch(r"(?i)-r(ec\w*)?(:\$?true)?|(//?[qf])*//?s(/[qf])*", arg) for arg in args)
    # Without /s or -Recurse, rmdir removes only empty folders.
    if has_parameter(args, "-whatif") or (among(command.program, "rd rmdir") and not is_recursive):
        return [], False
    targets = [
        arg
        for before, arg in zip(["", *args], args)
        if not re.match("(?i)-|(//?[sqf])+$", arg)
        and not among(before.lower(), "-erroraction -ea -exclude -include -filter")
    ]
    suffix = "/" + SOMETHING if has_parameter(args, "-include -filter") else ""
    return [target + suffix for target in targets or (command.stdin or "").split("\n") if target], is_recursive


def deletion_by(command: Command) -> tuple[list[str], bool]:
    """What a command deletes, and whether with all that is below."""
    program, args = command.program, command.args
    is_alias = program == "rm" and has_parameter(args, "-recurse -force -fo -whatif")
    if is_alias or among(program, "remove-item ri del erase rd rmdir"):
        return windows_deletion(command)
    if among(program, "rm grm unlink shred rimraf"):
        options = Options(args, "-n -s" if program == "shred" else "")
        is_recursive = program == "rimraf" or options.has_long("-r -R --recursive")
        return [] if options.has("--help --version") else options.operands, is_recursive
    return parse_find(args)[0] if program == "find" and "-delete" in args else [], True


def judge_deletion(command: Command, target: str, is_recursive: bool, paths: ProtectedPaths) -> Danger | None:
    spot = paths.locate(command, target)
    if spot.zone == "ours" or (spot.zone == "in-history" and re.search(FOLDERS["gitLeftover"], spot.path)):
        return None
    instead = "Delete only the files you mean, by name, inside the project or a temporary folder."
    if spot.zone == "in-history":
        return Danger(f"delete {spot.label}", "Use the git command made for the job.")
    if is_recursive:
        return Danger(f"delete {spot.label}", instead, "risky" if spot.zone == "outside" else "never")
    if target == "*" or target.endswith("/*"):
        return Danger(f"delete every file in {spot.label}", instead)
    return Danger(f"delete {spot.label}", instead) if paths.is_kept(spot.path) else None


def judge_if_empty(command: Command, target: str, paths: ProtectedPaths) -> Danger | None:
    """`rm -rf "$OUT"/*` is as bad as `rm -rf /*` when nothing sets OUT."""
    bare, cwd = emptied(target), emptied(command.cwd)
    if not bare or (bare, cwd) == (target, command.cwd):
        return None
    danger = judge_deletion(command.moved_to(cwd), bare, True, paths)
    if not danger or danger.level != "never":
        return None
    return Danger(
        f"{danger.would} if the unknown part of {excerpt(command.cwd if bare == target else target)} is empty",
        "Write the path out, or use ${NAME:?} so that an empty variable stops the command.",
    )


def displacement(command: Command, paths: ProtectedPaths) -> Danger | None:
    """Moving a folder away, or mirroring something else over it."""
    options = Options(command.args, "-e -t -f --exclude --include --filter --exclude-from")
    source, destination = [*options.operands[-2:], "", ""][:2]
    is_move = command.program != "rsync"
    mirrors = any(name.startswith("--del") for name, _ in options.flags) and not options.has("-n --dry-run")
    mirrors = mirrors and source.endswith(("/", "/.")) and not re.match("[^/]{2,}:", destination)
    for target in options.operands[:-1] if is_move else [destination] if mirrors else []:
        spot = paths.locate(command, target)
        is_harmless = is_move and destination != "/dev/null" and "*" in target and spot.zone != "vital"
        if is_harmless or not among(spot.zone, "vital project history"):
            continue
        if is_move:
            return Danger(f"move {spot.label} away", "Move only the files you mean.")
        return Danger(
            f"delete whatever the source lacks from {spot.label}", "Run it with --dry-run first, or without --delete."
        )
    return None


def danger_to_files(command: Command, paths: ProtectedPaths) -> Danger | None:
    if among(command.program, "mv move-item move rsync"):
        return displacement(command, paths)
    targets, is_recursive = deletion_by(command)
    return gravest(
        judge_deletion(command, target, is_recursive, paths)
        or (judge_if_empty(command, target, paths) if is_recursive or target.endswith("*") else None)
        for target in dict.fromkeys(targets)
        if target
    )
