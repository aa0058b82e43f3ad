"""The marked essays most like this one."""

import html

import streamlit as st

from aes.asap.prompts import prompt_of
from aes.model.info import ModelInfo
from aes.model.neighbours import Neighbour, NeighbourIndex, neighbour_index
from aes.model.result import Mark
from aes.scale import Scale
from aes.ui.asap_essays import offer_asap_essays
from aes.ui.essay_text import side_by_side
from aes.ui.kernel_names import KERNELS
from aes.ui.page import guarded

_RANKS = ("Closest", "Second closest", "Third closest")


def show_neighbours(info: ModelInfo, text: str, mark: Mark | None, key: str) -> Neighbour | None:
    """Returns the essay chosen for comparison, if the training essays are at hand."""

    index, is_asap = None, prompt_of(info.name) is not None
    with guarded(), st.spinner("Reading the marked essays"):
        index = neighbour_index(info.name)
    if index is None:
        if is_asap:
            offer_asap_essays(key)
        return None
    neighbours = find_neighbours(index, info, text, mark)
    choice = f"{key}_neighbour"
    chosen = next((role for role in neighbours if role == st.session_state.get(choice)), _RANKS[0])
    source = "ASAP essay " if is_asap else ""
    cards = st.grid(len(neighbours), min_column_width=150, border=True, gap="xsmall")
    for role, neighbour in neighbours.items():
        with cards.cell():
            st.html(_card(role, source, neighbour, info.scale))
            st.button(
                "Shown below" if role == chosen else "Compare",
                key=f"{choice}_{role}",
                on_click=st.session_state.update,
                args=({choice: role},),
                type="primary" if role == chosen else "secondary",
                width="stretch",
                size="small",
            )
    neighbour = neighbours[chosen]
    title = f"{chosen}: {source}{neighbour.id}, marked {info.scale.label(neighbour.mark)}"
    side_by_side("This essay", text, title, neighbour.text)
    kernels = ", ".join(KERNELS[kernel].title for kernel in neighbour.shares)
    masks = " Tags such as @CAPS1 hide names and numbers in the ASAP essays." if is_asap else ""
    st.caption(f"Percentages are each kernel's share of the similarity: {kernels}.{masks}")
    return neighbour


def find_neighbours(
    index: NeighbourIndex, info: ModelInfo, text: str, mark: Mark | None
) -> dict[str, Neighbour]:
    """The three nearest essays, then the nearest at the next mark up and down that any essay was given."""
    found = dict(zip(_RANKS, index.nearest(text, len(_RANKS)), strict=False))
    if mark is None:
        return found
    given = [value for value, count in zip(info.scale.marks, info.mark_counts, strict=True) if count]
    for direction, sign in (("lower", -1), ("higher", 1)):
        if beyond := [value for value in given if sign * (value - mark.predicted) > 0]:
            value = min(beyond, key=lambda value: sign * value)
            steps = round(abs(value - mark.predicted) / info.scale.step)
            role = f"A mark {direction}" if steps == 1 else f"{steps} marks {direction}"
            found.update(zip([role], index.nearest(text, 1, mark=value), strict=False))
    return found


def _card(role: str, source: str, neighbour: Neighbour, scale: Scale) -> str:
    shares = [(KERNELS[kernel], share) for kernel, share in neighbour.shares.items()]
    bar = "".join(f'<i style="flex: {share:.3f}; background: {name.colour}"></i>' for name, share in shares)
    keys = "".join(
        f'<div><i style="background: {name.colour}"></i>{name.plain}<span>{share:.0%}</span></div>'
        for name, share in shares
    )
    return (
        f'<div class="neighbour"><div class="name">{role}</div>'
        f'<div class="figure">Marked {html.escape(scale.label(neighbour.mark))}</div>'
        f'<div class="name">{source}{html.escape(neighbour.id)}</div>'
        f'<div class="shares">{bar}</div><div class="keys">{keys}</div></div>'
    )
