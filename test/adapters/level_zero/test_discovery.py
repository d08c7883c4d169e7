"""Whatever the driver fails or lacks as it starts, the adapter says why and never crashes."""

import itertools
import os
import re
import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).parents[2] / "tools"))
from machine import Machine

ARM = """
    #include <stdio.h>
    #include <stdlib.h>
    void zeTestDriverFailNth(unsigned long, int);
    const char* zeTestDriverFailedFunction(void);
    __attribute__((constructor)) static void arm(void) {
      zeTestDriverFailNth(atoi(getenv("NTH")), 0x7ffffffe);
    }
    __attribute__((destructor)) static void tell(void) {
      fprintf(stderr, "hit:%s", zeTestDriverFailedFunction());
    }"""


@pytest.fixture
def machine(build, tmp_path):
    made = Machine(build, tmp_path.resolve())
    dpcpp = Path(os.environ["URCHIN_DPCPP_ROOT"])
    made.variables |= {
        "LD_LIBRARY_PATH": Path(os.environ["URCHIN_ZE_LOADER_ROOT"]) / "lib",
        "OCL_ICD_VENDORS": dpcpp / "etc/OpenCL/vendors",
        "ZE_ENABLE_ALT_DRIVERS": build / "test/drivers/level_zero/libze_test_driver.so",
        "ONEAPI_DEVICE_SELECTOR": "level_zero:*",
        "UR_LOG_LEVEL_ZERO": "info",
    }
    return made


def test_each_call_of_discovery_fails_in_turn(machine):
    driver = machine.variables["ZE_ENABLE_ALT_DRIVERS"]
    machine.variables["LD_PRELOAD"] = machine.library("arm.so", ARM, driver)
    hit = set()
    for nth in itertools.count(1):
        result = machine.run("info", "--verbose", NTH=str(nth))
        assert result.returncode in (0, 1), result.stderr
        log, function = result.stderr.rsplit("hit:", 1)
        if not function:
            break
        # The loader makes some calls of its own, and some failures cost nothing.
        if re.search(f"{function} (returned ZE_RESULT_ERROR_UNKNOWN|gave 0x7ffffffe)", log):
            hit.add(function)
        else:
            assert "level_zero:0" in result.stdout or "Remedy" in log, (nth, function)
    kinds = "Compute Module CommandQueueGroup Memory MemoryAccess Cache Image"
    assert hit >= {f"zeDeviceGet{kind}Properties" for kind in ["", *kinds.split()]}
    assert hit >= {"zeDeviceGet", "zeDeviceGetSubDevices", "zeDriverGetExtensionProperties"}


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("default", ""),
        ("old", "avoidInOrderLists, avoidCounterEvents"),
        ("dg2", "avoidCounterEvents"),
        ("bmg", "preferCopyOffload"),
        ("lnl", "signalsBeforeFlush, inOrderListsNeedCounterEvents"),
    ],
)
def test_the_log_names_the_quirks_of_a_device_once(machine, mode, expected):
    result = machine.run("info", ZE_TEST_DRIVER_MODE=mode)
    assert "level_zero:0" in result.stdout, result.stderr
    records = re.findall(r"driver quirks of .*: (.*)", result.stderr)
    assert records == ([expected] if expected else [])


def test_each_null_slot_costs_a_feature_or_the_platform(machine):
    listed = Path(__file__).parents[3] / "adapters/level_zero/symbols.hpp"
    names = re.findall(r"X\((ze(?:Init|Driver|Device)\w*)\)", listed.read_text())
    assert len(names) > 20
    for name in names:
        result = machine.run("info", "--verbose", ZE_TEST_DRIVER_HIDE=name)
        assert result.returncode in (0, 1), (name, result.stderr)
        assert "level_zero:0" in result.stdout or "Remedy" in result.stderr, name
