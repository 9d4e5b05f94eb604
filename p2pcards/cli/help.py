"""`--help` in the player's language. A command's docstring holds only its examples."""

import inspect
from itertools import pairwise

import click

from p2pcards.cli.options import Shared
from p2pcards.ui.texts import Texts, language_codes


class HelpfulCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # --help is answered as soon as it is met, which may be before --lang.
        words = [part for word in args for part in word.split("=", 1)]
        for flag, value in pairwise(words):
            if flag == "--lang" and value.lower() in language_codes():
                ctx.ensure_object(Shared).lang = value.lower()
        return super().parse_args(ctx, args)

    def get_short_help_str(self, limit: int = 45) -> str:
        """For the shell's completion."""
        return self._about(Texts())[0]

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        texts = ctx.ensure_object(Shared).texts
        pieces = " ".join(self.collect_usage_pieces(ctx))
        formatter.write_usage(ctx.command_path, pieces, prefix=f"{texts('help.usage')}: ")
        with formatter.indentation():
            for paragraph in self._about(texts):
                formatter.write_paragraph()
                formatter.write_text(paragraph)
        if self.help:
            with formatter.section(texts("help.examples")):
                formatter.write_text(f"\b\n{inspect.cleandoc(self.help)}")
        options = [option for option in self.get_params(ctx) if isinstance(option, click.Option)]
        records = [(option, option.get_help_record(ctx)) for option in options]
        with formatter.section(texts("help.options")):
            formatter.write_dl(
                [(record[0], self._meaning(texts, option)) for option, record in records if record]
            )
        if isinstance(self, click.Group):
            with formatter.section(texts("help.commands")):
                formatter.write_dl(
                    [(name, texts(f"help.about.{name}").splitlines()[0]) for name in self.commands]
                )

    def _about(self, texts: Texts) -> list[str]:
        return texts(f"help.about.{self.name}").splitlines()

    def _meaning(self, texts: Texts, option: click.Parameter) -> str:
        flag = max(option.opts, key=len).removeprefix("--")
        return texts.find("help", str(self.name), flag) or texts.find("help", "option", flag) or ""


class HelpfulGroup(HelpfulCommand, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)
