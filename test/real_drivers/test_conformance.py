"""Every conformance case on Intel's real driver. No kernel runs there, so data is not judged."""

import re

import pytest

TIMED = "Profiling.*:Timestamps.*:CommandBufferEvents.Times*:Lifetimes.EventOutlivesItsQueue/*"
VALIDATED = {"UR_ENABLE_LAYERS": "UR_LAYER_FULL_VALIDATION", "UR_LOG_VALIDATION": "quiet"}


@pytest.fixture
def check_suite(rig, urchin):
    def check(target, devices, cases="*", **variables):
        command = [
            rig.build / "test/conformance/urchin-conformance",
            f"--expect-loader={urchin}/libur_loader.so.0",
            "--gtest_brief=1",
            f"--gtest_filter={cases}",
            "--ignore-data",
            "--time-limit=30",
        ]
        done = rig.launch(target, urchin, command, variables).run(timeout=900)
        if done.returncode != 0:
            print(done.stdout, done.stderr)
            failed = re.findall(r"^  failed: (.*)", done.stdout, re.MULTILINE)
            pytest.fail("\n".join([f"it gave {done.returncode}", *failed]), pytrace=False)
        assert len(re.findall(rf"^{target.backend}_\d+: ", done.stdout, re.MULTILINE)) == devices
        print(done.stdout[done.stdout.index("Conformance:") :])
        passed, skipped = re.findall(r"Conformance: (\d+) passed, 0 failed, (\d+)", done.stdout)[0]
        assert int(passed) > int(skipped)

    return check


def tiles(target):
    return target.cards * (2 if target.gpu == "pvc2" else 1)


def test_one_card(check_suite, target):
    check_suite(target, tiles(target))


def test_under_the_validation_layer(check_suite, target):
    check_suite(target, tiles(target), **VALIDATED)


def test_two_cards(check_suite, two_cards):
    # No machine has two integrated GPUs. Once an image has moved between two, the driver's OpenCL
    # crashes in a later clCreateImage.
    crashes = two_cards.gpu in ("mtl", "lnl") and two_cards.backend == "opencl"
    left_out = "MultiDevice.AnImageFollowsItsUsers/*" if crashes else ""
    check_suite(two_cards, tiles(two_cards), f"*-{left_out}")


def test_two_cards_touch_no_released_buffer(check_suite, two_cards):
    poison = {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=0", "MALLOC_PERTURB_": "165"}
    check_suite(two_cards, tiles(two_cards), "MultiDevice.*Buffer*", **poison)


def test_tiles_as_sub_devices(check_suite, two_tiles):
    # The stand-in cannot spread a command over tiles. So on the whole card a timed command never
    # ends, and with OpenCL no kernel does.
    cases = "SubDevices.*" if two_tiles.backend == "opencl" else f"*-{TIMED}"
    check_suite(two_tiles, 1, cases, ZE_FLAT_DEVICE_HIERARCHY="COMPOSITE")
