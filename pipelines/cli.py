"""The `newsbeam` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ..core.errors import NewsbeamError, UsageError
from .beam_options import split_beam_options
from .process import prepare_process
from .terminal import say

# A command's module is imported only when it is called, so that each pays only for its own libraries.
COMMANDS = {
    "run": "add feeds or files to a store, and bring its summaries up to date",
    "watch": "do that again and again",
    "digest": "print a store's latest stories, or write them as a site",
    "timeline": "print one story's key days",
    "status": "show the health of a store and its feeds",
    "prune": "delete old dispatches and summaries",
    "evaluate": "score summaries against a corpus's references",
}


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    name = _choose_command(argv[:1])
    prepare_process()
    command = import_module(f".commands.{name}", __package__)
    parser = argparse.ArgumentParser(f"newsbeam {name}", description=command.__doc__, allow_abbrev=False)
    command.add_arguments(parser)
    try:
        return int(command.main(_parse(parser, argv[1:])))
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (NewsbeamError, OSError) as error:
        say(f"newsbeam: {error}")
        return 2 if isinstance(error, UsageError) else 1
    except KeyboardInterrupt:
        return 130


def _parse(parser: argparse.ArgumentParser, flags: Sequence[str]) -> argparse.Namespace:
    arguments, unknown = parser.parse_known_intermixed_args(flags)
    if not unknown:
        return arguments
    if "beam_options" in arguments:
        beam_options, flags = split_beam_options(flags)
        parser.set_defaults(beam_options=beam_options)
    return parser.parse_intermixed_args(flags)


def _choose_command(argv: Sequence[str]) -> str:
    parser = argparse.ArgumentParser("newsbeam", description="Short, cited summaries of the news, one per story.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, purpose in COMMANDS.items():
        commands.add_parser(name, help=purpose)
    return str(parser.parse_args(argv).command)
