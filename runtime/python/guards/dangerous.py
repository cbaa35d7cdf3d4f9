"""The condition on commands that destroy something."""

from __future__ import annotations

from ..place import Place
from ..shell.model import Command
from ..shell.options import among
from ..shell.patterns import is_allowed, parse_patterns
from ..shell.values import excerpt
from ..shell.walk import Walk, walk_of
from .commands import fetcher_of
from .danger import Danger
from .deletes import danger_to_files
from .disks import danger_to_disks
from .domains import domain_dangers
from .failed_cd import after_failed_cd
from .git_work import danger_to_git_work, danger_to_remote
from .overwrites import danger_of_overwriting
from .permissions import danger_to_permissions
from .protected_paths import ProtectedPaths
from .tasks import task_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..hook import Payload

TASK_RUNNERS = "npm pnpm yarn bun make gmake"
MOST_TASKS = 50
# The last call's findings, so that both levels share one look.
FINDINGS: dict[Walk, list[tuple[Command, Danger]]] = {}


def dangers_in_task(command: Command, paths: ProtectedPaths, tasks: set[tuple[str, str]]) -> Iterator[Danger]:
    """`tasks` holds the package scripts and make recipes that have been followed."""
    if command.is_remote or len(tasks) >= MOST_TASKS or not among(command.program, TASK_RUNNERS):
        return
    script, cwd = task = task_of(command, paths.place)
    if script and task not in tasks:
        tasks.add(task)
        # A project sets the variables that its own tasks need.
        for culprit, danger in findings_in(Walk("set -u\n" + script, paths.place, cwd), paths, tasks):
            danger.would = f"run `{excerpt(culprit.text)}`, which would {danger.would}"
            yield danger


def findings_in(walk: Walk, paths: ProtectedPaths, tasks: set[tuple[str, str]]) -> Iterator[tuple[Command, Danger]]:
    """Each danger, with the command that `allow` must name."""

    def if_cd_fails(moved: Command) -> Danger | None:
        deletion = danger_to_files(moved, paths)
        return deletion if deletion and deletion.level == "never" else danger_to_git_work(moved, paths)

    for command in walk.commands:
        if fetcher := fetcher_of(command, walk):
            instead = "Save it to a file, read it, and run that file in a later command."
            yield fetcher, Danger("download code that is then run unread", instead)
        dangers = [
            danger_to_files(command, paths),
            danger_to_git_work(command, paths),
            danger_to_remote(command),
            danger_to_disks(command),
            danger_to_permissions(command, paths),
            danger_of_overwriting(command, paths, walk.commands),
        ]
        dangers += [] if any(dangers) else [after_failed_cd(command, walk, if_cd_fails)]
        dangers += domain_dangers(command, walk)
        dangers += dangers_in_task(command, paths, tasks)
        yield from ((command, danger) for danger in dangers if danger)


def dangerous(
    payload: Payload, place: Place, level: str, allow: list[str], domains: dict[str, str] | None = None
) -> str | None:
    """A message for Claude on what a destructive command would do and what to do instead.

    `level` "never" finds what nobody means to do; "risky" finds what is legitimate but destructive.
    `domains` switches a domain's rules "off", or with "deny" makes them "never".
    """
    walk = walk_of(payload, place)
    if walk not in FINDINGS:
        FINDINGS.clear()
        FINDINGS[walk] = list(findings_in(walk, ProtectedPaths(place), set()))
    allowed = parse_patterns(allow, place) if FINDINGS[walk] else []
    for culprit, danger in FINDINGS[walk]:
        setting = (domains or {}).get(danger.domain)
        is_wanted = setting != "off" and ("never" if setting == "deny" else danger.level) == level
        if is_wanted and not is_allowed(culprit, allowed, place):
            return f"`{excerpt(culprit.text)}` would {danger.would}. {danger.instead}"
    if level == "risky" and walk.is_cut_short:
        return "This command nests or expands too far to be checked. Split it into simpler commands."
    return None
