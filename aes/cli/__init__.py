"""The `aes` command. Each subcommand is a module here with `add_arguments` and `run`."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from aes.errors import UserError

COMMANDS = {
    "score": "mark essays with a model",
    "train": "learn a model from marked essays",
    "suggest": "suggest the blank marks of a partly marked class",
    "evaluate": "measure accuracy on held-out essays",
    "data": "import or download the ASAP essays",
}


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if words and words[0] in COMMANDS:
        name = words.pop(0)
        parser = argparse.ArgumentParser(prog=f"aes {name}", description=COMMANDS[name])
    else:
        name = "launch"
        listing = "\n".join(f"  aes {command:<10}{summary}" for command, summary in COMMANDS.items())
        parser = argparse.ArgumentParser(
            prog="aes",
            description="Open Second Reader in the browser.",
            epilog=f"commands, each with its own --help:\n{listing}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
    # Only the chosen command is imported, so that scoring one essay starts quickly.
    command = import_module(f"aes.cli.{name}")
    command.add_arguments(parser)
    try:
        command.run(parser.parse_args(words))
    except BrokenPipeError:
        # The reader has gone, as `head` does; keep the flush at exit quiet too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (UserError, OSError) as error:
        message = (
            f"“{error.filename}”: {error.strerror}."
            if isinstance(error, OSError) and error.filename
            else error
        )
        print(f"aes: {message}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0
