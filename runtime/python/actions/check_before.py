"""A check that has to pass before a commit or a push."""

from __future__ import annotations

from ..guards.git_steps import Step, changes_files_of, git_says, steps_of
from ..place import Place
from ..text import clip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hook import Payload


def common_git_dir(folder: str) -> str:
    return git_says(folder, "rev-parse", "--path-format=absolute", "--git-common-dir")


def other_branches_pushed(step: Step) -> list[str]:
    """The local branches that a push sends, and whose files are not those of HEAD."""
    options = step.options
    sources = [each.lstrip("+").removeprefix("refs/heads/").partition(":")[0] for each in options.operands[1:]]
    sources = [""] if options.has_long("--all --branches --mirror") else list(filter(None, sources))
    if step.subcommand != "push" or options.has("-d --delete") or not sources:
        return []
    own = git_says(step.folder, "rev-parse", "--verify", "--quiet", "HEAD^{tree}")
    refs = ["refs/heads/" + name for name in sources]
    rows = git_says(step.folder, "for-each-ref", "--format=%(tree) %(refname:lstrip=2)", *refs).splitlines()
    return [row.partition(" ")[2] for row in rows if not row.startswith(own + " ")]


def fails_before(payload: Payload, place: Place, command: str, timeout: float, git: list[str]) -> str | None:
    """Runs a check in each of the project's checkouts where the line would commit or push, and gives its failure.

    It cannot pass for a line that first changes the files, or pushes other ones.
    """
    steps = steps_of(payload, place)
    last_places = {
        step.checkout: at
        for at, step in enumerate(steps)
        if step.checkout
        and step.subcommand in git
        and not (step.is_dry_run or (step.subcommand == "push" and step.options.has("-d --delete")))
    }
    for checkout, at in last_places.items():
        if common_git_dir(checkout) != common_git_dir(place.project_dir):
            continue
        if change := next((step for step in steps[:at] if changes_files_of(checkout, step)), None):
            return f"(It was not run: `{clip(change.command.text, 80)}` would change files after it. Run that first.)"
        pushes = [step for step in steps if step.checkout == checkout and "push" in git and not step.is_dry_run]
        if other := next((name for step in pushes for name in other_branches_pushed(step)), None):
            return f"(It was not run: the files here are not those of {other}. Switch to it, and push from there.)"
        # Imported here, since most calls are no commit.
        from .commands import fails, found_no_tests

        findings = fails(payload, Place(checkout), command, timeout)
        if findings and not found_no_tests(command, findings):
            return findings
    return None
