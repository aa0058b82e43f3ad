import io
import json
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import aes
from aes.cli import main
from aes.model import archive, library
from aes.paths import BUILT_IN_MODELS
from aes.samples import SAMPLE_CLASS_FILE, example, sample_class


def saved(name):
    model = aes.load("sample-class")
    aes.save(replace(model, info=replace(model.info, name=name)), sample_class())
    return library.model_file(name)


def rewrite(path, change):
    with zipfile.ZipFile(path) as old:
        members = {name: old.read(name) for name in old.namelist()}
    change(members)
    with zipfile.ZipFile(path, "w") as new:
        for name, data in members.items():
            new.writestr(name, data)


@pytest.mark.parametrize("name", ["Year 9", "../../up", "CON", "é/ü: *?"])
def test_a_saved_model_comes_back_whole_and_can_be_deleted(name, home):
    assert saved(name).parent == home / "models"
    assert aes.load(name).score([example(1)]) == aes.load("sample-class").score([example(1)])
    assert library.training_essays(name).texts == sample_class().texts
    assert [info.name for info in aes.available()] == [*library.BUILT_IN, name]
    saved(name)
    aes.delete(name)
    assert list((home / "models").iterdir()) == []


def test_train_then_score_from_the_command(capsys):
    for _ in range(2):
        assert main(["train", str(SAMPLE_CLASS_FILE), "--name", "mine", "--method", "hisk"]) == 0
    assert "The model that had this name is kept as" in capsys.readouterr().err
    results = aes.load("mine").score(sample_class().texts)
    assert [result.mark.predicted for result in results] == pytest.approx(sample_class().marks, abs=1)


def test_built_in_names_are_taken_and_unknown_ones_list_the_choices(capsys):
    assert main(["train", str(SAMPLE_CLASS_FILE), "--name", "asap-1"]) == 2
    assert "built-in" in capsys.readouterr().err
    with pytest.raises(aes.UserError, match="Choose from: asap-1, "):
        aes.load("asap-9")


def test_a_failed_write_leaves_the_old_model(home):
    path = saved("mine")
    before = path.read_bytes()
    with pytest.raises(TypeError):
        archive.write(path, model=aes.load("mine"), essays=object())
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_newer_format_is_named():
    rewrite(saved("mine"), lambda members: members.update({"format.json": json.dumps({"format": 99})}))
    with pytest.raises(aes.UserError, match="newer Second Reader"):
        aes.load("mine")


@pytest.mark.parametrize("array", [np.array([print], dtype=object), np.zeros((2, 3, 4))])
def test_pickles_and_misshapen_arrays_are_refused(array):
    data = io.BytesIO()
    np.save(data, array)

    def swap(members):
        members[json.loads(members["model.json"])["weights"]["hisk"]["levels"]] = data.getvalue()

    rewrite(saved("mine"), swap)
    with pytest.raises(aes.UserError, match="damaged"):
        aes.load("mine")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.floats(0, 1), st.booleans())
def test_damage_is_reported_or_harmless(tmp_path, where, cut):
    data = bytearray(library.model_file("sample-class").read_bytes())
    place = int((1 - where**4) * (len(data) - 1))  # mostly near the end, where the ZIP's directory is
    data[place] ^= 0x55
    path = tmp_path / "damaged.model"
    path.write_bytes(data[:place] if cut else data)
    try:
        outcome = archive.read(path, "model", library.Model).score([example(1)])
    except aes.UserError as error:
        outcome = "damaged" in str(error)
    assert outcome in (True, aes.load("sample-class").score([example(1)]))


def test_built_in_models_are_small_and_hold_nothing_per_essay():
    assert sum(path.stat().st_size for path in BUILT_IN_MODELS.iterdir()) <= 20_000_000
    for name in library.BUILT_IN[:-1]:
        essays = sum(aes.load(name).info.mark_counts)
        with np.load(library.model_file(name)) as members:
            assert "essays.json" not in members
            assert not any(essays in members[key].shape for key in members if not key.endswith(".json"))
