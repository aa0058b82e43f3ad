"""`aes score`: mark the essays in tables, documents, folders or ZIPs."""

import argparse
from pathlib import Path

import aes
from aes.cli.options import add_column_options, add_out_option, check_out, column_choice, tell, write_table
from aes.cli.progress import progress_bar
from aes.files.report import result_columns, summary
from aes.files.roster import read_class

_REASONS_SHOWN = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="a table, document, folder or ZIP"
    )
    parser.add_argument("--model", required=True, metavar="NAME", help="asap-1 to asap-8, or one you trained")
    add_out_option(parser)
    parser.add_argument("--all", action="store_true", help="fill in withheld marks too")
    add_column_options(parser)


def run(options: argparse.Namespace) -> None:
    check_out(options.out, options.files)
    model = aes.load(options.model)
    with progress_bar("Reading", "files") as progress:
        roster = read_class(options.files, column_choice(options), progress)
    with progress_bar("Scoring") as progress:
        results = model.score(roster.texts, progress=progress)
    if options.all:
        results = [result.revealed() for result in results]
    columns = result_columns(roster.students, results, model.info.scale, model.info.trait_scales)
    write_table(options.out, roster, columns)
    reasons = [f"{s.place}: {s.reason}" for s in roster.students if s.problem not in ("", "empty")]
    if len(reasons) > _REASONS_SHOWN:
        reasons[_REASONS_SHOWN:] = ["The flags column names the other files that could not be read."]
    tell([*roster.notes, *reasons, summary(roster.students, results)])
