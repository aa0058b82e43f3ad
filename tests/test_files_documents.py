import io
import subprocess
import sys

import pytest
from docx import Document

from aes.files import limits
from aes.files.documents import read_document
from aes.files.problems import Unreadable
from tests.school_files import docx, docx_of, odt_of, pdf, run

WORDS = "I never agree. Café talk isn’t well-known. It costs $3."


def word_processor_docx():
    document, data = Document(), io.BytesIO()
    document.sections[0].header.paragraphs[0].text = "Jane Doe"
    document.add_comment(document.add_paragraph("I never agree.").runs, "Why not?")
    document.add_paragraph("Café talk isn’t well-known.", style="List Bullet")
    document.add_table(1, 1).cell(0, 0).text = "It costs $3."
    document.save(data)
    return data.getvalue()


DOCUMENTS = {
    "plain.txt": WORDS.encode("cp1252"),
    "unicode.TXT": WORDS.encode("utf-16"),
    "notes.md": "# I *never* agree.\n\n    Café **talk** isn’t [well-known](http://a.example).\n\n"
    "- It costs $3.".encode(),
    "saved.docx": word_processor_docx(),
    "tracked.docx": docx_of(
        f"<w:p>{run('I ')}<w:ins>{run('never ')}</w:ins>"
        f"<w:del><w:r><w:delText>always </w:delText></w:r></w:del><w:moveFrom>{run('It costs')}</w:moveFrom>"
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>"
        f"<w:r><w:instrText>PAGE</w:instrText></w:r>{run('agree.')}</w:p>"
        f"<w:p><w:hyperlink>{run('Café ta')}</w:hyperlink>\n  {run('lk isn’t well')}"
        f"<w:r><w:noBreakHyphen/></w:r>{run('known.')}<w:r><w:br/></w:r>"
        f"<w:moveTo>{run('It costs')}</w:moveTo>{run(' $3.')}</w:p>"
    ),
    "tracked.odt": odt_of(
        "<text:tracked-changes><text:p>always</text:p></text:tracked-changes>"
        "<text:h>I never<text:s/>agree.</text:h>"
        "<text:p>Café <office:annotation><text:p>Why?</text:p></office:annotation>talk isn’t well-known."
        "<text:note><text:p>A note.</text:p></text:note><text:line-break/>It costs $3.</text:p>"
    ),
    "tracked.rtf": rb"{\rtf1\ansi{\header Jane Doe}I never {\deleted always }agree.\par "
    rb"Caf\'e9 talk isn\u8217\'92t well-known.\cell It costs $3.\cell}",
    "page.html": "<title>Jane</title><style>p{}</style><p>I <b>never</b> <del>always</del>\nagree.</p>"
    "<!-- no --><ul><li>Caf&eacute; talk isn’t well-known.</li><li>It costs<br>$3.</li></ul>".encode(),
    "numbered.pdf": pdf(
        ["Doe 1", "I never agree.", "Café talk isn’t well-", "Page 1 of 2"],
        ["Doe 2", "known. It costs $3.", "Page 2 of 2"],
    ),
    "header.pdf": pdf({750: "Jane Doe, English 9", 700: WORDS, 40: "Spring term"}),
    "narrow-margins.pdf": pdf({750: "I never agree.", 720: WORDS[15:-12], 40: "It costs $3."}),
    "word-per-line.pdf": pdf(WORDS.split()),
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_every_format_gives_the_same_words(name):
    assert read_document(name, DOCUMENTS[name]).split() == WORDS.split()


def test_text_that_looks_like_markup_is_kept_with_its_paragraphs():
    text = "Lunch is $3, not $5 -- <b>really</b>\n\n*Truly*"
    assert read_document("a.docx", docx(text)) == read_document("a.txt", text.encode()) == text


UNREADABLE = {
    "scan.pdf": (pdf([None, "Scanned with a phone"]), "scan"),
    "scan.docx": (docx_of("<w:p><w:r><w:drawing/></w:r></w:p>"), "scan"),
    "photo.jpg": (b"\xff\xd8", "scan"),
    "locked.pdf": (pdf([WORDS], password="secret"), "locked"),
    "cut.pdf": (pdf([WORDS])[:200], "damaged"),
    "cut.docx": (docx(WORDS)[:80], "damaged"),
    "renamed.rtf": (b"Plain text", "damaged"),
    "essay.pages": (b"PK", "unsupported"),
    "essay.gdoc": (b"{}", "link"),
    "book.txt": (b"word " * limits.MOST_ESSAY_CHARACTERS, "too-long"),
    "book.pdf": (pdf(*[[]] * (limits.MOST_PDF_PAGES + 1)), "too-long"),
    "inflating.docx": (docx(" " * limits.MOST_MARKUP_BYTES), "too-long"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_a_file_with_no_essay_names_its_problem(name):
    data, problem = UNREADABLE[name]
    with pytest.raises(Unreadable) as raised:
        read_document(name, data)
    assert raised.value.problem == problem


def test_reading_plain_text_imports_no_heavy_library():
    script = (
        "import sys, aes.cli.score as score;"
        "score.read_class([('a.txt', b'Hello.'), ('b.csv', b'essay\\nHi.')]);"
        "print(*{'pandas', 'lxml', 'pypdf', 'ftfy', 'xlsxwriter', 'python_calamine'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
