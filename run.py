"""Sets Second Reader up in the folder .venv, the first time, and runs it. Needs only Python 3.11 or later.

python run.py              open the app
python run.py test         run the tests; any further words go to pytest
python run.py score ...    any other `aes` command
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent
VENV = CHECKOUT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# The checkout's place, then one line for each finished installation. Empty while one is under way.
RECORD = VENV / "installed.txt"


def set_up(target: str) -> None:
    """Install `target`, as pip names it, unless it is there and its requirements have not changed."""
    recipes = [CHECKOUT / name for name in ("pyproject.toml", "requirements.txt", "requirements-dev.txt")]
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, recipes))).hexdigest()
    # An environment that the user made has no record, and is installed into as it is.
    record = RECORD.read_text("utf-8").splitlines() if RECORD.exists() else [str(CHECKOUT)]
    usable = PYTHON.exists() and record[:1] == [str(CHECKOUT)]
    if usable and f"{digest} {target}" in record:
        return

    print("Setting up Second Reader. This needs the internet, and takes a few minutes once.", file=sys.stderr)
    if not usable:
        record = [str(CHECKOUT)]
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
    RECORD.write_text("")
    if not run_module("ensurepip"):
        sys.exit("This Python lacks pip. On Debian or Ubuntu, install python3-venv and try again.")
    if not run_module("pip", "install", "--prefer-binary", "--disable-pip-version-check", "-e", target):
        # Without a network pip changes nothing, so what worked before goes on working.
        RECORD.write_text("\n".join(record), "utf-8")
        sys.exit("Setting up failed, for the reason above. Check the internet connection and try again.")
    RECORD.write_text(f"{CHECKOUT}\n{digest} .\n{digest} {target}", "utf-8")


def run_module(*words: str) -> bool:
    """Whether it succeeded. Standard output is kept for the results of the user's own command."""
    return subprocess.call([PYTHON, "-m", *words], cwd=CHECKOUT, stdout=sys.stderr) == 0


def main(words: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Second Reader needs Python 3.11 or later, from https://www.python.org/downloads/")
    if words[:1] == ["test"]:
        set_up(".[dev]")
        os.chdir(CHECKOUT)
        command = [str(PYTHON), "-m", "pytest", *words[1:]]
    else:
        set_up(".")
        # -P: the user's own files in the working folder are not Python modules.
        command = [str(PYTHON), "-P", "-m", "aes", *words]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
