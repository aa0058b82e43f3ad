"""Taking in a class: files or a folder, then the columns that were found, which the teacher can change."""

from dataclasses import dataclass, field, replace
from uuid import uuid4

import streamlit as st

from aes.errors import UserError
from aes.files.columns import ColumnChoice, UnclearEssayColumn, find_columns
from aes.files.limits import MOST_STUDENTS_ON_A_PAGE
from aes.files.roster import Roster, build_roster, class_sources
from aes.files.sources import Source, open_files
from aes.files.tables import Table
from aes.ui.literal import escape
from aes.ui.page import guarded, progress_bar

_FORMATS = (
    "A spreadsheet with an essay in each row (CSV, Excel, ODS, Google or Microsoft Forms), documents "
    "(Word, PDF, text and more), or a ZIP from Canvas, Moodle or Google Classroom."
)
_NO_COLUMN = "(none)"


@dataclass
class _Upload:
    """Streamlit drops uploaded files on a change of page, so what was read from them is kept."""

    token: str = field(default_factory=lambda: uuid4().hex)  # new widgets for each new upload
    sources: list[Source] = field(default_factory=list)
    rosters: dict[ColumnChoice, Roster] = field(default_factory=dict)
    error: str = ""
    title: str = ""  # the name of a single ZIP says more than a count of its files


def upload_class(key: str, label: str = "Essays") -> Roster | None:
    """The uploaded class, the same object on every run. None while there is none, or it cannot be read."""
    as_folder = st.session_state.get(f"{key}_folder", False)
    files = st.file_uploader(
        label,
        accept_multiple_files="directory" if as_folder else True,
        key=f"{key}_files_{st.session_state.get(f'{key}_round', 0)}_{as_folder}",
        on_change=st.session_state.pop,
        args=(f"{key}_upload", None),
    )
    with st.container(horizontal=True, vertical_alignment="top"):
        st.caption(_FORMATS)
        st.toggle("A whole folder", key=f"{key}_folder")
    if f"{key}_upload" not in st.session_state:
        st.session_state[f"{key}_upload"] = _read([(file.name, file.getvalue()) for file in files or []])
    upload: _Upload = st.session_state[f"{key}_upload"]
    with guarded():
        if upload.error:
            raise UserError(upload.error)
        return _roster(upload) if upload.sources else None
    return None


def clear_upload(key: str) -> None:
    st.session_state.pop(f"{key}_upload", None)
    st.session_state[f"{key}_round"] = st.session_state.get(f"{key}_round", 0) + 1


def _read(files: list[tuple[str, bytes]]) -> _Upload:
    try:
        with progress_bar("Reading the files") as progress:
            title = files[0][0] if len(files) == 1 else ""
            return _Upload(sources=open_files(files, progress) if files else [], title=title)
    except UserError as error:
        return _Upload(error=str(error))


def _roster(upload: _Upload) -> Roster | None:
    tables = [source for source in class_sources(upload.sources)[0] if isinstance(source, Table)]
    choice = _choose_columns(tables, upload.token) if tables else ColumnChoice()
    if choice is None:
        return None
    if choice not in upload.rosters:
        built = build_roster(upload.sources, choice)
        upload.rosters = {choice: replace(built, title=upload.title or built.title)}
    roster = upload.rosters[choice]
    if len(roster.students) > MOST_STUDENTS_ON_A_PAGE:
        raise UserError(
            f"This is {len(roster.students):,} essays, over the limit of {MOST_STUDENTS_ON_A_PAGE:,}. "
            "Split the file, or use the aes command."
        )
    for note in roster.notes[:5]:
        st.caption(escape(note))
    return roster


def _choose_columns(tables: list[Table], token: str) -> ColumnChoice | None:
    """Shows the columns of the first table, or of one that is unclear. None until the essays are known."""
    roles = {"essay": "Essay", "name": "Student's name", "id": "Student's id", "mark": "Your own mark"}
    table = next((table for table in tables if not _found(table, ColumnChoice())), tables[0])
    picked = {role: st.session_state.get(f"{token}_{role}") for role in roles}
    choice = ColumnChoice(**{role: "" if label == _NO_COLUMN else label for role, label in picked.items()})
    found = _found(table, choice)
    if not found:
        st.info("Which column holds the essays? Choose it below.", icon=":material/help:")
    listing = " · ".join(f"{roles[role]}: **{escape(label[:30])}**" for role, label in found.items() if label)
    with st.expander(f"Columns · {listing}" if found else "Columns", expanded=not found):
        for column, (role, title) in zip(st.columns(2) * 2, roles.items(), strict=True):
            column.selectbox(
                title,
                table.labels + [_NO_COLUMN] * (role != "essay"),
                index=None,
                placeholder=(found[role] or _NO_COLUMN) if found else "Choose a column",
                key=f"{token}_{role}",
                persist_state="session",
            )
    return choice if found else None


def _found(table: Table, choice: ColumnChoice) -> dict[str, str]:
    """The heading that serves each role, or nothing at all if the essays' column is unclear."""
    try:
        columns = find_columns(table, choice)
    except UnclearEssayColumn:
        return {}
    places = {"essay": (columns.essay,), "name": columns.name, "id": (columns.id,), "mark": (columns.mark,)}
    labels = table.labels
    return {role: " + ".join(labels[at] for at in ats if at is not None) for role, ats in places.items()}
