"""Commands that replace what a file outside the project holds."""

from __future__ import annotations

import re

from ..shell.model import Command
from ..shell.options import Options, among, cmdlet_paths, first, has_parameter
from ..shell.values import MARK
from .danger import Danger
from .protected_paths import FOLDERS, ProtectedPaths


def replaced_by(command: Command) -> list[str]:
    program, args = command.program, command.args
    if program == "dd":
        return [arg[3:] for arg in args if arg.startswith("of=")]
    if among(program, "set-content clear-content out-file"):
        return [] if has_parameter(args, "-append -noclobber -whatif") else cmdlet_paths(args)
    if not among(program, "tee truncate cp mv"):
        return []
    options = Options(args, "-s -r --size" if program == "truncate" else "-t -S")
    operands = options.operands
    if program == "tee":
        return [] if options.has("-a --append") else operands
    if program == "truncate":
        return [] if first(options.values("-s --size")).startswith("+") else operands
    is_careful = options.has("-n -i -b -t --no-clobber --interactive --backup")
    return [] if len(operands) != 2 or is_careful or operands[1].endswith("/") else operands[1:]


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
        # Copying is how programs are installed and backups are renewed.
        is_copy = among(command.program, "cp mv") and target not in command.replaced and "/dev/null" not in command.args
        if not paths.is_kept(path) and (is_copy or not paths.has_content(path)):
            continue
        earlier = commands[: commands.index(command)][:100] if command in commands else []
        copies = [each for each in earlier if among(each.program, "cp mv")]
        if not any(paths.locate(each, first(Options(each.args).operands)).path == path for each in copies):
            return Danger(f"overwrite {spot.label}", "Append to it, edit the part that you mean, or copy it first.")
    return None
