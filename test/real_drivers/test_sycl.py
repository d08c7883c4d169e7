"""Every case of test/sycl on Intel's real driver. No kernel runs there, so data is not judged."""

from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path

import pytest

SOURCES = Path(__file__).parents[1] / "sycl"

# Any other program with cases runs, so a new one needs no entry.
LEFT_OUT = {
    "cuda_*": "they are for NVIDIA's GPUs",
    "spir64_only": "it is about a program with no code for CUDA",
    "two_backends": "it needs a CUDA device",
    "three_backends": "it needs a CUDA device",
    "sub_devices": "it partitions by compute units, which these GPUs cannot do",
    "level_zero_devices": "it needs several cards, and has its own tests below",
}
PROGRAMS = [
    path.stem
    for path in sorted(SOURCES.glob("*.cpp"))
    if "\nTEST(" in path.read_text() and not any(fnmatch(path.stem, each) for each in LEFT_OUT)
]
UNFIT = {
    ("level_zero", "opencl_interop"): "it calls OpenCL",
    ("opencl", "level_zero_interop"): "it calls Level Zero",
    ("opencl", "level_zero_devices"): "it is about Level Zero's tiles, peers and virtual memory",
    ("opencl", "device_globals"): "the driver's OpenCL does not find SYCL's device globals",
    ("dg2", "solver"): "the GPU has no double precision",
}
# Under any runtime, the exit of the driver's OpenCL in a forked child can make the parent hang.
LATER_CHILDREN = (
    "--skip=aLaterChildHasTheDeviceOrIsToldWhyNot",
    "--skip=aLaterChildCanExitQuietly",
)


@pytest.fixture
def check_program(rig, urchin):
    def check(target, program, *cases, **variables):
        if reason := UNFIT.get((target.backend, program)) or UNFIT.get((target.gpu, program)):
            pytest.skip(reason)
        if (target.backend, program) == ("opencl", "forks"):
            cases += LATER_CHILDREN
        variables |= {
            "URCHIN_TEST_IGNORE_DATA": "1",
            "URCHIN_TEST_HASH_STEPS": "100",
            "URCHIN_TEST_LOADER": f"{urchin}/libur_loader.so.0",
            "URCHIN_TEST_ADAPTER": f"{urchin}/libur_adapter_{target.backend}.so.0",
        }
        command = [rig.build / "test/sycl" / program, *cases]
        done = rig.launch(target, urchin, command, variables).run(timeout=120)
        assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr

    return check


@pytest.mark.parametrize("program", PROGRAMS)
def test_default_queues(check_program, target, program):
    check_program(target, program)


@pytest.mark.parametrize("program", PROGRAMS)
def test_in_order_queues(check_program, target, program):
    check_program(target, program, URCHIN_TEST_IN_ORDER="1")


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_context_of_two_cards(check_program, two_cards, program):
    check_program(two_cards, program)


def test_peers_and_virtual_memory(check_program, two_cards):
    check_program(two_cards, "level_zero_devices")


@pytest.mark.parametrize(
    ("hierarchy", "case"),
    [
        ("FLAT", "flatListsTiles"),
        ("COMPOSITE", "compositeListsCardsThatPartition"),
        ("COMBINED", "combinedListsTilesThatKnowTheirCard"),
    ],
)
def test_two_cards_of_two_tiles(check_program, two_tiles, hierarchy, case):
    cases = [case, "kernelReadsAPeersMemory"]
    target = replace(two_tiles, cards=2)
    check_program(target, "level_zero_devices", *cases, ZE_FLAT_DEVICE_HIERARCHY=hierarchy)
