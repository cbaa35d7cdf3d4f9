"""What a command prints, as far as that matters to the next command of a pipeline or to a substitution."""

from __future__ import annotations

import posixpath
import re

from ..place import Place, work_tree_of
from .model import Command, base_name, path_of
from .options import Options, among, entry_for, first, git_subcommand
from .values import SOMETHING, first_download, marker, sealed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def has_wildcard(text: str) -> bool:
    return "*" in text or "?" in text or "[" in text


def with_escapes(text: str) -> str:
    return text.replace("\\n", "\n").replace("\\0", "\n").replace("\\t", "\t")


def echoed(command: Command) -> str:
    args = command.args
    start = next((at for at, arg in enumerate(args) if arg.rstrip("neE") != "-" or arg == "-"), len(args))
    return with_escapes(" ".join(args[start:])) + "\n"


def formatted(command: Command) -> str | None:
    form, *values = (command.args[1:] if first(command.args) == "--" else command.args) or [""]
    if len(form) * len(values) > 10**6:
        return None
    rest, slots = iter(values), len(re.findall("%[sbqd]", form))
    rounds = max(1, -(-len(values) // slots)) if slots else 1
    return re.sub("%[sbqd]", lambda _: next(rest, ""), with_escapes(form) * rounds)


def listed(command: Command) -> str:
    if any(among(arg.lower(), "-filter -include") for arg in command.args):
        return SOMETHING
    options = Options([arg for arg in command.args if not among(arg.lower(), "-recurse -force -path")])
    names = ["*", ".[!.]*"] if options.has("-a -A --all --almost-all") else ["*"]
    entries = [
        [path] if options.has("-d") or has_wildcard(path) else [f"{path}/{name}" for name in names]
        for path in options.operands
    ]
    return "\n".join(map("\n".join, entries or [names]))


def found_names(command: Command) -> str:
    from .find import parse_find

    return "\n".join(parse_find(command.args)[0])


def narrowed(command: Command) -> str | None:
    """A filter that picks some lines turns "everything in a folder" into "something in it"."""
    options = Options(command.args)
    keeps_all = not options.has("-n") if command.program == "sed" else options.has("-v")
    return command.stdin if keeps_all or not command.stdin else re.sub(r"(?m)\*$", SOMETHING, command.stdin)


PRINTERS: dict[str, Callable[[Command], str | None]] = {
    "echo write-output": echoed,
    "printf": formatted,
    "ls dir gci get-childitem": listed,
    "grep egrep head tail sed where-object": narrowed,
    "sort uniq tr pv envsubst tee": lambda command: command.stdin,
    "which command": lambda command: "/usr/bin/" + first(command.args[-1:]),
    "find": found_names,
    "pwd get-location": lambda command: sealed(command.cwd),
    "realpath readlink": lambda command: sealed(path_of(command.cwd, first(command.args[-1:]))),
    "cygpath wslpath": lambda command: first(command.args[-1:]),
    "dirname": lambda command: posixpath.dirname(re.sub("(?<=.)/$", "", first(command.args[-1:]))) or ".",
    "basename": lambda command: base_name(command.args[0]) if len(command.args) == 1 else SOMETHING,
    "date uuidgen id hostname uname seq": lambda _: SOMETHING,
}


def printed_by_git(command: Command, place: Place) -> str | None:
    subcommand, rest = git_subcommand(command.args)
    if subcommand == "ls-files":
        return "*" if all(among(arg, "-z -o --others --exclude-standard") for arg in rest) else SOMETHING
    if subcommand == "diff" and "--name-only" in rest:
        return "./" + SOMETHING
    if subcommand != "rev-parse":
        return None
    top = sealed(work_tree_of(command.cwd) or place.project_dir)
    names_git_dir = any(among(arg, "--git-dir --absolute-git-dir --git-common-dir") for arg in rest)
    return top if "--show-toplevel" in rest else top + "/.git" if names_git_dir else SOMETHING


def temporary_name(command: Command, place: Place) -> str:
    options = Options(command.args, "-p --suffix")
    if options.operands and not options.has("-t -p --tmpdir"):
        return options.operands[0]
    folder = first(options.values("-p --tmpdir")) or sealed(place.temp_dir)
    return f"{folder}/{first(options.operands) or 'tmp.XXXXXX'}"


def is_download(command: Command) -> bool:
    if command.program == "gh":
        return first(command.args) == "api"
    if command.program == "new-object":
        return "webclient" in first(command.args).lower()
    return among(command.program, "curl wget wget2 fetch http https xh iwr irm invoke-webrequest invoke-restmethod")


def saved_as(command: Command) -> list[str]:
    """The files in which a download is saved."""
    args = command.args
    from_url = [
        base_name(url.partition("?")[0].partition("#")[0]) for url in args if re.search(r"://|^[\w-]+\.[\w.-]+/", url)
    ]
    if command.program == "curl":
        options = Options(args, "-o -H -X -d -u -A --output --output-dir")
        names = from_url if options.has("-O --remote-name") else options.values("-o --output")
        return ["/".join([*options.values("--output-dir"), name]) for name in names]
    if not command.program.startswith("wget"):
        return [arg for before, arg in zip(args, args[1:]) if among(before.lower(), "-outfile -o --output")]
    values = Options(args, "-O -P --output-document --directory-prefix").values
    return values("-O --output-document") or ["/".join([*values("-P --directory-prefix"), name]) for name in from_url]


def is_verification(command: Command) -> bool:
    checks = (re.fullmatch("-[a-z]*c|--check|--verify|verify(-blob)?", arg) for arg in command.args)
    return among(command.program, "sha256sum sha512sum shasum gpg cosign") and any(checks)


def printed_by(command: Command, place: Place, files: dict[str, str]) -> str:
    """A download stays one through any filter."""
    unknown = marker("o", "")
    if (command.program, command.args) == ("printenv", ["HOME"]):
        return sealed(place.home_dir)
    if command.program == "whoami":
        return base_name(sealed(place.home_dir))
    if command.program == "mktemp":
        return temporary_name(command, place)
    if command.program == "cat":
        operands = Options(command.args).operands or ["-"]
        texts = [command.stdin if file == "-" else files.get(path_of(command.cwd, file)) for file in operands]
        # Several times a large file would not be linear.
        return "".join(unknown if text is None else text for text in dict.fromkeys(texts))
    printer = entry_for(PRINTERS, command.program)
    text = printed_by_git(command, place) if command.program == "git" else printer and printer(command)
    return (first_download(command.stdin or "") or unknown) + "\n" if text is None else text
