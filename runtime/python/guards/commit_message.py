"""The message of a commit."""

from __future__ import annotations

import re

from ..actions.work_dir import read_file
from ..place import Place
from ..shell.model import path_of
from ..shell.options import among, first
from ..shell.values import MARK, excerpt, unsealed
from ..shell.walk import walk_of
from .git_steps import Step, steps_of, workflow_table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hook import Payload


def message_lines(step: Step, written: dict[str, str]) -> list[str]:
    """The lines of the message that the command gives. None if it comes from an editor or another commit."""
    parts = step.options.values("-m --message")
    for file in step.options.values("-F --file"):
        path = path_of(step.folder, file)
        if among(file, "- /dev/stdin"):
            parts.append(step.command.stdin or "")
        else:
            parts.append(written[path] if path in written else read_file(path, 4_000_000))
    text = unsealed("\n\n".join(parts)).strip()
    return [line.rstrip() for line in text.split("\n")] if text else []


def bad_commit_message(payload: Payload, place: Place, subject: str | None, forbid: list[str]) -> str | None:
    """What is wrong with a commit's message: its first line does not match `subject`, or some line matches `forbid`."""
    for step in steps_of(payload, place):
        if not among(step.subcommand, "commit merge") or step.is_dry_run:
            continue
        lines = message_lines(step, walk_of(payload, place).files)
        trailers = [re.sub(r"\s*[=:]\s*", ": ", each, count=1) for each in step.options.values("--trailer")]
        for line in lines + trailers:
            if any(re.search(pattern, line) for pattern in forbid):
                return f'The commit message must not have the line "{excerpt(line)}"'
        top = first(lines)
        if step.subcommand == "merge" or step.options.has("--fixup --squash") or top[:1] in ("", MARK):
            continue
        if subject and not re.search(workflow_table("ownSubjects"), top) and not re.search(subject, top):
            return f'The commit\'s subject "{excerpt(top)}" is not in the required form'
    return None
