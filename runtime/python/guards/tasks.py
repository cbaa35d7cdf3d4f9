"""The commands behind `npm run NAME` and `make TARGET`, as far as they stand plainly in their file."""

from __future__ import annotations

import json
import re

from ..paths import join_path
from ..place import Place
from ..searches.disk import text_on_disk
from ..shell.model import Command, path_of
from ..shell.options import Options, among, first
from ..shell.values import SOMETHING, shell_quoted


def package_script(command: Command, place: Place) -> tuple[list[str], str]:
    options = Options(command.args, "-C -w -F --prefix --dir --cwd --workspace --filter")
    is_run = among(first(options.operands), "run run-script")
    name, *args = options.operands[is_run:] or [""]
    is_own = (
        not among(name, "test start stop restart") if command.program == "npm" else among(name, "install add remove")
    )
    cwd = path_of(command.cwd, first(options.values("-C --prefix --dir --cwd")))
    if not name or (is_own and not is_run) or options.has("-w -F --workspace --filter -h --help"):
        return [], cwd
    while (text := text_on_disk(cwd + "/package.json")) is None and cwd.startswith(join_path(place.project_dir) + "/"):
        cwd = join_path(cwd, "..")
    try:
        scripts = json.loads((text or "").lstrip("\ufeff"))["scripts"]
        script = " ".join([scripts[name], *map(shell_quoted, args)])
    except (ValueError, LookupError, TypeError):
        # No package manager runs a script of a missing or broken file.
        return [], cwd
    return [scripts.get("pre" + name, ":"), script, scripts.get("post" + name, ":")], cwd


def with_make_variables(line: str, variables: dict[str, str], depth: int = 0) -> str:
    def value(found: re.Match[str]) -> str:
        if found[0] == "$$":
            return "$"
        return (
            with_make_variables(variables.get(found[1], SOMETHING)[:300], variables, depth + 1)
            if depth < 3
            else SOMETHING
        )

    return re.sub(r"\$\$|\$[({]((?:[^(){}]|\([^()]*\))*)[)}]|\$[@<^*]", value, line)


def make_recipes(command: Command) -> tuple[list[str], str]:
    options = Options(command.args, "-C -f -I -o -W --directory --file")
    cwd = path_of(command.cwd, first(options.values("-C --directory")))
    files = options.values("-f --file") or ["Makefile", "makefile", "GNUmakefile"]
    text = next(filter(None, (text_on_disk(join_path(cwd, name)) for name in files)), "")
    if not text or options.has("-n -q -h -v --dry-run --just-print --help --version"):
        return [], cwd
    text = text.lstrip("\ufeff").replace("\r", "").replace("\\\n", " ")
    variables = {"MAKE": "make", "RM": "rm -f", "CURDIR": "$PWD", "PWD": "$PWD", "HOME": "$HOME"}
    settings = re.findall(r"(?m)^(?:export )?(\w+) *[:?]*= *([^#\n]*)", "\n".join([text, *options.operands]))
    variables.update((name, value.strip()) for name, value in settings)
    rules = re.findall(r"(?m)^(\w[^:=#\n]*)::?(?![:=])([^#;\n]*).*((?:\n(?:\t.*|#.*|(?=\n)))*)", text)
    targets = [operand for operand in options.operands if "=" not in operand and not operand.isdigit()]
    targets = (
        targets or re.findall(r"(?m)^\.DEFAULT_GOAL *:?= *(\S+)", text) or [rule[0].split()[0] for rule in rules[:1]]
    )
    lines = []
    for target in targets:
        for names, needs, recipe in rules:
            if among(target, names):
                targets += [need for need in needs.split() if need not in targets]
                lines += re.findall(r"(?m)^\t[\s@+-]*(.+)", recipe)
    return [with_make_variables(line, variables) for line in lines], cwd


def task_of(command: Command, place: Place) -> tuple[str, str]:
    """The script, which is empty if there is none, and the folder in which it runs."""
    lines, cwd = make_recipes(command) if command.program.endswith("make") else package_script(command, place)
    return "\n".join(f"({line}\n)" for line in lines), cwd
