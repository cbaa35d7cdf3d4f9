"""Programs that run the command in their arguments."""

from __future__ import annotations

from ..facts import WRAPPERS
from .model import Command, Launch, path_of
from .options import Options, among, entry_for, first
from .values import shell_quoted

CONTAINER_VALUED = (
    "-e -u -w -v -p -f -H -l -m --env --env-file --user --workdir --volume --publish --file --name --network --mount "
    "--entrypoint --platform --project-name --profile --context --host --index --label --memory --cpus --link "
    "--add-host"
)


def unwrap(command: Command) -> Launch | None:
    """The command that a wrapper runs, or None when this is no wrapper."""
    wrapper = entry_for(WRAPPERS, command.program)
    if wrapper is None:
        return None
    valued, subcommands = wrapper.get("valued", ""), wrapper.get("subcommands", "")
    stages = [Options(command.args, valued, True)]
    if among(first(stages[0].operands), wrapper.get("direct", "")):
        return Launch(stages[0].operands)
    if subcommands and not among(first(stages[0].operands), subcommands):
        return None
    for _ in range(wrapper.get("skip", 0) + bool(subcommands)):
        stages.append(Options(stages[-1].operands[1:], valued, True))
    if any(stage.has(wrapper.get("idle", "")) for stage in stages):
        return None
    folders, scripts = (
        [text for each in stages for text in each.values(wrapper.get(k, ""))] for k in ("folder", "script")
    )
    cwd = path_of(command.cwd, folders[0]) if folders else None
    if scripts:
        at = next(at for at, arg in enumerate(command.args) if arg.endswith(scripts[0]))
        further = command.args[at + 1 :] if command.program == "env" else []
        return Launch(" ".join([scripts[0], *map(shell_quoted, further)]), cwd=cwd)
    rest = stages[-1].operands
    for at, arg in enumerate(rest):
        if arg != "-" and not ("=" in arg and arg.partition("=")[0].isidentifier()):
            return Launch(rest[at:], cwd=cwd, in_same_shell=among(command.program, "command builtin"))
    return None


def in_container(command: Command) -> list[Launch]:
    """What `docker exec`, `docker compose run` and their kin run in the container."""
    rest = Options(command.args, CONTAINER_VALUED, True).operands
    if among(first(rest), "compose container"):
        rest = Options(rest[1:], CONTAINER_VALUED, True).operands
    argv = Options(rest[1:], CONTAINER_VALUED, True).operands[1:] if among(first(rest), "exec run") else []
    return [Launch(argv[1:] if first(argv) == "--" else argv, is_remote=True)] if argv else []


def in_pod(command: Command) -> list[Launch]:
    options = Options(command.args, "-n -c --namespace --container --context --kubeconfig")
    argv = options.operands[options.dashes_at or 2 :]
    return [Launch(argv, is_remote=True)] if among(first(options.operands), "exec run") else []


def over_ssh(command: Command) -> list[Launch]:
    valued = "-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w"
    operands = Options(command.args, valued, True).operands
    # That account's shell is the program.
    words = (["dokku"] if first(operands).startswith("dokku@") else []) + Options(operands[1:], valued, True).operands
    return [Launch(" ".join(words) or command.stdin or "", stdin=None if words else "", is_remote=True)]


def on_platform(command: Command) -> list[Launch]:
    """The quoted line in `heroku run '…'`, `fly ssh console -C '…'` and the like."""
    at = next((at for at, arg in enumerate(command.args) if among(arg, "run exec ssh")), len(command.args))
    return [Launch(arg.removeprefix("--command="), is_remote=True) for arg in command.args[at:] if " " in arg]
