"""W3C InkML. A document is one sample, unless its top traceGroups are labelled samples."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeVar
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np
import orjson

from edge.errors import InkedgeError
from edge.formats import jsonl
from edge.formats._columns import in_order, pressure_scale, split_runs
from edge.formats._inkml_traces import (
    DEFAULT_FORMAT,
    NAMES,
    TraceFormat,
    number_in,
    trace_format,
    trace_values,
)
from edge.formats._xml import Children
from edge.ink import Ink, Points

_NOTES = "inkedge"  # the type of the annotation that holds what InkML has no place for
_TIP_SWITCH = "S"  # says where a trace of the type "indeterminate" touches the surface
_FACTS = {"truth": "label", "label": "label", "transcription": "label", "writer": "writer"}
_WRITTEN_AS = {ours: theirs for theirs, ours in NAMES.items()}
_DESCRIPTIONS = {
    "t": {"units": "s"},
    "pressure": {"min": "0", "max": "1"},
    "azimuth": {"units": "deg"},
    "altitude": {"units": "deg"},
}
_Found = TypeVar("_Found")


class _Trace(NamedTuple):
    element: Element
    channels: TraceFormat


def read(file: IO[bytes], path: Path) -> Iterator[Ink]:
    try:
        yield from _samples(Children(file, "ink"))
    except InkedgeError as error:
        raise type(error)(f"{path}: {error}.") from None


def _samples(children: Children) -> Iterator[Ink]:
    document = _Document()
    facts: dict[str, Any] = {}
    loose: list[_Trace] = []
    views: list[Element] = []  # labelled groups that point to traces elsewhere
    unlabelled_views: list[Element] = []
    found = False
    for child in children:
        facts |= _facts([child])
        traces = [*document.traces(child)]
        own = _facts(child) if child.tag == "traceGroup" and "label" not in facts else {}
        if "label" not in own and _NOTES not in own:
            loose += traces
            if child.tag != "definitions":
                unlabelled_views += child.iter("traceView")
        elif traces or _NOTES in own:
            yield _ink(traces, facts | own)
            found = True
            if not loose and not views and not unlabelled_views:
                children.sample_ended()
        else:
            views.append(child)
    known = {_id(trace.element): trace for trace in (*document.defined, *loose)}
    if not loose:  # the ink is among the definitions, which only a view draws
        loose = _viewed(unlabelled_views, known)
    if views and "label" not in facts:
        used = set()
        for group in views:
            used.update(traces := _viewed(group.iter("traceView"), known))
            yield _ink(traces, facts | _facts(group))
        found, loose = True, [trace for trace in loose if trace not in used]
    if loose or (facts and not found):
        yield _ink(loose, facts)


def _at(element: Element, problem: object) -> InkedgeError:
    return InkedgeError(f"line {element.get('line')}: {problem}")


def _id(element: Element) -> str | None:
    return element.get("xml:id") or element.get("id")


def _referred(element: Element, attribute: str, known: dict[Any, _Found]) -> _Found:
    name = element.get(attribute, "").removeprefix("#")
    if name not in known:
        raise _at(element, f'{attribute} "{name[:40]}" is not defined. Define it above this line')
    return known[name]


def _viewed(views: Iterable[Element], known: dict[str | None, _Trace]) -> list[_Trace]:
    """Each trace once, so that repeated views cannot multiply the ink."""
    traces = {}
    for view in views:
        trace = known.get(view.get("traceDataRef", "").removeprefix("#"))
        if not trace or view.get("from") or view.get("to"):
            raise _at(view, "a traceView is read only of one whole trace. Give that trace's id")
        traces[trace.element] = trace
    return [*traces.values()]


def _facts(elements: Iterable[Element]) -> dict[str, Any]:
    facts: dict[str, Any] = {}
    for element in elements:
        kind, text = element.get("type", ""), (element.text or "").strip()
        if element.tag == "annotation" and kind == _NOTES:
            try:
                facts[_NOTES] = jsonl.parse(text.encode() or b"{}")
            except InkedgeError as error:
                raise _at(element, error) from None
        elif element.tag == "annotation" and text and kind.lower() in _FACTS:
            facts.setdefault(_FACTS[kind.lower()], text)
    return facts


class _Document:
    """What has been defined so far, and the format that a trace has if it names no context."""

    def __init__(self) -> None:
        self.defined: list[_Trace] = []
        self._current: TraceFormat = DEFAULT_FORMAT
        self._contexts: dict[str | None, TraceFormat] = {"DefaultContext": DEFAULT_FORMAT}
        self._elements: dict[str | None, Element] = {}

    def traces(self, element: Element) -> Iterator[_Trace]:
        """Take in a child of the root, and give the traces that it draws."""
        if element.tag in ("trace", "traceGroup"):
            yield from self._within(element, self._current)
        elif element.tag in ("definitions", "context", "traceFormat", "inkSource"):
            for part in element.iter():
                if part.tag in ("traceFormat", "inkSource"):
                    self._elements[_id(part)] = part
            if element.tag != "definitions":
                self._current = self._context(element, self._current)
                return
            for part in element:
                if part.tag == "context":
                    self._context(part, DEFAULT_FORMAT)
                self.defined += self._within(part, DEFAULT_FORMAT)

    def _within(self, element: Element, channels: TraceFormat) -> Iterator[_Trace]:
        if element.tag in ("trace", "traceGroup"):
            if "contextRef" in element.attrib:
                channels = _referred(element, "contextRef", self._contexts)
            if element.tag == "trace":
                yield _Trace(element, channels)
            for child in element:
                yield from self._within(child, channels)

    def _context(self, element: Element, channels: TraceFormat) -> TraceFormat:
        if "contextRef" in element.attrib:
            channels = _referred(element, "contextRef", self._contexts)
        source, layout = self._part(element, "inkSource"), self._part(element, "traceFormat")
        if layout is None and source is not None:
            layout = source.find("traceFormat")
        if layout is not None:
            try:
                channels = trace_format(layout, source)
            except InkedgeError as error:
                raise _at(layout, error) from None
        self._contexts[_id(element)] = channels
        return channels

    def _part(self, context: Element, tag: str) -> Element | None:
        if context.get(f"{tag}Ref", "#Default").startswith("#Default"):
            return context if context.tag == tag else context.find(tag)
        return _referred(context, f"{tag}Ref", self._elements)


def _columns(trace: _Trace) -> dict[str, Points]:
    element, channels = trace
    try:
        values = trace_values(element.text or "", channels)
        offset_s = number_in(element, "timeOffset") / 1000
    except InkedgeError as error:
        raise _at(element, error) from None
    with np.errstate(all="ignore"):  # Ink refuses what overflows
        return {
            channel.name: column * channel.scale + offset_s * channel.from_trace_start
            for channel, column in zip(channels, values.T, strict=False)
        }


def _ink(traces: list[_Trace], facts: dict[str, Any]) -> Ink:
    """Only the channels that every trace has are kept."""
    traces = [trace for trace in traces if (trace.element.text or "").strip()]
    tables = [*map(_columns, traces)]
    names = [name for name in (tables[0] if tables else "xy") if all(name in t for t in tables)]
    layouts = {trace.channels for trace in traces}
    in_mm = {c.scaled for layout in layouts for c in layout if c.name in ("x", "y")}
    if len(in_mm) > 1:
        raise _at(traces[0].element, "only some of X and Y have units. Give them all units")
    if not {"x", "y"} <= set(names):
        raise _at(traces[0].element, "a trace lacks X or Y. Check its traceFormat")
    record = {**facts, "unit": "mm" if True in in_mm else None}
    record |= record.pop(_NOTES, {})
    unscaled = any(c.name == "pressure" and not c.scaled for layout in layouts for c in layout)
    if unscaled and "pressure" in names:
        full_scale = pressure_scale(np.concatenate([table["pressure"] for table in tables]))
        if 1 < full_scale < np.inf:
            record["assumed_pressure_scale"] = full_scale
            for table in tables:
                table["pressure"] /= full_scale
    try:
        return jsonl.from_record(record | _runs(traces, tables, names) | {"channels": names})
    except InkedgeError as error:
        raise _at(traces[0].element, error) if traces else error from None


def _runs(
    traces: list[_Trace], tables: list[dict[str, Points]], names: list[str]
) -> dict[str, list[Points]]:
    """Strokes and hover, with continued traces joined."""
    pieces: dict[str, list[list[Points]]] = {"strokes": [], "hover": []}
    for (element, _), table in zip(traces, tables, strict=True):
        points = np.column_stack([table[name] for name in names])
        if element.get("type") == "indeterminate" and _TIP_SWITCH in table:
            for runs, found in zip(
                pieces.values(), split_runs(points, table[_TIP_SWITCH] > 0), strict=True
            ):
                runs += ([run] for run in found)
            continue
        runs = pieces["hover" if element.get("type") == "penUp" else "strokes"]
        if not runs or element.get("continuation") not in ("middle", "end"):
            runs.append([])
        runs[-1].append(points)
    return {kind: [*map(np.concatenate, runs)] for kind, runs in pieces.items()}


def write(file: IO[bytes], inks: Iterable[Ink]) -> None:
    file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n')
    file.write(b'<ink xmlns="http://www.w3.org/2003/InkML">\n')
    contexts: dict[tuple[tuple[str, ...], bool], str] = {}
    for ink in inks:
        if (layout := (ink.channels, ink.unit == "mm")) not in contexts:
            contexts[layout] = f"context{len(contexts)}"
            _put(file, _definitions(contexts[layout], *layout))
        group = Element("traceGroup", contextRef=f"#{contexts[layout]}")
        in_context = ("unit",) if ink.unit == "mm" and ink.strokes else ()
        shown, notes = jsonl.facts_and_notes(ink, ("label", "writer", *in_context))
        for kind in ("truth", "writer"):
            if _FACTS[kind] in shown:
                SubElement(group, "annotation", type=kind).text = shown[_FACTS[kind]]
        SubElement(group, "annotation", type=_NOTES).text = notes
        for run, down in in_order(ink):
            text = orjson.dumps(run, option=orjson.OPT_SERIALIZE_NUMPY)[2:-2].decode()
            trace = SubElement(group, "trace", {} if down else {"type": "penUp"})
            trace.text = text.replace(",", " ").replace("] [", ", ")
        _put(file, group)
    file.write(b"</ink>\n")


def _definitions(name: str, channels: tuple[str, ...], in_mm: bool) -> Element:
    definitions = Element("definitions")
    layout = SubElement(SubElement(definitions, "context", {"xml:id": name}), "traceFormat")
    for channel in channels:
        if channel in NAMES or not channel.isprintable():
            raise InkedgeError(f"InkML cannot hold a channel named {channel!r}. Rename it.")
        described = {"units": "mm"} if in_mm and channel in ("x", "y") else {}
        described |= _DESCRIPTIONS.get(channel, {})
        SubElement(layout, "channel", described, name=_WRITTEN_AS.get(channel, channel))
    return definitions


def _put(file: IO[bytes], element: Element) -> None:
    indent(element)
    file.write(tostring(element, "unicode").encode() + b"\n")
