"""A walk through every adult screen, for the guides' pictures and for timing."""

from edge.forms.synthetic import write


def tour(adult):
    """Yields each screen's name while it shows. Someone must need help with this week's work."""
    harness, tap = adult.harness, adult.tap
    adult.plug_in_tablet()
    adult.kiosk.post(adult.app.open_adults)  # with a class in the store, the lock is not offered
    harness.settle()
    yield "sum"
    adult.answer_the_sum()
    yield "choose-pin"
    adult.enter_pin()
    adult.enter_pin()
    tap("go back", "lock")
    yield "pin"
    adult.enter_pin()
    yield "menu"
    tap("Who needs help")
    yield "grid"
    tap(next(b.name for b in harness.buttons if b.icon == "warning"))
    yield "replay"
    harness.wait(10)
    yield "try"
    tap("go back", "calendar")
    yield "all-work"
    tap("go back", "Set the week")
    yield "week"
    tap("Words")
    yield "words"
    tap("go back", "Script")
    yield "script"
    tap("go back", "go back", "Pupils")
    yield "pupils"
    tap("plus")
    yield "keyboard"
    tap("more keys")
    yield "accents"
    tap("more keys")
    yield "cyrillic"
    tap("go back", "Pupil 1")
    yield "pupil"
    tap("picture")
    yield "pictures"
    tap("go back", "See the work")
    yield "work"
    tap("go back", "bin")
    yield "erase"
    tap("Cancel", "go back", "go back", "Letter forms")
    yield "styles"
    tap("Small letters")
    yield "letters"
    tap("a", "two-storey")
    yield "forms"
    tap("Write our own")
    yield "record-form"
    tap("go back", "go back", "go back", "go back", "USB stick")
    yield "usb"
    tap("Back up")
    yield "passphrase"
    tap("Cancel", "go back")
    adult.find("Settings")
    yield "settings"
    tap("Language")
    yield "language"
    tap("go back", "go back")
    adult.find("Shut down")
    yield "shut-down"
    tap("Cancel")
    adult.find("Calibrate")
    yield "calibrate"
    for step in ("Worn nib", "True size", "Writing area", "Pressure levels", "Touch"):
        tap(step)
        yield step.lower().replace(" ", "-")
        harness.wait(31)  # each gives up by itself
    tap("OK", "go back")
    adult.find("Therapist")
    yield from _sitting(adult)


def _sitting(adult):
    harness, tap = adult.harness, adult.tap
    yield "children"
    tap("plus", "tick")
    yield "child"
    tap("New sitting")
    yield "new-sitting"
    tap("Protocol")
    yield "protocols"
    tap("go back", "forward")
    yield "date"
    tap("tick")
    yield "check"
    adult.draw_loops()
    yield "checked"
    tap("forward")
    yield "practice"
    harness.write(adult.kiosk.screen.flow.exercise.as_ink(), place=False)
    tap("tick")
    adult.app.keeper.flush()
    adult.kiosk.post(lambda: None)
    yield "handed-in"
    tap("again")
    yield "redo"
    tap("go back", "forward")
    harness.write(write("emem", seed=2))
    yield "word"
    for name in ("loops", "loops-again", "spiral", "alphabet", "sentence", "all-done"):
        tap("tick", "forward")
        yield name
        if name != "all-done":
            adult.draw_loops(1)
    adult.app.keeper.flush()
    tap("lock")
    adult.enter_pin()
    yield "unlocked"
    tap("Finish")
    yield "child-after"
    tap("See the work", "Measures")
    yield "job"
    adult.finish_job()
    yield "measures"
