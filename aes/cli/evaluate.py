"""`aes evaluate`: measure accuracy on essays that the model did not learn from."""

import argparse
from functools import partial
from pathlib import Path

from aes.cli.options import (
    add_marked_options,
    check_destination,
    chosen_scale,
    chosen_traits,
    column_choice,
    tell,
)
from aes.cli.progress import progress_bar
from aes.errors import UserError
from aes.evaluation import inputs
from aes.evaluation.baseline import BASELINE
from aes.evaluation.folds import REPEATS
from aes.evaluation.inputs import PromptEssays
from aes.evaluation.predictions import write_predictions
from aes.evaluation.protocols import ALL_METHODS, Evaluation
from aes.evaluation.report import Report, read_report, write_report
from aes.evaluation.tables import report_text
from aes.files.marked import marked_essays, prompt_values
from aes.files.roster import read_class

_DRAWS = 5
_MOST_REPEATS = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "file",
        nargs="?",
        type=Path,
        metavar="FILE",
        help="marked essays (default: the installed ASAP essays)",
    )
    add("--prompt", action="append", default=[], metavar="N", help="only this prompt; may be repeated")
    add(
        "--method",
        action="append",
        choices=[*ALL_METHODS, "all"],
        help=f"default: fused; may be repeated. The word-count baseline, {BASELINE}, is always measured too",
    )
    add(
        "--repeats",
        type=int,
        metavar="N",
        help=f"default: {REPEATS} sets of folds, or {_DRAWS} draws for --transfer",
    )
    add("--seed", type=int, default=0, metavar="N", help="of the random folds and draws (default: 0)")
    add(
        "--folds",
        type=Path,
        metavar="F",
        help="test on the folds of a table with the columns essay_id and fold",
    )
    add("--random-too", action="store_true", help="with --folds, also run the repeated random folds")
    add("--transfer", action="store_true", help="the cross-domain protocol, on ASAP 1→2, 3→4, 5→6 and 7→8")
    add("--kernels", action="store_true", help="also measure what each part of fused adds")
    add("--predictions", type=Path, metavar="F", help="write every held-out prediction as CSV")
    add(
        "--report", type=Path, metavar="F", help="add the ASAP figures to a report such as models/report.json"
    )
    add("--asap", type=Path, metavar="FOLDER", help="holds training_set_rel3.tsv, and ASAP++ under traits/")
    add_marked_options(parser)


def run(options: argparse.Namespace) -> None:
    methods, wanted = _methods(options), options.prompt + ([options.essay_set] if options.essay_set else [])
    _check(options, methods)
    if options.report and options.report.exists():
        read_report(options.report)  # refuses, before the work, to replace some other file
    folds = inputs.read_folds(options.folds) if options.folds else None
    evaluation = Evaluation(methods, options.seed, folds, partial(progress_bar, unit="folds"))
    if options.transfer:
        evaluation.cross_domain(_prompts(options, []), wanted, options.repeats or _DRAWS)
    else:
        repeats = 0 if folds and not options.random_too else options.repeats or REPEATS
        evaluation.in_domain(_prompts(options, wanted), repeats, options.kernels)
    if options.predictions:
        write_predictions(evaluation.predictions, options.predictions)
    if options.report:
        report = read_report(options.report) if options.report.exists() else Report()
        report.update(evaluation.report)
        write_report(report, options.report)
    print(report_text(evaluation.report))


def _methods(options: argparse.Namespace) -> list[str]:
    named = {*(options.method or ["fused"]), BASELINE}
    return [method for method in ALL_METHODS if method in named or "all" in named]


def _is_asap(options: argparse.Namespace) -> bool:
    return options.file is None or inputs.is_asap_file(options.file)


def _check(options: argparse.Namespace, methods: list[str]) -> None:
    if options.repeats is not None and not 1 <= options.repeats <= _MOST_REPEATS:
        raise UserError(f"--repeats takes a number from 1 to {_MOST_REPEATS}.")
    if options.seed < 0:
        raise UserError("--seed takes a number from 0 up.")
    if options.file and options.asap:
        raise UserError("Give either FILE or --asap, not both.")
    if options.transfer and (options.kernels or options.random_too):
        raise UserError("--kernels and --random-too belong to cross-validation. Run --transfer on its own.")
    if options.predictions and (len(methods) > 2 or (options.folds and options.random_too)):
        raise UserError("--predictions holds one method on one kind of folds. Run each on its own.")
    if options.report and not _is_asap(options):
        raise UserError(
            "--report holds figures of the ASAP prompts only. Use --predictions for other essays."
        )
    if options.folds and (options.repeats or 1) > 1 and not (options.random_too or options.transfer):
        tell(["Given folds are run once. Add --random-too to repeat random folds as well."])
    for destination in filter(None, [options.predictions, options.report]):
        check_destination(destination, filter(None, [options.file, options.folds, options.asap]))


def _prompts(options: argparse.Namespace, wanted: list[str]) -> list[PromptEssays]:
    traits = chosen_traits(options)
    if _is_asap(options):
        prompts = (
            inputs.asap_file_prompts(options.file) if options.file else inputs.asap_prompts(options.asap)
        )
        names = inputs.choose("prompt", [prompt.name for prompt in prompts], wanted)
        prompts = [prompt for prompt in prompts if prompt.name in names or not names]
        return prompts if traits is None else inputs.with_traits(prompts, traits)
    roster, prompts = read_class([options.file], column_choice(options)), []
    present = inputs.prompt_names(roster)
    is_mixed = len(present) > 1
    if is_mixed and (unplaced := prompt_values(roster).count("")):
        tell([f"Rows with no prompt were left out: {unplaced:,}."])
    for name in inputs.choose("prompt", present, wanted) or present or [options.file.stem]:
        essays, notes = marked_essays(roster, chosen_scale(options), traits, name if is_mixed else None)
        tell(notes)
        prompts.append(PromptEssays(name, essays))
    return prompts
