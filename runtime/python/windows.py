"""How programs are found and started on Windows. No other system loads this module."""

from __future__ import annotations

import os
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

PLAIN_PIECE = r"""'([^']*)'|"\$(\w+)"|"([^"$`\\]*)"|([^\s'"$`\\|&;<>(){}*?[#~])"""
SHELL_WORDS = "! . : if for while until case echo printf test true false exit export set source exec command"


def windows_variable(env: Mapping[str, str], name: str) -> str:
    """Names have no letter case here."""
    return next((env[each] for each in sorted(env) if each.upper() == name), "")


def find_on_windows(name: str, env: Mapping[str, str], cwd: str | None = None) -> str | None:
    """Looks on PATH with PATHEXT's endings. A file with no ending, such as npm's shim for sh, is no program here."""
    known = (".com", ".exe", ".bat", ".cmd")
    listed = windows_variable(env, "PATHEXT").lower().split(";")
    endings = [""] if name.lower().endswith(known) else [each for each in listed if each in known] or known
    folders = ["."] if re.search(r"[\\/]", name) else windows_variable(env, "PATH").replace('"', "").split(";")
    paths = (os.path.join(cwd or ".", folder, name + ending) for folder in folders if folder for ending in endings)
    return next((os.path.abspath(path) for path in paths if os.path.isfile(path)), None)


def batch_word(text: str) -> str:
    """One word for cmd and for the program behind it. Quotes are doubled, so cmd never sees itself outside them."""
    if re.search(r"[\r\n]", text):
        raise ValueError("a .cmd or .bat file cannot be given a line break")
    if re.fullmatch(r"(?a)[\w./:@+-]+", text):
        return text
    return '"' + re.sub(r'\\+(?="|\Z)', r"\g<0>\g<0>", text).replace('"', '""') + '"'


def start_on_windows(argv: Sequence[str], env: Mapping[str, str], cwd: str | None) -> tuple[list[str], dict[str, str]]:
    """Only cmd starts a batch file. The line reaches it in a variable, whose value it does not search for `%NAME%`."""
    found = find_on_windows(argv[0], env, cwd)
    words = [found or argv[0], *argv[1:]]
    if not words[0].lower().endswith((".bat", ".cmd")):
        return words, dict(env)
    if not found:
        raise FileNotFoundError(argv[0])
    cmd = os.path.join(os.environ.get("SYSTEMROOT", "C:\\Windows"), "System32", "cmd.exe")
    line = " ".join(map(batch_word, words))
    # A batch file that passes its arguments on with `call` does search them.
    for named in re.findall(r"(?<=%)[^%:]+(?=(?::[^%]*)?%)", line):
        if windows_variable(env, named.upper()):
            raise ValueError(f"a .cmd or .bat file could take %{named}% for a variable")
    # The space has it put in the quotes that /s takes off.
    return [cmd, "/d", "/v:off", "/s", "/c", " %HOOKWRIGHT_LINE%"], {**env, "HOOKWRIGHT_LINE": line}


def find_git_shell(env: Mapping[str, str]) -> str | None:
    """Git for Windows puts only git on PATH. The sh in its `bin` folder sets up the rest, such as grep."""
    bash, git = windows_variable(env, "CLAUDE_CODE_GIT_BASH_PATH"), find_on_windows("git", env)
    folders = [
        bash and os.path.dirname(bash),
        git and git + "/../../bin",
        git and git + "/../../../bin",
        (windows_variable(env, "PROGRAMFILES") or "C:\\Program Files") + "/Git/bin",
    ]
    paths = (os.path.normpath(folder + "/sh.exe") for folder in folders if folder)
    return next(filter(os.path.isfile, paths), None) or find_on_windows("sh.exe", env)


def plain_steps(command: str, file: str | None, env: Mapping[str, str]) -> list[list[str]]:
    """The words of each command in `a && b`. Empty for a line that takes a shell, as a pipe or a wildcard does."""
    words = [found[0] for found in re.finditer(rf"[ \t]*(?:&&|(?:{PLAIN_PIECE})+)", command.strip())]
    if "".join(words) != command.strip():
        return []

    def unquoted(piece: re.Match[str]) -> str:
        single, name, double, bare = piece.groups()
        return ((file if name == "1" else env.get(name)) if name else single or double or bare) or ""

    steps: list[list[str]] = [[]]
    for word in map(str.strip, words):
        if word == "&&":
            steps.append([])
        else:
            steps[-1].append(re.sub(PLAIN_PIECE, unquoted, word))
    return steps if all(step and step[0] not in SHELL_WORDS.split() for step in steps) else []


def git_bash_path(path: str) -> str:
    """A folder as Git Bash has it on PATH, where a colon would divide it."""
    return re.sub(r"^([A-Za-z]):", lambda drive: "/" + drive[1].lower(), path).replace("\\", "/")
