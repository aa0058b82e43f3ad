from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from aes.progress import Progress


@contextmanager
def progress_bar(label: str, unit: str = "essays") -> Iterator[Progress]:
    """Progress on standard error, shown only once the work has taken a second."""
    with tqdm(desc=label, unit=f" {unit}", delay=1, mininterval=0.5, leave=False) as bar:

        def report(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield report
