"""`diagnostics`: hands the loader's records to a list, a file and `logging`."""

import logging
import os
import tempfile
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import IO

from ._activation import ActivationError, active_loader, release_of
from ._records import LEVELS, Record, Records
from ._releases import has_own_loader
from ._subscription import Subscription

_SYNONYMS = {"warn": "warning", "off": "quiet", "none": "quiet"}
# The delivering thread's wait needs a timeout: a reader of `records` can drain the queue before
# that thread wakes, and the drained records must still be sent to `logging`.
_LONGEST_WAIT_MS = 200
# A fork waits only this long for the locks, as a logging handler that holds one may itself be
# waiting for the forking thread.
_LONGEST_FORK_DELAY_S = 2


def _log(record: Record) -> None:
    package = logging.getLogger("urchin")
    logger = package.getChild(record.component.lower())
    # The root logger's level is ignored, or it would hide records that `verbosity` asked for.
    if record.levelno < (logger.level or package.level) or record.levelno <= logger.manager.disable:
        return
    entry = logger.makeRecord(
        logger.name, record.levelno, record.file or "", record.line, record.message, (), None
    )
    entry.created, entry.msecs, entry.thread = record.time, record.time % 1 * 1000, record.thread
    logger.handle(entry)


class _Block:
    """The state of one `with diagnostics()` block."""

    def __init__(self, level: int, subscription: Subscription, file: IO[str] | None) -> None:
        self.level = level
        self.subscription = subscription
        self.file = file
        self.records = Records(refresh=lambda: _open_blocks.collect())
        self.records.log_file = Path(file.name) if file else None


class _OpenBlocks:
    """The process's open blocks, oldest first, and the records not yet sent to `logging`."""

    def __init__(self) -> None:
        self._blocks: list[_Block] = []
        self._unlogged: deque[Record] = deque()
        # Never held while a logging handler runs: the handler may read `records`, which locks it.
        self._collecting = threading.RLock()
        self._logging = threading.RLock()
        self._paused = threading.local()

    def add(self, block: _Block) -> None:
        with self._collecting:
            self._blocks.append(block)

    def remove(self, block: _Block) -> None:
        with self._collecting:
            try:
                self.collect()
            finally:
                self._blocks.remove(block)

    def collect(self) -> None:
        """Moves the loader's queued records into each block's list and file."""
        with self._collecting:
            now = time.time()
            # Every block gets its own copy of a record. So that `logging` sees a record once, a
            # block passes on only the levels that no older block collects.
            logged_from = len(LEVELS)
            for block in self._blocks:
                while record := block.subscription.take():
                    block.records._receive(record)
                    if LEVELS.index(record.level) < logged_from:
                        self._unlogged.append(record)
                    if block.file:
                        block.file.write(f"{record}\n")
                    # Stop at newer records, or a thread that logs fast could keep this loop going.
                    if record.time > now:
                        break
                logged_from = min(logged_from, block.level)

    def log(self) -> None:
        """Sends the collected records to `logging`."""
        with self._logging:
            for _ in range(len(self._unlogged)):
                if self._unlogged:
                    _log(self._unlogged.popleft())

    def pause(self) -> None:
        """Waits until no other thread is writing a record, and keeps it so until `resume`."""
        locks = self._logging, self._collecting
        self._paused.locks = [each for each in locks if each.acquire(timeout=_LONGEST_FORK_DELAY_S)]

    def resume(self) -> None:
        for lock in self._paused.locks:
            lock.release()


_open_blocks = _OpenBlocks()


def _forget_the_parents_blocks() -> None:
    global _open_blocks
    _open_blocks = _OpenBlocks()


# The delivering threads are paused across a fork. The child does not have them, so a stream that
# one of them was writing would stay locked there.
os.register_at_fork(
    before=lambda: _open_blocks.pause(),
    after_in_parent=lambda: _open_blocks.resume(),
    after_in_child=_forget_the_parents_blocks,
)


@contextmanager
def _delivering(open_blocks: _OpenBlocks, subscription: Subscription) -> Iterator[None]:
    """Delivers records as they come, so that they are seen even if the program then hangs."""
    stop = threading.Event()

    def deliver() -> None:
        while not stop.is_set():
            subscription.wait(_LONGEST_WAIT_MS)
            open_blocks.collect()
            open_blocks.log()

    thread = threading.Thread(target=deliver, name="urchin.diagnostics", daemon=True)
    try:
        thread.start()
        yield
    finally:
        stop.set()
        subscription.wake()
        if thread.is_alive():
            thread.join()


def _new_file(folder: Path) -> IO[str]:
    prefix = f"urchin-{os.getpid()}-"
    return tempfile.NamedTemporaryFile(
        "w", buffering=1, encoding="utf-8", prefix=prefix, suffix=".log", dir=folder, delete=False
    )


@contextmanager
def _block(level: int, folder: Path | None) -> Iterator[Records]:
    loader, open_blocks = active_loader(), _open_blocks
    if (release := release_of(loader)) and has_own_loader(release):
        raise ActivationError(
            f"the libsycl of DPC++ {release} has a loader linked in, so its records do not reach "
            "urchin.diagnostics(). Set UR_LOG=level:warning to have them printed."
        )
    with ExitStack() as stack:
        file = stack.enter_context(_new_file(folder)) if folder else None
        subscription = Subscription(loader, level)
        stack.callback(subscription.close)
        block = _Block(level, subscription, file)
        open_blocks.add(block)
        stack.callback(open_blocks.log)
        stack.callback(open_blocks.remove, block)
        stack.enter_context(_delivering(open_blocks, subscription))
        try:
            yield block.records
        finally:
            if open_blocks is not _open_blocks:  # In a forked child.
                stack.pop_all()


def diagnostics(
    verbosity: str = "warning", log_dir: str | os.PathLike[str] | None = None
) -> AbstractContextManager[Records]:
    """Collects what any thread logs during a `with` block, and sends it to `logging`.

    Blocks nest. Entering one activates Urchin, as `activate` does.

    Args:
        verbosity: The least level to collect: trace, debug, info, perf, suggestion, warning, error
            or quiet.
        log_dir: A folder in which the block also writes its records to a new file.

    Raises:
        ValueError: `verbosity` is not a level, or `log_dir` is not a folder.
    """
    name = verbosity.strip().lower() if isinstance(verbosity, str) else ""
    name = _SYNONYMS.get(name, name)
    if name not in LEVELS:
        raise ValueError(f"verbosity {verbosity!r} is not a level; use one of {', '.join(LEVELS)}")
    if log_dir is not None and not os.path.isdir(log_dir):
        raise ValueError(f"log_dir {os.fspath(log_dir)!r} is not an existing folder")
    return _block(LEVELS.index(name), None if log_dir is None else Path(log_dir))
