"""Second Reader: `streamlit run app.py`."""

from aes.ui.page import navigation

navigation().run()
