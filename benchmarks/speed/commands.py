"""Through the `aes` command, whole process. The baseline's time includes its imports."""

from collections.abc import Iterator

from aes.asap.corpus import ESSAYS_FILE
from benchmarks.common import corpora
from benchmarks.speed.bench import Bench, Prompt, Timing, command_seconds, documents, marked_table, table


def timings(bench: Bench) -> Iterator[Timing]:
    for prompt in bench.prompts:
        yield from _scoring(bench, prompt)
        yield from _learning(bench, prompt)
    seconds = command_seconds("data", "import", str(corpora() / "asap" / ESSAYS_FILE))
    yield Timing("aes data import", "the ASAP file", seconds)


def _scoring(bench: Bench, prompt: Prompt) -> Iterator[Timing]:
    score, imports = ("score", "--model", prompt.model), bench.import_seconds
    for words in bench.sizes(40, 400, 4_000, 10_000):
        seconds = command_seconds(*score, bench.file("essay.txt", prompt.text(words).encode()), repeats=5)
        described = prompt.describe(words, "words")
        yield Timing("aes score, one essay", described, seconds, imports, imports, "baseline: imports alone")
    for count in bench.sizes(15, 150, 1_500):
        texts = prompt.texts(count)
        baseline = imports + prompt.baseline_scoring(texts)
        seconds = command_seconds(*score, bench.file("class.csv", table(texts)))
        yield Timing("aes score, CSV", prompt.describe(count), seconds, baseline)
        file, out = (
            bench.file("class.zip", documents(texts)),
            str(bench.folder / f"{prompt.model}-{count}.xlsx"),
        )
        seconds = command_seconds(*score, file, "--out", out)
        yield Timing("aes score, ZIP of DOCX to XLSX", prompt.describe(count), seconds, baseline)


def _learning(bench: Bench, prompt: Prompt) -> Iterator[Timing]:
    scale = ("--scale", str(prompt.essays.scale))
    for count in bench.sizes(30, 180, len(prompt.essays)):
        essays, described = prompt.first(count), prompt.describe(count)
        file = bench.file("marked.csv", marked_table(essays))
        baseline = bench.import_seconds + prompt.baseline_training(essays)
        seconds = command_seconds("train", file, "--name", "timed", *scale)
        target = baseline if count == len(prompt.essays) else None
        yield Timing(f"aes train, with {len(essays.traits)} traits", described, seconds, baseline, target)
        seconds = command_seconds("evaluate", file, "--repeats", "1", *scale)
        yield Timing("aes evaluate, 5 folds", described, seconds, target=20)
    for count in bench.sizes(30, 120, 1_200):
        marks = [*prompt.essays.marks[:20], *[""] * (count - 20)]
        file = bench.file("partly.csv", table(prompt.texts(count), score=marks))
        yield Timing(
            "aes suggest, 20 marks", prompt.describe(count), command_seconds("suggest", file, *scale)
        )
