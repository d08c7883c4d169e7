"""Log records, and the list that a `diagnostics` block collects them in."""

import logging
from collections import UserList
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

# In the order of urchin_level_t, each with its level in `logging`.
_PYTHON_LEVELS = {
    "trace": logging.DEBUG,
    "debug": logging.DEBUG,
    "info": logging.INFO,
    "perf": logging.INFO,
    "suggestion": logging.INFO,
    "warning": logging.WARNING,
    "error": logging.ERROR,
}
LEVELS = (*_PYTHON_LEVELS, "quiet")


@dataclass(frozen=True)
class Record:
    """One message from the loader, a layer or an adapter."""

    message: str
    level: str
    """The level's name as `verbosity` spells it, such as "error"."""
    component: str
    """What logged the record, such as "LOADER" or "OPENCL"."""
    time: float
    """Seconds since 1970."""
    thread: int
    """The thread that logged, as `threading.get_native_id` numbers it."""
    file: str | None
    """The place in Urchin's source, or None for a record of Intel's adapters."""
    line: int

    @property
    def levelno(self) -> int:
        """The level in `logging`."""
        return _PYTHON_LEVELS[self.level]

    def __str__(self) -> str:
        return f"<{self.component}>[{self.level.upper()}]: {self.message}"


class Records(UserList[Record]):
    """A list of records, oldest first, that is up to date whenever it is read."""

    log_file: Path | None = None
    """The file that the block made in its `log_dir`."""

    def __init__(
        self, records: Iterable[Record] = (), refresh: Callable[[], None] = lambda: None
    ) -> None:
        self._records = list(records)
        self._refresh = refresh

    def _receive(self, record: Record) -> None:
        self._records.append(record)

    @property
    def data(self) -> list[Record]:
        self._refresh()
        return self._records

    @data.setter
    def data(self, records: list[Record]) -> None:
        self._records = records

    def __iter__(self) -> Iterator[Record]:
        # Iterate over a snapshot. Otherwise a loop whose body causes new records would never end.
        return iter(self.data.copy())

    def __copy__(self) -> "Records":
        return Records(self)

    def __reduce__(self) -> tuple[type["Records"], tuple[list[Record]]]:
        return Records, (list(self),)
