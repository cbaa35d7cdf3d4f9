"""What a command starts in its turn: a wrapped command, or a script that it is given as text."""

from __future__ import annotations

import re

from .model import Command, Launch, path_of
from .options import Options, among, entry_for, first, git_options, git_subcommand
from .values import MARK, SOMETHING, first_download, shell_quoted
from .wrappers import in_container, in_pod, on_platform, over_ssh, unwrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable


def script_text(command: Command, file: str, files: dict[str, str]) -> str | None:
    """The text of a script, when it comes from the input or from a file that the same command line made."""
    return command.stdin if file in ("", "-", "/dev/stdin", "/dev/fd/0") else files.get(path_of(command.cwd, file))


def in_shell(command: Command, files: dict[str, str]) -> list[Launch]:
    args = [re.sub(r"^\+(?=[a-mo-zO]+$)", "-", arg) if arg.startswith("+") else arg for arg in command.args]
    options = Options(args, "-o -O --rcfile --init-file", True)
    if options.has("-n --version --help"):
        return []
    if options.has("-c --command"):
        return [Launch(first(options.operands), args=options.operands[1:] or [SOMETHING])]
    operands = ["-", *options.operands] if options.has("-s") else options.operands or ["-"]
    script = script_text(command, operands[0], files)
    in_same_shell = among(command.program, "source .")
    return [] if script is None else [Launch(script, args=operands, stdin="", in_same_shell=in_same_shell)]


def in_code(code: str) -> list[Launch]:
    from .foreign_code import commands_in_code

    return commands_in_code(code)


def in_interpreter(command: Command, files: dict[str, str]) -> list[Launch]:
    """A program in another language: all of it may be a download, or it may call the shell."""
    program = command.program
    code_flags = "-c" if program.startswith("py") else "-r" if program == "php" else "-e -E -p --eval --print"
    args = command.args[1:] if among(program, "deno bun") and first(command.args) == "run" else command.args
    # Beside -e, -p takes no code of its own.
    args = [
        arg for arg, after in zip(args, [*args[1:], ""]) if not (among(arg, "-p --print") and among(after, "-e --eval"))
    ]
    args = ["-e" if arg == "-pe" or (arg, at) == ("eval", 0) else arg for at, arg in enumerate(args)]
    options = Options(args, code_flags + " -m -W", True)
    if module := first(options.values("-m")):
        return [Launch(args[args.index(module) :] if module in args else [module, *options.operands])]
    file = "" if options.dashes_at == 0 else first(options.operands)
    code = "\n".join(options.values(code_flags)) if options.has(code_flags) else script_text(command, file, files) or ""
    # A download in the middle of a program is data for it.
    line = code.lstrip().partition("\n")[0]
    return [Launch([line])] if first_download(line) == line else in_code(code)


def as_other_user(command: Command) -> list[Launch]:
    options = Options(command.args, "-c -s -u -g --command --shell")
    if scripts := options.values("-c --command"):
        return [Launch(scripts[0])]
    at = options.dashes_at
    return [Launch(command.stdin or "", stdin="") if at is None else Launch(options.operands[at:])]


def each_with(argv: list[str], placeholder: str, items: list[str]) -> Iterable[Launch]:
    return (Launch([arg.replace(placeholder, item) for arg in argv], stdin="") for item in items)


def by_xargs(command: Command) -> Iterable[Launch]:
    valued = "-I -J -n -P -L -d -a -s -E -j --max-args --max-procs --delimiter --arg-file --jobs"
    options, is_parallel = Options(command.args, valued, True), command.program == "parallel"
    at = [*options.operands, ":::"].index(":::")
    argv, items = options.operands[:at], options.operands[at + 1 :]
    placeholder = first(options.values("-I -J --replace")) or (
        "{}" if is_parallel or options.has("-i --replace") else ""
    )
    given = (command.stdin or "").split("\n" if placeholder or options.has("-0 -d") else None)
    items = items or list(filter(None, given)) or [SOMETHING]
    if is_parallel:
        argv = ["sh", "-c", " ".join(argv if "{}" in "".join(argv) else [*argv, "{}"])]
    return (
        each_with(argv, placeholder, items) if placeholder and argv else [Launch((argv or ["echo"]) + items, stdin="")]
    )


def by_find(command: Command) -> Iterable[Launch]:
    from .find import parse_find

    found, commands = parse_find(command.args)
    return (launch for argv in commands for launch in each_with(argv, "{}", found))


def by_fd(command: Command) -> Iterable[Launch]:
    args = command.args
    at = next((at for at, arg in enumerate(args) if among(arg, "-x -X --exec --exec-batch")), len(args))
    options, argv = Options(args[:at], "-e -t -d -E --extension --type --max-depth --exclude"), args[at + 1 :]
    name = SOMETHING if options.has("-e --extension") or re.search(r"\w", first(options.operands)) else "*"
    found = [f"{root}/{name}" for root in options.operands[1:] or ["."]]
    return each_with(argv if "{" in "".join(argv) else [*argv, "{}"], "{}", found) if argv else []


def by_git(command: Command) -> list[Launch]:
    subcommand, rest = git_subcommand(command.args)
    for alias in reversed(git_options(command.args).values("-c")):
        if subcommand and alias.lower().startswith(f"alias.{subcommand.lower()}="):
            text = alias.partition("=")[2]
            before = [shell_quoted("alias.=" if arg == alias else arg) for arg in command.args[: -len(rest) - 1]]
            start = [text[1:]] if text.startswith("!") else ["git", *before, text]
            return [Launch(" ".join([*start, *map(shell_quoted, rest)]))]
    action, *words = Options(rest, "", True).operands or [""]
    if (subcommand, action) == ("submodule", "foreach"):
        return [Launch(" ".join(Options(words, "", True).operands))]
    if (subcommand, action) == ("bisect", "run"):
        return [Launch(words)]
    return list(map(Launch, Options(rest, "-x --exec").values("-x --exec"))) if subcommand == "rebase" else []


def powershell_script(command: Command, files: dict[str, str]) -> str:
    """What powershell, pwsh or cmd is told to run, or "-" for its input."""
    args, valued = command.args, r"(?ia)-(ex\w*|ep|w\w*|version|\w+format|configurationname)"
    flags = [at for at, arg in enumerate(args) if among(arg.lower(), "-c -command -f -file /c /k //c //k")]
    operands = [
        at
        for at, (before, arg) in enumerate(zip(["", *args], args))
        if not re.fullmatch(r"(?a)[-/]\w*", arg) and not re.fullmatch(valued, before)
    ]
    words = args[flags[0] + 1 :] if flags else args[operands[0] :] if operands else ["-"]
    if args[flags[0]].lower().startswith("-f") if flags else re.fullmatch(r"(?i)\S+\.ps1", words[0]):
        return script_text(command, first(words), files) or ""
    if command.program != "cmd":
        return " ".join(words)
    # cmd is given the quotes of a word with spaces, and in it & divides commands.
    return re.sub("(?<![&>])& ", "; ", " ".join(f'"{word}"' if " " in word and words[1:] else word for word in words))


def in_powershell(command: Command, text: str) -> list[Launch]:
    from .powershell import powershell_as_bash

    return [Launch(powershell_as_bash(command.stdin or "" if text == "-" else text), stdin="")]


LAUNCHERS: dict[str, Callable[[Command], Iterable[Launch]]] = {
    "su runuser": as_other_user,
    "awk gawk mawk nawk": lambda command: in_code(first(Options(command.args, "-F -v").operands)),
    "eval": lambda command: [Launch(" ".join(command.args), in_same_shell=True)],
    "trap": lambda command: [Launch(first(Options(command.args).operands))],
    "watch": lambda command: [Launch(" ".join(Options(command.args, "-n --interval", True).operands))],
    "xargs parallel": by_xargs,
    "find": by_find,
    "fd fdfind": by_fd,
    "git": by_git,
    "ssh": over_ssh,
    "heroku fly flyctl kamal gcloud vagrant dokku ddev lando": on_platform,
    "docker podman nerdctl docker-compose": in_container,
    "kubectl oc": in_pod,
    "iex invoke-expression": lambda command: in_powershell(command, " ".join(command.args) or "-"),
}


def launches_of(command: Command, files: dict[str, str]) -> Iterable[Launch]:
    program, name = command.program, command.name
    if wrapped := unwrap(command):
        return [wrapped]
    # `$SUDO rm …` runs rm whether the variable is empty or holds a wrapper.
    if name.startswith(MARK) and first(command.args)[:1].islower() and re.search("sudo|doas|root", name.lower()):
        return [Launch(command.args)]
    # `sudo -s` and `sudo -i` start a shell that reads the input.
    if program == "sudo" and command.stdin:
        return [Launch(command.stdin, stdin="")]
    own = files.get(path_of(command.cwd, name)) if "/" in name else None
    # A downloaded file with another name is more likely a compiled program.
    is_program = own and first_download(own) and not re.search(r"\.(sh|bash|py|pl|rb|js|ps1)$|install|setup", program)
    if own is not None and not is_program and not re.match(r"#!.*(python|node|perl|ruby)", own):
        return [Launch(own, args=[name, *command.args])]
    if among(program, "sh bash zsh dash ksh ash fish csh tcsh source ."):
        return in_shell(command, files)
    if among(program, "python python2 python3 py tsx ts-node node nodejs perl ruby php deno bun") or program.startswith(
        "python3."
    ):
        return in_interpreter(command, files)
    if among(program, "powershell pwsh cmd"):
        return in_powershell(command, powershell_script(command, files))
    launcher = entry_for(LAUNCHERS, program)
    return launcher(command) if launcher else []
