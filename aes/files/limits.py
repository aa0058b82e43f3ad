"""How much one reading may take. Each limit is far above a school's use and bounds the memory needed."""

from aes.errors import UserError

MEGABYTE = 1_000_000
MOST_FILE_BYTES = 500 * MEGABYTE
MOST_UNPACKED_BYTES = 1_000 * MEGABYTE  # over all the ZIPs of one reading
MOST_DOCUMENT_BYTES = 50 * MEGABYTE
MOST_MARKUP_BYTES = 20 * MEGABYTE  # the text part of a DOCX or ODT file, unpacked
MOST_NESTED_ZIPS = 3
MOST_FILES = 20_000
MOST_ROWS = 250_000
MOST_CELLS = 20_000_000
MOST_PDF_PAGES = 200
MOST_ESSAY_CHARACTERS = 200_000
MOST_STUDENTS_ON_A_PAGE = 5_000


def check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise UserError(f"“{name}” holds more than the limit of {limit // MEGABYTE:,} MB. Split it up.")


def check_table(name: str, rows: int, columns: int) -> None:
    if rows > MOST_ROWS or rows * columns > MOST_CELLS:
        raise UserError(
            f"“{name}” is over the limit of {MOST_ROWS:,} rows or {MOST_CELLS:,} cells. Split it up."
        )
