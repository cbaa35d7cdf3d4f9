"""Which files grep and its kin, the Grep tool and diff look into, and whether they print from them."""

from __future__ import annotations

import re

from ..paths import join_path, paths_below
from ..shell.file_use import search_options
from ..shell.model import Command, base_name, path_of
from ..shell.options import Options, among, first
from .disk import Disk, glob_test, path_below, text_on_disk
from .pattern import expression_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..hook import Payload
    from .disk import Takes


class Search:
    """`takes` says what it takes below one of the `roots`, and `selects` what it prints of a file's text."""

    def __init__(
        self,
        roots: list[str],
        takes: Callable[[str], Takes],
        follows_links: bool,
        selects: Callable[[str, str], str | None],
    ) -> None:
        self.roots, self.takes, self.follows_links, self.selects = roots, takes, follows_links, selects


def selects_from(text: str, program: str, options: Options) -> str | None:
    has, is_grep = options.has, program.endswith("grep")
    patterns = options.values("-e --regexp") or options.operands[:1]
    syntax = "extended" if program == "egrep" or has("-E --extended-regexp") else "basic"
    if not is_grep or has("-P --perl-regexp"):
        syntax = "perl"
    if program == "fgrep" or has("-F --fixed-strings -Q --literal"):
        syntax = "fixed"
    is_smart = (program == "ag" or has("-S --smart-case")) and not re.search(r"(?<!\\)[A-Z]", ",".join(patterns))
    # An inverted search prints what a pattern misses, which a translation that matches more cannot tell.
    inverts = has("-v --invert-match --files-without-match") or (program != "rg" and has("-L"))
    expression = expression_for(patterns, syntax, is_smart or has("-i -y --ignore-case"), has("-w --word-regexp"))
    if not expression or inverts or has("--passthru --passthrough -f --file --files"):
        return text + "\n"
    is_whole = has("-z --null-data" if is_grep else "-U --multiline")
    lines = list(filter(expression.search, [text] if is_whole else text.split("\n")))
    has_context = any(re.match(r"-[ABC\d]|--(after-|before-)?context", name) for name, _ in options.flags)
    return (text if has_context else "\n".join(lines)) + "\n" if lines else None


def grep_takes(options: Options) -> Takes:
    recurses = options.has("-r -R --recursive --dereference-recursive") or "recurse" in options.values(
        "-d --directories"
    )
    filters = [(name, glob_test(value or "")) for name, value in options.flags if among(name, "--include --exclude")]
    skipped = list(map(glob_test, options.values("--exclude-dir")))

    def takes(path: str, is_folder: bool) -> bool:
        name = base_name(path)
        if not recurses or is_folder:
            return recurses and not any(fits(name, True) for fits in skipped)
        fitting = [flag for flag, fits in filters if fits(name, False)]
        return fitting[-1] == "--include" if fitting else not filters or filters[0][0] == "--exclude"

    return takes


def ripgrep_takes(command: Command, options: Options, disk: Disk, root: str) -> Takes:
    """As ripgrep decides: a glob overrides the ignore files, and an exception in those overrides being hidden."""
    program, has = command.program, options.has
    globs = [
        (
            program == "rg" and not value.startswith("!"),
            glob_test(value.removeprefix("!"), name == "--iglob" or has("--glob-case-insensitive")),
        )
        for name, value in options.flags
        if value and among(name, "-g --glob --iglob" if program == "rg" else "--ignore --ignore-dir")
    ]
    unrestricted = sum(arg.count("u") for arg in command.args if re.fullmatch("-[a-zA-Z]+|--unrestricted", arg))
    level = 0 if not has("-u --unrestricted") else 2 if program == "ag" else unrestricted
    types = options.values("-t --type") if program == "rg" else []
    sees_hidden = program == "ack" or level > 1 or has("--hidden -.")
    sees_ignored = program == "ack" or level > 0 or any(name.startswith("--no-ignore") for name, _ in options.flags)
    sees_ignored |= program == "ag" and has("-U -a -t --skip-vcs-ignores --all-types --all-text")
    deepest = first(options.values("-d --max-depth --depth"))

    def takes(path: str, is_folder: bool) -> bool:
        name = base_name(path)
        if is_folder and deepest.isdecimal() and path_below(path, root).count("/") + 1 >= int(deepest):
            return False
        fitting = [keeps for keeps, fits in globs if fits(path_below(path, command.cwd), is_folder)]
        if fitting or (not is_folder and any(keeps for keeps, _ in globs)):
            return bool(fitting) and fitting[-1]
        ignored = None if sees_ignored else disk.is_ignored(path, is_folder, root)
        if ignored:
            return False
        # Of all the types, only the shell's takes in an environment file.
        if not is_folder and types:
            is_env = name.startswith((".env", ".dev.vars"))
            return not is_env or any(among(each, "sh all") or name.endswith("." + each) for each in types)
        return sees_hidden or not name.startswith(".") or ignored is False

    return takes


def diff_search(command: Command) -> Search:
    options = Options(command.args, "-x -X -I -U -C --exclude")
    sides = [path_of(command.cwd, operand) for operand in options.operands[-2:]]
    skipped = list(map(glob_test, options.values("-x --exclude")))

    def takes(path: str, is_folder: bool) -> bool:
        is_skipped = any(fits(base_name(path), is_folder) for fits in skipped)
        return (not is_folder or options.has("-r --recursive --no-index")) and not is_skipped

    def selects(text: str, path: str) -> str | None:
        pairs = [(other, rest) for side, other in zip(sides, sides[::-1]) for rest in paths_below(path, [side])]
        texts = [text_on_disk(join_path(other, rest)) for other, rest in pairs if rest != "."]
        is_new_shown = options.has("-N -P --new-file --unidirectional-new-file --no-index")
        differs = any(is_new_shown if each is None else each != text or options.has("-y") for each in texts)
        return text + "\n" if differs or not texts else None

    return Search(options.operands[-2:], lambda _: takes, True, selects)


def search_of(command: Command, disk: Disk) -> Search | None:
    """The search that a command makes, if it is one."""
    program, args = command.program, command.args
    if program == "diff" or (program == "git" and "--no-index" in args and "diff" in args):
        is_brief = any(re.match("-[a-z]*q|--(brief|stat|name-|quiet)", arg) for arg in args)
        return None if is_brief else diff_search(command)
    if not among(program, "grep egrep fgrep rg ag ack"):
        return None
    options, is_grep = search_options(program, args), program.endswith("grep")
    files = options.operands[0 if options.has("--files -e -f --regexp --file") else 1 :]
    return Search(
        files if files or (command.stdin and not is_grep) else ["."],
        lambda root: grep_takes(options) if is_grep else ripgrep_takes(command, options, disk, root),
        options.has("-R --dereference-recursive" if is_grep else "-L --follow"),
        lambda text, _: selects_from(text, program, options),
    )


def grep_tool_args(payload: Payload) -> list[str]:
    """The arguments with which the Grep tool starts ripgrep. It sees hidden files, and by default gives only names."""
    given = payload["tool_input"]
    words = str(given.get("glob") or "").split()
    globs = [glob for word in words for glob in ([word] if "{" in word else word.split(",")) if glob]
    switches = {
        "-l": given.get("output_mode") != "content",
        "-i": given.get("-i"),
        "-U": given.get("multiline"),
        f"--type={given.get('type')}": given.get("type"),
    }
    chosen = [flag for flag, is_on in switches.items() if is_on]
    return ["--hidden", *chosen, *(f"--glob={glob}" for glob in ["!.git", *globs]), f"--regexp={given.get('pattern')}"]
