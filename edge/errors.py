"""The one error that users are meant to see, and words for those that the system raises."""

import errno

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class InkedgeError(ValueError):
    """Bad input or a missing resource. The message names the place, the cause and the cure."""


def in_words(error: OSError, path: object = None) -> str:
    """The file, the cause and the cure. `path` stands in where the error names no file."""
    if (name := error.filename or path) is None:
        return str(error)
    cure = "Free some room" if error.errno in NO_ROOM else "Check the name and permissions"
    return f"{name}: {error.strerror}. {cure}."
