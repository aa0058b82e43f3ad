"""What a teacher reads for each kernel."""

from typing import NamedTuple

from aes.ui.charts import BLUE, GREEN, ORANGE


class KernelName(NamedTuple):
    plain: str
    technical: str
    colour: str

    @property
    def title(self) -> str:
        return f"{self.plain} ({self.technical})"


KERNELS = {
    "hisk": KernelName("Wording", "HISK", BLUE),
    "boswe": KernelName("Themes", "BOSWE", ORANGE),
    "style": KernelName("Style", "length and other measures", GREEN),
}
