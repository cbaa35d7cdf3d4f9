"""Which branch is checked out, and which branches a call changes."""

from __future__ import annotations

import re

from ..paths import join_path, resolve_path
from ..place import Place, work_tree_of
from ..shell.model import base_name, path_of
from ..shell.options import among, first
from ..shell.patterns import is_allowed, parse_patterns, star_matches
from ..shell.values import MARK, excerpt
from .git_steps import Step, files_written_by, git_says, steps_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..hook import Payload


def short_name(ref: str) -> str:
    return re.sub(r"^(refs/)?heads/", "", ref)


def branch_at(top: str | None) -> str:
    """Empty at a detached HEAD. A branch without commits has its name already."""
    return short_name(git_says(top, "symbolic-ref", "-q", "HEAD"))


def is_named_branch(name: str, names: list[str]) -> bool:
    return name != "" and any(star_matches(each, name) for each in names)


def file_named_by(payload: Payload, place: Place) -> str | None:
    fields = payload.get("tool_input") or {}
    named = fields.get("file_path") or fields.get("notebook_path")
    return resolve_path(named, place.cwd, place) if isinstance(named, str) else None


def branch(payload: Payload, place: Place, wanted: list[str] | str) -> str | None:
    """The branch, or the part of it that a pattern matches: where a tool's file is, or else where Claude is."""
    name = branch_at(work_tree_of(file_named_by(payload, place) or place.cwd))
    if isinstance(wanted, list):
        return name if is_named_branch(name, wanted) else None
    found = re.search(wanted, name) if name else None
    return found and (found[0] or name)


class Checkouts:
    """The branch of each checkout, as the line moves between them."""

    def __init__(self, line: str) -> None:
        self.line, self.has_new_branches = line, False
        self.visited: dict[str, list[str]] = {}

    def history(self, top: str) -> list[str]:
        if top not in self.visited:
            self.visited[top] = [branch_at(top)]
        return self.visited[top]

    def switched_to(self, step: Step, top: str) -> str | None:
        options, name = step.options, first(step.options.operands)
        # After `&&`, nothing runs if the switch fails.
        must_work = self.line.partition(step.command.text.strip())[2].lstrip().startswith("&&")
        if fresh := first(options.values("-b -c --create --orphan")):
            return (
                fresh if must_work or not git_says(top, "rev-parse", "-q", "--verify", f"refs/heads/{fresh}") else None
            )
        if options.has("-B -C --force-create"):
            return first(options.values("-B -C --force-create")) or None
        if options.has_long("-d --detach"):
            return ""
        if (
            len(options.operands) != 1
            or options.dashes_at == 0
            or name == "HEAD"
            or options.has("-p --patch --ours --theirs")
        ):
            return None
        if options.has("-t --track"):
            return name.split("/", 1)[-1]
        if among(name, "- @{-1}"):
            return first(self.history(top)[-2:-1]) or git_says(top, "rev-parse", "--abbrev-ref", "@{-1}")
        if MARK in name or git_says(top, "rev-parse", "-q", "--verify", name + "^{commit}"):
            return name
        if git_says(top, "for-each-ref", f"refs/remotes/*/{name}"):
            return name
        if step.subcommand == "checkout" and git_says(step.folder, "ls-files", "--", name):
            return None
        return name if must_work or self.has_new_branches else None

    def follow(self, step: Step) -> None:
        subcommand, options = step.subcommand, step.options
        one, two, three, *_ = *options.operands, "", "", ""
        is_pull_request = step.command.program == "gh" and step.command.args[:2] == ["pr", "checkout"]
        top = work_tree_of(step.folder) if is_pull_request else step.checkout
        if not top:
            return
        after = None
        if is_pull_request:
            after = ""
        elif among(subcommand, "switch checkout"):
            after = self.switched_to(step, top)
        elif subcommand == "rebase" or (subcommand == "stash" and one == "branch"):
            after = two or None
        elif subcommand == "branch" and options.has("-m -M --move"):
            after = (two if one == self.history(top)[-1] else None) if two else one or None
        elif subcommand == "worktree" and one == "add" and two:
            name = first(options.values("-b -B")) or ("" if options.has("-d --detach") else three or base_name(two))
            self.visited[path_of(step.folder, two)] = [name]
        self.has_new_branches |= among(subcommand, "fetch pull branch")
        if after is not None:
            self.history(top).append(after)

    def edit_of(self, file: str, names: list[str]) -> str | None:
        found = work_tree_of(file)
        top = found and join_path(found)
        if not top or file.startswith(f"{top}/.git/"):
            return None
        current = self.history(top)[-1]
        if not is_named_branch(current, names) or git_says(top, "check-ignore", "--", file):
            return None
        return f"This would change {file[len(top) + 1 :] or 'files'} on {current}"


def adds_commits(step: Step, current: str) -> bool:
    """Whether it puts commits on the current branch, other than those that the same branch has on a remote."""
    subcommand, has, operands = step.subcommand, step.options.has, step.options.operands
    if subcommand == "commit":
        return True
    if step.options.has_long("--abort --quit --show-current-patch"):
        return False
    if subcommand == "pull":
        return any(MARK not in ref and short_name(ref) != current for ref in operands[1:])
    if not among(subcommand, "merge rebase"):
        return not has("-n --no-commit") or subcommand == "am"
    if has("--squash") or (has("--no-commit") and has("--no-ff")):
        return False
    upstreams = [f"{remote}/{current}" for remote in ["origin", *git_says(step.checkout, "remote").split()]]
    return has("-i --interactive --continue --root") or not all(
        ref in upstreams or re.search(r"@\{u(pstream)?\}$|^FETCH_HEAD$", ref)
        for ref in operands[: 1 if subcommand == "rebase" else None]
    )


def pushed_to(step: Step, current: str) -> list[str]:
    """The remote's branches that a push changes or deletes."""

    def setting(key: str) -> str:
        given = [each[len(key) + 1 :] for each in step.settings if each.startswith(key + "=")]
        return given[-1] if given else git_says(step.checkout, "config", "--get-all", key)

    def local() -> list[str]:
        return list(
            map(short_name, git_says(step.checkout, "for-each-ref", "--format=%(refname)", "refs/heads").split())
        )

    if step.options.has_long("--all --branches --mirror"):
        return [current, *local()]
    refspecs, mode = step.options.operands[1:], setting("push.default")
    if not refspecs:
        if step.options.has("--tags"):
            return []
        remote = first(step.options.operands) or setting(f"branch.{current}.remote") or "origin"
        refspecs = (setting(f"remote.{remote}.push") or (":" if mode == "matching" else "")).split("\n")
    targets: list[str] = []
    for before, refspec in zip(["", *refspecs], refspecs):
        source, colon, target = refspec.removeprefix("+").partition(":")
        if before == "tag":
            continue
        if (colon and not target) or "*" in (target or source):
            targets += [name for name in local() if not target or star_matches(short_name(target), name)]
        elif target or among(source, "HEAD @"):
            targets.append(short_name(target) or current)
        else:
            # Unknown text here is nearly always `$(git branch --show-current)`.
            name = short_name(source) if source and source[0] != MARK else current
            targets.append((among(mode, "upstream tracking") and short_name(setting(f"branch.{name}.merge"))) or name)
    return targets


def first_in_line(
    payload: Payload, place: Place, allow: list[str], judge: Callable[[Step, Checkouts], str | None]
) -> str | None:
    """The first thing that `judge` finds in a line, with each checkout on the branch that it has by then."""
    checkouts = Checkouts(str(payload["tool_input"].get("command")))
    for step in steps_of(payload, place):
        checkouts.follow(step)
        if (found := judge(step, checkouts)) and not is_allowed(step.command, parse_patterns(allow, place), place):
            return found
    return None


def changes_branch(payload: Payload, place: Place, names: list[str], allow: list[str]) -> str | None:
    """How a line would commit on one of these branches, or push to it."""

    def judge(step: Step, checkouts: Checkouts) -> str | None:
        if not among(step.subcommand, "push commit merge pull rebase cherry-pick revert am") or step.is_dry_run:
            return None
        current = checkouts.history(step.checkout)[-1] if step.checkout else ""
        would = "`" + excerpt(re.sub(r"(?s)\n.*", " …", step.command.text)) + "` would"
        if step.subcommand == "push":
            target = first([name for name in pushed_to(step, current) if is_named_branch(name, names)])
            return target and f"{would} push to {target}"
        is_changed = is_named_branch(current, names) and adds_commits(step, current)
        return f"{would} commit on {current}" if is_changed else None

    return first_in_line(payload, place, allow, judge)


def edits_branch(payload: Payload, place: Place, names: list[str], allow: list[str]) -> str | None:
    """The file that a call would change while one of these branches is checked out there, unless git ignores it."""

    def judge(step: Step, checkouts: Checkouts) -> str | None:
        return next(filter(None, (checkouts.edit_of(file, names) for file in files_written_by(step))), None)

    named = file_named_by(payload, place)
    return Checkouts("").edit_of(named, names) if named else first_in_line(payload, place, allow, judge)
