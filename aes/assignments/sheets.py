"""A sheet to hand to each student: their mark and comment, and nobody else's work."""

from collections.abc import Sequence
from html import escape

from aes.assignments.assignment import Assignment, Essay

_STYLE = """
body { font: 12pt/1.6 Georgia, serif; max-width: 42rem; margin: auto; color: #000; background: #fff; }
section { padding: 2rem 1rem; }
section + section { break-before: page; }
@media screen { section + section { border-top: 1px dashed #888; } }
h1 { font-size: 1.6rem; margin: 0; }
h2 { font: 600 0.9rem sans-serif; margin: 1.5rem 0 0; }
p { margin: 0.2rem 0; white-space: pre-wrap; overflow-wrap: anywhere; }
.mark b { font-size: 2.5rem; }
"""


def sheets(assignment: Assignment, marks: Sequence[float | None], with_essays: bool = False) -> str:
    """One HTML document, with a new page for each student who has a mark."""
    pages = (
        _sheet(assignment, essay, mark, with_essays)
        for essay, mark in zip(assignment.essays, marks, strict=True)
        if mark is not None
    )
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>{escape(assignment.details.title)}</title><style>{_STYLE}</style>{''.join(pages)}</html>"
    )


def _sheet(assignment: Assignment, essay: Essay, mark: float, with_essay: bool) -> str:
    scale = assignment.scale
    out_of = "" if scale.letters else f" out of {scale.label(scale.high)}"
    parts = {"Comment": essay.comment, "Your essay": essay.student.text if with_essay else ""}
    return (
        f"<section><h1>{escape(essay.student.label)}</h1><p>{escape(assignment.details.title)}</p>"
        f'<h2>Mark</h2><p class="mark"><b>{escape(scale.label(mark))}</b>{out_of}</p>'
        + "".join(f"<h2>{name}</h2><p>{escape(text)}</p>" for name, text in parts.items() if text.strip())
        + "</section>"
    )
