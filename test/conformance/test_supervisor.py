"""A crash or a hang costs urchin-conformance only that case. The cases are in mishaps.cpp."""

import json
import os
import re
import resource
import signal
import subprocess
from xml.etree import ElementTree

import pytest

GOOD = "--gtest_filter=First.*:Last.*"
WITH_A_CRASH = "--gtest_filter=First.*:Bad.Crashes:Last.*"
CRASH = "Bad.Crashes (crashed with signal 11, Segmentation fault)"
SKIP = 'it is "odd" & <rare>'
MISHAPS = {
    "crash": "crashed with signal 6, Aborted",
    "hang": "passed the time limit of 3 s",
    "exit": "exited with status 66",
}


class Run:
    def __init__(self, process):
        # This also waits for any process that is left behind with the pipe.
        self.text = process.communicate(timeout=120)[0]
        self.status = process.returncode
        counts = re.findall(r"^Conformance: (.*)", self.text, re.MULTILINE)
        self.counts = "; ".join(counts)
        self.failed = re.findall(r"^  failed: (.*)", self.text, re.MULTILINE)


@pytest.fixture
def start(build, tmp_path):
    def prepare():
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    def start(*options, **variables):
        return subprocess.Popen(
            # By its bare name, as an installed suite is run.
            ["conformance-mishaps", *options],
            env={
                "PATH": f"{build}/test/conformance",
                "UR_ADAPTERS_FORCE_LOAD": build / "lib/libur_adapter_opencl.so.0",
                "OCL_ICD_VENDORS": build / "test/drivers/vendors",
                "URCHIN_CONFIG": os.devnull,
                **variables,
            },
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            preexec_fn=prepare,
            start_new_session=True,
        )

    return start


@pytest.fixture
def run(start):
    return lambda *options, **variables: Run(start(*options, **variables))


def test_a_good_run_needs_one_worker(run):
    done = run(GOOD)
    assert (done.status, done.counts) == (0, "3 passed, 0 failed, 2 skipped")
    assert done.text.count("Loader:") == 1


def test_a_lost_device_costs_only_its_case(run):
    done = run("--gtest_filter=Lost.*")
    assert (done.status, done.counts) == (1, "1 passed, 1 failed, 0 skipped")
    assert done.failed == ["Lost.LosesTheDevice"]


def test_each_mishap_costs_only_its_case(run):
    done = run("--gtest_filter=First.*:Bad.*:Last.*", "--time-limit=3")
    assert (done.status, done.counts) == (1, "3 passed, 4 failed, 2 skipped")
    assert done.failed == [
        "Bad.Fails",
        CRASH,
        "Bad.Hangs (passed the time limit of 3 s)",
        "Bad.Exits (exited with status 0)",
    ]
    assert f"  2 skipped: {SKIP}\n" in done.text
    assert done.text.count("Loader:") == 4


def test_a_hanging_death_test_is_not_left_behind(run):
    done = run("--gtest_filter=Child.Hangs", "--time-limit=3")
    assert done.failed == ["Child.Hangs (passed the time limit of 3 s)"]


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_mishap_in_discovery(run, mishap):
    done = run(GOOD, "--time-limit=3", MISHAP_IN_DISCOVERY=mishap, MISHAP_WORKERS="1")
    assert (done.status, done.failed) == (1, [f"Worker.Discovery ({MISHAPS[mishap]})"])


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_mishap_at_exit(run, mishap):
    done = run(GOOD, "--time-limit=3", MISHAP_AT_EXIT=mishap)
    assert (done.status, done.failed) == (1, [f"Worker.Exit ({MISHAPS[mishap]})"])
    assert done.counts.startswith("3 passed")


def test_a_crash_between_cases(run):
    done = run(GOOD, MISHAP_BETWEEN_CASES="crash")
    assert done.failed == [f"Worker.BetweenCases ({MISHAPS['crash']})"]
    assert (done.status, done.counts) == (1, "3 passed, 1 failed, 2 skipped")


def test_a_driver_that_recovers_late(run):
    done = run(WITH_A_CRASH, MISHAP_IN_DISCOVERY="crash", MISHAP_WORKERS="23")
    assert done.counts == "3 passed, 3 failed, 2 skipped"


def test_a_driver_that_never_recovers(run):
    done = run(WITH_A_CRASH, MISHAP_IN_DISCOVERY="crash", MISHAP_WORKERS="23456789")
    assert (done.status, done.counts) == (1, "1 passed, 7 failed, 1 skipped")
    assert sum("(not run" in line for line in done.failed) == 3


def test_no_device_is_a_failure(run):
    done = run(ONEAPI_DEVICE_SELECTOR="!*:*")
    assert (done.status, done.counts) == (1, "")
    assert done.text.count("No device found") == 1


@pytest.mark.parametrize("order", [[], ["--gtest_shuffle", "--gtest_random_seed=7"]])
def test_each_round_is_counted(run, order):
    done = run(WITH_A_CRASH, "--gtest_repeat=3", *order)
    assert (done.counts, done.failed) == ("9 passed, 3 failed, 6 skipped", [CRASH] * 3)


def test_shards_run_each_case_once(run):
    runs = [run(WITH_A_CRASH, GTEST_TOTAL_SHARDS="2", GTEST_SHARD_INDEX=i) for i in "01"]
    started = re.findall(r"\[ RUN +\] (.*)", runs[0].text + runs[1].text)
    assert len(started) == len({*started}) == 6


def test_fail_fast_stops_at_a_crash(run):
    done = run(WITH_A_CRASH, "--gtest_fail_fast")
    assert (done.status, done.counts) == (1, "1 passed, 1 failed, 1 skipped")
    assert "  3 not run\n" in done.text


def test_reports_cover_all_workers(run, tmp_path):
    cases = "--gtest_filter=First.*:Bad.Fails:Bad.Crashes:Last.*"
    run(cases, "--gtest_output=xml")
    root = ElementTree.parse(tmp_path / "test_detail.xml").getroot()
    assert (root.get("tests"), root.get("failures")) == ("7", "2")
    assert [each.get("message") for each in root.iter("skipped")] == [SKIP] * 2
    assert "signal 11" in root.find("*/testcase[@name='Crashes']/failure").get("message")

    run(cases, GTEST_OUTPUT="json:new/")
    report = json.loads((tmp_path / "new/conformance-mishaps.json").read_text())
    found = {case["name"]: case for suite in report["testsuites"] for case in suite["testsuite"]}
    assert (report["tests"], report["failures"]) == (7, 2)
    assert "a wrong \\ byte: ?" in found["Fails"]["failures"][0]["failure"]
    assert found["IsSkipped"]["skipped"] == [{"message": SKIP}]


def start_a_hang(start):
    process = start("--gtest_filter=First.*:Bad.Hangs:Last.*", "--time-limit=0")
    assert any(line.startswith("hanging in") for line in process.stdout)
    return process


@pytest.mark.parametrize(
    ("send", "number"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)]
)
def test_an_interrupted_run_says_how_far_it_came(start, send, number):
    process = start_a_hang(start)
    send(process.pid, number)
    done = Run(process)
    assert (done.status, done.counts) == (-number, "1 passed, 1 failed, 1 skipped")
    assert done.failed[0].startswith(f"Bad.Hangs (interrupted by signal {number:d}")
    assert "  3 not run\n" in done.text


def test_the_worker_dies_with_a_killed_supervisor(start):
    process = start_a_hang(start)
    process.kill()
    assert Run(process).status == -signal.SIGKILL


def test_one_process_leaves_a_crash_to_the_debugger(run):
    assert run(WITH_A_CRASH, "--one-process").status == -signal.SIGSEGV
    assert run("--gtest_filter=Bad.Fails", "--gtest_break_on_failure").status == -signal.SIGTRAP
    done = run("--gtest_filter=First.*:Bad.Fails", "--one-process")
    assert (done.status, done.counts) == (1, "1 passed, 1 failed, 1 skipped")


def test_a_listing_runs_nothing(run):
    done = run("--gtest_list_tests")
    assert (done.status, done.counts, done.text.count("  Crashes\n")) == (0, "", 1)


def test_help_needs_no_driver(run):
    done = run("--help", MISHAP_IN_DISCOVERY="crash", MISHAP_WORKERS="1")
    assert done.status == 0
    assert "--time-limit=" in done.text
    assert "--gtest_filter=" in done.text


@pytest.mark.parametrize(
    "option",
    [
        "--time-limt=3",
        "--time-limit=",
        "--time-limit=-1",
        "--time-limit=3s",
        "--delay-rounds=many",
        "--gtest_output=yaml",
        "--gtest_output=xml:.",
    ],
)
def test_a_bad_option_is_refused_at_once(run, option):
    done = run(option)
    assert (done.status, done.text.count("\n")) == (2, 1)


def test_data_is_judged_unless_the_option_says_not_to(run):
    assert run("--gtest_filter=Data.*").failed == ["Data.IsWrong", "Data.ComesFromACallThatFails"]
    done = run("--gtest_filter=Data.*", "--ignore-data")
    assert done.failed == ["Data.ComesFromACallThatFails"]
    assert "data was not checked" in done.text
