"""`urchin trace`, on a Python program that calls the preloaded loader."""

import json
import os
import re
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

PRELUDE = """
import ctypes, os, signal, sys, threading
ur = ctypes.CDLL(None)
ur.urLoaderInit(0, None)
def count_adapters():
    ur.urAdapterGet(0, None, ctypes.byref(ctypes.c_uint32()))
"""
WORK = "count_adapters(); count_adapters(); ur.urQueueFinish(None)"


@pytest.fixture
def start(build, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()

    def started(*words, code=None, variables=None, **options):
        program = [] if code is None else ["--", sys.executable, "-uc", PRELUDE + code]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        return subprocess.Popen(
            [build / "bin/urchin", "trace", *words, *program],
            env={"PATH": os.defpath, "TMPDIR": scratch} | (variables or {}),
            cwd=tmp_path,
            text=True,
            **pipes | options,
        )

    return started


@pytest.fixture
def trace(start, tmp_path):
    def finished(*words, status=0, **options):
        with start(*words, **options) as process:
            out, err = process.communicate(timeout=60)
        assert process.returncode == status, err
        assert not any((tmp_path / "scratch").iterdir())
        return out, err

    return finished


def called(text):
    return re.findall(r"\] (ur\w+)\(", text)


def events(text, phase):
    return [event for event in json.loads(text)["traceEvents"] if event["ph"] == phase]


def rows(table):
    lines = table[table.index("Function") :].splitlines()[1:]
    return {name: [float(n) for n in numbers] for name, *numbers in map(str.split, lines)}


def test_help_has_examples(trace):
    assert "Examples:\n  urchin trace -- " in trace("--help")[0]


def test_text_has_arguments_results_and_times(trace):
    out, err = trace(code=WORK)
    line = r"^ +\d+\.\d{6} \[\d+/\d+\] urAdapterGet\(\.NumEntries = 0, .*\) -> UR_RESULT_SUCCESS"
    assert len(re.findall(line + r" \(\d+\.\d+ us\)$", out, re.MULTILINE)) == 2
    assert re.search(r"urQueueFinish\(.*\) -> UR_RESULT_ERROR_INVALID_NULL_HANDLE", out)
    assert (out + err).count("urQueueFinish failed") == 1


def test_a_file_is_replaced_and_gets_the_records_too(trace, tmp_path):
    (tmp_path / "a b.txt").write_text("stale\n" * 1000)
    assert trace("--file", "a b.txt", code=WORK + "; print('own')")[0] == "own\n"
    text = (tmp_path / "a b.txt").read_text()
    assert called(text)[-3:] == ["urAdapterGet", "urAdapterGet", "urQueueFinish"]
    assert "<LOADER>[ERROR]: urQueueFinish failed" in text
    assert "stale" not in text


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [("Queue", ["urQueueFinish"]), ("^urAdapterGet$|Event", ["urAdapterGet"] * 2), ("SUCC", [])],
)
def test_the_filter_searches_names(trace, pattern, expected):
    assert called(trace("--filter", pattern, code=WORK)[0]) == expected


def test_json_is_alone_on_stdout_with_a_track_a_thread(trace):
    code = "threading.Thread(target=count_adapters).start(); ur.urQueueFinish(None); print('own')"
    out, err = trace("--json", code=code)
    calls = {event["name"]: event for event in events(out, "X")}
    first, second = calls["urQueueFinish"], calls["urAdapterGet"]
    assert first["pid"] == second["pid"] == first["tid"] != second["tid"]
    assert first["args"]["result"] == "UR_RESULT_ERROR_INVALID_NULL_HANDLE"
    (mark,) = events(out, "i")
    assert mark["name"].startswith("urQueueFinish failed")
    assert mark["tid"] == first["tid"]
    assert 0 < first["ts"] <= mark["ts"]
    assert "own" in err.splitlines()


def test_a_program_without_calls_gives_an_empty_timeline(trace):
    assert json.loads(trace("--json", "--", "true")[0])["traceEvents"] == []


def test_the_summary_agrees_with_the_timeline(trace, tmp_path):
    table = rows(trace("--summary", "--json", "--file", "t.json", code=WORK)[0])
    calls = events((tmp_path / "t.json").read_text(), "X")
    times = [call["dur"] for call in calls if call["name"] == "urAdapterGet"]
    expected = [2, 0, sum(times), sum(times) / 2, max(times)]
    assert table["urAdapterGet"] == pytest.approx(expected, abs=0.002)
    assert table["urQueueFinish"][:2] == [1, 1]
    totals = [row[2] for row in table.values()]
    assert totals == sorted(totals, reverse=True)


def test_the_summary_stays_out_of_json_on_stdout(trace):
    out, err = trace("--summary", "--json", "--filter", "Queue", code=WORK)
    assert [event["name"] for event in events(out, "X")] == list(rows(err)) == ["urQueueFinish"]


def test_no_call_of_many_processes_is_lost(trace):
    code = "child = os.fork()\nfor _ in range(5000): count_adapters()\nif child: os.wait()"
    out, err = trace("--summary", code=code)
    assert (rows(out)["urAdapterGet"][0], called(out), err) == (10000, [], "")


def test_the_exit_status_is_the_programs(trace):
    ignoring = {"preexec_fn": lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN)}
    trace("--", "sh", "-c", "exit 42", status=42, **ignoring)


def test_a_crash_leaves_valid_json(trace):
    code = "count_adapters(); os.kill(os.getpid(), signal.SIGKILL)"
    out, err = trace("--json", code=code, status=-signal.SIGKILL)
    assert (events(out, "X")[-1]["name"], err) == ("urAdapterGet", "")


def test_a_files_name_has_the_process_and_the_rank(trace, tmp_path):
    code = WORK + "; print(os.getpid())"
    process = trace("--file", "%p-%r-%%p", code=code, variables={"PMI_RANK": "7"})[0].strip()
    assert f"[{process}/{process}] urAdapterGet(" in (tmp_path / f"{process}-7-%p").read_text()


# Each call's line takes 64 KiB, so a few hundred fill the backlog.
LARGE_CALLS = """
def large_calls(count):
    for _ in range(count): ur.urProgramBuild(None, None, b"x" * 65536)
"""
QUIET = {"UR_DISABLE_LOGS": "1"}


def test_a_trace_longer_than_the_backlog_is_whole(trace):
    out, err = trace("--summary", code=LARGE_CALLS + "large_calls(300)", variables=QUIET)
    assert (rows(out)["urProgramBuild"][0], err) == (300, "")


def test_calls_that_nobody_reads_are_dropped_and_counted(start):
    code = LARGE_CALLS + "large_calls(300); print('done', file=sys.stderr)"
    with start(code=code, variables=QUIET) as process:
        assert process.stderr.readline() == "done\n"
        out, err = process.communicate(timeout=60)
    lost = int(re.search(r"the trace lacks (\d+) calls", err)[1])
    assert 0 < lost == 300 - called(out).count("urProgramBuild")
    assert process.returncode == 125


def test_a_signal_ends_a_trace_that_nobody_reads(start):
    code = LARGE_CALLS + "large_calls(9); print('done', file=sys.stderr)"
    with start(code=code, variables=QUIET) as process:
        assert process.stderr.readline() == "done\n"
        process.terminate()
        assert process.wait(60) == -signal.SIGTERM
        assert "the trace is cut short" in process.stderr.read()


# It prints each signal that it gets. SIGRTMAX comes last, since lower numbers are taken first.
SHOW_SIGNALS = """
wanted = signal.valid_signals()
signal.pthread_sigmask(signal.SIG_BLOCK, wanted)
print("ready")
while (number := signal.sigtimedwait(wanted, 60).si_signo) != signal.SIGRTMAX: print(number)
"""


@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_the_program_gets_each_signal_once(start, send):
    names = "TERM", "INT", "XCPU", "SEGV", "WINCH", "CHLD", "TSTP", "CONT", "RTMIN", "RTMIN"
    with start("--filter", "none", code=SHOW_SIGNALS, start_new_session=True) as process:
        assert process.stdout.readline() == "ready\n"
        for number in (signal.Signals[f"SIG{name}"] for name in names):
            send(process.pid, number)
            assert process.stdout.readline() == f"{number.value}\n"
        process.send_signal(signal.SIGRTMAX)
        assert (process.stdout.read(), process.wait()) == ("", 0)


def test_a_program_in_a_group_of_its_own_gets_the_groups_signals(start):
    code = "os.setpgid(0, 0)" + SHOW_SIGNALS
    with start("--filter", "none", code=code, start_new_session=True) as process:
        assert process.stdout.readline() == "ready\n"
        os.killpg(process.pid, signal.SIGRTMAX)
        assert process.wait() == 0


@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_it_is_suspended_and_continued_with_the_program(start, send):
    code = "print(os.getpid()); input()"
    with start("--filter", "none", code=code, preexec_fn=os.setpgrp) as process:
        program = int(process.stdout.readline())
        send(process.pid, signal.SIGTSTP)
        assert os.waitid(os.P_PID, process.pid, os.WSTOPPED).si_status == signal.SIGTSTP
        assert "(stopped)" in Path(f"/proc/{program}/status").read_text()
        send(process.pid, signal.SIGCONT)
        process.communicate("\n", timeout=60)
    assert process.returncode == 0


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_text_is_live_and_signals_reach_the_program(start, number):
    code = f"""
signal.pthread_sigmask(signal.SIG_BLOCK, [{number}])
count_adapters()
sys.exit(signal.sigtimedwait([{number}], 60).si_signo)
"""
    with start("--filter", "AdapterGet$", code=code) as process:
        assert called(process.stdout.readline()) == ["urAdapterGet"]
        process.send_signal(number)
        assert process.wait() == number


def test_a_closed_pipe_ends_the_program(start):
    code = "signal.signal(signal.SIGPIPE, signal.SIG_DFL); signal.alarm(60)\n"
    with start(code=code + "while True: count_adapters()") as process:
        process.stdout.close()
        assert process.wait() == -signal.SIGPIPE


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["--filter", "ur(", "--file", "ran"], 2, "--filter: 'ur(' is not a regular expression"),
        (["--file", "absent/t"], 125, "cannot write the trace to 'absent/t': No such file"),
        (["--file", ""], 125, "cannot write the trace to ''"),
        (["--jsno"], 2, "--jsno"),
    ],
)
def test_mistakes_are_refused_before_the_program_starts(trace, tmp_path, words, status, message):
    assert message in trace(*words, "--", "touch", "ran", status=status)[1]
    assert not (tmp_path / "ran").exists()


def test_a_full_disk_is_reported(trace):
    assert "No space left on device" in trace("--file", "/dev/full", code=WORK, status=125)[1]


def test_a_file_size_limit_on_the_output_leaves_the_program_running(start, tmp_path):
    # The program's own limit is lifted again, so that only the tool meets one.
    code = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (-1, -1))\n"
    code += f"{WORK}\nwhile not os.path.getsize('out'): pass\nprint(input())"

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))

    with start("--file", "out", code=code, preexec_fn=limit) as process:
        out, err = process.communicate("alive\n", timeout=60)
    assert (process.returncode, out) == (125, "alive\n")
    assert "cannot write the trace to 'out': File too large" in err


def test_a_program_with_no_files_to_spare_loses_no_call(trace):
    code = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1, -1))\n"
    out, err = trace(code=code + "os.closerange(3, 1000); count_adapters()")
    assert (called(out)[-1], err) == ("urAdapterGet", "")


def test_a_named_pipe_that_closes_leaves_the_program_running(start, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    # The program goes on for long enough that the tool meets the closed pipe.
    code = f"signal.signal(signal.SIGPIPE, signal.SIG_DFL); input(); {WORK}\n"
    code += LARGE_CALLS + "large_calls(300)"
    with start("--file", "pipe", code=code, variables=QUIET) as process:
        (tmp_path / "pipe").open().close()
        process.communicate("\n", timeout=60)
    assert process.returncode == 0


def test_a_program_that_cannot_start(trace):
    message = "urchin: cannot run 'absent': not found on PATH\n"
    assert trace("--", "absent", status=127) == ("", message)
