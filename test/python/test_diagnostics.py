"""`urchin.diagnostics`, with the build's loader in this process."""

import copy
import ctypes
import importlib
import logging
import os
import pickle
import threading
import time

import pytest

from interpreters import LOADER, PACKAGES, output


@pytest.fixture
def urchin(build, monkeypatch):
    monkeypatch.syspath_prepend(build / PACKAGES)
    return importlib.import_module("urchin")


@pytest.fixture
def loader(build):
    """Its calls keep the GIL."""
    return ctypes.PyDLL(build / LOADER)


@pytest.fixture
def handler():
    """Runs the test's `action` for each record."""
    made = logging.Handler()
    made.emit = lambda record: made.action(record)
    logging.getLogger("urchin").addHandler(made)
    yield made
    logging.getLogger("urchin").removeHandler(made)


def start_and_stop(loader):
    """Logs at the level info."""
    loader.urLoaderInit(0, None)
    loader.urLoaderTearDown()


def functions(records):
    return [record.message.split()[0] for record in records]


def test_records_are_there_at_once_and_stay(urchin, loader):
    loader.urEventRetain(None)
    with urchin.diagnostics() as records:
        assert records == []
        before = time.time()
        loader.urQueueFinish(None)
        (record,) = records
        loader.urQueueFlush(None)
    loader.urEventRelease(None)

    assert functions(records) == ["urQueueFinish", "urQueueFlush"]
    assert (record.level, record.levelno, record.component) == ("error", logging.ERROR, "LOADER")
    assert record.thread == threading.get_native_id()
    assert before <= record.time <= time.time()
    assert record.file
    assert str(record) == f"<LOADER>[ERROR]: {record.message}"


def test_records_behave_as_a_list(urchin, loader):
    with urchin.diagnostics() as records:
        loader.urQueueFinish(None)
        copies = [records[:], copy.copy(records), pickle.loads(pickle.dumps(records))]
        for _ in records:
            loader.urQueueFlush(None)
        assert len(records) == 2
        assert copies == [[records[0]]] * 3
        assert "urQueueFlush" in str(records)
        loader.urQueueFlush(None)
        records.clear()
        assert not records


def test_logging_gets_what_verbosity_asks_for(urchin, loader, caplog):
    with urchin.diagnostics("info") as records:
        start_and_stop(loader)
        loader.urQueueFinish(None)
    assert {"info", "error"} <= {record.level for record in records}
    assert caplog.record_tuples == [
        (f"urchin.{record.component.lower()}", record.levelno, record.message) for record in records
    ]


def test_a_level_on_the_logger_is_honoured(urchin, loader, caplog):
    with caplog.at_level(logging.ERROR, "urchin"):
        caplog.handler.setLevel(logging.NOTSET)
        with urchin.diagnostics("info"):
            start_and_stop(loader)
            loader.urQueueFinish(None)
    assert functions(caplog.records) == ["urQueueFinish"]


def test_logging_does_not_wait_for_the_end_of_the_block(urchin, loader, handler):
    arrived = threading.Event()
    handler.action = lambda record: arrived.set()
    with urchin.diagnostics():
        loader.urQueueFinish(None)
        assert arrived.wait(60)


def test_nesting_logs_each_record_once_and_restores_the_level(urchin, loader, caplog):
    with urchin.diagnostics("error") as outer:
        with urchin.diagnostics("info") as inner:
            start_and_stop(loader)
            loader.urQueueFinish(None)
        assert sorted(caplog.messages) == sorted(record.message for record in inner)
        caplog.clear()
        start_and_stop(loader)
        loader.urQueueFlush(None)
    assert len(inner) > 1
    assert functions(outer) == ["urQueueFinish", "urQueueFlush"]
    assert functions(caplog.records) == ["urQueueFlush"]


def test_blocks_may_end_out_of_order_as_those_of_threads_do(urchin, loader, caplog):
    first, second = urchin.diagnostics(), urchin.diagnostics()
    first.__enter__()
    with second:
        loader.urQueueFinish(None)
        first.__exit__(None, None, None)
        loader.urQueueFlush(None)
    assert functions(caplog.records) == ["urQueueFinish", "urQueueFlush"]


def test_an_exception_leaves_nothing_behind(urchin, loader, caplog, tmp_path):
    def state():
        return threading.enumerate(), os.listdir("/proc/self/fd"), logging.getLogger("urchin").level

    before = state()
    with pytest.raises(KeyError), urchin.diagnostics(log_dir=tmp_path) as records:
        raise KeyError(loader.urQueueFinish(None))
    loader.urQueueFlush(None)
    assert functions(records) == functions(caplog.records) == ["urQueueFinish"]
    assert state() == before


def test_each_block_writes_its_own_file(urchin, loader, tmp_path):
    with urchin.diagnostics(log_dir=tmp_path) as outer:
        loader.urQueueFinish(None)
        with urchin.diagnostics(log_dir=str(tmp_path)) as inner:
            loader.urQueueFlush(None)
    assert set(tmp_path.iterdir()) == {outer.log_file, inner.log_file}
    for records, count in ((outer, 2), (inner, 1)):
        assert len(records) == count
        assert records.log_file.read_text().splitlines() == [str(record) for record in records]


@pytest.mark.parametrize(("verbosity", "count"), [(" WARN ", 1), ("Error", 1), ("quiet", 0)])
def test_verbosity_as_people_type_it(urchin, loader, verbosity, count):
    with urchin.diagnostics(verbosity) as records:
        loader.urQueueFinish(None)
    assert len(records) == count


@pytest.mark.parametrize("verbosity", ["loud", "", None, 30])
def test_a_bad_verbosity(urchin, verbosity):
    with pytest.raises(ValueError, match=f"{verbosity!r} is not a level.*warning"):
        urchin.diagnostics(verbosity)


@pytest.mark.parametrize("folder", ["/absent", "", __file__])
def test_a_missing_folder(urchin, folder):
    with pytest.raises(ValueError, match="is not an existing folder"):
        urchin.diagnostics(log_dir=folder)


def test_a_native_thread_logs_while_the_gil_is_held(build):
    code = """
        import ctypes
        libc, thread = ctypes.PyDLL(None), ctypes.c_void_p()
        with urchin.diagnostics() as records:
            for _ in range(100):
                libc.pthread_create(ctypes.byref(thread), None, libc.urQueueFinish, None)
                libc.pthread_join(thread, None)
        print(len(records), os.getpid() in {record.thread for record in records})
    """
    assert output(code, PYTHONPATH=build / PACKAGES) == ["100 False"]


def test_records_can_be_read_under_a_handlers_lock(urchin, loader, handler):
    handler.action = lambda record: None
    reached = threading.Event()
    handler.addFilter(lambda record: reached.set() or True)
    with urchin.diagnostics() as records, handler.lock:
        loader.urQueueFinish(None)
        assert reached.wait(60)
        assert len(records) == 1


def test_a_fork_waits_for_a_record_that_is_being_written(build):
    code = """
        import ctypes, logging, threading, time
        stream, writing = threading.Lock(), threading.Event()
        class Slow(logging.Handler):
            def emit(self, record):
                with stream:
                    writing.set()
                    time.sleep(0.2)
        logging.getLogger("urchin").addHandler(Slow())
        with urchin.diagnostics():
            ctypes.CDLL(None).urQueueFinish(None)
            writing.wait()
            if not (child := os.fork()):
                os._exit(stream.locked())
            print(os.waitpid(child, 0)[1])
    """
    assert output(code, PYTHONPATH=build / PACKAGES) == ["0"]


def test_a_forked_child_leaves_the_parents_block_alone(build, tmp_path):
    code = f"""
        import ctypes
        with urchin.diagnostics(log_dir={str(tmp_path)!r}) as records:
            ctypes.CDLL(None).urQueueFinish(None)
            if child := os.fork():
                assert os.waitpid(child, 0)[1] == 0
            else:
                ctypes.CDLL(None).urQueueFlush(None)
        if child:
            print(records.log_file.read_text(), end="")
    """
    (line,) = output(code, PYTHONPATH=build / PACKAGES)
    assert "urQueueFinish" in line
