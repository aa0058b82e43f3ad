"""Runs Streamlit for the `aes` command."""

from collections.abc import Sequence

from streamlit import net_util

from aes.paths import APP_FOLDER


def serve(flags: Sequence[str]) -> None:
    """Until Ctrl+C. Flags outrank the environment, and .streamlit/config.toml beside app.py has the rest."""
    from streamlit.web import cli

    never_look_up_our_address()
    cli.main(["run", str(APP_FOLDER / "app.py"), *flags], prog_name="streamlit")


def never_look_up_our_address() -> None:
    """Before it refuses a connection from another web site, Streamlit would ask a public service for it."""
    vars(net_util).update(get_external_ip=lambda: None, get_internal_ip=lambda: None)
