"""Files that usually hold secrets, for `read_only`."""

from __future__ import annotations

import re

from ..globs import matching_file
from ..paths import join_path, project_relative
from ..place import Place, real_path
from ..searches.disk import Disk, TooLargeError, text_on_disk
from ..searches.reached import shown_by
from ..searches.search import search_of
from ..secrets import find_secret
from ..shell.model import Command, path_of
from ..tables import load_table

MOST_FILES = 10_000
SECRET_FILES = load_table("tables/secret-files.json")
SECRET_GLOBS = " ".join(SECRET_FILES["names"].values()).split()


def is_named_as_secret(path: str, place: Place) -> bool:
    return bool(matching_file(path, False, place, SECRET_GLOBS, []))


def is_private(path: str, disk: Disk) -> bool:
    """An ignored folder is what a tool built or fetched. A file ignored by itself is somebody's local settings."""
    if path.endswith(".log") or not disk.is_ignored(path, False, "/"):
        return False
    while (folder := join_path(path, "..")) not in (path, join_path(disk.place.project_dir)):
        if disk.is_ignored(folder, True, "/"):
            return False
        path = folder
    return True


def holds_key(text: str) -> bool:
    flags = re.IGNORECASE | re.MULTILINE | re.ASCII
    return bool(find_secret(text, lambda _: False) or re.search(SECRET_FILES["setting"], text, flags))


def shows_secrets(command: Command, place: Place) -> bool:
    """Whether a command may print from a file that is secret by its name, by git ignoring it, or by its content."""
    disk = Disk(place, ["**/"])
    try:
        paths, search = shown_by(command, [], disk), search_of(command, disk)
    except TooLargeError:
        return True

    # The root is where .env lies, so without a look at the disk a search of every file there is not approved.
    if search and not disk.is_visible():
        root = join_path(place.project_dir)
        return root in (path_of(command.cwd, each) for each in search.roots) and search.takes(root)(
            root + "/.env", False
        )

    def is_secret(path: str) -> bool:
        real, text = join_path(real_path(path)), text_on_disk(path) or ""
        if not project_relative(real, place) or is_named_as_secret(path, place) or is_private(real, disk):
            return True
        # The lines of a private key say nothing of what they are.
        return holds_key(search.selects(text, path) or "" if search and "PRIVATE KEY-----" not in text else text)

    return len(paths) > MOST_FILES or any(map(is_secret, paths))
