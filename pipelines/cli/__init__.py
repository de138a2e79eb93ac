"""The `newsbeam` command. Each subcommand is the `command` of the module with its name."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import click

from ...core.errors import NewsbeamError, UsageError
from ..runners.process import prepare_process
from ..terminal import say

_COMMANDS = ["run", "watch", "digest", "search", "timeline", "status", "correct", "forget", "prune", "evaluate"]


class _Commands(click.Group):
    """A command's module is imported only when it is called, so that each pays only for its own libraries."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f".{cmd_name}", __name__).command if cmd_name in _COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            # The reader, such as `head`, has had enough. Python would complain again when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120})
@click.version_option(package_name="newsbeam", message="%(prog)s %(version)s")
def _newsbeam() -> None:
    """Short, cited summaries of the news, one per story."""


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    prepare_process()
    try:
        return int(_newsbeam.main(argv, "newsbeam", standalone_mode=False, obj=argv[1:]) or 0)
    except click.UsageError as error:
        say(f"newsbeam: {error.format_message()}" if argv else error.format_message())
        return 2
    except (NewsbeamError, OSError) as error:
        say(f"newsbeam: {error}")
        return 2 if isinstance(error, UsageError) else 1
    except click.Abort:
        return 130
