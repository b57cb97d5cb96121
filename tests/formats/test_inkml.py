import pytest

from edge import InkedgeError, read_ink


def read(tmp_path, body):
    (tmp_path / "a.inkml").write_text(f'<ink xmlns="http://www.w3.org/2003/InkML">{body}</ink>')
    return list(read_ink(tmp_path / "a.inkml"))


def layout(*more):
    return f'<traceFormat><channel name="X"/><channel name="Y"/>{"".join(more)}</traceFormat>'


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("1 2,\n3\n4.5,", [[1, 2], [3, 4.5]]),
        ("10 20,'2'3,\"1\"-1,0-1", [[10, 20], [12, 23], [15, 25], [18, 26]]),
        ("10 20,'2 5,* *,!#A-3", [[10, 20], [12, 5], [14, 5], [10, -3]]),
    ],
)
def test_difference_coding(tmp_path, text, points):
    assert read(tmp_path, f"<trace>{text}</trace>")[0].points.tolist() == points


def test_intermittent_channels_hold_their_value(tmp_path):
    button = '<intermittentChannels><channel name="B1" default="F"/></intermittentChannels>'
    (ink,) = read(tmp_path, f"{layout(button)}<trace>0 0,1 1 T,2 2,3 3 ?,4 4F</trace>")
    assert ink.channel("B1").tolist() == [0, 1, 1, 1, 0]


def test_contexts_give_units_and_pass_them_on(tmp_path):
    (ink,) = read(
        tmp_path,
        """<definitions><inkSource xml:id="s"><traceFormat>
          <channel name="T"/><channel name="X" units="cm"/><channel name="Y" orientation="-ve"/>
          <channel name="F" max="200"/></traceFormat><channelProperties>
          <channelProperty channel="Y" name="resolution" value="100" units="1/in"/>
          </channelProperties></inkSource>
          <context xml:id="a" inkSourceRef="#s"/><context xml:id="b" contextRef="#a"/></definitions>
        <traceGroup contextRef="#b"><trace timeOffset="1000">500 1 100 50</trace></traceGroup>
        <context contextRef="#a"/><trace type="penUp">0 2 0 0</trace>""",
    )
    assert (ink.unit, ink.channels) == ("mm", ("x", "y", "t", "pressure"))
    assert ink.points[0] == pytest.approx([10, -25.4, 1.5, 0.25])
    assert ink.hover[0].tolist() == [[20, 0, 0, 0]]


def test_a_continued_trace_is_one_stroke(tmp_path):
    body = '<trace continuation="begin">0 0</trace><trace continuation="end">1 1</trace>'
    assert [len(stroke) for stroke in read(tmp_path, body)[0].strokes] == [2]


def test_labelled_groups_are_samples_unless_the_whole_has_a_label(tmp_path):
    truth = '<annotation type="truth">{}</annotation>'.format
    traces = '<trace id="0">0 0</trace><trace id="1">1 1</trace>'
    groups = "".join(
        f'<traceGroup>{truth(label)}<traceView traceDataRef="{ref}"/></traceGroup>'
        for label, ref in (("a", "1"), ("b", "#0"))
    )
    parts = read(tmp_path, traces + groups)
    assert [(ink.label, ink.points.tolist()) for ink in parts] == [("a", [[1, 1]]), ("b", [[0, 0]])]
    (whole,) = read(tmp_path, truth("ba") + traces + groups)
    assert (whole.label, len(whole.strokes)) == ("ba", 2)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("\n<trace>0 0,1</trace>", "line 2: point 2 .* 1 values"),
        ("<trace>0 0 1 1 2 2</trace>", "6 values"),
        ("<trace>0 x</trace>", "write a number"),
        ("<trace>0 1e999</trace>", "finite"),
        ("<trace>'1'1</trace>", "starts with a difference"),
        ('<trace contextRef="other.xml#c">0 0</trace>', "not defined"),
        ('<traceFormat><channel name="X"/></traceFormat>', "needs X, Y"),
        ("<trace>", "not well-formed"),
    ],
)
def test_what_cannot_be_read_says_why(tmp_path, body, cause):
    with pytest.raises(InkedgeError, match=rf"a\.inkml: .*{cause}"):
        read(tmp_path, body)


@pytest.mark.parametrize("drawn", ["{}", "<traceGroup>{}</traceGroup>"])
def test_a_view_draws_a_trace_from_the_definitions(tmp_path, drawn):
    defined = '<trace xml:id="a">1 1,2 2</trace><trace xml:id="unused">9 9</trace>'
    view = drawn.format('<traceView traceDataRef="#a"/>')
    (ink,) = read(tmp_path, f"<definitions>{defined}</definitions>{view}")
    assert ink.points.tolist() == [[1, 1], [2, 2]]


def test_the_tip_switch_parts_an_indeterminate_trace(tmp_path):
    trace = '<trace type="indeterminate">0 0 T,1 1 T,2 2 F,3 3 T</trace>'
    (ink,) = read(tmp_path, layout('<channel name="S" type="boolean"/>') + trace)
    assert ([*map(len, ink.strokes)], [*map(len, ink.hover)]) == ([2, 1], [1])


def test_time_in_an_unknown_unit_is_not_taken_for_seconds(tmp_path):
    with pytest.raises(InkedgeError, match='T is in "ticks"'):
        read(tmp_path, layout('<channel name="T" units="ticks"/>') + "<trace>0 0 5</trace>")
