"""Commands that change the owner or the permissions of much."""

from __future__ import annotations

import re

from ..shell.model import Command
from ..shell.options import Options, among
from ..shell.values import emptied
from .danger import Danger, gravest
from .protected_paths import ProtectedPaths

OPENS_TO_ALL = r"^0?[0-7]{2}[2367]$|(^|,)[ugo]{0,2}[ao][ugo]{0,2}[+=][rxX]{0,2}w"
# On a whole tree, these keep the owner out of the folders.
LOCKS_OUT = r"^0?[0-6][0-7]{0,2}$|(^|,)[ua]?-[wx]{0,2}[rx]"


def danger_to_permissions(command: Command, paths: ProtectedPaths) -> Danger | None:
    if not among(command.program, "chmod chown chgrp setfacl"):
        return None
    # `chmod -x file` has a mode where a flag would stand.
    options = Options(["a" + arg if re.fullmatch("-[rwx]+", arg) else arg for arg in command.args])
    mode, *targets = ["", *options.operands] if options.has("--reference -b") else options.operands or [""]
    # `find -type f` goes through a tree too, but can leave the folders alone.
    is_each_found = command.parent is not None and among(command.parent.program, "find xargs")
    is_drastic = command.program == "chmod" and (
        re.search(OPENS_TO_ALL, mode) or (not is_each_found and re.search(LOCKS_OUT, mode))
    )
    what = "owner" if among(command.program, "chown chgrp") else "permissions"
    instead = f"Change the {what} of only the files that need it."

    def judge(target: str) -> Danger | None:
        spot = paths.locate(command, target)
        is_system = spot.zone == "vital" and not paths.from_home(spot.path)
        if not options.has_long("-R --recursive") and not is_each_found:
            is_system |= among(spot.path, "/etc/passwd /etc/shadow /etc/sudoers")
            matters = is_system and (is_drastic or what == "owner")
            return Danger(f"change the {what} of {spot.label}", instead) if matters else None
        danger = Danger(f"change the {what} of everything in {spot.label}", instead, "never" if is_system else "risky")
        if spot.label.startswith("the whole project") or spot.zone.endswith("history"):
            return danger if is_drastic else None
        if spot.zone != "ours":
            return None if command.is_remote and spot.zone == "outside" else danger
        if emptied(target) and (bare := paths.locate(command, emptied(target))).zone == "vital":
            return Danger(f"change the {what} of everything in {bare.label} if a variable is empty", instead)
        return None

    return gravest(map(judge, targets))
