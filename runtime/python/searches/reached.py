"""The files that a command gets to without naming them: through a glob, a folder, `find` or another search."""

from __future__ import annotations

import os
import re

from ..shell.file_use import USAGES, search_options, search_prints
from ..shell.find import find_parts, parse_find
from ..shell.model import Command, base_name, path_of
from ..shell.options import Options, among, entry_for
from ..shell.printed import has_wildcard
from ..shell.values import MARK, SOMETHING
from .disk import Disk, path_below, text_on_disk
from .git import named_by_git
from .search import Search, search_of


def searched_files(search: Search, paths: list[str], disk: Disk) -> list[str]:
    """Those in which a search finds something. A file that cannot be read here might hold anything."""
    files = []
    for path in paths:
        files += disk.below(path, search.takes(path), search.follows_links) if os.path.isdir(path) else [path]
    texts = ((file, text_on_disk(file)) for file in files if disk.matters(file))
    return [file for file, text in texts if text is None or search.selects(text, file)]


def found_by(find: Command, disk: Disk) -> list[tuple[str, str]]:
    """Each file, with its name as `find` prints it."""
    from .find import find_takes

    roots, words = find_parts(find.args)

    def below(written: str, root: str) -> list[str]:
        return disk.below(root, lambda *entry: find_takes(words, written, root, *entry), find.args[:1] == ["-L"])

    return [
        (file, each.removesuffix("/") + file[len(root) :])
        for each in roots
        for root in disk.expand(path_of(find.cwd, each))
        for file in below(each, root)
    ]


def finds_of(names: str, listers: list[Command]) -> list[Command]:
    return [each for each in listers if each.program == "find" and names in parse_find(each.args)[0]]


def tracked_by(listers: list[Command], disk: Disk) -> list[tuple[str, str]]:
    """The files of each `git ls-files`, with their names as it prints them."""
    gits = [each for each in listers if "ls-files" in each.args]
    return [(file, path_below(file, git.cwd) or file) for git in gits for file in named_by_git(git, disk.place)]


def found_and_filtered(arg: str, listers: list[Command], disk: Disk) -> list[str]:
    """As in `find . | grep env` or `ls | grep env`, `arg` is some of the names. Behind `head`, it may be any."""

    def filters_of(names: str) -> list[Command]:
        return [
            each for each in listers if names in (each.stdin or "").split("\n") and not Options(each.args).has("-v")
        ]

    def picks(command: Command, name: str) -> bool:
        search = search_of(command, disk)
        return not search or bool(search.selects(name, name))

    everything = arg.removesuffix(SOMETHING) + "*"
    earliest, later = filters_of(everything), filters_of(arg)
    if finds := finds_of(everything, listers):
        files = [each for find in finds for each in found_by(find, disk)]
    else:
        listed = disk.expand(path_of(earliest[0].cwd, everything)) if earliest else []
        files = tracked_by(listers, disk) + [(file, base_name(file)) for file in listed]
    return [
        file
        for file, name in files
        if (not earliest or any(picks(each, name) for each in earliest)) and all(picks(each, name) for each in later)
    ]


def listed_by(command: Command, disk: Disk) -> list[str]:
    """The files that a search such as `grep -rl` lists."""
    search = search_of(command, disk)
    if not search or search_prints(command.program, search_options(command.program, command.args)) != "names":
        return []
    return searched_files(
        search, [path for each in search.roots for path in disk.expand(path_of(command.cwd, each))], disk
    )


def listers_in(commands: list[Command]) -> list[Command]:
    """The commands of a line whose output can become another's arguments."""
    programs = "find head tail grep egrep fgrep rg ag ack"
    return [
        each
        for each in commands
        if among(each.program, programs) or (each.program == "git" and "ls-files" in each.args)
    ][:50]


def paths_for(arg: str, command: Command, listers: list[Command], disk: Disk) -> list[str]:
    """The paths on the disk that an argument stands for."""
    if not disk.is_visible():
        return [path_of(command.cwd, arg)]
    if arg.startswith(MARK) and re.fullmatch(r"(\ufdd0[vo]\w*\ufdd1)+", arg):
        return [file for each in listers if each is not command for file in listed_by(each, disk)]
    if finds := finds_of(arg, listers):
        return [file for find in finds for file, _ in found_by(find, disk)]
    path = path_of(command.cwd, arg)
    filtered = found_and_filtered(arg, listers, disk) if arg.endswith(SOMETHING) else []
    tracked = [file for file, _ in tracked_by(listers, disk)] if arg == "*" else []
    return (disk.expand(path) if has_wildcard(arg) else [path]) + filtered + tracked


def shown_by(command: Command, listers: list[Command], disk: Disk) -> list[str]:
    """The files of which a command may print something. Raises `TooLargeError` when there is no telling."""
    program, args, search = command.program, command.args, search_of(command, disk)
    usage = entry_for(USAGES, program)
    words = search.roots if search else usage(args).get("reads", []) if usage else []
    if search and not among(program, "git diff") and search_prints(program, search_options(program, args)) != "lines":
        return []
    paths = [path for word in words for path in paths_for(word, command, listers, disk)]
    if search:
        return searched_files(search, paths, disk) if disk.is_visible() else []
    return paths + (named_by_git(command, disk.place) if program == "git" and "ls-files" not in args else [])
