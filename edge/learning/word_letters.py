"""Single joined letters, cut from labelled words by the word model's alignment."""

from collections.abc import Iterable, Iterator

from edge.assessment.formation.tracing import as_ink, as_path
from edge.assessment.words import cutting
from edge.assessment.words.frames import Frames
from edge.assessment.words.reader import shipped_reader, states_of
from edge.ink import Ink


def joined_letters(words: Iterable[Ink]) -> Iterator[Ink]:
    """The small letters that are joined to a neighbour. They are model-labelled."""
    for word in words:
        text = word.label or ""
        if not text.isalpha() or (states := states_of(text)) is None:
            continue
        strokes = [as_path(stroke) for stroke in word.strokes]
        frames, is_long = Frames(strokes), [letter not in "aceimnorsuvwxz" for letter in text]
        if not (alignment := shipped_reader().read(frames.features()).align(states)):
            continue
        shares, bars = cutting.cut_by_alignment(strokes, frames, alignment.letter_at, is_long)
        wanted = [letter in "ijt" for letter in text]
        cutting.hand_out_loose(frames, [*frames.loose, *bars], shares, wanted)
        for letter, part in zip(text, shares, strict=True):
            if part.is_joined and letter.islower():
                yield as_ink(part.strokes).replace(label=letter, writer=word.writer)
