"""From the readings of a letter's ink to the faults a teacher would name, chief first."""

from collections.abc import Iterator

import numpy as np

from edge.assessment.formation import tips
from edge.assessment.formation.evidence import PLAUSIBLE, Evidence
from edge.assessment.formation.specialist import Fit
from edge.assessment.formation.tracing import Path, TracedInk, extent
from edge.assessment.verdict import Finding, grade

# At normal strictness. Lengths are shares of the letter's longer side.
SHAPE_LIMIT = 0.27
_START_LIMIT = 0.45
_GAP_LIMIT = 0.52  # as a share of the bowl's own size
_SMALLEST_STROKE = 0.2  # shorter ones have no direction or place in the order worth a tip


def formation_faults(evidence: Evidence, letter: str, tolerance: float) -> list[Finding]:
    ink, path, part = evidence.ink, evidence.path, evidence.unfinished
    if part:
        is_gap = len(part.model.pieces) == len(part.model.form.strokes) and part.model.share > 0.55
        return (is_gap and open_loop(ink, path, tolerance)) or [_left_out(ink, part)]
    if (spare := evidence.spare) is not None:
        return [_too_many(ink, ink.strokes[spare])]
    found = []
    if path and (path.cost < PLAUSIBLE or (len(ink.strokes) > 1 and evidence.cost < PLAUSIBLE)):
        found += [*_missing(evidence, path), *_extra(evidence, path), *_direction(ink, path)]
        found += _order(ink, path)
    if not found and evidence.cost < PLAUSIBLE and not evidence.tolerated:
        found += _other_route(evidence, tolerance)
    if path and path.cost < PLAUSIBLE:
        found += open_loop(ink, path, tolerance)
    if path and tolerance < 1 and not found:
        found += _needless_lift(ink, path)
    if evidence.tolerated and not found:
        found.append(Finding("shape", tips.other_form(letter), _worst_place(evidence)))
    elif evidence.cost > SHAPE_LIMIT * tolerance:
        found.append(unlike(evidence, letter))
    return found


def formation_scores(
    evidence: Evidence, found: list[Finding], tolerance: float
) -> dict[str, float]:
    """Shape by the cost of the fit; direction and order by the share of the ink that is right."""
    faults = {finding.fault for finding in found}
    scores = {
        "shape": grade(evidence.cost, SHAPE_LIMIT * tolerance),
        "direction": 1.0,
        "order": 1.0,
    }
    ink, path = evidence.ink, evidence.path
    if faults & {"mirrored", "missing-stroke", "extra-stroke", "open-loop", "shape"}:
        scores["shape"] = min(scores["shape"], 0.49)
    if path:
        agreement = (ink.headings * path.model.headings[path.match.model_point].conj()).real
        against = (agreement < -0.3) & path.model.one_way[path.match.model_point]
        wrong = bool(faults & {"direction", "start", "mirrored"})
        scores["direction"] = round(float(1 - against.mean()) * (0.49 if wrong else 1), 3)
        if "order" in faults:
            in_place = np.equal(path.match.order, range(len(ink.strokes))).mean()
            scores["order"] = round(0.49 * float(in_place), 3)
    return scores


def unlike(evidence: Evidence, letter: str, seen_as: str | None = None) -> Finding:
    tip = tips.other_letter(letter, seen_as) if seen_as else tips.shape(letter)
    return Finding("shape", tip, _worst_place(evidence))


def _worst_place(evidence: Evidence) -> tuple[float, float]:
    costs = np.convolve(evidence.nearest.match.ink_cost, np.ones(3))[1:-1]
    return evidence.ink.place(evidence.ink.points[costs.argmax()])


def _left_out(ink: TracedInk, part: Fit) -> Finding:
    """Point to the middle of what a whole form has and this part of it lacks."""
    drawn = np.concatenate([piece.points for piece in part.model.pieces])
    farthest = []
    for stroke in part.model.form.strokes:
        points = stroke.points[stroke.body] @ (1, 1j)
        gaps = np.abs(points[:, None] - drawn).min(axis=1)
        farthest.append((gaps.max(), stroke.kind, points[gaps >= gaps.max() / 2]))
    _, kind, points = max(farthest, key=lambda entry: entry[0])
    place = (points[len(points) // 2] - part.model.centre) / max(part.model.size, 50)
    return Finding("missing-stroke", tips.missing(kind), ink.place(place))


def _missing(evidence: Evidence, path: Fit) -> Iterator[Finding]:
    """A model stroke that the pen never took, and that no other ink stands in for."""
    model, skipped = path.model, path.match.ink_point < 0
    if not (skipped & model.needed).any():
        return
    for number, piece in enumerate(model.pieces):
        points = (model.piece_at == number) & model.needed
        if points.any() and skipped[points].mean() > 0.6:
            middle = model.points[points][np.count_nonzero(points) // 2]
            if piece.kind == "dot" or np.abs(evidence.ink.points - middle).min() > 0.12:
                yield Finding(
                    "missing-stroke", tips.missing(piece.kind), evidence.ink.place(middle)
                )
                return


def _extra(evidence: Evidence, path: Fit) -> Iterator[Finding]:
    ink = evidence.ink
    are_many = len(ink.strokes) > evidence.specialist.most_strokes
    for stroke, span in zip(ink.strokes, ink.spans, strict=True):
        followed = path.match.model_point[span]
        # Only a first stroke may be nothing but a lead-in.
        is_idle = are_many and span.start and path.model.needed[followed].mean() < 0.3
        if (followed[0] < 0 or is_idle) and not _is_slip(ink, stroke):
            yield _too_many(ink, stroke)
            return


def _is_slip(ink: TracedInk, stroke: Path) -> bool:
    """A short stroke on top of a longer one, made by a skipping pen or to mend a gap."""
    if extent(stroke) > _SMALLEST_STROKE:
        return False
    longer = (other for other in ink.strokes if extent(other) > _SMALLEST_STROKE)
    return any(np.abs(other[:, None] - stroke).min() < 0.08 for other in longer)


def _too_many(ink: TracedInk, stroke: Path) -> Finding:
    return Finding("extra-stroke", tips.extra(), ink.place(stroke[len(stroke) // 2]))


def _needless_lift(ink: TracedInk, path: Fit) -> Iterator[Finding]:
    """Two strokes in a row that share one stroke of the model."""
    pieces = [path.model.piece_at[path.match.model_point[span]].max() for span in ink.spans]
    for number in range(1, len(pieces) if len(pieces) > len(path.model.pieces) else 0):
        if pieces[number] == pieces[number - 1]:
            yield Finding("extra-stroke", tips.lifted(), ink.place(ink.strokes[number][0]))
            return


def _direction(ink: TracedInk, path: Fit) -> Iterator[Finding]:
    backwards = [number for number, flag in enumerate(path.match.reversed) if flag]
    for number in sorted(backwards, key=lambda number: -len(ink.strokes[number])):
        stroke, followed = ink.strokes[number], path.match.model_point[ink.spans[number]]
        drawn = followed[path.model.piece_at[followed] >= 0]
        if extent(stroke) > _SMALLEST_STROKE and 2 * path.model.one_way[drawn].sum() > len(drawn):
            yield Finding("direction", tips.direction(stroke[::-1]), ink.place(stroke[0]))
            return


def _order(ink: TracedInk, path: Fit) -> Iterator[Finding]:
    used = [n for n in path.match.order if path.match.model_point[ink.spans[n].start] >= 0]
    if used != sorted(used):
        used = [number for number in used if not _is_slip(ink, ink.strokes[number])]
    for wanted, written in zip(used, sorted(used), strict=True):
        if wanted != written:
            piece = path.model.piece_at[path.match.model_point[ink.spans[written]]].max()
            stroke = ink.strokes[wanted]
            tip = tips.order(path.model.pieces[piece].kind, is_first=wanted == used[0])
            yield Finding("order", tip, ink.place(stroke[len(stroke) // 2]))
            return


def _other_route(evidence: Evidence, tolerance: float) -> Iterator[Finding]:
    """The letter looks right, but no arrangement of its strokes follows a model."""
    ink, picture = evidence.ink, evidence.picture
    if evidence.path_cost < (picture.cost + 0.07) * tolerance:
        return
    model = evidence.nearest.model
    begins = model.points[: model.needed.argmax() + 1]
    if np.abs(begins - ink.points[0]).min() > _START_LIMIT * tolerance:
        yield Finding("start", tips.start(begins[0]), ink.place(begins[0]))
    followed = picture.match.model_point
    # A retraced line runs both ways, so it says nothing about direction.
    near = np.abs(picture.model.points[followed, None] - picture.model.points) < 0.08
    agreement = (ink.headings[:, None] * picture.model.headings.conj()).real
    against = (np.where(near, agreement, -1).max(axis=1) < -0.5) & picture.model.one_way[followed]
    if against.mean() > 0.3 * tolerance:
        wrong = ink.points[against]
        yield Finding("direction", tips.direction(wrong[::-1], is_whole=False), ink.place(wrong[0]))


def open_loop(ink: TracedInk, path: Fit | None, tolerance: float) -> list[Finding]:
    if path is None or (followed := path.match.model_point).max() < 0:
        return []
    drawn, followed = ink.points[followed >= 0], followed[followed >= 0]
    for first, last in path.model.loops:
        apart = np.abs(followed - np.array([[first], [last]]))
        # The stem under a bowl counts too, though the model's own loop closes on a retrace of it.
        beside = np.abs(path.model.points[followed] - path.model.points[first]) < 0.15
        one = drawn[(apart[0] <= apart[0].min() + 2) | (beside & (followed < first))]
        other = drawn[(apart[1] <= apart[1].min() + 2) | (beside & (followed > last))]
        gaps = np.abs(one[:, None] - other)
        if gaps.min() < _SMALLEST_STROKE * tolerance:
            continue
        ring = drawn[(followed >= first) & (followed <= last)]
        if len(ring) > 4 and gaps.min() > _GAP_LIMIT * tolerance * _bowl_size(ring):
            here, there = np.unravel_index(gaps.argmin(), gaps.shape)
            place = ink.place((one[here] + other[there]) / 2)
            return [Finding("open-loop", tips.open_loop(), place)]
    return []


def _bowl_size(ring: Path) -> float:
    return float(np.ptp(ring.real) + np.ptp(ring.imag)) / 2
