"""Evaluates the expression of `find` for files on the disk."""

from __future__ import annotations

import re

from ..shell.model import base_name
from ..shell.options import among
from ..shell.values import MARK
from .disk import glob_source, path_below

# A test that depends on age, size or the like is neither 0 nor 1.
MAYBE = 0.5
FIND_ALWAYS = "-true -depth -xdev -mount -follow -maxdepth -mindepth -regextype"
FIND_BARE = "-true -false -depth -xdev -mount -follow -empty -readable -writable -executable -nouser -nogroup"


class FindTest:
    """The expression for one path. Each method takes how surely `find` gets that far, and gives how surely it holds."""

    def __init__(self, words: list[str], path: str, is_folder: bool) -> None:
        self.rest, self.path, self.is_folder = words[::-1], path, is_folder
        self.is_pruned = False
        self.acted: float | None = None

    def take(self) -> str:
        return self.rest.pop() if self.rest else ""

    def one(self, reached: float) -> float:
        word = self.take()
        if among(word, "! -not"):
            return 1 - self.one(reached)
        if word == "(":
            result = self.either(reached)
            self.take()
            return result
        if word == "-prune":
            self.is_pruned |= reached == 1
            return 1
        if among(word, "-exec -execdir -ok -okdir -print -print0 -delete -ls"):
            self.acted = max(self.acted or 0, reached)
            runs = word.startswith(("-exec", "-ok"))
            while runs and self.rest and not among(self.take(), "; +"):
                pass
            return MAYBE if runs else 1
        value = "" if among(word, FIND_BARE) else self.take()
        if among(word, "-name -iname -path -ipath -wholename") and MARK not in value:
            source = glob_source(re.sub("[{}]", r"\\\g<0>", value)).replace("[^/]", ".")
            text = base_name(self.path) if among(word, "-name -iname") else self.path
            return bool(re.fullmatch(source, text, re.IGNORECASE if word[1] == "i" else 0))
        if word == "-type":
            return ("d" if self.is_folder else "f") in value
        return 1 if among(word, FIND_ALWAYS) else MAYBE

    def every(self, reached: float) -> float:
        result: float = 1
        while self.rest and not among(self.rest[-1], "-o -or )"):
            if among(self.rest[-1], "-a -and"):
                self.take()
            else:
                result = min(result, self.one(min(reached, result)))
        return result

    def either(self, reached: float) -> float:
        result = self.every(reached)
        while self.rest and among(self.rest[-1], "-o -or"):
            self.take()
            result = max(result, self.every(min(reached, 1 - result)))
        return result


def find_takes(words: list[str], written: str, root: str, path: str, is_folder: bool) -> bool:
    """Whether `find` acts on a file or enters a folder. `written` is the root as spelled, which `-path` sees."""
    limits = {words[at - 1]: int(word) for at, word in enumerate(words) if word.isdecimal()}
    rest = path_below(path, root)
    depth = rest.count("/") + 1
    if depth + is_folder > limits.get("-maxdepth", depth + 1):
        return False
    if depth < limits.get("-mindepth", 0):
        return is_folder
    test = FindTest(words, f"{written.removesuffix('/')}/{rest}", is_folder)
    result = test.either(1)
    return not test.is_pruned if is_folder else (result if test.acted is None else test.acted) > 0
