"""Options that several commands share."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from aes.errors import UserError
from aes.files.columns import ColumnChoice
from aes.files.documents import extension_of
from aes.files.export import WRITERS, Added, write_csv
from aes.files.marked import read_marked
from aes.files.roster import Roster
from aes.marked import MarkedEssays
from aes.paths import atomic_write
from aes.scale import Scale


def add_column_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("columns", "found without options; name one by heading or by number")
    group.add_argument("--essay-column", metavar="C", help="the essays")
    group.add_argument("--name-column", metavar="C", help="the students' names")
    group.add_argument("--id-column", metavar="C", help="the students' or essays' ids")
    group.add_argument("--score-column", metavar="C", help="your own marks")


def column_choice(options: argparse.Namespace) -> ColumnChoice:
    return ColumnChoice(options.essay_column, options.name_column, options.id_column, options.score_column)


def add_scale_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scale", help="1:6, 1:5:0.5 or F,D,C,B,A (default: from the marks in the file)")


def chosen_scale(options: argparse.Namespace) -> Scale | None:
    return None if options.scale is None else Scale.parse(options.scale)


def add_marked_options(parser: argparse.ArgumentParser) -> None:
    """Everything that `load_marked` needs."""
    add_scale_option(parser)
    parser.add_argument(
        "--traits", metavar="A,B", help='the trait columns, or "" for none (default: other columns of marks)'
    )
    parser.add_argument("--essay-set", metavar="N", help="the prompt to take from a file that has several")
    add_column_options(parser)


def chosen_traits(options: argparse.Namespace) -> list[str] | None:
    return None if options.traits is None else [name for name in options.traits.split(",") if name.strip()]


def load_marked(file: Path | str, options: argparse.Namespace) -> MarkedEssays:
    essays, notes = read_marked(
        [file], column_choice(options), chosen_scale(options), chosen_traits(options), options.essay_set
    )
    tell(notes)
    return essays


def add_out_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, metavar="F", help="a .csv or .xlsx file (default: print CSV)")


def check_out(out: Path | None, inputs: Iterable[Path]) -> None:
    if out is not None:
        if extension_of(out.name) not in WRITERS:
            raise UserError(f"--out takes a file that ends in .csv or .xlsx, not “{out.name}”.")
        check_destination(out, inputs)


def check_destination(path: Path, inputs: Iterable[Path]) -> None:
    """Refuse a bad place to write before the work, not after it."""
    if not path.parent.is_dir() or path.is_dir():
        raise UserError(f"“{path}” cannot be written: it must be a file in a folder that exists.")
    for given in filter(Path.exists, inputs):
        # Marks saved inside a folder of essays would also be read as essays the next time.
        if path.resolve().is_relative_to(given.resolve()) or (path.exists() and path.samefile(given)):
            raise UserError(f"“{path}” would overwrite or join the input “{given}”. Choose another file.")


def write_table(out: Path | None, roster: Roster, added: Added) -> None:
    if out is None:
        write_csv(sys.stdout.buffer, roster, added, for_excel=False)
    else:
        with atomic_write(out) as file:
            WRITERS[extension_of(out.name)](file, roster, added)


def tell(messages: Iterable[str]) -> None:
    """Messages go to standard error, so that standard output is only the table."""
    for message in messages:
        print(message, file=sys.stderr)
