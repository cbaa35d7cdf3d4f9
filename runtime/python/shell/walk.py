"""Following a script as the shell would run it, taking every branch."""

from __future__ import annotations

import re

from ..paths import LONGEST_PATH, join_path
from ..place import Place
from .builtins import apply_builtin, note_checks
from .expand import Expander
from .launches import launches_of
from .limits import Budget, LimitError
from .model import Command, Launch, Shell, base_name, path_of
from .options import Options, among, first
from .parser import Parser
from .printed import is_download, is_verification, printed_by, saved_as
from .syntax import Node, Part
from .values import SOMETHING, first_download, marker, sealed, shown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hook import Payload

LEAVES = r"\b(exit|return|continue|break|die|fail|abort)\b"


def first_shell(place: Place, cwd: str) -> Shell:
    shell, home = Shell(join_path(cwd or place.cwd)), sealed(place.home_dir)
    for names, value in (
        ("HOME USERPROFILE", home),
        ("USER LOGNAME USERNAME", base_name(home)),
        ("TMPDIR TMP TEMP RUNNER_TEMP", sealed(place.temp_dir)),
        ("CLAUDE_PROJECT_DIR", sealed(place.project_dir)),
        ("SHELL BASH", "/bin/bash"),
        ("$ ! ? # 0 RANDOM UID PPID", SOMETHING),
    ):
        shell.variables.update({name: [value] for name in names.split()})
    shell.variables["@"] = []
    return shell


class Walk:
    """Lists the simple commands of a line. Each method gives what its node prints."""

    def __init__(self, line: str, place: Place, cwd: str = "") -> None:
        self.line, self.place, self.budget = line, place, Budget(line)
        self.commands: list[Command] = []
        # What the line itself writes to files, by absolute path.
        self.files: dict[str, str] = {}
        self.functions: dict[str, Node] = {}
        self.parent: Command | None = None
        # A limit ended the walk early, so `commands` is incomplete.
        self.is_cut_short = False
        try:
            self.script(Parser(line.replace("\r\n", "\n"), self.budget).script(), first_shell(place, cwd), None)
        except (LimitError, RecursionError):
            self.is_cut_short = True

    def script(self, nodes: list[Node], shell: Shell, stdin: str | None) -> str:
        texts: list[str] = []
        # The `cd` of the current `&&` chain.
        change: tuple[str, str] | None = None
        for at, node in enumerate(nodes):
            before = shell.cwd
            texts.append(self.node(node, shell, stdin))
            if has_moved := node.kind == "simple" and shell.cwd != before:
                change, shell.unchecked_cd = (change[0] if change else before, shell.cwd), None
            if not change or node.followed_by == "&&":
                continue
            if node.followed_by == "||":
                is_checked = any(re.search(LEAVES, each.text) for each in nodes[at + 1 : at + 2])
            else:
                is_checked = bool(node.followed_by) or (has_moved and shell.exits_on_error)
            shell.unchecked_cd, change = shell.unchecked_cd if is_checked else change, None
        return "".join(texts)

    def expander(self, shell: Shell, stdin: str | None) -> Expander:
        def substitute(part: Part) -> str:
            text = self.script(part.script, shell.subshell(), stdin)
            if part.kind != "process":
                return text
            path = f"/dev/fd/{len(self.files) + 63}"
            self.files[path] = text
            return path

        return Expander(shell, self.budget, substitute)

    def save(self, path: str, text: str, appends: bool) -> None:
        """Remembers a file's text, in case the line goes on to run it."""
        self.files[path] = (self.files.get(path, "") if appends else "") + text
        self.budget.spend(len(self.files[path]) // 100)

    def node(self, node: Node, shell: Shell, stdin: str | None) -> str:
        self.budget.spend()
        expander = self.expander(shell, stdin)
        if node.text.startswith("[["):
            note_checks(node.text, shell)
        argv, own_shell = self.words(node, expander, stdin)
        redirects: list[tuple[str, bool]] = []
        stdout, replaced = None, []
        for redirect in node.redirects:
            operator, target = redirect.operator, expander.text(redirect.target)
            if operator.startswith("<<"):
                stdin = target
            elif not operator.endswith("&") or target.strip("0123456789-"):
                path = path_of(shell.cwd, target)
                redirects.append((path, ">" in operator))
                replaced += [path] if operator in (">", ">|", ">&", "&>") else []
                if operator == "<":
                    stdin = self.files.get(path)
                elif redirect.descriptor in ("", "1") and path != "/dev/stdout":
                    stdout = path, operator.endswith(">>")
        text = ""
        if redirects or (argv and node.kind == "simple"):
            command = Command(argv if node.kind == "simple" else [], shell.cwd, node.text)
            command.redirects, command.replaced = redirects, replaced
            text = self.start(command, own_shell, stdin)
        if node.kind != "simple":
            text = self.compound(node, argv, shell, stdin)
        if stdout:
            self.save(stdout[0], text, stdout[1])
        return "" if stdout else text

    def words(self, node: Node, expander: Expander, stdin: str | None) -> tuple[list[str], Shell]:
        """The node's expanded words, and the shell in which they run."""
        start = next((at for at, word in enumerate(node.words) if not word.assigns), len(node.words))
        declares = among(first([word.text for word in node.words[start:][:1]]), "export local declare readonly typeset")
        argv: list[str] = []
        for word in node.words[start:]:
            argv += [expander.assign(word)] if declares and word.assigns else expander.arguments(word)
        # Assignments before a program hold for that program alone.
        if start and argv and not among(argv[0], "read cd"):
            expander = self.expander(expander.shell.subshell(), stdin)
        for word in node.words[:start]:
            expander.assign(word)
        return argv, expander.shell

    def compound(self, node: Node, words: list[str], shell: Shell, stdin: str | None) -> str:
        if node.kind == "function":
            self.functions[node.name] = node
            return ""
        if node.kind == "pipeline":
            for stage in node.body:
                stdin = self.node(stage, shell.subshell(), stdin)
            return stdin or ""
        if node.kind == "for":
            texts = []
            for item in words or [SOMETHING]:
                shell.variables[node.name] = [item]
                texts.append(self.script(node.body, shell, stdin))
            return "".join(texts)
        # `while read` goes round once for each line of a known input; any other loop goes round once.
        if node.kind == "while" and stdin and stdin.strip() and node.body and re.search(r"\bread\b", node.body[0].text):
            self.budget.spend(len(stdin))
            return "".join([self.script(node.body, shell, line) for line in stdin.split("\n") if line])
        return self.script(node.body, shell.subshell() if node.kind == "subshell" else shell, stdin)

    def start(self, command: Command, shell: Shell, stdin: str | None) -> str:
        command.stdin, command.is_remote, command.parent = stdin, shell.is_remote, self.parent
        command.has_jumped, command.unchecked_cd = shell.has_jumped, shell.unchecked_cd
        self.commands.append(command)
        self.budget.spend(len(stdin or "") + len(shell.cwd) // 10, 4)
        if len(shell.cwd) > LONGEST_PATH:
            raise LimitError("the command line goes into a folder that is too deep")
        # Inside a function, and after a wrapper, its name means the program of that name.
        if function := self.functions.pop(command.name, None):
            outer, shell.variables["@"] = shell.look_up("@") or [], command.args
            text = self.script(function.body, shell, stdin)
            self.functions[command.name], shell.variables["@"] = function, outer
            return text
        if apply_builtin(command, shell):
            return ""
        if is_download(command):
            text = marker("d", len(self.commands) - 1) + "\n"
            self.files.update({path_of(command.cwd, file): text for file in saved_as(command)[:8]})
            return text
        # A download whose checksum or signature is checked is what its publisher meant.
        if is_verification(command):
            self.files = {path: text for path, text in self.files.items() if not first_download(text)}
        if command.program == "tee":
            options = Options(command.args)
            for file in options.operands[:8]:
                self.save(path_of(command.cwd, file), stdin or "", options.has("-a --append"))
        self.parent = command
        texts = [self.launch(launch, command, shell) for launch in launches_of(command, self.files)]
        self.parent = command.parent
        text = "".join(texts) if texts else printed_by(command, self.place, self.files)
        self.budget.spend(len(text))
        return text

    def launch(self, launch: Launch, parent: Command, outer: Shell) -> str:
        shell = outer if launch.in_same_shell else outer.subshell()
        stdin = parent.stdin if launch.stdin is None else launch.stdin
        if launch.is_remote:
            shell.is_remote, shell.cwd, shell.variables["HOME"] = True, "/remote/work", ["/home/remote"]
        if launch.is_remote or launch.cwd:
            shell.unchecked_cd = None
        if launch.cwd:
            shell.cwd, shell.has_jumped = launch.cwd, True
        # A trap runs later, when variables that are unknown now will have been set.
        shell.is_strict |= parent.program == "trap"
        if isinstance(launch.source, list):
            self.budget.spend(sum(map(len, launch.source)), len(launch.source) + 1)
            return self.start(Command(launch.source, shell.cwd, parent.text), shell, stdin) if launch.source else ""
        if launch.args:
            shell.variables["0"], shell.variables["@"] = launch.args[:1], launch.args[1:]
        return self.script(Parser(launch.source, self.budget).script(), shell, stdin)


# The last call's walk, so that it is made once however many conditions ask.
WALKS: dict[tuple[str, bool, Place], Walk] = {}


def walk_of(payload: Payload, place: Place) -> Walk:
    """The walk of a call to any shell tool. For another kind of tool it finds nothing."""
    line = payload["tool_input"].get("command")
    line, is_powershell = line if isinstance(line, str) else "", payload["tool_name"] == "PowerShell"
    key = line, is_powershell, place
    if key not in WALKS:
        WALKS.clear()
        if is_powershell:
            from .powershell import powershell_as_bash

            line = powershell_as_bash(line)
        WALKS[key] = Walk(line, place)
    return WALKS[key]


def commands_in(line: str, place: Place) -> list[list[str]]:
    """The words of every simple command that a line would run, through chains, substitutions, `sh -c` and wrappers.

    `sudo /bin/ls x` gives both `["sudo", "/bin/ls", "x"]` and `["ls", "x"]`. An unknown variable reads `${NAME}`, and
    other unknown text `$(…)`. Raises when the line is too long or too deep to follow.
    """
    walk = Walk(line, place)
    if walk.is_cut_short:
        raise RuntimeError("the command line nests or expands too far to list its commands")
    named = [command for command in walk.commands if command.name]
    return [
        [shown(each.program if each.name.isascii() else base_name(each.name)), *map(shown, each.args)] for each in named
    ]
