"""python -m aes.build ASAP_FOLDER"""

import argparse
from pathlib import Path

from aes.asap.corpus import ESSAYS_FILE, SCALES, load_prompt
from aes.asap.prompts import PROMPTS
from aes.asap.tasks import task_text
from aes.build.background import build_background
from aes.build.lexicon import build_lexicon
from aes.build.prior import build_prior
from aes.build.vectors import build_vectors
from aes.marked import MarkedEssays
from aes.model import archive
from aes.model.library import SAMPLE_MODEL, model_file
from aes.model.model import Model
from aes.model.training import train
from aes.samples import sample_class

STEPS = ("lexicon", "background", "vectors", "prior", "models")


def build_models(prompts: dict[int, MarkedEssays], folder: Path) -> None:
    for number, essays in prompts.items():
        prompt = PROMPTS[number]
        _ship(train(essays, prompt.model_name, task=task_text(number, folder), title=prompt.title))
    _ship(train(sample_class(), SAMPLE_MODEL, title="Sample class"))


def _ship(model: Model) -> None:
    path = model_file(model.info.name)
    archive.write(path, info=model.info, model=model)
    path.chmod(0o644)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m aes.build", description="Rebuild the built-in models.")
    parser.add_argument("folder", type=Path, help=f"holds {ESSAYS_FILE}, traits/ and prompts/")
    parser.add_argument(
        "--only", nargs="+", choices=STEPS, default=STEPS, help="each step needs those before it"
    )
    options = parser.parse_args()
    prompts = {number: essays for number in SCALES if (essays := load_prompt(number, options.folder))}
    if len(prompts) < len(SCALES):
        parser.error(f"{options.folder} does not hold the whole of {ESSAYS_FILE}")
    texts = [text for essays in prompts.values() for text in essays.texts]
    if "lexicon" in options.only:
        build_lexicon(texts)
    if "background" in options.only:
        build_background([essays.texts for essays in prompts.values()])
    if "vectors" in options.only:
        build_vectors(texts)
    if "prior" in options.only:
        build_prior(prompts.values())
    if "models" in options.only:
        build_models(prompts, options.folder)


if __name__ == "__main__":
    main()
