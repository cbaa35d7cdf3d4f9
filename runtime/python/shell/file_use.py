"""Which files everyday programs read and write."""

from __future__ import annotations

import re

from .find import parse_find
from .options import Options, among, cmdlet_paths, entry_for, git_subcommand, has_parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    # Arguments by use: "reads", "writes", "removes" (with all below them), or "copies" (into the written folder).
    FileUse = dict[str, list[str]]
    Usage = Callable[[list[str]], FileUse]


def on_operands(uses: str, valued: str = "", most: int | None = None) -> Usage:
    return lambda args: dict.fromkeys(uses.split(), Options(args, valued).operands[:most])


def after_script(options: Options, script_flags: str) -> list[str]:
    """The files of a program whose first operand is a pattern or script, unless one of `script_flags` gives that."""
    return options.operands[0 if options.has(script_flags) else 1 :]


SEARCH_VALUED = "-m -A -B -C --regexp --file --max-count --after-context --before-context --max-depth"
OWN_VALUED = {
    "grep egrep fgrep": "-e -f -d -D --context --include --exclude --exclude-dir --directories",
    "rg": "-e -f -g -t -T -d -j -r -E -M --context --glob --iglob --type --type-not --replace --sort --color "
    "--max-columns",
    "ag ack": "-G --ignore --ignore-dir --depth",
}


def search_options(program: str, args: list[str]) -> Options:
    return Options(args, f"{SEARCH_VALUED} {entry_for(OWN_VALUED, program)}")


def search_prints(program: str, options: Options) -> str:
    """What a search prints: "lines" of the files, their "names", or at most "counts"."""
    if options.has("-l --files --files-with-matches --files-without-match --name-only" + " -L" * (program != "rg")):
        return "names"
    return "counts" if options.has("-c -q --count --count-matches --quiet") else "lines"


def search_use(program: str) -> Usage:
    def usage(args: list[str]) -> FileUse:
        options = search_options(program, args)
        chosen = [glob for glob in options.values("-f --file -g --glob --include") if not glob.startswith("!")]
        prints = search_prints(program, options) == "lines"
        return {"reads": after_script(options, "-e -f --regexp --file") + chosen} if prints else {}

    return usage


def editor_use(valued: str, script_flags: str) -> Usage:
    def usage(args: list[str]) -> FileUse:
        # BSD sed takes the backup's suffix as a word of its own, and elsewhere the rest of the cluster is the suffix.
        words = [arg for before, arg in zip(["", *args], args) if before != "-i" or arg not in ("", ".bak", ".orig")]
        options = Options([re.sub(r"^(-[a-zE0-9]{0,6}i)\W.*", r"\1", word) for word in words], valued)
        return {"writes" if options.has("-i --in-place --inplace") else "reads": after_script(options, script_flags)}

    return usage


def awk_use(args: list[str]) -> FileUse:
    options = Options(args, "-F -v -f -i")
    return {"writes" if "inplace" in options.values("-i") else "reads": after_script(options, "-f")}


def jq_use(args: list[str]) -> FileUse:
    words = [arg for at, arg in enumerate(args) if not {"--arg", "--argjson"} & set(args[max(0, at - 2) : at])]
    return {"reads": Options(words).operands[1:]}


def tar_use(args: list[str]) -> FileUse:
    words = [arg if at or arg.startswith("-") else "-" + arg for at, arg in enumerate(args)]
    options = Options(words, "-C --directory --exclude")
    return {"reads": options.operands} if options.has("-O --to-stdout") else {}


def transfer_use(valued: str, source_use: str) -> Usage:
    def usage(args: list[str]) -> FileUse:
        options = Options(args, valued + " --target-directory --exclude --include")
        folders = options.values("-t --target-directory")[:1]
        *sources, target = options.operands + folders or ["."]
        # The target may be a file, or a folder that gets a file of the same name.
        is_file = not folders and len(sources) == 1 and re.search(r"[^/.]\.\w+$", target[-300:])
        copies = [] if is_file else sources
        return {"writes": [target], "copies": copies, source_use: sources}

    return usage


def git_use(args: list[str]) -> FileUse:
    subcommand, rest = git_subcommand(args)
    # Such a pathspec leaves files out.
    rest = [arg for arg in rest if not arg.startswith((":!", ":^", ":(exclude"))]
    options = Options(rest)
    if subcommand == "mv":
        return transfer_use("-t -S", "removes")(rest)
    if subcommand == "rm":
        return {} if "--cached" in rest else {"removes": options.operands}
    if subcommand == "grep":
        return search_use("grep")(rest)
    if not among(subcommand, "show diff blame cat-file") or options.has("--stat --name-only --name-status"):
        return {}
    return {"reads": [operand.split(":", 1)[-1] for operand in options.operands]}


def curl_use(args: list[str]) -> FileUse:
    values = Options(args, "-o -T -d -F -H -X --output --upload-file --data --data-binary --form").values
    attached = [re.match(r"(?:\w+=)?@(.+)", value) for value in values("-d -F --data --data-binary --form")]
    read = values("-T --upload-file") + [found[1] for found in attached if found]
    return {"reads": read, "writes": values("-o --output")}


def sort_use(args: list[str]) -> FileUse:
    options = Options(args, "-o -k -t --output")
    return {"reads": options.operands, "writes": options.values("-o --output")}


def dd_use(args: list[str]) -> FileUse:
    return {use: [arg[3:] for arg in args if arg[:3] == key] for use, key in (("reads", "if="), ("writes", "of="))}


def cmdlet_use(use: str, count: int | None = 1) -> Usage:
    return lambda args: {use: cmdlet_paths(args, 0, count)}


def select_string_use(args: list[str]) -> FileUse:
    files = cmdlet_paths(args, 0 if has_parameter(args, "-pattern") else 1, None)
    return {} if has_parameter(args, "-quiet") else {"reads": files}


def web_request_use(args: list[str]) -> FileUse:
    flags = {"reads": "-infile", "writes": "-outfile"}
    return {use: [arg for before, arg in zip(args, args[1:]) if before.lower() == flags[use]] for use in flags}


def findstr_use(args: list[str]) -> FileUse:
    operands = [arg for arg in args if not re.match("(?i)//?[a-z](:|$)", arg)]
    return {"reads": operands[0 if any(re.match("(?i)//?[cg]:", arg) for arg in args) else 1 :]}


USAGES: dict[str, Usage] = {
    "cat tac nl less more bat batcat strings xxd od hexdump base64 base32 rev paste": on_operands("reads"),
    "diff fc cmp comm column fold uniq": on_operands("reads"),
    "head tail": on_operands("reads", "-n -c"),
    "cut": on_operands("reads", "-d -f -c -b"),
    "source . sh bash zsh": lambda args: {} if "-c" in args else {"reads": Options(args).operands[:1]},
    "grep egrep fgrep": search_use("grep"),
    "rg": search_use("rg"),
    "ag ack": search_use("ag"),
    "sed gsed": editor_use("-e -f --expression --file", "-e -f --expression --file"),
    "perl ruby": editor_use("-e -E -M -I", "-e -E"),
    "yq": editor_use("-o -p", ""),
    "awk gawk mawk": awk_use,
    "jq": jq_use,
    # These print members of an archive.
    "tar": tar_use,
    "unzip": lambda args: on_operands("reads", "-x")(args) if Options(args).has("-p -c") else {},
    "sort": sort_use,
    "tee sponge touch": on_operands("writes"),
    "patch": on_operands("writes", "-i -p -d -o", 1),
    "xargs": lambda args: {"reads": Options(args, "-a -I -n -P -d --arg-file", True).values("-a --arg-file")},
    "truncate": on_operands("writes", "-s -r --size"),
    "vi vim nvim nano ed ex": on_operands("reads writes", "-c"),
    "rm unlink shred rimraf trash": on_operands("removes"),
    "cp copy-item copy cpi xcopy": transfer_use("-t -S", "reads"),
    "install": transfer_use("-t -m -o -g", "reads"),
    "rsync scp": transfer_use("-e", "reads"),
    "ln": transfer_use("-t", "links"),
    "mv move-item move mi": transfer_use("-t -S", "removes"),
    "dd": dd_use,
    "find": lambda args: {"writes": parse_find(args)[0] if "-delete" in args else []},
    "git": git_use,
    "curl": curl_use,
    "wget": lambda args: {"writes": Options(args, "-O --output-document").values("-O --output-document")},
    "get-content gc type import-csv format-hex": cmdlet_use("reads", None),
    "iwr irm invoke-webrequest invoke-restmethod": web_request_use,
    "select-string sls": select_string_use,
    "findstr": findstr_use,
    "set-content add-content ac clear-content clc out-file tee-object new-item ni": cmdlet_use("writes"),
    "remove-item ri del erase": cmdlet_use("removes", None),
    "rename-item ren rni": cmdlet_use("removes"),
}
