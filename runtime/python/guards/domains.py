"""Judges a command by the rules in runtime/domains. A domain's file is read only when one of its programs runs."""

from __future__ import annotations

import re

from ..shell.model import Command, base_name, path_of
from ..shell.options import Options, among
from ..shell.values import MARK, excerpt, shown
from ..shell.walk import Walk
from ..tables import load_table
from .danger import Danger
from .domain_index import DOMAIN_INDEX, TOOL_LAUNCHERS
from .protected_paths import ProtectedPaths
from .rule_patterns import RuleArguments, is_one_of, match_lengths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CHANGES_NOTHING = "--help|-help|/?|--dry-run|--dryrun|-dry-run|--dry_run|-whatif"
STILL_RUNS = "--dry-run=none|--dry-run=false|--dryrun=false"
PASSES_ON = "xargs sudo awk cut tr sort uniq sed read"
LONGEST_PIPELINE = 10
MOST_LAUNCHERS = 4
LOADED_DOMAINS: dict[str, dict[str, Any]] = {}


def tool_name(name: str) -> str:
    """`prisma` for `prisma@6`, `railway` for `@railway/cli`, `manage` for `./manage.py`."""
    path = shown(name[-200:]).lower().replace("\\", "/")
    if path.endswith("/index.js"):
        path = re.sub(r"(?s).*node_modules/([\w-]+)/(build|dist)/index\.js$", r"\1", path)
    scope, _, package = path.partition("/")
    tool = scope[1:] if scope.startswith("@") and package.partition("@")[0] == "cli" else base_name(path)
    tool = tool.partition("@")[0].partition(":")[0]
    stem, dot, ending = tool.rpartition(".")
    tool = stem if dot and among(ending, "exe cmd bat ps1 sh py js cjs mjs phar jar") else tool
    tool = re.sub(r"[-_]v?\d+\.[\d.]+$", "", tool) if "." in tool else tool
    unversioned = tool.rstrip("0123456789.")
    return unversioned if among(unversioned, "python php") else "aws" if tool == "aws-cli" else tool


def domains_of(program: str) -> list[str]:
    return [
        name
        for name, (_, programs, prefixes) in DOMAIN_INDEX.items()
        if among(program, programs) or program.startswith(tuple(prefixes))
    ]


def launched_by(program: str, args: list[str]) -> tuple[str, list[str]]:
    """The known tool that a launcher starts, as in `pnpm prisma …` or `php artisan …`."""
    for launcher in TOOL_LAUNCHERS:
        if program not in launcher.partition(" ")[0].split("|"):
            continue
        parsed = RuleArguments(args, {})
        for length in match_lengths(launcher + " *", program, parsed, {}):
            index = parsed.operands[length - 1][1]
            if domains_of(tool := tool_name(args[index])):
                return tool, args[index + 1 :]
    return "", []


def commands_before(command: Command, walk: Walk) -> list[Command]:
    at = walk.commands.index(command)
    return walk.commands[max(0, at - LONGEST_PIPELINE) : at]


def source_of(command: Command, walk: Walk) -> list[Command]:
    """The command whose output this one works on, through filters that leave the selection as it is."""
    if MARK not in "".join(command.args) and command.stdin is None:
        return []
    return [
        each
        for each in commands_before(command, walk)
        if not among(each.program, PASSES_ON) and not (each.program == "grep" and "-v" in each.args)
    ][-1:]


def sql_in(command: Command, args: list[str], walk: Walk) -> str | None:
    """Any argument may be a statement, and so may the input or a script that the same line wrote."""
    from .sql import destructive_statement

    scripts = [walk.files.get(path_of(command.cwd, file)) for file in Options(args, "-f --file").values("-f --file")]
    texts = [re.sub(r"^(--[\w-]+=|-[A-Za-z](?=\w+ ))", "", arg) for arg in args]
    return next(filter(None, map(destructive_statement, filter(None, [*texts, *scripts, command.stdin]))), None)


def ends_in_project(command: Command, args: list[str], parsed: RuleArguments, walk: Walk) -> bool:
    """A last operand that follows a flag may be its value, and then the one before it is the destination."""
    for at, (_, index, follows_flag) in reversed(list(enumerate(parsed.operands))):
        target = args[index]
        is_local = ":" not in target.partition("/")[0][2:] and not target.startswith(MARK)
        if not is_local or ProtectedPaths(walk.place).locate(command, target).zone != "ours":
            return False
        if not follows_flag or at < 2:
            return True
    return False


def judge_by_domain(
    domain: dict[str, Any], program: str, args: list[str], command: Command, walk: Walk
) -> Danger | None:
    parsed = RuleArguments(args, domain)

    def has(choices: str) -> bool:
        return is_one_of(choices, parsed.spellings, domain)

    def matches(line: str) -> bool:
        is_after = " << " in line
        pattern, _, earlier = line.partition(" << " if is_after else " < ")
        return bool(match_lengths(pattern, program, parsed, domain)) and (
            not earlier
            or any(
                match_lengths(earlier, each.program, RuleArguments(each.args, domain), domain)
                for each in (commands_before if is_after else source_of)(command, walk)
            )
        )

    for rule in domain["rules"]:
        if not any(map(matches, rule["commands"])) or any(map(matches, rule.get("except", []))):
            continue
        if args[:1] == ["help"] or args[-1:] in (["-h"], ["help"]) or (has(CHANGES_NOTHING) and not has(STILL_RUNS)):
            return None
        if "unless" in domain and has(domain["unless"]):
            return None
        text, flags = shown(f"{' '.join(args)}\n{command.stdin or ''}"), re.IGNORECASE | re.MULTILINE | re.ASCII
        if "text" in rule and not re.search(rule["text"], text, flags):
            continue
        exception = rule.get("unlessText", domain.get("unlessText"))
        if exception and re.search(exception, f"{command.text}\n{text}", flags):
            continue
        if rule.get("unlessIntoProject") and ends_in_project(command, args, parsed, walk):
            continue
        statement = sql_in(command, args, walk) if rule.get("sql") else ""
        if statement is not None:
            return Danger(rule["would"].replace("{sql}", f'"{excerpt(statement)}"'), rule["instead"])
    return None


def domain_dangers(command: Command, walk: Walk) -> list[Danger]:
    """What each domain has against one simple command."""
    dangers, program, args = [], tool_name(command.name), command.args
    for _ in range(MOST_LAUNCHERS + 1):
        for name in domains_of(program):
            if name not in LOADED_DOMAINS:
                LOADED_DOMAINS[name] = load_table(DOMAIN_INDEX[name][0])
            domain = LOADED_DOMAINS[name]
            if domain.get("ownNameOnly") and program != command.program:
                continue
            if danger := judge_by_domain(domain, program, args, command, walk):
                danger.domain = name
                dangers.append(danger)
        program, args = launched_by(program, args)
        if not program:
            break
    return dangers
