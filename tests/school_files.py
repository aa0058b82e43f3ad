"""Small files in the formats that teachers bring."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

FIRST = 'Computers help people, I think. They can’t replace friends: "real" talk matters.'
SECOND = "I like dogs because they are loyal.\n\nThey play with me after school."
ROWS = [["id", "name", "essay", "score"], ["007", "José Núñez", FIRST, "3.5"], ["7", "None", SECOND, "2"]]

CANVAS_GRADEBOOK = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Essay (12),Current Score\r\n"
    ",,,,,,Manual Posting,\r\n"
    "    Points Possible,,,,,5.00,30.00,(read only)\r\n"
    '"Doe, Jane",101,007,jane@school.example,9A,4.00,,80.00\r\n'
    '"Núñez, José",102,101,jose@school.example,9A,,21.00,\r\n'
    '"Lee, Kim",103,,kim@school.example,9A,EX,EX,\r\n'
    '"Roe, Sam",104,,sam@school.example,9A,3.00,17.00,60.00\r\n'
).encode()


def delimited(rows, separator=",", encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def csv_rows(data, separator=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def xlsx(**sheets):
    workbook, data = openpyxl.Workbook(), io.BytesIO()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(data)
    return data.getvalue()


def run(text):
    return f'<w:r><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def docx_of(body):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    return zipped(
        {"word/document.xml": f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'}
    )


def docx(text):
    return docx_of("".join(f"<w:p>{run(paragraph)}</w:p>" for paragraph in text.split("\n\n")))


def odt_of(body):
    prefix = "urn:oasis:names:tc:opendocument:xmlns"
    namespaces = f'xmlns:office="{prefix}:office:1.0" xmlns:text="{prefix}:text:1.0"'
    text = f"<office:body><office:text>{body}</office:text></office:body>"
    return zipped({"content.xml": f"<office:document-content {namespaces}>{text}</office:document-content>"})


def pdf(*pages, password=None):
    """Each page is a list of lines, with None for a picture, or a dict of lines by height."""
    writer, data = PdfWriter(), io.BytesIO()
    font = {
        "/Type": "/Font",
        "/Subtype": "/Type1",
        "/BaseFont": "/Helvetica",
        "/Encoding": "/WinAnsiEncoding",
    }
    for lines in pages:
        placed = lines if isinstance(lines, dict) else {700 - 14 * at: line for at, line in enumerate(lines)}
        contents = DecodedStreamObject()
        contents.set_data(b"\n".join(_drawn(line, height) for height, line in placed.items()))
        page = writer.add_blank_page(612, 792)
        page[NameObject("/Resources")] = _pdf_object({"/Font": {"/F": font}})
        page.replace_contents(contents)
    if password:
        writer.encrypt(password)
    writer.write(data)
    return data.getvalue()


def _drawn(line, height):
    if line is None:
        return b"BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
    return f"BT /F 11 Tf 72 {height} Td <{line.encode('cp1252').hex()}> Tj ET".encode()


def _pdf_object(value):
    if isinstance(value, str):
        return NameObject(value)
    return DictionaryObject({NameObject(key): _pdf_object(inner) for key, inner in value.items()})
