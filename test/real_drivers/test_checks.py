"""Runs the suites of urchin-real-checks, each in a process of its own, on Urchin and on Intel's."""

import re
from fnmatch import fnmatch

import pytest

from intel_gpu import RING_NEVER_STOPS, Target

NO_PEER_ACCESS = {"ForceZeDeviceCanAccessPerReturnValue": "0"}
# The driver then crashes on a record of an allocation that it has freed.
POISONED_HEAP = {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=0", "MALLOC_PERTURB_": "165"}

# The cases that no runtime can pass on this driver, each with the targets where it is left out.
DRIVER_FAILS = {
    # Its waits cover the engine's latest work: on OpenCL, and for the counter-based events that an
    # in-order list needs on Lunar Lake.
    "UnrelatedWork.*": ["*-opencl", "lnl-level_zero"],
}
# Those that Intel's runtime fails. Urchin is held to them.
INTEL_FAILS = {
    # It passes a value of any size to the driver, which takes it.
    "Arguments.AValueAboveTheDevicesLimitIsRefused/*": ["*"],
    # Its first adapter's finish waits for the engine's latest work.
    "UnrelatedWork.AFinishLeavesOutAnotherQueuesKernel/OutOfOrder": ["dg2-*", "pvc*"],
    # A large copy overtakes a barrier that has no event.
    "Completion.AWaitCoversWhatIsOrderedBeforeItsEvent/OutOfOrder": ["bmg-level_zero*"],
    # The query returns when the kernel ends.
    "Blocking.AStatusQueryReturnsOnAProfilingQueue/*": ["bmg-level_zero", "lnl-level_zero"],
    # Each allocation becomes a buffer object.
    "Memory.*": ["pvc*-opencl"],
    # Its second adapter offers host tasks, which hold the engine.
    "HostTasks.*": ["bmg-level_zero", "lnl-level_zero"],
}


def cases_on(target, table):
    return [case for case, where in table.items() if any(fnmatch(str(target), at) for at in where)]


@pytest.fixture(params=["urchin", "intel"])
def expect_pass(request, rig, urchin, intel, wheels):
    def run(target, suite, variables=None, release=None):
        ours = request.param == "urchin"
        program, runtime = "urchin-real-checks", urchin if ours else intel
        if release:
            program += f"-{release}"
            runtime = urchin / "urchin" / release if ours else wheels / f"wheels-{release}/lib"
        left_out = cases_on(target, DRIVER_FAILS) + cases_on(target, {} if ours else INTEL_FAILS)
        if f"{suite}.*" in left_out:
            pytest.skip(f"{suite}: DRIVER_FAILS or INTEL_FAILS says why")
        options = [f"--gtest_filter={suite}.*-{':'.join(left_out)}", "--gtest_brief=1"]
        command = [rig.build / "test/real_drivers" / program, *options]
        done = rig.launch(target, runtime, command, variables).run()
        if done.returncode != 0:
            pytest.fail(f"it gave {done.returncode}:\n{done.stdout}{done.stderr}", pytrace=False)
        assert re.search(r"\] [1-9]\d* tests? from", done.stdout), f"there is no suite {suite}"
        if "PASSED  ] 0 tests" in done.stdout:
            pytest.skip(f"{suite}: {done.stdout.partition('Skipped')[2].splitlines()[1]}")

    return run


@pytest.mark.parametrize("variables", [{}, RING_NEVER_STOPS], ids=["default", "ring_never_stops"])
def test_the_host_sees_a_kernels_writes_after_any_wait(expect_pass, target, variables):
    expect_pass(target, "Visibility", variables)


def test_a_wait_covers_all_earlier_work(expect_pass, target):
    expect_pass(target, "Completion")


@pytest.mark.parametrize("variables", [{}, NO_PEER_ACCESS], ids=["linked", "unlinked"])
def test_waits_hold_on_two_cards(expect_pass, two_cards, variables):
    for suite in ("Completion", "Visibility"):
        expect_pass(two_cards, suite, variables | RING_NEVER_STOPS)


def test_a_wait_covers_no_unrelated_work(expect_pass, target):
    expect_pass(target, "UnrelatedWork")


def test_no_query_or_launch_blocks(expect_pass, target):
    expect_pass(target, "Blocking")


def test_our_threads_start_no_race_in_the_driver(expect_pass, gpu):
    variables = POISONED_HEAP | {"EnableDirectSubmission": "0"}
    expect_pass(Target(gpu, "level_zero"), "Threads", variables)


def test_arguments(expect_pass, target):
    expect_pass(target, "Arguments", POISONED_HEAP)


def test_memory(expect_pass, target):
    expect_pass(target, "Memory")


def test_an_error_has_no_stale_text(expect_pass, target):
    expect_pass(target, "Errors")


def test_a_host_task_holds_no_other_queue(expect_pass, target):
    expect_pass(target, "HostTasks", release="2026.1")
