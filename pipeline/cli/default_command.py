"""Finds the command in a command line, which may name it late or not at all.

Solving what someone meant to check would spoil it. So nothing is solved by default if any word may have been meant as
another command.
"""

import os
from itertools import pairwise

import click

from ..text import runs as say

_SMALLEST_PUZZLE = 16
"""A word of fewer letters than this is no typed puzzle."""


class SolveByDefault(click.Group):
    """Takes a command line that names no command for `solve`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Parse the arguments once the command stands first."""
        if args and args[0] not in (*self.commands, "-h", "--help", "--version") and not ctx.resilient_parsing:
            args = self._put_command_first(ctx, args)
        return super().parse_args(ctx, args)

    def _put_command_first(self, ctx: click.Context, args: list[str]) -> list[str]:
        words = self._find_words(args)
        for index, word in words.items():
            if word in self.commands:
                if os.path.lexists(word):
                    ctx.fail(say.COMMAND_OR_FILE(word=word))
                return [word, *args[:index], *args[index + 1 :]]
        for word in words.values():
            if not os.path.lexists(word):
                ctx.fail(self._explain_unknown(word))
        return ["solve", *args]

    def _find_words(self, args: list[str]) -> dict[int, str]:
        """Return the arguments that could be commands, by their index. An option's value is none."""
        params = [param for command in self.commands.values() for param in command.params]
        is_flag = {name: each.is_flag for each in params if isinstance(each, click.Option) for name in each.opts}
        words = {}
        for index, (before, word) in enumerate(pairwise(["", *args])):
            if before in is_flag:
                is_value = not is_flag[before]
            else:  # Options that are run together, as in -vo, or misspelled may take a value too.
                is_value = before.startswith("-") and word not in self.commands
            if word.isalpha() and len(word) < _SMALLEST_PUZZLE and not is_value:
                words[index] = word
        return words

    def _explain_unknown(self, word: str) -> str:
        from difflib import get_close_matches

        if matches := get_close_matches(word.lower(), self.commands, n=1):
            return say.NO_SUCH_COMMAND(word=word, nearest=matches[0])
        return say.UNKNOWN_WORD(word=word, commands=list(self.commands))
