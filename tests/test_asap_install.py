import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from aes.asap import install
from aes.asap.corpus import ESSAYS_FILE, installed, load_prompt
from aes.cli import main
from aes.errors import UserError
from tests.school_files import xlsx, zipped

TEXTS = ['"Computers" can’t think, says my café friend.', "Dear editor, I agree.", "No, I do not."]
ROWS = [
    ["essay_id", "essay_set", "essay", "rater1_domain1", "rater2_domain1", "domain1_score"],
    *([number, 1, text, number, number, 2 * number] for number, text in enumerate(TEXTS, 1)),
]
TRAITS = b"EssayID,Content,Word Choice\r\n1,2,3\r\n3,6,5\r\n"


def tsv(rows=ROWS, encoding="cp1252"):
    text = "".join("\t".join(map(str, row)) + "\r\n" for row in rows)
    return text.replace(TEXTS[0], '"' + TEXTS[0].replace('"', '""') + '"').encode(encoding)


def named(value):
    return value if isinstance(value, str) else ""


@pytest.mark.parametrize(
    ("name", "data"),
    [
        (ESSAYS_FILE, tsv()),
        ("saved as UTF-8.tsv", tsv(encoding="utf-8-sig")),
        ("saved by Excel.txt", tsv(encoding="utf-16")),
        (
            "training_set_rel3.xlsx",
            xlsx(essays=[*ROWS, [4, 1, "This one lost its marks.", None, None, None]]),
        ),
        ("asap-aes.ZIP", zipped({"training_set_rel3.xls": b"", f"asap/{ESSAYS_FILE}": tsv(), "a.tsv": b""})),
    ],
    ids=named,
)
def test_every_form_of_the_file_gives_the_same_essays(name, data):
    assert install.import_file(name, data) == "Stored 3 ASAP essays."
    essays = load_prompt(1)
    assert (essays.ids, essays.texts, essays.marks.tolist()) == (["1", "2", "3"], TEXTS, [2, 4, 6])


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("empty.tsv", b""),
        ("headings.tsv", tsv(ROWS[:1])),
        ("valid_set.tsv", tsv([row[:3] for row in ROWS])),
        ("cut short.tsv", tsv()[:-12]),
        ("off the scale.tsv", tsv([*ROWS, [4, 1, "Text.", 9, 9, 18]])),
        ("class.csv", b"name,essay\nAda,Some text here.\n"),
        ("picture.xlsx", b"\x89PNG\r\n\x1a\n\0\0"),
        ("cut short.xlsx", xlsx(essays=ROWS)[:-200]),
        ("other.zip", zipped({"valid_set.tsv": b""})),
        ("cut short.zip", zipped({ESSAYS_FILE: tsv()})[:-30]),
        ("Prompt-1.csv", TRAITS.replace(b"6", b"7")),
    ],
    ids=named,
)
def test_a_wrong_file_is_named_and_changes_nothing(name, data):
    install.import_file(ESSAYS_FILE, tsv())
    with pytest.raises(UserError, match=name):
        install.import_file(name, data)
    assert (load_prompt(1).texts, load_prompt(1).traits) == (TEXTS, {})


def test_a_zip_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(install, "MOST_BYTES", 10_000)
    with pytest.raises(UserError, match="limit"):
        install.import_file("large.zip", zipped({ESSAYS_FILE: bytes(20_000)}))


def test_an_extract_does_not_replace_the_whole_but_anything_replaces_a_damaged_copy(home):
    install.import_file(ESSAYS_FILE, tsv())
    assert install.import_file("part.tsv", tsv(ROWS[:2])).startswith("Kept the 3")
    (home / "asap" / ESSAYS_FILE).write_bytes(tsv()[:-12])
    install.import_file("part.tsv", tsv(ROWS[:2]))
    assert len(load_prompt(1)) == 1


def test_the_command_imports_essays_and_traits(tmp_path, capsys):
    (tmp_path / "a.tsv").write_bytes(tsv())
    (tmp_path / "Prompt-1.csv").write_bytes(TRAITS)
    assert main(["data", "import", str(tmp_path / "a.tsv"), str(tmp_path / "Prompt-1.csv")]) == 0
    assert load_prompt(1).traits["word_choice"].marks[[0, 2]].tolist() == [3, 5]
    assert main(["data", "import", str(tmp_path / "missing.tsv")]) == 2
    assert "There is no file called" in capsys.readouterr().err


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        body = {"/good": tsv(), "/altered": tsv().replace(b"agree", b"argue"), "/long": tsv() * 2}
        if self.path != "/hangs-up":
            self.send_response(200 if self.path in body else 404)
            self.end_headers()
            self.wfile.write(body.get(self.path, b""))

    def log_message(self, *_):
        pass


@pytest.fixture
def use_mirrors(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(install, "SIZE", len(tsv()))
    monkeypatch.setattr(install, "SHA256", hashlib.sha256(tsv()).hexdigest())
    with HTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        address = f"http://127.0.0.1:{server.server_port}"
        yield lambda *paths: monkeypatch.setattr(install, "MIRRORS", [f"{address}/{path}" for path in paths])
        server.shutdown()


def test_download_moves_on_until_a_mirror_has_the_right_file(use_mirrors):
    use_mirrors("hangs-up", "missing", "altered", "long", "good")
    steps = []
    install.download(lambda done, total: steps.append(done / total))
    assert load_prompt(1).texts == TEXTS
    assert steps[-1] == max(steps) == 1


def test_a_failed_download_says_why_and_stores_nothing(use_mirrors, capsys):
    use_mirrors("hangs-up", "missing", "altered")
    assert main(["data", "download"]) == 2
    message = capsys.readouterr().err
    assert all(words in message for words in ["not be reached", "error 404", "checksum", "offline", "Kaggle"])
    assert not installed()


def test_the_pins_are_those_of_the_real_file(corpora):
    data = (corpora / "asap" / ESSAYS_FILE).read_bytes()
    assert (len(data), hashlib.sha256(data).hexdigest()) == (install.SIZE, install.SHA256)
    assert install.import_file(ESSAYS_FILE, data) == "Stored 12,978 ASAP essays."
    for path in (corpora / "asap" / "traits").iterdir():
        assert install.import_file(path.name, path.read_bytes()).startswith("Stored the trait marks")
