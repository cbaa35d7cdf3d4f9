"""Commands that replace what a file outside the project holds."""

from __future__ import annotations

import re

from ..shell.model import Command, base_name
from ..shell.options import Options, among, cmdlet_paths, first, has_parameter
from ..shell.printed import saved_as
from ..shell.values import MARK
from .danger import Danger
from .protected_paths import FOLDERS, ProtectedPaths

COPIERS = "cp mv install ln"


def replaced_by(command: Command) -> list[str]:
    program, args = command.program, command.args
    if program == "dd":
        return [arg[3:] for arg in args if arg.startswith("of=")]
    if among(program, "curl wget"):
        return saved_as(command)
    if among(program, "set-content clear-content out-file"):
        return [] if has_parameter(args, "-append -noclobber -whatif") else cmdlet_paths(args)
    if not among(program, "tee truncate " + COPIERS):
        return []
    options = Options(args, "-s -r --size" if program == "truncate" else "-t -S -m -o -g")
    operands = options.operands
    if program == "tee":
        return [] if options.has("-a --append") else operands
    if program == "truncate":
        return [] if first(options.values("-s --size")).startswith("+") else operands
    keeps = not options.has("-f --force") if program == "ln" else options.has("-n")
    if keeps or options.has("-i -b -t --no-clobber --interactive --backup"):
        return []
    # The target may be a file or a folder.
    return [each for source in operands[:-1] for each in (operands[-1], f"{operands[-1]}/{base_name(source)}")]


def danger_of_overwriting(command: Command, paths: ProtectedPaths, commands: list[Command]) -> Danger | None:
    for target in [] if command.is_remote else command.replaced + replaced_by(command):
        if target.startswith(("/dev/", "/proc/", "/sys/")) or MARK in target:
            continue
        spot = paths.locate(command, target)
        path = spot.path
        if spot.zone != "outside" or MARK in path:
            continue
        if re.search(FOLDERS["disposable"], "/" + (paths.from_home(path) or path)) or re.search(
            FOLDERS["output"], path
        ):
            continue
        # Copying and downloading are how programs are installed and backups are renewed.
        is_copy = (
            among(command.program, COPIERS + " curl wget")
            and target not in command.replaced
            and "/dev/null" not in command.args
        )
        signs = paths.is_kept(path), paths.has_content(path, if_unseen=not is_copy)
        if not (all(signs) if is_copy and re.search(FOLDERS["renewed"], path) else any(signs)):
            continue
        earlier = commands[: commands.index(command)][:100] if command in commands else []
        copies = [each for each in earlier if among(each.program, "cp mv")]
        if not any(paths.locate(each, first(Options(each.args).operands)).path == path for each in copies):
            return Danger(f"overwrite {spot.label}", "Append to it, edit the part that you mean, or copy it first.")
    return None
