"""What following a command line finds."""

from __future__ import annotations

from ..paths import LONGEST_PATH, join_path
from .options import git_options
from .values import SOMETHING, unsealed


def base_name(path: str) -> str:
    return path.rpartition("/")[2]


def path_of(cwd: str, arg: str) -> str:
    """The absolute path that an argument names. One that is too long to open names nothing that we know."""
    return join_path(cwd, SOMETHING if len(arg) > LONGEST_PATH else unsealed(arg))


class Command:
    """A simple command that would run. `program` is its base name in lower case, and `text` its source."""

    def __init__(self, argv: list[str], cwd: str = "/", text: str = "") -> None:
        self.name, *self.args = argv or [""]
        self.program = base_name(self.name.replace("\\", "/")).lower().removesuffix(".exe")
        self.cwd, self.text = cwd, text
        # A `cd` to an absolute path led to `cwd`, and not only steps from where Claude is.
        self.has_jumped = False
        # It also runs if the `cd` from the first folder to the second fails.
        self.unchecked_cd: tuple[str, str] | None = None
        self.stdin: str | None = None
        # Each file's path, and whether it is written.
        self.redirects: list[tuple[str, bool]] = []
        # Those that are written without appending.
        self.replaced: list[str] = []
        # It runs on another machine or in a container, so its paths are not ours.
        self.is_remote = False
        # The wrapper or shell that starts it.
        self.parent: Command | None = None

    def moved_to(self, cwd: str) -> Command:
        """The same command in another folder."""
        moved = Command([])
        vars(moved).update(vars(self), cwd=cwd)
        return moved


class Launch:
    """What a command starts in its turn: the words of another command, or a script."""

    def __init__(
        self,
        source: list[str] | str,
        *,
        args: list[str] | None = None,
        stdin: str | None = None,
        cwd: str | None = None,
        is_remote: bool = False,
        in_same_shell: bool = False,
    ) -> None:
        # A script's `args` start with $0.
        self.source, self.args, self.stdin, self.cwd = source, args, stdin, cwd
        self.is_remote, self.in_same_shell = is_remote, in_same_shell


class Shell:
    """The state of one shell. Every variable is a list, so that arrays need no case of their own."""

    def __init__(self, cwd: str, outer: Shell | None = None) -> None:
        self.cwd, self.outer = cwd, outer
        self.variables: dict[str, list[str]] = {}
        self.is_remote: bool = outer is not None and outer.is_remote
        self.has_jumped: bool = outer is not None and outer.has_jumped
        self.unchecked_cd: tuple[str, str] | None = outer.unchecked_cd if outer else None
        # As under `set -e`.
        self.exits_on_error: bool = outer is not None and outer.exits_on_error
        # An unknown variable is not empty, as under `set -u`.
        self.is_strict: bool = outer is not None and outer.is_strict
        # The unknown variables that the script has checked for being empty.
        self.checked: set[str] = outer.checked if outer else set()

    def subshell(self) -> Shell:
        return Shell(self.cwd, self)

    def look_up(self, name: str) -> list[str] | None:
        return self.variables.get(name, self.outer and self.outer.look_up(name))


def git_folder(command: Command) -> str:
    """Where a command runs: for git, after each `-C`."""
    folder = command.cwd
    for step in git_options(command.args).values("-C") if command.program == "git" else []:
        folder = path_of(folder, step)
    return folder
