"""The words of DOCX, ODT and HTML files, without comments, notes, headers or deleted text.

The ready-made readers write placeholders, link targets and bullets into the text, which would change marks.
"""

import io
import re
import zipfile
from collections.abc import Sequence

from lxml import etree, html

from aes.files import limits
from aes.files.problems import Unreadable

_HTML_BLOCKS = (
    *("p", "div", "li", "tr", "td", "th", "dt", "dd", "blockquote", "pre", "section", "article"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "table", "hr", "figcaption"),
)


def docx_text(data: bytes) -> str:
    body = _packed_part(data, r"word/document\d*\.xml")
    has_picture = _holds(body, "drawing", "pict")
    # A text box is stored twice, the second time as a fallback for old programs.
    _drop(body, "del", "moveFrom", "Fallback", "pPr")
    for run in body.xpath("//*[local-name()='r'][*/*[local-name()='vanish'][not(@*='0' or @*='false')]]"):
        run.clear()
    for element in body.iter(etree.Element):
        # Only <w:t> holds words. The rest is the indentation of the XML.
        element.tail = None
        if not element.tag.endswith("}t"):
            element.text = None
    signs = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
    return _unless_picture(_words(body, ("p",), signs), has_picture)


def odt_text(data: bytes) -> str:
    body = _packed_part(data, r"content\.xml").find("{*}body")
    has_picture = _holds(body, "image")
    _drop(body, "tracked-changes", "annotation", "note", "desc", "binary-data", "page-number")
    etree.strip_elements(
        body, "{urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0}title", with_tail=False
    )
    return _unless_picture(_words(body, ("p", "h"), {"s": " ", "tab": "\t", "line-break": "\n"}), has_picture)


def html_text(source: str, skip_heading: bool = False) -> str:
    page = _parse_html(source)
    has_picture = _holds(page, "img")
    _drop(page, "head", "title", "script", "style", "template", "del", "nav", "footer")
    for furniture in page.xpath("//div[@title='header' or @title='footer']"):  # as LibreOffice saves them
        furniture.drop_tree()
    if skip_heading and (heading := page.find(".//h1")) is not None:
        heading.drop_tree()
    for element in page.iter():
        element.text, element.tail = (
            re.sub(r"\s+", " ", part or "") for part in (element.text, element.tail)
        )
    return _unless_picture(_words(page, _HTML_BLOCKS, {"br": "\n"}), has_picture)


def html_title(source: str) -> str:
    return " ".join((_parse_html(source).findtext(".//title") or "").split())


def _parse_html(source: str) -> html.HtmlElement:
    # lxml cannot store control characters, and would trust a declared encoding over ours.
    clean = re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", source)
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    return html.document_fromstring(f"{clean}<p></p>".encode(), parser)


def _packed_part(data: bytes, pattern: str) -> etree._Element:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        part = next(part for part in archive.infolist() if re.fullmatch(pattern, part.filename))
        if part.file_size > limits.MOST_MARKUP_BYTES:
            raise Unreadable("too-long", "The document is far longer than an essay.")
        with archive.open(part) as file:
            parser = etree.XMLParser(resolve_entities=False, remove_comments=True)
            return etree.fromstring(file.read(part.file_size), parser)


def _any_namespace(tags: Sequence[str]) -> list[str]:
    return [f"{{*}}{tag}" for tag in tags]


def _holds(root: etree._Element, *tags: str) -> bool:
    return next(root.iter(_any_namespace(tags)), None) is not None


def _drop(root: etree._Element, *tags: str) -> None:
    etree.strip_elements(root, *_any_namespace(tags), with_tail=False)


def _words(root: etree._Element, blocks: Sequence[str], signs: dict[str, str]) -> str:
    for tag, sign in signs.items():
        for element in root.iter(f"{{*}}{tag}"):
            element.text = sign
    for block in root.iter(_any_namespace(blocks)):
        block.text, block.tail = f"\n\n{block.text or ''}", f"\n\n{block.tail or ''}"
    return re.sub(r"\n\s*\n *", "\n\n", "".join(root.itertext())).strip()


def _unless_picture(text: str, has_picture: bool) -> str:
    if has_picture and not text:
        raise Unreadable("scan", "The file holds a picture and no text. Ask for a typed copy.")
    return text
