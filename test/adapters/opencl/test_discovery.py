"""At start-up the adapter logs each device's quirks, and explains any driver call that fails."""

import itertools
import os
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "tools"))
from machine import Machine

ARM = """
    #include <stdio.h>
    #include <stdlib.h>
    void faultLayerFailNth(unsigned long, int);
    const char* faultLayerFailedFunction(void);
    __attribute__((constructor)) static void arm(void) {
      faultLayerFailNth(atoi(getenv("NTH")), -5);
    }
    __attribute__((destructor)) static void tell(void) {
      fprintf(stderr, "hit:%s", faultLayerFailedFunction());
    }"""


def test_the_info_log_names_the_quirks_of_each_device(build: Path, tmp_path: Path) -> None:
    machine = Machine(build, tmp_path.resolve())
    machine.variables |= {
        "OCL_ICD_VENDORS": Path(os.environ["URCHIN_DPCPP_ROOT"]) / "etc/OpenCL/vendors",
        "ONEAPI_DEVICE_SELECTOR": "opencl:*",
        "UR_LOG_OPENCL": "info",
    }
    log = machine.run("info").stderr
    (record,) = (line for line in log.splitlines() if "driver quirks of " in line)
    assert "emulateOutOfOrderQueues" in record
    assert "blockingFreeCrashes" not in record


def test_each_call_of_discovery_fails_in_turn(build, tmp_path):
    machine = Machine(build, tmp_path.resolve())
    layer = build / "test/drivers/libopencl_fault_layer.so"
    machine.variables |= {
        "OCL_ICD_VENDORS": Path(os.environ["URCHIN_DPCPP_ROOT"]) / "etc/OpenCL/vendors",
        "OPENCL_LAYERS": layer,
        "ONEAPI_DEVICE_SELECTOR": "opencl:*",
        "UR_LOG_OPENCL": "info",
        "LD_PRELOAD": machine.library("arm.so", ARM, layer),
    }
    named = set()
    for nth in itertools.count(1):
        result = machine.run("info", NTH=str(nth))
        assert result.returncode in (0, 1), result.stderr
        log, function = result.stderr.rsplit("hit:", 1)
        if not function:
            break
        if f"{function} returned CL_OUT_OF_RESOURCES" in log + result.stdout:
            named.add(function)
        else:
            assert "opencl:0" in result.stdout, (nth, function, log)
    assert named >= {"clGetPlatformInfo", "clGetDeviceIDs", "clGetDeviceInfo"}
