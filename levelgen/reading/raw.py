"""Bytes from files that anyone may have made, within limits."""

import zlib
from base64 import b64decode
from pathlib import Path

from levelgen.data.files import check_file

MAX_FILE_BYTES = 2**28
#: A file that is wrong all over is told of no more faults than this.
MOST_FAULTS = 12


def read_bytes(path: Path) -> bytes:
    try:
        check_file(path, MAX_FILE_BYTES)
        return path.read_bytes()
    except OSError as error:
        raise ValueError(f"cannot be read: {error.strerror}") from None


def from_base64(text: str | bytes) -> bytes:
    try:
        return b64decode(text)
    except ValueError as error:
        raise ValueError(f"not valid base64: {error}") from None


def inflate(packed: bytes, limit: int) -> tuple[bytes, bytes]:
    """The contents of a zlib or gzip stream, which must be within `limit` bytes, and what follows it."""
    stream = zlib.decompressobj(zlib.MAX_WBITS | 32)
    try:
        contents = stream.decompress(packed, limit + 1)
    except zlib.error as error:
        raise ValueError(f"the compressed data is damaged ({error})") from None
    if len(contents) > limit:
        raise ValueError(f"the compressed data holds more than {limit:,} bytes")
    if not stream.eof:
        raise ValueError("the compressed data is cut short")
    return contents, stream.unused_data
