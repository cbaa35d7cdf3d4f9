"""Everyday changes to a protected file that lose nothing."""

from __future__ import annotations

import os
import re

from ..paths import join_path, paths_below, project_relative, spellings_of
from ..place import Place, work_tree_of
from ..shell.model import Command, base_name
from ..shell.options import Options, among, entry_for, first

# The commands that write a lockfile anew.
REMAKES = {
    "package-lock.json npm-shrinkwrap.json pnpm-lock.yaml yarn.lock bun.lock bun.lockb": (
        "npm:install npm:i pnpm:install pnpm:i yarn: yarn:install bun:install bun:i"
    ),
    "deno.lock": "deno:install deno:cache",
    "uv.lock": "uv:lock uv:sync",
    "poetry.lock": "poetry:lock poetry:install",
    "pdm.lock": "pdm:lock pdm:install",
    "Pipfile.lock": "pipenv:lock pipenv:install",
    "Cargo.lock": "cargo:generate-lockfile cargo:update cargo:build cargo:check",
    "go.sum": "go:mod",
    "Gemfile.lock": "bundle: bundle:install bundle:lock",
    "composer.lock": "composer:install composer:update",
    "mix.lock": "mix:deps.get",
    "flake.lock": "nix:flake",
}


def is_scratch(path: str, place: Place) -> bool:
    """Whether a file is in a temporary folder, and no part of the project, the home or a repository."""
    temporary = spellings_of(place.temp_dir) + spellings_of("/tmp")
    return not project_relative(path, place) and all(
        paths_below(each, temporary)
        and not paths_below(each, spellings_of(place.home_dir))
        and not work_tree_of(join_path(each, ".."))
        for each in spellings_of(path)
    )


def checks_first(line: str, command: Command, target: str) -> bool:
    """Whether the line runs the copy only if the target is missing, as in `test -f .env || cp …`."""
    before, *afters = line.split(command.text)
    words = " ".join(re.sub(r"[\"'\];]", " ", before[-300:]).split())
    forms = ("test {} {} ||", "[ {} {} ||", "! {} {} &&", "! {} {} then")
    return len(afters) == 1 and any(
        words.endswith(form.format(test, target)) for form in forms for test in ("-f", "-e")
    )


def is_harmless(path: str, command: Command, line: str, commands: list[Command], place: Place) -> bool:
    """Whether a command only starts an environment file, or deletes a lockfile to remake it."""
    if among(command.program, "rm rimraf unlink"):
        remakes = entry_for(REMAKES, base_name(path))
        return remakes is not None and any(
            among(f"{later.program}:{first(Options(later.args).operands)}", remakes) and paths_below(path, [later.cwd])
            for later in commands[commands.index(command) :]
        )
    if not re.match(r"\.(env|dev\.vars)(\.|$)", base_name(path)) or any(path == each for each, _ in command.redirects):
        return False
    if command.program != "cp":
        return command.program == "touch"
    options = Options(command.args)
    operands = options.operands
    if len(operands) != 2 or not re.search(r"[._-](example|sample|template|dist)(\.|$)", base_name(operands[0])):
        return False
    is_missing = os.path.isdir(place.project_dir) and not os.path.lexists(path)
    return options.has("-n --no-clobber") or checks_first(line, command, operands[1]) or is_missing
