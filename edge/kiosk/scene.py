"""The widgets on show: who gets a press, and which pixels need drawing again."""

from collections.abc import Iterable

from pygame import Rect

from edge.kiosk.pointer import Phase, Pointer, Source
from edge.kiosk.toolkit import Button, Canvas, Widget, theme


class Scene:
    def __init__(self, canvas: Canvas) -> None:
        self.widgets: list[Widget] = []
        self._canvas = canvas
        self._held: dict[Source, Widget | None] = {}
        self._latest: dict[Source, Pointer] = {}
        self._dirty: list[Rect] = [canvas.surface.get_rect()]
        self._cursor: Rect | None = None
        self._cursor_tone = theme.BLUE

    def show(self, widgets: Iterable[Widget]) -> None:
        before, self.widgets = self.widgets, list(widgets)
        if before == self.widgets:
            return
        for these, those in ((before, self.widgets), (self.widgets, before)):
            for place, widget in enumerate(these):
                # Most widgets keep their place in the list, which spares the search.
                if those[place : place + 1] != [widget] and widget not in those:
                    self.invalidate(widget.rect)

    def invalidate(self, rect: Rect) -> None:
        if rect := rect.clip(self._canvas.surface.get_rect()):
            while (overlapped := rect.collidelist(self._dirty)) >= 0:
                rect.union_ip(self._dirty.pop(overlapped))
            self._dirty.append(rect)

    def phase_of(self, source: Source, touching: bool) -> Phase:
        if source in self._held:
            return Phase.MOVE if touching else Phase.UP
        return Phase.DOWN if touching else Phase.HOVER

    def deliver(self, event: Pointer) -> None:
        """A press belongs to the widget it began on."""
        self._latest[event.source] = event
        if event.phase in (Phase.MOVE, Phase.UP):
            widget = self._held[event.source]
        else:
            takers = (widget for widget in reversed(self.widgets) if widget.takes_input)
            widget = next((w for w in takers if w.rect.collidepoint(event.at)), None)
        if event.phase is Phase.DOWN:
            self._held[event.source] = widget
        elif event.phase is Phase.UP:
            del self._held[event.source]
        if isinstance(widget, Button) and event.phase in (Phase.DOWN, Phase.UP):
            self.invalidate(widget.rect)
            # Its equal in the latest list has the up-to-date action; one that has gone has none.
            widget = next((shown for shown in self.widgets if shown == widget), None)
        if widget:
            widget.pointer(event)

    def release(self) -> None:
        """End the presses under way, as if each had gone out of range: no button acts."""
        held, self._held = self._held, dict.fromkeys(self._held)
        for source, widget in held.items():
            if widget:
                last = self._latest[source]
                gone = last.sample._replace(touching=False, in_range=False)
                widget.pointer(last._replace(phase=Phase.UP, sample=gone))

    def forget_press(self, source: Source) -> None:
        """Its lift went elsewhere. Kept, the press would swallow the whole of the next one."""
        self._held.pop(source, None)

    def move_cursor(self, at: tuple[float, float] | None, eraser: bool = False) -> None:
        """Show where the hovering pen would land."""
        cursor = None
        if at:
            reach = self._canvas.theme.px(14 if eraser else 10, least=7)
            cursor = Rect(round(at[0]) - reach, round(at[1]) - reach, 2 * reach, 2 * reach)
        if cursor != self._cursor:
            for rect in filter(None, (self._cursor, cursor)):
                self.invalidate(rect)
            self._cursor, self._cursor_tone = cursor, theme.CORAL if eraser else theme.BLUE

    def paint(self) -> list[Rect]:
        """Draw what has changed, and say where."""
        canvas, (changed, self._dirty) = self._canvas, (self._dirty, list[Rect]())
        for area in changed:
            canvas.surface.set_clip(area)
            canvas.fill(area, theme.BACKDROP)
            for widget in self.widgets:
                if seen := area.clip(widget.rect):
                    canvas.surface.set_clip(seen)
                    widget.draw(canvas, widget in self._held.values())
            if self._cursor:
                canvas.surface.set_clip(area)
                strong = self._cursor_tone.strong
                for share, colour in ((0.5, strong), (0.38, theme.PAPER), (0.16, strong)):
                    canvas.disc(self._cursor.center, round(self._cursor.w * share), colour)
        canvas.surface.set_clip(None)
        return changed
