"""This condition approves without asking, so it accepts a small grammar and not the lenient shell analysis."""

from __future__ import annotations

import re

from ..paths import join_path, paths_below, spellings_of
from ..place import Place
from ..shell.model import Command, base_name
from ..shell.options import among, first
from ..shell.patterns import matches_exactly, parse_patterns
from ..shell.plain_commands import PlainCommand, PlainWord, plain_commands
from ..shell.printed import has_wildcard
from .read_only_programs import reading_of
from .secret_files import is_named_as_secret, shows_secrets

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hook import Payload

LONGEST_LINE = 10_000
# A file named like a flag can come out of a glob, so only programs with no flag that writes or runs may get one.
TAKES_GLOBS = "ls wc du stat cat head tail grep"


class Reviewer:
    def __init__(self, place: Place, extra: list[str]) -> None:
        self.place, self.extra, self.root = place, extra, spellings_of(place.project_dir)[-1]
        # Every folder that the shell may be in, since a `cd` can fail or stand in a subshell.
        self.folders = [join_path(place.cwd)]

    def is_in_project(self, arg: str) -> bool:
        names = arg.split("/")
        # `link/..` is the parent of the link's target, and `.*` can expand to `..`.
        is_unclear = "\\" in arg or any(
            (name == ".." and before != "..") or (name.startswith(".") and has_wildcard(name))
            for before, name in zip(["..", *names], names)
        )
        paths = (spellings_of(join_path(folder, arg))[-1] for folder in self.folders)
        return not is_unclear and all(paths_below(path, [self.root]) for path in paths)

    def may_show(self, arg: str) -> bool:
        # A glob must end in a fixed extension, or it might reach a key.
        if has_wildcard(arg) and not re.search(r"(?a)\*\.\w+\Z", base_name(arg)):
            return False
        paths = (join_path(folder, arg) for folder in self.folders)
        return self.is_in_project(arg) and not any(is_named_as_secret(path, self.place) for path in paths)

    def shows_no_secrets(self, argv: list[str], is_piped: bool = False) -> bool:
        command = Command(argv)
        command.stdin = "piped" if is_piped else None
        return not any(shows_secrets(command.moved_to(folder), self.place) for folder in self.folders)

    def accepts_redirect(self, operator: str, target: PlainWord) -> bool:
        if target.is_glob:
            return False
        if operator == "<":
            return self.may_show(target.value) and self.shows_no_secrets(["cat", "--", target.value])
        return among(target.value, "1 2" if operator == ">&" else "/dev/null")

    def accepts_cd(self, args: list[str]) -> bool:
        if len(args) != 1 or args[0].startswith("-") or not self.may_show(args[0]) or len(self.folders) > 8:
            return False
        moved = (each for folder in self.folders for each in (folder, join_path(folder, args[0])))
        self.folders = list(dict.fromkeys(moved))
        return True

    def accepts(self, command: PlainCommand) -> bool:
        argv, globs = [word.value for word in command.words], [word.value for word in command.words if word.is_glob]
        program, args = first(argv), argv[1:]
        if not all(self.accepts_redirect(*each) for each in command.redirects):
            return False
        if (globs and not among(program, TAKES_GLOBS)) or not self.is_in_project("."):
            return False
        if program == "cd":
            return self.accepts_cd(args)
        # The configuration of a repository in a subfolder can name programs for git to run.
        if program == "git" and len(self.folders) > 1:
            return False
        # A glob in the place of a pattern or an option's value can spill over into the files.
        spilling = [re.sub(r"^--\w[\w-]*=", "", glob) for glob in globs if among(program, "grep head tail")]
        if not all(map(self.may_show, spilling)):
            return False
        if (reading := reading_of(program, args)) is None:
            return self.is_extra(argv)
        contents, names = reading
        return (
            all(map(self.may_show, contents))
            and all(map(self.is_in_project, names))
            and self.shows_no_secrets(argv, command.is_piped)
        )

    def is_extra(self, argv: list[str]) -> bool:
        command, patterns = Command(argv, self.folders[-1]), parse_patterns(self.extra, self.place)
        # `./tool` is not the `tool` that a pattern names.
        for each in (command, *patterns):
            each.program = each.name
        files = [re.sub(r"^-[\w-]*=?", "", arg) for arg in argv[1:]]
        return (
            any(matches_exactly(pattern, command, self.place) for pattern in patterns)
            and all(map(self.may_show, files))
            and self.shows_no_secrets(["cat", *files])
            and self.shows_no_secrets(argv)
        )


def read_only(payload: Payload, place: Place, extra: list[str]) -> str | None:
    """The command line, if every part of it provably only reads inside the project. `extra` adds commands."""
    given = payload["tool_input"]
    line = given.get("command")
    # The grammar is bash's, and leaving the sandbox is more than reading.
    if not among(payload["tool_name"], "Bash Monitor Shell") or given.get("dangerouslyDisableSandbox"):
        return None
    # Control characters and unusual spaces can make a shell split the line differently from the parser.
    unusual = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufeff]|[^\S \n\t]|\\\n"
    if not isinstance(line, str) or len(line) > LONGEST_LINE or re.search(unusual, line):
        return None
    commands = plain_commands(line)
    return line if commands and all(map(Reviewer(place, extra).accepts, commands)) else None
