"""What an evaluation reads: the marked essays of each prompt, and given folds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from aes.asap import corpus
from aes.asap.tasks import task_text
from aes.errors import UserError
from aes.files.headings import plain
from aes.files.marked import prompt_values
from aes.files.roster import Roster
from aes.files.tables import read_tables
from aes.marked import MarkedEssays

_ASAP_HEADER = b"essay_id\tessay_set\tessay\trater1_domain1\t"


@dataclass(frozen=True)
class PromptEssays:
    name: str
    essays: MarkedEssays
    task: str = ""


def asap_prompts(folder: Path | None = None) -> list[PromptEssays]:
    """The prompts in a folder laid out as the app's own copy of ASAP, which is the default."""
    prompts = [
        PromptEssays(str(number), essays, task_text(number, folder or corpus.asap_folder()))
        for number in corpus.SCALES
        if (essays := corpus.load_prompt(number, folder)) is not None
    ]
    if not prompts and folder:
        raise UserError(f"The folder “{folder}” has no {corpus.ESSAYS_FILE} with essays in it.")
    if not prompts:
        raise UserError(
            "The ASAP essays are not installed. Run `aes data download` or `aes data import FILE`, "
            "or name a file of marked essays to evaluate."
        )
    return prompts


def is_asap_file(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_ASAP_HEADER)) == _ASAP_HEADER


def asap_file_prompts(path: Path) -> list[PromptEssays]:
    return [
        PromptEssays(str(number), essays) for number, essays in corpus.read_asap(path.read_bytes()).items()
    ]


def prompt_names(roster: Roster) -> list[str]:
    """The prompts of a file that has a column for them."""
    return list(dict.fromkeys(filter(None, prompt_values(roster))))


def choose(kind: str, present: Sequence[str], wanted: Sequence[str]) -> list[str]:
    """The wanted prompts or traits, each once and in their own order."""
    if unknown := [name for name in wanted if name not in present]:
        raise UserError(f"There is no {kind} “{unknown[0]}”. There are: {', '.join(present[:20]) or 'none'}.")
    return [name for name in present if name in wanted]


def with_traits(prompts: Sequence[PromptEssays], wanted: Sequence[str]) -> list[PromptEssays]:
    """ASAP prompts differ in their traits, so each keeps those of the wanted ones that it has."""
    names = choose("trait", sorted({name for prompt in prompts for name in prompt.essays.traits}), wanted)

    def narrowed(essays: MarkedEssays) -> MarkedEssays:
        return replace(essays, traits={name: essays.traits[name] for name in essays.traits if name in names})

    return [replace(prompt, essays=narrowed(prompt.essays)) for prompt in prompts]


def read_folds(path: Path) -> dict[str, int]:
    """Each essay id's fold, from a table with the columns `essay_id` and `fold`."""
    if not path.is_file():
        raise UserError(
            f"There is no file “{path}”. --folds takes a table with the columns essay_id and fold."
        )
    table = read_tables(path.name, path.read_bytes())[0]
    headings = [plain(heading) for heading in table.header]
    if not {"essay id", "fold"} <= set(headings):
        raise UserError(
            f"“{path.name}” needs the columns essay_id and fold. It has: {', '.join(table.labels)}."
        )
    folds: dict[str, int] = {}
    ids, numbers = (map(str.strip, table.column(headings.index(name))) for name in ("essay id", "fold"))
    for line, essay, number in zip(table.lines, ids, numbers, strict=True):
        if not (number.isdecimal() and len(number) < 10):
            raise UserError(f"“{path.name}”, line {line}: the fold “{number}” is not a whole number.")
        if folds.setdefault(essay, int(number)) != int(number):
            raise UserError(f"“{path.name}”, line {line}: the essay “{essay}” is already in another fold.")
    return folds
