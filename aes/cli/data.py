"""`aes data`: bring in the ASAP essays."""

import argparse
import sys
from pathlib import Path

from aes.asap import install
from aes.asap.corpus import asap_folder
from aes.cli.progress import progress_bar
from aes.errors import UserError
from aes.files.limits import check_size


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    actions.add_parser("download", help="fetch them from a public mirror (16 MB) and check their checksum")
    importing = actions.add_parser("import", help="take them from your own copy")
    importing.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="Kaggle's training_set_rel3 (TSV, XLS, XLSX or ZIP), or ASAP++ traits (Prompt-1.csv and so on)",
    )


def run(arguments: argparse.Namespace) -> None:
    if arguments.action == "download":
        with progress_bar("Downloading", "bytes") as progress:
            outcome = install.download(progress)
        print(outcome, file=sys.stderr)
    else:
        for path in arguments.files:
            if not path.is_file():
                raise UserError(f"There is no file called “{path}”.")
            check_size(path.name, path.stat().st_size, install.MOST_BYTES)
            print(install.import_file(path.name, path.read_bytes()), file=sys.stderr)
    print(f"The ASAP folder is {asap_folder()}", file=sys.stderr)
