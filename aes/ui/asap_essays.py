"""Getting the ASAP essays, which the app may not bring with it."""

import streamlit as st

from aes.ui.page import guarded, progress_bar


def offer_asap_essays(key: str) -> None:
    """One button to download them, and a drop zone for the user's own copy. Either reruns the page."""
    from aes.asap import install

    with st.container(border=True):
        st.markdown(
            "The essays that the built-in prompts learned from (ASAP) may not be shipped with this app. "
            "Add them once to read them here. Grading works without them."
        )
        download, upload = st.columns(2, gap="medium")
        with download, guarded():
            st.caption("From a public mirror. None of your students' work is sent.")
            if st.button("Download the essays (16 MB)", f"{key}_asap_download", icon=":material/download:"):
                with progress_bar("Downloading the essays") as progress:
                    install.download(progress)
                st.rerun()
        with upload, guarded():
            label = "Or drop your own copy from Kaggle"
            if file := st.file_uploader(label, install.FILE_TYPES, key=f"{key}_asap_file"):
                with st.spinner("Reading the essays"):
                    install.import_file(file.name, file.getvalue())
                st.rerun()
