"""Limits on following a command line."""

from __future__ import annotations


class LimitError(Exception):
    """The command line is too long, or expands too far, to follow to its end."""


class Budget:
    """Keeps loops, calls and `eval` linear in the input, and the whole within a hook's timeout."""

    def __init__(self, line: str) -> None:
        self.characters, self.steps = 500_000 + 12 * len(line), 200_000

    def spend(self, characters: int = 0, steps: int = 1) -> None:
        self.characters -= characters
        self.steps -= steps
        if self.characters < 0 or self.steps < 0:
            raise LimitError("the command line is too long, or expands too far, to follow")
