"""Times every feature through each interface, beside a TF-IDF and ridge baseline in the same run."""

import argparse
import os
import platform
import sys
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory

from aes.threads import THREADS
from benchmarks.common import print_table
from benchmarks.speed import commands, grading_pages, heavy, library, other_pages
from benchmarks.speed.bench import Bench, Timing

USUAL = {
    "python": library.timings,
    "commands": commands.timings,
    "start": other_pages.start,
    "essay-page": grading_pages.essay,
    "class-page": grading_pages.grade_class,
    "assignment-page": other_pages.assignment,
    "accuracy-page": other_pages.accuracy,
    "ten-browsers": grading_pages.ten_browsers,
}
HEAVY = {
    "hisk": heavy.hisk_matrix,
    "score-100k": heavy.score_100k,
    "train-18k": heavy.train_18k,
    "protocol": heavy.protocol,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    listing = f"{', '.join(USUAL)} (by default all of these); {', '.join(HEAVY)} (minutes each); or all"
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=listing)
    parser.add_argument("--quick", action="store_true", help="tiny inputs, only to see that it all runs")
    options = parser.parse_args()
    sections = USUAL | HEAVY
    chosen = list(sections) if options.sections == ["all"] else options.sections or list(USUAL)
    if unknown := set(chosen) - set(sections):
        parser.error(f"there is no section {unknown.pop()}. Choose from {listing}")

    print(f"{platform.system()} {platform.machine()}, {THREADS} cores, Python {platform.python_version()}\n")
    timings: list[Timing] = []
    broken = []
    with TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options.quick)
        os.environ["AES_HOME"] = str(bench.home)
        for name in chosen:
            print(f"## {name}\n", flush=True)
            first = len(timings)
            try:
                timings.extend(sections[name](bench))
            except Exception:
                # One broken section does not cost the results of the others.
                traceback.print_exc()
                broken.append(name)
            print_table(Timing.HEADER, [row.cells() for row in timings[first:]])
    if not options.quick:
        missed = sorted((row for row in timings if row.gap > 1), key=lambda row: -row.gap)
        print(f"## {len(missed)} of {sum(row.gap > 0 for row in timings)} targets missed, worst first\n")
        print_table(Timing.HEADER, [row.cells() for row in missed])
    if broken:
        sys.exit(f"These sections did not finish: {', '.join(broken)}.")


if __name__ == "__main__":
    main()
