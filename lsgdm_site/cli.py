"""The `lsgdm` command.

A command's module is imported only when it runs, so those that work on files start without Django.
Any other name goes to Django's own commands, such as `check` and `migrate`.
"""

import argparse
import importlib
import io
import os
import sys
from typing import NoReturn

from lsgdm_site import __version__

COMMANDS = {
    "serve": "Serve meetings",
    "worker": "Run a Celery worker, for the Redis set-up",
    "token": "Print a new API token for a moderator",
    "password": "Print a link with which a moderator sets a new password",
    "backup": "Copy the embedded database, even while it serves",
    "restore": "Put a backup in place of the embedded database",
    "resume": "Make a restored PostgreSQL database ready to serve",
    "rehearse": "Seat simulated experts in a meeting",
    "analyse": "Run the method on a file",
    "record": "Write a meeting's whole record, with its anonymous answers",
    "verify": "Recompute a meeting from its record",
    "compare": "Measure how alike two rankings are",
    "communities": "Find the communities of a network",
    "study": "Play many simulated meetings to compare methods and thresholds",
    "paper": "Write the consensus paper's tables and figures for a file",
    "experiments": "Redraw the experiments of the WS paper",
}
_DIRECTION_MARKS = dict.fromkeys(map(ord, "\u200e\u200f\u2068\u2069"))
_FIXED_SPACES = "\xa0\u202f"


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {one_line(message)}\n")


def one_line(message: str) -> str:
    """Spell out control characters, so that text from a file cannot drive the terminal.

    The marks that sentences have for direction are left out, since a terminal may draw them.
    """
    plain = message.translate(_DIRECTION_MARKS)
    return "".join(c if c.isprintable() or c in _FIXED_SPACES else repr(c)[1:-1] for c in plain)


def overview() -> str:
    rows = "\n".join(f"  {name:<13}{summary}" for name, summary in COMMANDS.items())
    return f"usage: lsgdm COMMAND [options]\n\n{rows}\n\n`lsgdm COMMAND --help` lists its options."


def run_command(name: str, arguments: list[str]) -> int:
    from decisions.method.errors import InputError
    from decisions.words.catalogue import SOURCE, speaking

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name that the terminal cannot show is no reason to fail.
            stream.reconfigure(errors="replace")
    command = importlib.import_module(f"lsgdm_site.commands.{name}")
    parser = Parser(prog=f"lsgdm {name}", description=COMMANDS[name])
    command.add_arguments(parser)
    args = parser.parse_args(arguments)
    spoken = getattr(args, "language", SOURCE)
    try:
        with speaking(spoken):
            return int(command.run(args) or 0)
    except InputError as error:
        with speaking(spoken):
            parser.error(str(error))
    except BrokenPipeError:
        # The reader, such as `head`, has all it wants. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    except _database_errors() as error:
        from lsgdm_site.startup import unusable

        parser.error(str(unusable(error)))


def _database_errors() -> type[Exception]:
    """Called only once something is raised, so a command that works on files imports no Django."""
    from django.db import Error

    return Error


def main() -> int:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lsgdm_site.settings")
    # The matrices are small: extra BLAS threads only spin on cores that the sockets need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    name, *arguments = sys.argv[1:] or ["--help"]
    if name in COMMANDS:
        return run_command(name, arguments)
    if name in ("-h", "--help", "help"):
        print(overview())
        return 0
    if name == "--version":
        print(__version__)
        return 0

    import django
    from django.core.management import execute_from_command_line, get_commands

    from decisions.method.errors import InputError

    try:
        django.setup()
    except InputError as error:
        Parser(prog=f"lsgdm {name}").error(str(error))
    if name not in get_commands():
        Parser(prog="lsgdm").error(f"there is no command {name!r}; `lsgdm --help` lists them")
    execute_from_command_line(["lsgdm", name, *arguments])
    return 0
