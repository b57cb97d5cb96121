"""Words shown to pupils, teachers and therapists go through here."""

import gettext

ORIGINAL = "en"  # the rest are model-translated
LANGUAGES = {"en": "English", "pt": "Português", "hu": "Magyar", "uk": "Українська"}

_catalogue = gettext.NullTranslations()


def use_language(code: str) -> None:
    from importlib import resources  # slow to load, and `--help` needs only LANGUAGES

    global _catalogue
    folder = str(resources.files("edge") / "data" / "locale")
    _catalogue = gettext.translation("inkedge", folder, [code], fallback=True)


def _(message: str) -> str:
    return message and _catalogue.gettext(message)  # a catalogue keeps its header under ""


def N_(message: str) -> str:
    """Mark a constant for translation; pass it to `_` when it is shown."""
    return message
