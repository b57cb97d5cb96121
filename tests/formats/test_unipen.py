import pytest

from edge import InkedgeError, read_ink

INK = ".PEN_DOWN\n0 0\n0 10\n0 20\n.PEN_UP\n.PEN_UP\n5 20\n.PEN_DOWN 10 20\n20 20\n"


def read(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return list(read_ink(path))


def test_segments_choose_components_and_points(tmp_path):
    head = ".COORD X Y\n.X_POINTS_PER_MM 10\n.Y_POINTS_PER_INCH 254\n.WRITER_ID 7\n.HAND L\n"
    segments = '.SEGMENT WORD 0-2 OK "a \\"b"\n.SEGMENT CHARACTER 0:1-0:2,2:1 ? "c"\n'
    word, letter = read(tmp_path / "a.dat", head + segments + INK)
    assert (word.label, word.writer, word.unit) == ('a "b', "7", "mm")
    assert word.points.tolist() == [[0, 2], [0, 1], [0, 0], [1, 0], [2, 0]]
    assert (len(word.hover), word.annotations["hand"]) == (1, "left")
    assert [len(stroke) for stroke in letter.strokes] == [2, 1]


def test_a_set_numbers_afresh_and_a_segment_may_leave_out_its_span(tmp_path):
    text = f'.COORD X Y\n{INK}.START_SET b\n.COORD T X Y\n.SEGMENT C ? ? "p"\n.PEN_DOWN\n500 1 1\n'
    whole, p, q = read(tmp_path / "a.dat", text + '.SEGMENT C 1 ? "q"\n.PEN_DOWN\n0 2 2\n')
    assert (whole.label, len(whole.strokes)) == (None, 2)
    assert (p.points.tolist(), q.points.tolist()) == ([[1, 1, 0.5]], [[2, 2, 0]])


def test_the_layout_of_the_public_release(tmp_path):
    (tmp_path / "include" / "abc").mkdir(parents=True)
    (tmp_path / "include" / "abc" / "w.doc").write_text(".COORD X Y\n.INCLUDE w.dat\n")
    (tmp_path / "include" / "abc" / "w.dat").write_text(INK)
    text = '.INCLUDE abc/w.doc\n.SEGMENT CHARACTER 2 ? "1"\n'
    assert len(read(tmp_path / "data" / "1a" / "abc" / "w.dat", text)[0].points) == 2


@pytest.mark.parametrize("name", ["../outside.dat", "{outside}", "link.dat", "a\0b", "x" * 300])
def test_an_include_stays_in_the_data_set(tmp_path, name):
    (outside := tmp_path / "outside.dat").write_text(INK)
    (tmp_path / "set").mkdir()
    (tmp_path / "set" / "link.dat").symlink_to(outside)
    with pytest.raises(InkedgeError, match=r"line 2: \.INCLUDE .* not in the data set"):
        read(tmp_path / "set" / "a.dat", f".VERSION 1.0\n.INCLUDE {name.format(outside=outside)}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (".INCLUDE a.dat", "look for a loop"),
        (f".SEGMENT C 0-999999999\n{INK}", "line 1: .* of 3"),
        (f".SEGMENT C 0-x\n{INK}", "no span"),
        (".VERSION 1.0\n.PEN_DOWN\n1 2 3\n4 5 6", "line 2: .* 2 numbers"),
        ("1 2 3", "no line starts with .SEGMENT"),
        (".VERSION 1.0\n .SEGMENT C 0\n .PEN_DOWN\n1 2", "no line starts with .SEGMENT"),
    ],
)
def test_what_cannot_be_read_says_why(tmp_path, text, cause):
    with pytest.raises(InkedgeError, match=cause):
        read(tmp_path / "a.dat", text)


def test_a_word_with_no_span_holds_its_letters(tmp_path):
    letter = '.SEGMENT CHARACTER ? ? "a"\n.PEN_DOWN\n0 0\n'
    word = f'.SEGMENT WORD ? ? "aa"\n{letter * 2}'
    inks = read(tmp_path / "a.dat", f".HIERARCHY WORD CHARACTER\n{word * 2}")
    assert [len(ink.strokes) for ink in inks] == [2, 1, 1] * 2


@pytest.mark.parametrize("segment", ['0, 2 OK "A"', "0,2 OK A", '0,2 "A"'])
def test_a_segment_as_people_type_it(tmp_path, segment):
    (ink,) = read(tmp_path / "a.dat", f".SEGMENT CHARACTER {segment}\n{INK}")
    assert (ink.label, len(ink.strokes)) == ("A", 2)
