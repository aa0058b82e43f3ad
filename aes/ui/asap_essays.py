"""Getting the ASAP essays, which the app may not bring with it."""

import streamlit as st

from aes.ui.literal import escape
from aes.ui.page import guarded, progress_bar

_STORED = "asap_stored"


def offer_asap_essays(key: str, border: bool = True) -> None:
    """One button to download them, and a drop zone for the user's own copy. Either reruns the page."""
    from aes.asap import install

    with st.container(border=border):
        st.markdown(
            "This prompt's model learned from the ASAP essays, which may not be shipped with the app. "
            "Add them once to read them here. Everything else works without them, and the "
            "**Sample class** prompt shows this panel with no download."
        )
        download, upload = st.columns(2, gap="medium")
        with download, guarded():
            st.caption("From a public mirror. None of your students' work is sent.")
            label = f"Download the essays ({install.SIZE / 1e6:.0f} MB)"
            if st.button(label, f"{key}_asap_download", icon=":material/download:"):
                with progress_bar("Downloading the essays") as progress:
                    install.download(progress)
                st.rerun()
        with upload, guarded():
            label = "Or drop your own copy from Kaggle"
            if file := st.file_uploader(label, install.FILE_TYPES, key=f"{key}_asap_file"):
                stored = st.session_state.setdefault(_STORED, {})
                if file.file_id not in stored:
                    with st.spinner("Reading the file"):
                        stored[file.file_id] = install.import_file(file.name, file.getvalue())
                    st.rerun()
                st.info(f"{escape(stored[file.file_id])} This prompt's essays are still missing.")
