"""Tells the project and the temporary folders from the rest of the disk."""

from __future__ import annotations

import os
import re

from ..paths import LONGEST_PATH, has_drive, join_path, paths_below, spellings_of
from ..place import Place, real_path, work_tree_of
from ..searches.disk import Disk, covers, expands_to
from ..shell.model import Command, base_name, path_of
from ..shell.options import among, first
from ..shell.values import MARK, excerpt, unsealed
from ..tables import load_table

FOLDERS = load_table("tables/folders.json")


def strictly_below(path: str, folders: list[str]) -> str:
    return first([rest for rest in paths_below(path, folders) if rest != "."])


def without_wholesale(path: str) -> str:
    """`folder/*` is treated as the folder itself."""
    if not path.endswith("*"):
        return path
    names = path.split("/")
    while len(names) > 1 and re.match(FOLDERS["everything"], names[-1]):
        names.pop()
    return join_path("/".join(names) + "/")


class Spot:
    """`label` is the place in words. The zones:

    - "vital": the root, a system folder or a home, or the folders there that hold a person's keys and documents.
    - "project": the project's root or one of its parents.
    - "history" and "in-history": the project's .git folder, and something in it.
    - "ours": inside the project or a temporary folder.
    - "outside": anywhere else.
    """

    def __init__(self, zone: str, path: str, label: str) -> None:
        self.zone, self.path, self.label = zone, path, label.replace("%", excerpt(path))


class ProtectedPaths:
    def __init__(self, place: Place, is_remote: bool = False) -> None:
        self.place = place
        self.projects = ["/remote/work"] if is_remote else spellings_of(place.project_dir)
        self.homes = ["/home/remote"] if is_remote else spellings_of(place.home_dir)
        self.temporary = spellings_of(place.temp_dir) + FOLDERS["temporary"].split()
        tree, known = None if is_remote else work_tree_of(place.cwd), self.projects + self.homes
        # A work tree that Claude has moved to is treated like the project.
        tops = spellings_of(tree) if tree else []
        self.work_trees = [top for top in tops if not any(covers(top, each) for each in known)]

    def locate(self, command: Command, arg: str) -> Spot:
        """Where an argument of a command points. A link is followed only if the argument goes through it."""
        written = path_of(command.cwd, arg)
        whole = without_wholesale(written)
        if command.is_remote:
            zone = ProtectedPaths(self.place, True).classify(whole, False).zone
            # On another machine, only a name tells that a folder can be made again.
            zone = "ours" if re.search(FOLDERS["disposable"], written) else zone
            spot = Spot(
                zone if among(zone, "ours vital") else "outside", written, "% on the other machine or container"
            )
            spot.label = spot.label.replace("/remote/work", ".").replace("/home/remote", "~")
            return spot
        climbs = self.climbs(command, arg)
        spot = self.classify(whole, climbs)
        if spot.zone != "ours" or MARK in whole or len(whole) > LONGEST_PATH:
            return spot
        if whole != written or arg.endswith(("/", "/.")):
            real = join_path(real_path(whole))
        else:
            real = join_path(real_path(join_path(whole, "..")), base_name(whole))
        return spot if real == whole else self.classify(real, climbs)

    def from_home(self, path: str) -> str:
        return strictly_below(path, self.homes)

    def is_throwaway(self, folder: str) -> bool:
        """Whether a folder is in a temporary repository of its own, which shares no branches with another."""
        if not all(self.is_scratch(each) and not paths_below(each, self.work_trees) for each in spellings_of(folder)):
            return False
        top = work_tree_of(folder)
        return not top or (self.is_scratch(join_path(top)) and not os.path.isfile(join_path(top, ".git")))

    def is_kept(self, path: str) -> bool:
        """Whether a file is one of the system's or the user's settings and keys."""
        return bool(re.match(FOLDERS["keptInSystem"], path) or re.match(FOLDERS["keptInHome"], self.from_home(path)))

    def has_content(self, path: str, if_unseen: bool) -> bool:
        """Whether a file holds something, or `if_unseen` where the disk cannot be seen."""
        disk = Disk(self.place, [])
        if not disk.is_visible():
            return if_unseen
        return any(os.path.isfile(each) and os.path.getsize(each) for each in disk.expand(path))

    def climbs(self, command: Command, arg: str) -> bool:
        """Whether an argument is relative to the project. It is then no temporary file, even under /tmp."""
        if arg.startswith("/") or has_drive(arg[:2]):
            return any(unsealed(arg).startswith(root + "/..") for root in self.projects)
        return not self.is_scratch(join_path(command.cwd if command.has_jumped else self.place.cwd, "child"))

    def vital_or_project(self, path: str) -> Spot | None:
        from_root = path[path.index("/") :].lower()
        if from_root == "/":
            return Spot("vital", path, "the whole file system")
        if path in self.homes:
            return Spot("vital", path, "the home folder (%)")
        if path in self.projects:
            return Spot("project", path, "the whole project (%)")
        if any(covers(path, home) for home in self.homes):
            return Spot("vital", path, "%, which holds the home folder")
        is_system = any(expands_to(from_root[1:], name) for name in FOLDERS["system"].split())
        is_system = is_system or bool(re.match(FOLDERS["systemBelow"], from_root))
        if any(covers(path, root) for root in self.projects):
            return Spot("vital" if is_system else "project", path, "%, which holds the project")
        if is_system and not strictly_below(path, [root for root in self.projects if root != "/"]):
            return Spot("vital", path, "the system folder %")
        return (
            Spot("vital", path, "the personal folder %") if among(self.from_home(path), FOLDERS["personal"]) else None
        )

    def classify(self, path: str, climbs: bool) -> Spot:
        if spot := self.vital_or_project(path):
            return spot
        if any(covers(path, top) for top in self.work_trees):
            return Spot("outside", path, "the work tree %")
        for root in self.work_trees + self.projects:
            name, _, rest = strictly_below(path, [root]).partition("/")
            if expands_to(name, ".git"):
                label = "%, part of the repository's history" if rest else "the repository's history (%)"
                return Spot("in-history" if rest else "history", path, label)
            # A session started in the home or above it does not make everything there the project's own.
            if name and not (self.from_home(path)[:1] in "." and any(covers(root, home) for home in self.homes)):
                return Spot("ours", path, "%")
        is_ours = not climbs and self.is_scratch(path)
        return Spot("ours", path, "%") if is_ours else Spot("outside", path, "%, outside the project")

    def is_scratch(self, path: str) -> bool:
        """In a temporary folder, and not in a home or beside a project that happens to lie there."""
        kept = self.homes + self.projects + [join_path(root, "..") for root in self.projects]
        return any(
            strictly_below(path, [temp])
            and not paths_below(path, [each for each in kept if strictly_below(each, [temp])])
            for temp in self.temporary
        )
