"""`aes train`: learn a model from a file of marked essays, and keep it under a name."""

import argparse
from pathlib import Path

from aes.cli.options import add_marked_options, load_marked, tell
from aes.files.documents import read_document
from aes.model import library
from aes.model.features import METHODS
from aes.model.training import train


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="a table with an essay and a mark in each row"
    )
    parser.add_argument("--name", required=True, help="what to call the model")
    parser.add_argument("--method", choices=METHODS, default="fused", help="default: fused")
    parser.add_argument(
        "--task", type=Path, metavar="F", help="a document with the task and any source passage"
    )
    parser.add_argument(
        "--vectors", metavar="V", help="a word vector file, or a gensim-data model to download"
    )
    add_marked_options(parser)


def run(options: argparse.Namespace) -> None:
    library.check_name(options.name)
    task = read_document(options.task.name, options.task.read_bytes()) if options.task else ""
    essays = load_marked(options.file, options)
    model = train(essays, options.name, options.method, task, options.vectors)
    previous = library.save(model, essays)
    traits = f", with the traits {', '.join(essays.traits)}" if essays.traits else ""
    tell([f"Trained “{options.name}” on {len(essays):,} essays marked {essays.scale.description}{traits}."])
    if previous:
        tell([f"The model that had this name is kept as {previous}."])
