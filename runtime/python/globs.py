"""Globs in .gitignore's style."""

from __future__ import annotations

import re

from .paths import LONGEST_PATH, has_drive, join_path, paths_below, project_relative, resolve_path, spellings_of
from .place import Place, work_tree_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .hook import Payload


def name_fits(name: str, pattern: str) -> bool:
    """Whether a file's name fits one segment of a glob."""
    if "\\" in pattern:
        pattern = re.sub(r"\\(.)", lambda found: f"[{found[1]}]" if found[1] in "*?[" else found[1], pattern)
    head, _, tail = pattern.partition("*")
    # The usual shapes need no regular expression, which is slow to compile.
    if "?" not in pattern and "[" not in pattern and "*" not in tail:
        return name.startswith(head) and name[len(head) :].endswith(tail) if "*" in pattern else name == pattern
    from fnmatch import fnmatchcase

    try:
        return fnmatchcase(name, pattern.replace("[^", "[!"))
    except re.error:
        # Python 3.9 rejects a backward range, as in `[user-id]`.
        return False


def is_anchored(glob: str) -> bool:
    """Whether a glob starts at the project's root, the home (`~/`) or the disk's root (`//`), not in any folder."""
    return "/" in glob[:-1] and not glob.startswith(("**/", "!**/"))


def is_listed(path: str, is_folder: bool, globs: list[str]) -> bool:
    """Whether the last glob that matches a relative path, or one of its folders, is no exception."""
    names, verdicts = path.lower().split("/"), {}
    for glob in globs:
        parts = glob.removeprefix("!").lower().strip("/").split("/")
        if parts[-1] == "**":
            parts.insert(-1, "*")
        depths = [0]
        for part in parts if is_anchored(glob) else ["**", *parts]:
            if part == "**":
                depths = depths and list(range(depths[0], len(names) + 1))
            else:
                depths = [at + 1 for at in depths if at < len(names) and name_fits(names[at], part)]
        for depth in depths:
            if depth < len(names) or is_folder or not glob.endswith("/"):
                verdicts[depth] = not glob.startswith("!")
    return path != "." and any(verdicts.values())


def is_among(path: str, is_folder: bool, globs: list[str], place: Place) -> bool:
    """Tries an absolute path from each place where a glob can start."""
    starting: dict[str, list[str]] = {"~/": [], "//": [], "": []}
    for glob in globs:
        start = glob.removeprefix("!")[:2]
        starting.get(start, starting[""]).append(glob.replace(start, "/", 1) if start in starting else glob)
    # Permission rules spell C:/a as //c/a.
    whole = path.replace(":", "", 1).rstrip("/") if has_drive(path) else path[1:] or "."
    work_tree = work_tree_of(join_path(path, ".."))
    roots = spellings_of(place.project_dir) + ([work_tree] if work_tree else [])
    tries = [(rest, starting[""]) for rest in dict.fromkeys(paths_below(path, roots))]
    tries = tries or [(whole, [glob for glob in starting[""] if not is_anchored(glob)])]
    if starting["~/"]:
        tries += [(rest, starting["~/"]) for rest in paths_below(path, spellings_of(place.home_dir))]
    return any(is_listed(rest, is_folder, some) for rest, some in [*tries, (whole, starting["//"])])


def matching_file(path: str, is_folder: bool, place: Place, globs: list[str], allow: list[str]) -> str | None:
    """The file, from the project's root if inside, if an absolute path matches `globs` and not `allow`."""
    for spelling in spellings_of(path) if len(path) <= LONGEST_PATH else []:
        # A Python environment in a folder named .env is not the file that the glob `.env` means.
        if any(f"/.env/{folder}/" in spelling for folder in ("bin", "lib", "Scripts")):
            continue
        if is_among(spelling, is_folder, globs, place) and not is_among(spelling, is_folder, allow, place):
            return project_relative(spelling, place) or spelling
    return None


def file_path(payload: Payload, place: Place, globs: list[str], allow: list[str]) -> str | None:
    """The file that a file tool's input names, if it matches `globs` and not `allow`."""
    given = payload.get("tool_input", {})
    named = given.get("file_path") or given.get("notebook_path") or given.get("path")
    if not named or not isinstance(named, str):
        return None
    return matching_file(resolve_path(named, place.cwd, place), payload["tool_name"] == "Grep", place, globs, allow)
