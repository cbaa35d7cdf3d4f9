"""Commands that overwrite a disk."""

from __future__ import annotations

import re

from ..shell.model import Command, path_of
from ..shell.options import Options, among, entry_for, has_parameter
from ..shell.values import MARK, excerpt, shown
from ..tables import load_table
from .danger import Danger

DISKS = load_table("tables/disks.json")


def overwritten_devices(program: str, args: list[str]) -> list[str]:
    """The arguments that a program overwrites, when they are disks."""
    entry = entry_for(DISKS["programs"], program)
    if entry is None:
        return []
    if prefix := entry.get("prefix"):
        return [arg.removeprefix(prefix) for arg in args if arg.startswith(prefix)]
    options = Options(args)
    acts = any(re.match(entry.get("with", ""), arg) for arg in args) and not options.has(entry.get("unless", ""))
    return options.operands[entry.get("skip", 0) :] if acts else []


def danger_to_disks(command: Command) -> Danger | None:
    program, args = command.program, command.args
    family = re.split("[._]", program)[0] if program.startswith(("mkfs", "newfs")) else program
    named = overwritten_devices(family, args)
    instead = "Work on an image file, or ask the user to run it after checking the device."
    for path in [path_of(command.cwd, arg) for arg in named] + [path for path, writes in command.redirects if writes]:
        if path.startswith("/dev/") and path != "/dev/null" and re.match(DISKS["device"], path):
            return Danger(f"overwrite the disk {excerpt(path)}", instead, "never")
    start = " ".join([program, *args[:2]]).lower()
    if re.match(DISKS["erasesVolume"], start) and not has_parameter(args, "--help -whatif"):
        return Danger("erase a disk or volume", instead)
    like_device = r"(?i)^/dev/|\$\{\w{0,20}(dev|device|disk|drive)\}$"
    for arg in named:
        if MARK in arg and (among(family, "mkfs wipefs blkdiscard") or re.search(like_device, shown(arg))):
            return Danger(f"overwrite {excerpt(arg)}, which may be a disk", instead)
    return None
