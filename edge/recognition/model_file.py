"""The envelope of every model file: magic, version, JSON header, binary body, SHA-256."""

import hashlib
import os
import struct
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import orjson

from edge.errors import InkedgeError, in_words

MAX_FILE_BYTES = 64 * 2**20
_PREFIX = struct.Struct("<8sII")  # magic, version, bytes of JSON
_DIGEST_BYTES = 32

_Model = TypeVar("_Model")


class Envelope(NamedTuple):
    magic: bytes
    version: int

    def seal(self, header: dict[str, Any], body: bytes) -> bytes:
        text = orjson.dumps(header)
        content = _PREFIX.pack(self.magic, self.version, len(text)) + text + body
        return content + hashlib.sha256(content).digest()

    def open(self, content: bytes, parse: Callable[[Any, bytes], _Model]) -> _Model:
        """`parse` gets the header and the body, and may trip over either."""
        if not content.startswith(self.magic):
            raise InkedgeError("it is not a rule base")
        sealed, digest = content[:-_DIGEST_BYTES], content[-_DIGEST_BYTES:]
        if len(sealed) < _PREFIX.size or hashlib.sha256(sealed).digest() != digest:
            raise InkedgeError("it is cut short or altered (its checksum does not match)")
        _, version, header_bytes = _PREFIX.unpack_from(sealed)
        if version != self.version:
            raise InkedgeError(f"its format version is {version}, which needs a newer inkedge")
        body_start = _PREFIX.size + header_bytes
        try:
            return parse(orjson.loads(sealed[_PREFIX.size : body_start]), sealed[body_start:])
        except InkedgeError:
            raise
        except (LookupError, TypeError, ValueError, OverflowError):
            raise InkedgeError("its header does not describe its rules") from None


PUBLISHED = Envelope(b"INKMODEL", version=1)  # every method but the default


def read_model(path: Path, from_bytes: Callable[[bytes], _Model]) -> _Model:
    try:
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > MAX_FILE_BYTES:
                raise InkedgeError(f"it is over the limit of {MAX_FILE_BYTES >> 20} MB")
            return from_bytes(file.read(MAX_FILE_BYTES))
    except OSError as error:
        raise InkedgeError(in_words(error, path)) from None
    except InkedgeError as error:
        raise InkedgeError(
            f"{path}: {error}. Copy the rule base again, or make one with `inkedge train`."
        ) from None
