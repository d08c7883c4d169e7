"""`urchin doctor` on Level Zero's real loaders, over the test driver."""

import os
from pathlib import Path

import pytest

from machine import FAULTY, as_logged

SECTION = "Level Zero"
NO_DRIVER = "zeInit gave ZE_RESULT_ERROR_UNINITIALIZED"

# Makes dlopen act as if there were no libze_loader.so.1.
NO_LOADER = """#include <dlfcn.h>
    #include <string.h>
    static __thread int hid;
    void* dlopen(const char* name, int flags) {
      hid = name && strstr(name, "libze_loader");
      return hid ? 0 : ((void* (*)(const char*, int))dlsym(RTLD_NEXT, "dlopen"))(name, flags);
    }
    static char* (*next)(void);
    __attribute__((constructor)) static void start() { next = dlsym(RTLD_NEXT, "dlerror"); }
    char* dlerror() {
      if (!hid) return next();
      return "libze_loader.so.1: cannot open shared object file: No such file or directory";
    }"""


@pytest.fixture(autouse=True)
def no_hardware(machine):
    (machine.root / "dev/dri").mkdir(parents=True)
    shim = machine.library("shim.so", (FAULTY / "device_folder.c").read_text())
    machine.variables |= {"LD_PRELOAD": shim, "FAKE_DEV": machine.root / "dev"}


@pytest.fixture(params=["current", "the system's"])
def loader(request, machine):
    """The folder of the vendor loader in use, or nothing for the system's."""
    if request.param != "current":
        return ""
    machine.variables["LD_LIBRARY_PATH"] = folder = Path(os.environ["URCHIN_ZE_LOADER_ROOT"], "lib")
    return folder


@pytest.fixture
def driver(machine, dpcpp, loader):
    path = machine.build / "test/drivers/level_zero/libze_test_driver.so"
    machine.variables |= {
        "ZE_ENABLE_ALT_DRIVERS": path,
        "OCL_ICD_VENDORS": dpcpp / "etc/OpenCL/vendors",
        "LD_LIBRARY_PATH": f"{loader}:{dpcpp}/lib".lstrip(":"),
    }
    return path


def examine(machine, **variables):
    return machine.doctor("--timeout", "60", **variables)


def faults(report):
    return report.findings(SECTION, "broken") + report.findings(SECTION, "warning")


def test_no_loader(machine):
    machine.add_device()
    machine.variables["LD_PRELOAD"] = machine.library("no_loader.so", NO_LOADER, "-D_GNU_SOURCE")
    report = examine(machine)
    report.find(SECTION, "absent", "vendor loader", "libze_loader.so.1", remedy="libze1")
    assert (faults(report), machine.log("warning")) == ([], "")


def test_a_loader_with_no_driver(machine, loader):
    machine.add_device()
    machine.variables["ZE_ENABLE_ALT_DRIVERS"] = "libze_gone.so.1"
    report = examine(machine)
    report.find(SECTION, "ok", "adapter", machine.build / "lib/libur_adapter_level_zero.so.0")
    report.find(SECTION, "ok", "vendor loader", f"{loader}/libze_loader.so.1")
    report.find(SECTION, "absent", "driver", "libze_gone.so.1", "No such file")
    finding = report.find(SECTION, "absent", "driver", NO_DRIVER, remedy="libze-intel-gpu1")
    assert (faults(report), machine.log("warning")) == ([], "")
    assert machine.log().count(f"<LEVEL_ZERO>[INFO]: {as_logged(finding)}") == 1


@pytest.mark.parametrize(("vendor", "state"), [("0x8086", "broken"), ("0x1002", "absent")])
def test_no_driver_is_a_fault_only_with_an_intel_gpu(machine, vendor, state):
    (machine.root / "dev/dri/renderD128").touch()
    (machine.root / "sys/renderD128/device").mkdir(parents=True)
    (machine.root / "sys/renderD128/device/vendor").write_text(f"{vendor}\n")
    shim = machine.library("drm.so", (Path(__file__).parent / "drm_folder.c").read_text())
    report = examine(
        machine,
        LD_PRELOAD=f"{shim}:{machine.variables['LD_PRELOAD']}",
        FAKE_DRM=machine.root / "sys",
        ZE_ENABLE_ALT_DRIVERS="libze_gone.so.1",
    )
    finding = report.find(SECTION, state, "driver", NO_DRIVER, remedy="libze-intel-gpu1")
    assert faults(report) == ([finding] if state == "broken" else [])


def test_a_driver_that_lacks_a_dependency(machine):
    broken = machine.library("libze_gpu.so", "", machine.library("lib/libigc.so.2"))
    report = examine(machine, ZE_ENABLE_ALT_DRIVERS=broken)
    report.broken(SECTION, "driver", "dependency libigc.so.2", remedy="provides libigc.so.2")


def test_a_driver_with_no_gpu(machine, driver):
    machine.variables["ZE_TEST_DRIVER_MODE"] = "no_gpu"
    report = examine(machine)
    report.find(SECTION, "ok", "driver", driver)
    finding = report.find(SECTION, "absent", "driver", NO_DRIVER, remedy="hardware is present")
    assert (faults(report), machine.log("warning")) == ([], "")
    assert as_logged(finding) in machine.log()


@pytest.mark.usefixtures("driver")
@pytest.mark.parametrize("function", ["zeDeviceGetProperties", "zeCommandListAppendLaunchKernel"])
def test_a_missing_function_is_named(machine, function):
    report = examine(machine, ZE_TEST_DRIVER_HIDE=function)
    [finding] = [each for each in faults(report) if function in each["message"]]
    assert finding["state"] == "broken"
    assert "driver" in finding["remedy"]
    assert report.working == ["opencl:0"]


@pytest.mark.usefixtures("driver")
@pytest.mark.parametrize(("mode", "count"), [("", 1), ("old", 1), ("multi", 2)])
def test_each_device_runs_a_kernel(machine, mode, count):
    report = examine(machine, ZE_TEST_DRIVER_MODE=mode, ZE_FLAT_DEVICE_HIERARCHY="COMPOSITE")
    ids = [f"level_zero:{index}" for index in range(count)]
    assert (report.working, faults(report)) == (["opencl:0", *ids], [])
    for each in ids:
        report.find(SECTION, "ok", "job", each, "ran a kernel")
