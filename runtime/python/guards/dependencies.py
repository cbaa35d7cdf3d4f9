"""Packages that a command or an edit adds, and that no manifest has yet."""

from __future__ import annotations

import os
import re

from ..actions.work_dir import read_file
from ..paths import join_path, resolve_path
from ..place import Place, work_tree_of
from ..shell.model import Command, path_of
from ..shell.options import Options, among, entry_for, first
from ..shell.patterns import star_matches
from ..shell.values import excerpt, shown
from ..shell.walk import walk_of
from ..tables import load_table
from .git_steps import steps_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..hook import Payload

    Ecosystem = dict[str, Any]

TABLE = load_table("tables/dependencies.json")


def normalised_package(name: str) -> str:
    """Python's registry takes `a_b`, `A.b` and `a-b` for one name."""
    return name.lower().replace("_", "-").replace(".", "-")


def manifest_patterns(ecosystem: Ecosystem, file: str) -> list[list[str]]:
    for globs, patterns in ecosystem["manifests"].items():
        if any(star_matches(glob, "/".join(file.split("/")[-1 - glob.count("/") :])) for glob in globs.split()):
            return patterns
    return []


def packages_in(text: str, patterns: list[list[str]]) -> list[str]:
    parts = [(part, name) for section, name in patterns for part in re.findall(section, text, re.MULTILINE)]
    return [found for part, name in parts for found in re.findall(name, part, re.MULTILINE)]


def declared_at(folder: str, ecosystem: Ecosystem, place: Place) -> list[str]:
    """What the manifests of a folder declare, and those above it in its work tree."""
    names: list[str] = []
    for each in folder, join_path(folder, "requirements"):
        for name in os.listdir(each) if os.path.isdir(each) and os.access(each, os.R_OK) else []:
            if patterns := manifest_patterns(ecosystem, file := join_path(each, name)):
                names += packages_in(read_file(file), patterns)
    top = join_path(work_tree_of(folder) or place.project_dir)
    return names + (declared_at(join_path(folder, ".."), ecosystem, place) if folder.startswith(top + "/") else [])


def new_among(names: list[str], folder: str, ecosystem: Ecosystem, place: Place) -> list[str]:
    # A Go package lies below its module.
    declared = tuple(
        normalised_package(each) + "/" for each in (declared_at(folder, ecosystem, place) if names else [])
    )
    unknown = [name for name in names if not among(name, ecosystem.get("known", ""))]
    return [name for name in unknown if not (normalised_package(name) + "/").startswith(declared)]


def added_by_command(command: Command, ecosystem: Ecosystem, place: Place) -> list[str]:
    program = "pip3" if command.program.startswith("pip3.") else command.program
    forms = [form.split() for form in entry_for(ecosystem["commands"], program) or []]
    if not forms:
        return []
    valued = f"{ecosystem['valued']} {entry_for(ecosystem.get('ownValued', {}), program) or ''}"
    options = Options([arg for arg in command.args if arg[:1] != "+"], valued)
    operands = options.operands
    fitting = [form for form in forms if all(word in ("*", each) for word, each in zip(form, operands + [""] * 3))]
    if not fitting or options.has("-h --help --dry-run --path"):
        return []
    fetched = [each for each in options.values("-e --editable --git") if "://" in each]
    names = [
        found[1] if (found := re.search(ecosystem["name"], each)) else each
        for each in operands[len(fitting[0]) :] + fetched
        if each and not re.search(TABLE["local"], each) and not each.endswith("@none")
    ]
    return new_among(
        names, path_of(command.cwd, first(options.values(TABLE["folderOptions"])) or "."), ecosystem, place
    )


def added_by_edit(fields: dict[str, Any], file: str, ecosystem: Ecosystem, place: Place) -> list[str]:
    patterns = manifest_patterns(ecosystem, file)
    if not patterns:
        return []
    after, old, new = (
        re.sub("^\ufeff|\r", "", fields.get(key) or "") for key in ("content", "old_string", "new_string")
    )
    if "content" not in fields:
        after = read_file(file).replace(old, new, -1 if fields.get("replace_all") else 1)
    return new_among(packages_in(after, patterns), join_path(file, ".."), ecosystem, place)


def adds_dependency(payload: Payload, place: Place, allow: list[str]) -> str | None:
    """The new packages of a shell command or of an edit to a manifest. `allow` holds names, which may have `*`."""
    fields, steps = payload["tool_input"], steps_of(payload, place)
    names: list[str] = []
    for ecosystem in TABLE["ecosystems"]:
        if isinstance(file := fields.get("file_path"), str):
            names += added_by_edit(fields, resolve_path(file, place.cwd, place), ecosystem, place)
        for file, text in walk_of(payload, place).files.items():
            if manifest_patterns(ecosystem, file):
                # Taken as appended, since what the file has now is never new.
                names += added_by_edit({"content": f"{read_file(file)}\n{shown(text)}"}, file, ecosystem, place)
        names += [name for step in steps for name in added_by_command(step.command, ecosystem, place)]
    asked = [name for name in dict.fromkeys(names) if not any(star_matches(each, name) for each in allow)]
    return excerpt(", ".join(asked)) or None
