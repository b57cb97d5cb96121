"""Point CSVs and SVC, as people save them."""

import numpy as np
import pytest

from edge import InkedgeError, read_ink


def read(tmp_path, content, name="a.csv"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_ink(tmp_path / name))


@pytest.mark.parametrize(
    "content",
    [
        "label,stroke,x,y,t\né,1,1.5,2,0\né,1,3,4,0.01\né,2,5,6,0.03\n",
        "\ufeffLabel;Stroke;X;Y;Time (s)\r\né;1;1,5;2;0\r\n;;;;\r\n;;3;4;0,01\r\n;2;5;6;0,03\r\n",
        "Pen data, May\n\nTimestamp\tpos_x\tpos_y\tPen down\tLetter\n"
        "0\t1.5\t2\tTRUE\té\n10\t3\t4\tTRUE\té\n20\t0\t0\tFALSE\té\n30\t5\t6\tTRUE\té",
        'sep=,\n,x_cm,y_cm,time_ms,trace,label,\n,"0,15",.2,0,a,é\n,"0,3",.4,10,a,é\n'
        ',x_cm,y_cm,time_ms,trace,label,\n,"0,5",.6,30,b,é\n',
    ],
    ids=range(4),
)
def test_points_as_people_save_them(tmp_path, content):
    (ink,) = read(tmp_path, content)
    assert (ink.label, [len(stroke) for stroke in ink.strokes]) == ("é", [2, 1])
    np.testing.assert_allclose(ink.points, [[1.5, 2, 0], [3, 4, 0.01], [5, 6, 0.03]])


def test_a_new_label_starts_a_sample_and_no_pressure_is_a_lift(tmp_path):
    rows = "a,0,0,512\na,1,1,0\n" * 300 + "b,2,2,1023\n"
    a, b = read(tmp_path, "label,x,y,pressure\n" + rows)
    assert (len(a.strokes), len(a.hover), b.points.tolist()) == (300, 300, [[2, 2, 1]])


def test_trials_may_be_numbered_afresh_for_each_writer_and_label(tmp_path):
    rows = "A,a,1,0,0\nA,a,1,1,1\nA,b,1,2,2\nB,b,1,3,3\nB,b,2,4,4\n"
    inks = read(tmp_path, "writer,label,trial,x,y\n" + rows)
    assert [(i.writer + i.label, len(i.points)) for i in inks] == [
        ("Aa", 2),
        ("Ab", 1),
        ("Bb", 1),
        ("Bb", 1),
    ]


def test_a_numbered_sample_may_give_its_label_last(tmp_path):
    inks = read(tmp_path, "sample,label,x,y\n1,,0,0\n1,a,1,1\n2,,2,2\n2,b,3,3\n")
    assert [(ink.label, len(ink.points)) for ink in inks] == [("a", 2), ("b", 2)]


@pytest.mark.parametrize(
    ("content", "point"),
    [
        ("x (inches),y (inches),pressure (%)\n1,2,50", [25.4, 50.8, 0.5]),
        ("x_mm,y_mm,Pressure [0-4096]\n1,2,1024", [1, 2, 0.25]),
        ("x,y,unit,azimuth (rad)\n1,2,CM,3.14159265", [10, 20, 180]),
    ],
)
def test_a_stated_unit_is_used(tmp_path, content, point):
    (ink,) = read(tmp_path, content)
    assert (ink.unit, ink.annotations) == ("mm", {})
    np.testing.assert_allclose(ink.points, [point])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("1,2\n3,4\n", "no row of headings"),
        ("x,y\n1,2\n1,5,2,5\n", "Row 3: more columns"),
        ("x,y\n1,2\n3,\n", 'Row 3: y is ""'),
        ("x,y\n1,nan\n", 'Row 2: y is "nan"'),
        ("x;y\n987;2\n1.234;3\n", 'Row 3: in x, "1.234" may hold'),
        ('x,y\n"1,234",3\n', "thousands"),
        ("label,x,y\na,1,2\nTotal,,\n", "Row 3: x or y is empty"),
        ("x,y,X\n1,2,3\n", "two columns"),
        ("x,y,t\n1,2,0\n1,2,8000\n", r"t \(us\)"),
        ("x,y,t (min)\n1,2,0\n", '"min"'),
        ("x,y,pen\n1,2,red\n", "1 or 0"),
        ("stroke,x,y\n1,0,0\n2,0,0\n1,0,0\n", 'Row 4: stroke "1" comes again'),
        ('x,y\n"1,2\n3,4\n', "Row 2: A quote"),
        ("x,y\n1,2\n".encode("utf-16"), "CSV UTF-8"),
        ("label,x,y,t\n" + "a,1,1,0\na,2,2,0.01\n" * 2, "Row 2: the time starts again"),
        ("Sample,x,y\n" + "".join(f"{n},0,0\n" for n in range(20)), '"Sample" counts points'),
    ],
    ids=range(16),
)
def test_a_table_that_cannot_be_read_says_why(tmp_path, content, cause):
    with pytest.raises(InkedgeError, match=rf"a\.csv: .*{cause}"):
        read(tmp_path, content)


@pytest.mark.parametrize("count", ["", "1\r\n", "\ufeff\r\n3 \r\n"])
def test_svc_in_tablet_units(tmp_path, count):
    rows = "100 900 5000 1 1800 450 1023\r\n\r\n200\t700 5008 1 1800 450 0\r\n"
    (ink,) = read(tmp_path, count + rows, "a.svc")
    assert ink.unit is None
    assert ink.points.tolist() == [[100, 700, 5, 1, 180, 45], [200, 900, 5.008, 0, 180, 45]]


@pytest.mark.parametrize("row", ["1 2 3", "1 2 3 2 0 0 0", "1 inf 3 1 0 0 0"])
def test_a_bad_svc_row_is_named(tmp_path, row):
    with pytest.raises(InkedgeError, match=r"a\.svc: line 3 must be 7 numbers"):
        read(tmp_path, f"2\n1 2 3 1 0 0 0\n{row}", "a.svc")
