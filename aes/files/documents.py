"""One essay from one document. A format's library is imported only when that format turns up."""

import re
from pathlib import PurePosixPath

from aes.files import limits
from aes.files.decoding import decode
from aes.files.problems import Unreadable

DOCUMENT_TYPES = ("txt", "md", "markdown", "docx", "pdf", "odt", "rtf", "html", "htm")
_PICTURE_TYPES = ("jpg", "jpeg", "png", "heic", "gif", "tif", "tiff", "bmp", "webp")
_LINK_TYPES = ("gdoc", "url", "webloc")
_BULLET = re.compile(r"[•◦▪\uf0a7\uf0b7]\s*")


def extension_of(name: str) -> str:
    return PurePosixPath(name).suffix[1:].lower()


def read_document(name: str, data: bytes, skip_heading: bool = False) -> str:
    """The essay's text, which may be empty. Raises Unreadable, with the reason, if there is none to be had.

    `skip_heading` leaves out the first heading of an HTML page, where Canvas names the student.
    """
    extension = extension_of(name)
    if extension in _PICTURE_TYPES:
        raise Unreadable("scan", "The file is a picture, which holds no text. Ask for a typed copy.")
    if extension in _LINK_TYPES:
        raise Unreadable("link", "The file is only a link. Download the document itself as DOCX.")
    if extension not in DOCUMENT_TYPES:
        kind = f"A .{extension} file" if extension else "A file with no extension"
        raise Unreadable("unsupported", f"{kind} cannot be read as an essay. Save it as DOCX, PDF or TXT.")
    if len(data) > limits.MOST_DOCUMENT_BYTES:
        limit = limits.MOST_DOCUMENT_BYTES // limits.MEGABYTE
        raise Unreadable("too-long", f"The file is over the limit of {limit} MB for one document.")
    try:
        text = _extract(extension, data, skip_heading) if data else ""
    except (Unreadable, ImportError):
        raise
    except Exception as error:
        # The parsers raise nearly every built-in exception on damaged bytes.
        reason = f"The file is damaged, has a password, or is not really {extension.upper()}. Save it again."
        raise Unreadable("damaged", reason) from error
    check_length(text)
    return text


def check_length(text: str) -> None:
    if len(text) > limits.MOST_ESSAY_CHARACTERS:
        raise Unreadable(
            "too-long",
            f"The essay has {len(text):,} characters, over the limit of {limits.MOST_ESSAY_CHARACTERS:,}.",
        )


def _extract(extension: str, data: bytes, skip_heading: bool) -> str:
    if extension == "txt":
        return re.sub(r"\r\n?", "\n", decode(data))
    if extension == "pdf":
        from aes.files.pdf import pdf_text

        return _BULLET.sub("", pdf_text(data))
    if extension == "rtf":
        return _BULLET.sub("", _rtf_text(decode(data)))
    from aes.files import markup

    if extension == "docx":
        return markup.docx_text(data)
    if extension == "odt":
        return markup.odt_text(data)
    source = decode(data)
    if extension in ("md", "markdown"):
        from markdown_it import MarkdownIt

        check_length(source)
        # Students indent paragraphs; they do not mean them as code.
        source = MarkdownIt().enable(["table", "strikethrough"]).disable("code").render(source)
    return markup.html_text(source, skip_heading)


def _rtf_text(source: str) -> str:
    from striprtf.striprtf import rtf_to_text

    if not source.lstrip().startswith("{\\rtf"):
        raise ValueError("no RTF signature")
    # striprtf keeps tracked deletions, each of which is a group of its own.
    source = re.sub(
        r"\{[^{}]*+\}", lambda group: "" if re.search(r"\\deleted\b", group[0]) else group[0], source
    )
    # A table's cells come out with a bar after each.
    text = rtf_to_text(re.sub(r"\\cell\b", r"\\par", source), errors="replace")
    # RTF writes an emoji as two UTF-16 halves.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()
