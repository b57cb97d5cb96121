import json
import os

import pytest
from click.testing import CliRunner

from edge.cli import main
from edge.formats import read_ink
from edge.records.pin import PinLock
from edge.records.store import Store
from tests.records.school import practise


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Store.open(tmp_path / "data") as store:
        for name in ("Anna", "Ben", "Ben"):
            practise(store, store.add_pupil(name), "a", None)
    return "--data=data"


def names(inkedge, folder):
    listing = inkedge("pupils", "--data", folder, "--json").stdout
    return [json.loads(line)["name"] for line in listing.splitlines()]


def test_export_and_report(inkedge, data, tmp_path):
    assert inkedge("export", data, "all.jsonl").exit_code == 0
    assert inkedge("export", data, "anna.csv", "--pupil", "anna").exit_code == 0
    assert inkedge("report", data, "class.html").exit_code == 0

    assert len(list(read_ink("all.jsonl"))) == 3
    assert len((tmp_path / "anna.csv").read_text().splitlines()) == 2
    assert (tmp_path / "class.html").read_text().count("<bdi>Ben (a") >= 2


def test_pupils_are_imported_added_and_erased(inkedge, data, tmp_path):
    (tmp_path / "class.csv").write_text("Name;Hand\nCleo;L\n")

    result = inkedge("pupils", data, "--import=class.csv", "--add=Dan", "--erase=Anna", "--yes")

    assert "left   normal           0  Cleo" in result.stdout
    assert names(inkedge, "data") == ["Ben", "Ben", "Cleo", "Dan"]


def test_erasing_asks_first(inkedge, data):
    CliRunner().invoke(main, ["pupils", data, "--erase=Anna"], input="n\n")

    assert "Anna" in names(inkedge, "data")


def test_an_encrypted_backup_restores_only_with_its_passphrase(inkedge, data, tmp_path):
    (tmp_path / "right").write_text("three blind mice\r\n")
    (tmp_path / "wrong").write_text("two blind mice")
    typed = CliRunner().invoke(main, ["backup", data, "b.zip.age"], input="three blind mice\n" * 2)

    refused = inkedge("merge", "--data=new", "b.zip.age", "--passphrase-file=wrong")
    inkedge("restore", "--data=new", "b.zip.age", "--passphrase-file=right")

    assert (typed.exit_code, refused.exit_code) == (0, 2)
    assert "Check the passphrase" in refused.stderr
    assert names(inkedge, "new") == ["Anna", "Ben", "Ben"]


def test_a_damaged_store_is_named_then_set_aside_by_restoring(inkedge, data, tmp_path):
    inkedge("backup", data, "b.zip")
    (tmp_path / "data" / "records.sqlite").write_bytes(b"rubbish" * 999)

    assert "is damaged" in inkedge("export", data, "all.jsonl").stderr
    assert "records-damaged-1.sqlite" in inkedge("restore", data, "b.zip").stderr
    assert names(inkedge, "data") == ["Anna", "Ben", "Ben"]


def test_resetting_the_pin_lifts_the_lock(data, tmp_path):
    lock = PinLock(tmp_path / "data")
    lock.choose("1111")
    for _ in range(5):
        lock.check("0000")

    CliRunner().invoke(main, ["pin", data, "--reset"], input="2222\n2222\n")

    assert PinLock(tmp_path / "data").check("2222")


def test_another_user_is_told_how_to_run_it(inkedge, data, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)

    assert "sudo -u" in inkedge("pupils", data, "--add=Dan").stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("export --data=nowhere a.jsonl", "nowhere: no such folder"),
        ("export --data=data a.xlsx", "a.xlsx: unknown kind of file"),
        ("export --data=data a.csv --pupil=Ben", "Give an id"),
        ("report --data=data a.html --pupil=Zoe", 'nobody is called "Zoe"'),
        ("report --data=data a.pdf", "print it from a browser"),
        ("backup --data=. b.zip", "holds no records"),
        ("backup --data=data data/records.sqlite", "part of the records"),
        ("merge --data=data data/records.sqlite", "the store itself"),
    ],
)
def test_bad_input_gets_one_message(inkedge, data, words, message):
    result = inkedge(*words.split())

    assert (result.exit_code, message in result.stderr) == (2, True)
    assert names(inkedge, "data") == ["Anna", "Ben", "Ben"]


def test_a_name_that_the_terminal_cannot_show_is_escaped(tmp_path):
    words = ["pupils", "--add", "Іван", "--data", str(tmp_path)]

    run = CliRunner(charset="latin-1").invoke(main, words, catch_exceptions=False)

    assert "\\u0406" in run.stdout
