import csv
import io
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from edge import Ink, InkedgeError, Ruling, read_ink, write_ink
from edge.formats import inkml, point_table

CHANNELS = ("x", "y", "t", "pressure", "azimuth", "altitude")
FULL = Ink.from_strokes(
    [
        [[1.5, 2.5, 0, 0.3, 10, 50], [1.25, 9, 0.008, 0.4, 11, 51]],
        [[4, 3, 0.1, 0.5, 12, 52]],
        [[5, 3, 0.2, 0.5, 12, 52], [6, 4, 0.21, 1, 12, 52]],
    ],
    hover=[[[2, 8, 0.02, 0, 10, 50], [3, 4, 0.03, 0, 10, 50]]],
    channels=CHANNELS,
    label="á",
    writer="w7",
    unit="mm",
    ruling=Ruling(0, 4, 8, 12),
    annotations={"hand": "left", "result": {"tip": "a;=b <&>"}},
)
BARE = Ink.from_strokes([[[-1e-7, 2], [3, 1e22]], [[0, 0]]])


def again(path, inks):
    write_ink(path, inks)
    return list(read_ink(path))


@pytest.mark.parametrize("name", ["a.inkml", "a.xml.gz", "a.csv", "A.CSV.GZ"])
def test_inkml_and_csv_keep_everything(tmp_path, name):
    inks = [FULL, BARE, Ink.from_strokes([], label="x"), BARE.replace(unit="px"), FULL, FULL]
    assert again(tmp_path / name, inks) == inks
    assert again(tmp_path / name, []) == []


@pytest.mark.parametrize("module", [inkml, point_table])
@given(text=st.text("'=-\";, a\n\r\0<&é\uffff", max_size=4))
def test_any_text_comes_back(module, text):
    ink = BARE.replace(label=text, writer=text, unit=text, annotations={"note": text})
    module.write(file := io.BytesIO(), [ink, BARE])
    assert list(module.read(io.BytesIO(file.getvalue()), "a")) == [ink, BARE]


@pytest.mark.parametrize("name", ["a.csv", "a.inkml"])
@pytest.mark.parametrize("pressure", [0, 1.02, 700])
def test_pressure_comes_back_unscaled_and_parts_no_stroke(tmp_path, name, pressure):
    """Other programs' files get a guessed full scale, and there no pressure is a lift."""
    points = [[0, 0, 0.5], [1, 1, pressure], [2, 2, 0.25]]
    ink = Ink.from_strokes([points], channels=("x", "y", "pressure"))
    assert again(tmp_path / name, [ink]) == [ink]


def test_a_spreadsheet_runs_no_label(tmp_path):
    write_ink(tmp_path / "a.csv", [BARE.replace(label="=1+1")])
    rows = csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert {row["label"] for row in rows} == {"'=1+1"}


def test_svc_keeps_the_points_and_parts_strokes_that_have_no_hover(tmp_path):
    (ink,) = again(tmp_path / "a.svc", [FULL])
    assert (ink.unit, ink.channels) == ("mm", CHANNELS)
    for ours, read in zip(FULL.strokes + FULL.hover, ink.strokes + ink.hover, strict=True):
        np.testing.assert_allclose(read, ours, atol=1e-6)
    assert (tmp_path / "a.svc").read_text().splitlines()[:2] == [
        "8",
        "1.500000 9.000000 0.000000 1 100.000 500.000 0.300000",
    ]


def test_svc_never_turns_an_unknown_unit_into_millimetres(tmp_path):
    drawn = Ink.from_strokes([[[-0.5, 0, 0], [0.25, 1, 0.0075]]], channels="xyt")
    (ink,) = again(tmp_path / "a.svc", [drawn])
    assert ink.unit is None
    assert ink.points.tolist() == [[0, 0, 0], [75, 100, 0.0075]]


def test_several_samples_make_a_folder_of_svc_files(tmp_path):
    inks = again(tmp_path / "all.svc", [FULL, FULL.replace(label="../_b"), BARE])
    assert [ink.annotations["file"] for ink in inks] == [
        "0001-w7-á.svc",
        "0002-w7-b.svc",
        "0003.svc",
    ]
    with pytest.raises(OSError, match="taken"):
        write_ink(tmp_path / "all.svc", [FULL, FULL])


def test_a_folder_is_written_whole_or_not_at_all(tmp_path):
    def failing():
        yield from [FULL] * 3
        raise InkedgeError("cut")

    with pytest.raises(InkedgeError):
        write_ink(tmp_path / "all.svc", failing())
    assert not list(tmp_path.iterdir())


def test_a_folder_is_read_in_counting_order_without_what_is_not_ink(tmp_path):
    (tmp_path / "sub").mkdir()
    for name in ("10.jsonl", "2.inkml", "sub/1.csv", ".hidden.jsonl"):
        write_ink(tmp_path / name, [BARE])
    (tmp_path / "notes.txt").write_text("hello")
    (tmp_path / "other.xml").write_text("<html/>")
    (tmp_path / "sub" / "loop").symlink_to(tmp_path)
    files = [ink.annotations["file"] for ink in read_ink(tmp_path)]
    assert files == ["2.inkml", "10.jsonl", "sub/1.csv"]
    (tmp_path / "empty").mkdir()
    with pytest.raises(InkedgeError, match="no ink files"):
        list(read_ink(tmp_path / "empty"))


def test_svg_has_a_path_for_each_stroke_at_life_size(tmp_path):
    write_ink(tmp_path / "a.svg", [FULL.replace(label="<b>&\0")])
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    assert len(root.findall(".//{*}path")) == 3
    assert root.find(".//{*}text").text == "<b>&"
    assert root.get("height") == "16.6667mm"  # the 12 mm of the ruling, and margins


def test_png_draws_y_downward(tmp_path):
    write_ink(tmp_path / "a.png", [Ink.from_strokes([[[0, 0], [0, 9], [9, 9]]])])
    rows, columns = np.nonzero(np.array(Image.open(tmp_path / "a.png")) < 128)
    assert np.bincount(rows).argmax() > rows.max() - 3
    assert np.bincount(columns).argmax() < columns.min() + 3


def test_convert_names_the_formats_it_can_write(tmp_path, inkedge):
    write_ink(tmp_path / "a.jsonl", [FULL])
    run = inkedge("convert", tmp_path / "a.jsonl", tmp_path / "a.dat")
    assert (run.exit_code, ".inkml" in run.stderr) == (2, True)
