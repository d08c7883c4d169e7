"""Receives log records through the C API of urchin.h.

The loader queues records and never calls into Python, so a thread that logs never needs the GIL.
"""

import ctypes
import os
import threading
from ctypes import POINTER, c_bool, c_char_p, c_int, c_uint32, c_uint64, c_void_p

from ._records import LEVELS, Record


class _Record(ctypes.Structure):
    _fields_ = (
        ("component", c_char_p),
        ("message", c_char_p),
        ("file", c_char_p),
        ("line", c_uint32),
        ("level", c_int),
        ("time", c_uint64),
        ("thread", c_uint64),
    )


_Subscribe = ctypes.CFUNCTYPE(c_int, c_int, POINTER(c_void_p))
_Take = ctypes.CFUNCTYPE(POINTER(_Record), c_void_p)
_Wait = ctypes.CFUNCTYPE(c_bool, c_void_p, c_uint32)
_Command = ctypes.CFUNCTYPE(None, c_void_p)


class Subscription:
    """A queue of the records at one level or above.

    Only `wait` may be called during `close` or after it.
    """

    def __init__(self, loader: ctypes.CDLL, level: int) -> None:
        self._take = _Take(("urchinTakeRecord", loader))
        self._wait = _Wait(("urchinWaitForRecord", loader))
        self._wake = _Command(("urchinWake", loader))
        self._unsubscribe = _Command(("urchinUnsubscribe", loader))
        # Keeps `close` from freeing the subscription during a `wait`. Joining the waiting thread
        # first is not enough, since Ctrl-C can interrupt the join.
        self._in_use = threading.Lock()
        self._handle = c_void_p()
        if result := _Subscribe(("urchinSubscribe", loader))(level, ctypes.byref(self._handle)):
            raise RuntimeError(f"urchinSubscribe failed with ur_result_t {result}")

    def take(self) -> Record | None:
        """Removes and returns the oldest record, if any. Only one thread at a time may call it."""
        pointer = self._take(self._handle)
        if not pointer:
            return None
        record = pointer.contents
        return Record(
            message=record.message.decode(errors="backslashreplace"),
            level=LEVELS[record.level],
            component=record.component.decode(errors="backslashreplace"),
            time=record.time / 1e9,
            thread=record.thread,
            file=record.file and os.fsdecode(record.file),
            line=record.line,
        )

    def wait(self, milliseconds: int) -> None:
        """Returns once a record is waiting, `wake` has been called or the time is up."""
        with self._in_use:
            self._wait(self._handle, milliseconds)

    def wake(self) -> None:
        self._wake(self._handle)

    def close(self) -> None:
        with self._in_use:
            handle, self._handle = self._handle, c_void_p()
            self._unsubscribe(handle)
