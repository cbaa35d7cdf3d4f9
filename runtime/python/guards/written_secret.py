"""The condition on a key that a shell command puts into a file."""

from __future__ import annotations

import re

from ..globs import matching_file
from ..place import Place
from ..secrets import find_secret

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..hook import Payload
    from ..shell.model import Command

# Programs that write text from their arguments.
EDITORS = "sed gsed perl ruby awk gawk jq yq set-content add-content out-file new-item"
# What `s/old/new/` and `/old/d` look for.
SEARCHED = r"(?:^|[\s;{\d])s([/|#,@!:~])(?:\\.|(?!\1)[^\\\n]){0,2000}\1|^/(?:\\.|[^\\/\n]){0,2000}/"


def edits_by(commands: list[Command]) -> Iterator[tuple[str, str, str]]:
    """Each file, with the text that goes into it and the text that it replaces."""
    from ..shell.file_use import USAGES
    from ..shell.model import path_of
    from ..shell.options import among, entry_for

    for command in commands:
        if among(command.program, EDITORS) and (usage := entry_for(USAGES, command.program)):
            text = "\n".join([*(re.sub(SEARCHED, " ", arg) for arg in command.args), command.stdin or ""])
            searched = "\n".join(found[0] for arg in command.args for found in re.finditer(SEARCHED, arg))
            yield from ((path, text, searched) for path, writes in command.redirects if writes)
            yield from ((path_of(command.cwd, file), text, searched) for file in usage(command.args).get("writes", []))


def writes_secret(payload: Payload, place: Place, allow: list[str]) -> str | None:
    """The kind of secret that a shell command would write. `allow` holds globs for files, or secrets that are none."""
    kind = find_secret(str(payload["tool_input"].get("command")).replace("\\n", "\n"), allow.__contains__)
    if not kind:
        return None
    # Few commands hold a key, so the others need no parser.
    from ..shell.walk import walk_of

    walk = walk_of(payload, place)
    for path, text, *_ in [*walk.files.items(), *edits_by(walk.commands)]:
        written = None if path.startswith("/dev/") else find_secret(text, allow.__contains__)
        if written and not matching_file(path, False, place, allow, []):
            return written
    return kind if walk.is_cut_short else None
