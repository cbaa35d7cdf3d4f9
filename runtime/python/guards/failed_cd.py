"""In `cd build; rm -rf *`, the delete also runs when there is no such folder."""

from __future__ import annotations

import os

from ..paths import join_path, paths_below
from ..shell.model import Command, base_name, path_of
from ..shell.options import among
from ..shell.values import excerpt
from ..shell.walk import Walk
from .danger import Danger

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def makes_folder(command: Command, folder: str) -> bool:
    program, args = command.program, command.args
    if program == "mktemp":
        return "XXX" in folder
    makes_folders = among(program, "mkdir md") or (program == "git" and ("init" in args or "clone" in args))
    # A clone is named after its address.
    names = (base_name(arg).removesuffix(".git") if ":" in arg and program == "git" else arg for arg in args)
    return makes_folders and any(paths_below(path_of(command.cwd, name), [folder]) for name in names)


def after_failed_cd(command: Command, walk: Walk, judge: Callable[[Command], Danger | None]) -> Danger | None:
    """What `judge` finds if the command runs after a failed `cd` to a folder that is not known to exist."""
    if not command.unchecked_cd:
        return None
    (start, target), place = command.unchecked_cd, walk.place
    moved = command.moved_to(start)
    moved.has_jumped = False
    known = start, place.project_dir, place.home_dir, place.temp_dir, "/tmp"
    if not (danger := judge(moved)) or any(paths_below(join_path(each), [target]) for each in known):
        return None
    if any(makes_folder(each, target) for each in walk.commands[:200]) or (
        not command.is_remote and os.path.isdir(target)
    ):
        return None
    return Danger(f"{danger.would} if the cd to {excerpt(target)} fails", "Join the commands with &&.")
