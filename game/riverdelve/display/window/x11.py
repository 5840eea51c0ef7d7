"""X errors about a window that has gone, which Xlib would print and then end the program for."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_BAD_WINDOW, _BAD_DRAWABLE = 3, 9

#: The ids of the windows that the server has said do not exist.
gone: set[int] = set()


class _ErrorEvent(ctypes.Structure):
    _fields_ = (
        ("type", ctypes.c_int),
        ("display", ctypes.c_void_p),
        ("resource", ctypes.c_ulong),
        ("serial", ctypes.c_ulong),
        ("code", ctypes.c_ubyte),
    )


_Handler = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.POINTER(_ErrorEvent))


@contextmanager
def noting_lost_windows() -> Iterator[None]:
    """X is asynchronous, so any request can cross with the closing of its window. Other errors stay fatal."""
    xlib = ctypes.CDLL("libX11.so.6")
    xlib.XSetErrorHandler.restype = _Handler

    def on_error(display: int, event: Any) -> int:
        if event.contents.code not in (_BAD_WINDOW, _BAD_DRAWABLE):
            return int(earlier(display, event))
        gone.add(event.contents.resource)
        return 0

    handler = _Handler(on_error)
    earlier = xlib.XSetErrorHandler(handler)
    try:
        yield
    finally:
        xlib.XSetErrorHandler(earlier)
