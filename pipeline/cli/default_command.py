"""Finds the command in a command line, which may name it late or not at all."""

import os

import click

from ..text import runs as say


class SolveByDefault(click.Group):
    """Takes a command line that names no command for `solve`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Parse the arguments once the command stands first."""
        if args and args[0] not in (*self.commands, "-h", "--help", "--version") and not ctx.resilient_parsing:
            self._catch_misspelling(ctx, args[0])
            args = self._put_command_first(args)
        return super().parse_args(ctx, args)

    def _put_command_first(self, args: list[str]) -> list[str]:
        """Solving what someone meant to check would spoil it, so a command after an option is still the command."""
        options = [param for command in self.commands.values() for param in command.params]
        with_values = [each for each in options if isinstance(each, click.Option) and not each.is_flag]
        before_values = {name for option in with_values for name in option.opts}
        for index, word in enumerate(args):
            is_value = index > 0 and args[index - 1] in before_values
            if word in self.commands and not is_value and not os.path.lexists(word):
                return [word, *args[:index], *args[index + 1 :]]
        return ["solve", *args]

    def _catch_misspelling(self, ctx: click.Context, word: str) -> None:
        if word.isalpha() and not os.path.lexists(word):
            from difflib import get_close_matches

            if matches := get_close_matches(word, self.commands, n=1):
                ctx.fail(say.NO_SUCH_COMMAND(word=word, nearest=matches[0]))
