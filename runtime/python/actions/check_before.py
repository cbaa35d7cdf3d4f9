"""A check that has to pass before a commit or a push."""

from __future__ import annotations

from ..guards.git_steps import git_says, steps_of
from ..place import Place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hook import Payload


def common_git_dir(folder: str) -> str:
    return git_says(folder, "rev-parse", "--path-format=absolute", "--git-common-dir")


def fails_before(payload: Payload, place: Place, command: str, timeout: float, git: list[str]) -> str | None:
    """Runs a check in each of the project's checkouts where the line would commit or push, and gives its failure."""
    steps = [step for step in steps_of(payload, place) if step.subcommand in git and not step.is_dry_run]
    checked = [step.checkout for step in steps if not (step.subcommand == "push" and step.options.has("-d --delete"))]
    for checkout in dict.fromkeys(filter(None, checked)):
        if common_git_dir(checkout) != common_git_dir(place.project_dir):
            continue
        # Imported here, since most calls are no commit.
        from .commands import fails, found_no_tests

        findings = fails(payload, Place(checkout), command, timeout)
        if findings and not found_no_tests(command, findings):
            return findings
    return None
