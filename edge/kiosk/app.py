"""Puts the kiosk together: display, tablet or replay, first screen, and where results go."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from edge.devices.display import UNSEEN_DRIVERS, Display, NoDisplayError
from edge.devices.nodes import find_pen
from edge.devices.panels import load_alignment
from edge.devices.profiles import Profiles
from edge.devices.reader import NO_TABLET, PenReader, TabletStatus
from edge.errors import InkedgeError
from edge.files import whole_file
from edge.ink import Ink
from edge.kiosk import language, memory, watchdog
from edge.kiosk.alphabets import EVERYDAY, Alphabets
from edge.kiosk.keeper import Keeper
from edge.kiosk.loop import Kiosk
from edge.kiosk.screens.pupil.home import HomeScreen
from edge.kiosk.screens.pupil.menu import MenuScreen
from edge.kiosk.speech import Speaker
from edge.kiosk.worker import Worker
from edge.records.database import StoreError
from edge.records.model import Pupil, Stage, Try
from edge.records.pin import PinLock
from edge.settings import Settings
from edge.translation import _

if TYPE_CHECKING:  # these are loaded on use, so that the first frame does not wait for them
    from edge.kiosk.power import Power
    from edge.kiosk.screens.free_writing import FreeWritingScreen
    from edge.kiosk.writing import Letter
    from edge.recognition.result import Recognition

_MOST_SAMPLES_AHEAD = 50


@dataclass(frozen=True, slots=True)
class Options:
    data_dir: Path
    alphabet: str | None = None
    demo: bool = False
    replay: Path | None = None
    fast: bool = False
    once: bool = False
    device: str | None = None
    size: tuple[int, int] | None = None
    screenshot: Path | None = None
    print_result: Callable[["Recognition"], object] | None = None
    in_terminal: bool = False
    settings: Settings = field(default_factory=Settings)

    @property
    def is_live(self) -> bool:
        return not (self.demo or self.replay)


class App:
    """What the screens share. It opens the first of them; `close` it before the kiosk."""

    def __init__(self, kiosk: Kiosk, alphabets: Alphabets, options: Options) -> None:
        self.kiosk, self.options, self._alphabets = kiosk, options, alphabets
        self.keeper = Keeper(kiosk, options.data_dir)
        self.store, self.save = self.keeper.store, self.keeper.save
        self.pin = PinLock(options.data_dir, kiosk.clock, memory.scrypt_apart)
        self.worker = Worker(kiosk.post)
        self.speaker = Speaker(None if kiosk.display.driver in UNSEEN_DRIVERS else "espeak-ng")
        self.reader: PenReader | None = None
        self._last_said = ""
        self.keeper.read(lambda store: language.speak_as_stored(store, self.worker), None)
        kiosk.overlays.append(self.keeper.notice)
        if options.is_live:
            kiosk.push(HomeScreen(self))
        else:
            self._guest = self.keeper.guest()
            self.free_writing = self._open_free_writing(self._replayed)

    @cached_property
    def power(self) -> "Power":
        from edge.kiosk.power import Power

        power = Power(
            self.kiosk, self.worker, self.options.data_dir, self.options.settings.dim_after_s
        )
        self.kiosk.overlays.insert(0, power.overlay)
        return power

    def close(self) -> None:
        while self.kiosk.screens:  # first, since a screen may save as it closes
            self.kiosk.pop()
        for part in (self.speaker, self.power, self.worker, self.keeper):
            part.close()

    # Where a touch can lead

    def go_home(self) -> None:
        self.kiosk.pop_to(self.kiosk.screens[0])

    def open_adults(self) -> None:
        from edge.kiosk.screens.teacher.entry import open_adults

        open_adults(self)

    def sign_in(self, pupil: Pupil) -> None:
        self.kiosk.push(menu := MenuScreen(self, pupil))
        menu.greet()

    def write_as_guest(self) -> None:
        guest = self.keeper.guest()
        self.kiosk.push(MenuScreen(self, guest))
        self.write_freely(guest)

    def write_freely(self, pupil: Pupil, style: str = "lower") -> None:
        """`style` is the class's script. One that is not print has an alphabet of its own."""

        def keep(letter: "Letter") -> None:
            self._keep(pupil, screen, letter.result, letter.ink)

        screen = self._open_free_writing(keep, pupil)
        if style in self._alphabets.names and style not in EVERYDAY and not self.options.alphabet:
            screen.switch(style)
        self.say(_("Write on the lines."))

    def _open_free_writing(
        self, on_final: Callable[["Letter"], object], writer: Pupil | None = None
    ) -> "FreeWritingScreen":
        from edge.kiosk.adapting import Adapter
        from edge.kiosk.screens.free_writing import FreeWritingScreen

        for trouble in self._alphabets.offer_taught(self.options.data_dir):
            self.tell_owner(str(trouble))
        adapter = writer and Adapter(self, writer)
        screen = FreeWritingScreen(self.kiosk, self._alphabets, on_final, writer, adapter)
        self.kiosk.push(screen)
        return screen

    def say(self, text: str) -> None:
        if self.keeper.read(language.is_aloud, True):
            self.speaker.say(text, self.worker.language)

    def tell_owner(self, message: str) -> None:
        """On the terminal, or in the service's log."""
        _say(message)

    # Free writing's results

    def _keep(
        self, pupil: Pupil, screen: "FreeWritingScreen", result: "Recognition", ink: Ink
    ) -> None:
        """A result is printed as JSON only once it is both stored and shown."""
        attempt = Try(
            pupil_id=pupil.id,
            stage=Stage.FREE,
            alphabet=screen.flow.recognizer.name,
            result=result.as_json(),
            setup=self.keeper.setup(),
        )
        show = self.options.print_result
        self.save(attempt, ink, show and partial(self.kiosk.after_paint, partial(show, result)))

    def _replayed(self, letter: "Letter") -> None:
        self._report(letter.result, letter.ink)

    def _report(self, result: "Recognition", ink: Ink) -> None:
        options = self.options
        if options.replay or options.print_result:  # else the demo's endless ink is nobody's work
            self._keep(self._guest, self.free_writing, result, ink)
        if options.in_terminal and not options.print_result:
            self.kiosk.after_paint(partial(print, f"  {result}"))

    # Running

    def run(self) -> None:
        kiosk, options = self.kiosk, self.options
        with ExitStack() as stack:
            before = signal.signal(signal.SIGTERM, lambda *_signal: kiosk.post(kiosk.stop))
            stack.callback(signal.signal, signal.SIGTERM, before)
            kiosk.step(wait=False)
            if self.store.set_aside:
                _say(f"The records were damaged. They are kept as {self.store.set_aside}.")
            if self.store.problem and not options.print_result:  # which ends with its own error
                _say(f"{options.data_dir}: {self.store.problem.message}")
            if not options.is_live:
                self._start_replay()
                watchdog.keep_fed(kiosk)
            elif options.once:
                kiosk.stop()
            else:
                self.power.start()
                find, profiles = partial(find_pen, options.device), Profiles(options.data_dir)
                self.reader = reader = PenReader(kiosk.post_samples, self._tablet, profiles, find)
                watchdog.keep_fed(kiosk, stack.enter_context(reader).ask)
            watchdog.notify("READY=1")
            try:
                kiosk.run()
            except (KeyboardInterrupt, InkedgeError):  # such as a bad line late in a replay
                self._finish()
                raise
            self._finish()
        if options.print_result and (problem := self.keeper.problem):
            raise StoreError(problem, self.store.path)

    def _finish(self) -> None:
        watchdog.notify("STOPPING=1")
        self.keeper.flush()
        self.kiosk.paint()
        self._save_screenshot()

    def _save_screenshot(self) -> None:
        if self.options.screenshot:
            with whole_file(self.options.screenshot) as file:
                pygame.image.save(self.kiosk.display.surface, file, "png")

    def _tablet(self, status: TabletStatus) -> None:
        self.kiosk.post_tablet(status)
        message = status.message
        if status == NO_TABLET and self.options.device:
            message = f'No input device matches "{self.options.device}". Waiting for it.'
        if message != self._last_said:
            self._last_said = message
            self.kiosk.post(partial(_say, message))

    def _start_replay(self) -> None:
        from edge.kiosk.replay import play, write_samples

        fast = self.options.fast
        inks = self._at_the_disks_pace(self._inks()) if fast else self._inks()
        script = write_samples(self.free_writing, inks, fast=fast, on_start=self._begin)
        then = self.kiosk.stop if self.options.once else lambda: None
        play(self.kiosk, script, fast=fast, then=then)

    def _at_the_disks_pace(self, inks: Iterator[Ink]) -> Iterator[Ink]:
        """No child outruns a slow disk, but a fast replay would, and pile its ink up in memory."""
        for count, ink in enumerate(inks, 1):
            if count % _MOST_SAMPLES_AHEAD == 0:
                self.keeper.flush()
            yield ink

    def _inks(self) -> Iterator[Ink]:
        options = self.options
        if options.replay:
            from edge.formats import read_ink

            return read_ink(options.replay)
        from edge.kiosk.demo import demo_inks

        recognizer = self.free_writing.flow.recognizer if options.alphabet else None
        return demo_inks(recognizer, endless=not (options.once or options.fast))

    def _begin(self, ink: Ink) -> None:
        screen, options = self.free_writing, self.options
        if options.demo and (alphabet := ink.annotations.get("alphabet")):
            screen.switch(alphabet)
            screen.do(screen.flow.clear)
        if options.in_terminal and not options.print_result:
            from edge.reports.text_picture import text_picture

            print(f"\n{text_picture(ink)}\n")
        if not ink.strokes:
            self._report(screen.flow.recognizer.recognize(ink), ink)


def run(options: Options) -> None:
    alphabets = Alphabets(options.alphabet or ("mixed" if options.is_live else "lower"))
    if options.alphabet:
        alphabets[options.alphabet]  # a bad one is refused before the screen opens
    try:
        display = Display(options.size, settings=options.settings)
        display.alignment = load_alignment(options.data_dir, display.unturned_size)
        if display.driver in UNSEEN_DRIVERS:
            _say(f"Running unseen, as SDL_VIDEODRIVER is {display.driver}.")
    except NoDisplayError as error:
        if watchdog.is_service():  # systemd tries again until a screen is there
            raise
        _say(f"{error} Playing {options.replay or 'the demo'} in the terminal instead.")
        display = Display(options.size, "dummy")
        options = replace(options, demo=not options.replay, fast=True, once=True, in_terminal=True)
    with closing(Kiosk(display)) as kiosk, closing(App(kiosk, alphabets, options)) as app:
        kiosk.clear_up = memory.give_back
        app.run()


def _say(message: str) -> None:
    print(f"inkedge: {message}", file=sys.stderr)
