"""`aes score` on ever larger tables: the time for each essay should not grow. Takes the largest size."""

import csv
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import asap, in_own_process, print_table, timed


def seconds_to_score(table: Path) -> float:
    out = table.with_name("marks.csv")
    command = [sys.executable, "-m", "aes", "score", str(table), "--model", "asap-1", "--out", str(out)]
    return timed(lambda: subprocess.run(command, check=True))[1]


def write_table(table: Path, texts: list[str], count: int) -> None:
    """Each essay joins halves of two real ones, so that no two rows are the same."""
    with table.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "essay"])
        for row in range(count):
            first, second = texts[row % len(texts)], texts[(row + row // len(texts)) % len(texts)]
            # A curly apostrophe, as in most typed essays, doubles the memory that Python needs for a text.
            writer.writerow([row, f"{first[: len(first) // 2]}{second[len(second) // 2 :]} That’s all."])


def main(largest: int = 100_000) -> None:
    texts, measured = asap(1).texts, []
    with TemporaryDirectory() as folder:
        table = Path(folder) / "class.csv"
        for count in (largest // 10, largest // 3, largest):
            write_table(table, texts, count)
            measured.append((count, *in_own_process(seconds_to_score, table)))
    first = measured[0][1] / measured[0][0]
    print_table(
        ["Essays", "Seconds", "Time per essay, against the first row", "Peak GB"],
        [(count, seconds, seconds / count / first, peak) for count, seconds, peak in measured],
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
