"""The words of a PDF, without page numbers and running headers, in paragraphs again."""

import io
import logging
import re
import unicodedata
from collections import Counter

from pypdf import PageObject, PdfReader, mult

from aes.files import limits
from aes.files.problems import Unreadable

_PAGE_NUMBER = re.compile(r"[-–— ]*(page |p\. ?)?\d{1,3}( ?(of|/) ?\d{1,3})?[-–— ]*", re.IGNORECASE)
_EDGE_LINES = 2
_MARGIN, _GAP = 60, 18  # in points; an inch is 72
_WORDS_OF_A_LABEL = 8  # a header, or a scanner's stamp
_SENTENCE_ENDS = (*".!?:", "”", '"')

# pypdf logs every oddity that it recovers from.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def pdf_text(data: bytes) -> str:
    reader = PdfReader(io.BytesIO(data))
    if reader.is_encrypted and not reader.decrypt(""):
        raise Unreadable("locked", "The PDF has a password. Ask for a copy without one.")
    if len(reader.pages) > limits.MOST_PDF_PAGES:
        raise Unreadable("too-long", f"The PDF has more than the limit of {limits.MOST_PDF_PAGES} pages.")
    pages = [_lines(page) for page in reader.pages]
    scanned = sum(
        len(" ".join(lines).split()) <= _WORDS_OF_A_LABEL and len(page.images) > 0
        for lines, page in zip(pages, reader.pages, strict=True)
    )
    if scanned and 2 * scanned >= len(pages):
        raise Unreadable("scan", "The PDF is a scan: it holds pictures of pages. Ask for a typed copy.")
    text = _paragraphs(_without_furniture(pages))
    return re.sub("[ﬀ-ﬆ]", lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)


def _lines(page: PageObject) -> list[str]:
    """The page's lines, without a header or footer that stands apart in the margin."""
    pieces: list[tuple[str, float]] = []

    def note(text: str, page_matrix: list[float], text_matrix: list[float], *font: object) -> None:
        pieces.append((text, mult(text_matrix, page_matrix)[5]))

    page.extract_text(visitor_text=note)
    for edge in (float(page.mediabox.top), float(page.mediabox.bottom)):
        depths = {at: abs(height - edge) for at, (text, height) in enumerate(pieces) if text.strip()}
        outer = [at for at, depth in depths.items() if depth < _MARGIN]
        inner = [depth for depth in depths.values() if depth >= _MARGIN]
        words = "".join(pieces[at][0] for at in outer).split()
        # With narrow margins the essay itself reaches this far, but in full lines or to end a sentence.
        is_label = 0 < len(words) <= _WORDS_OF_A_LABEL and not words[-1].endswith(_SENTENCE_ENDS)
        if is_label and inner and min(inner) - max(depths[at] for at in outer) > _GAP:
            pieces = [("\n" if at in outer else text, height) for at, (text, height) in enumerate(pieces)]
    return [
        " ".join(line.split()) for line in "".join(text for text, _ in pieces).splitlines() if line.strip()
    ]


def _without_furniture(pages: list[list[str]]) -> list[str]:
    """Drop the lines at a page's edge that are page numbers, or that recur there on most pages."""

    def edges(lines: list[str]) -> dict[int, str]:
        places = [*range(len(lines))[:_EDGE_LINES], *range(len(lines))[-_EDGE_LINES:]]
        return {at: re.sub(r"\d+", "0", lines[at]) for at in places}

    # Where every word has its own line, common words recur at the edges by chance.
    seen = Counter(shape for lines in pages for shape in set(edges(lines).values()) if " " in shape)
    running = {shape for shape, count in seen.items() if count > max(1, len(pages) / 2)}
    kept = []
    for lines in pages:
        furniture = {at for at, shape in edges(lines).items() if shape in running}
        furniture |= {at for at in (0, len(lines) - 1) if lines and _PAGE_NUMBER.fullmatch(lines[at])}
        kept += [line for at, line in enumerate(lines) if at not in furniture]
    return kept


def _paragraphs(lines: list[str]) -> str:
    """Undo the line wrapping. A paragraph ends where a sentence ends well short of the margin."""
    full = max(map(len, lines), default=0)
    pieces = []
    for line in lines:
        if re.search(r"\w[-–—]$", line):
            pieces.append(line)
        elif full > 40 and len(line) < 0.8 * full and line.endswith(_SENTENCE_ENDS):
            pieces.append(f"{line}\n\n")
        else:
            pieces.append(f"{line} ")
    return "".join(pieces).replace("\xad ", "").strip()
