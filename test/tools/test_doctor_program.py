"""`urchin doctor` on a program's libsycl and its allowlist."""

import os

import pytest

INTEL_ONLY = "BackendName:opencl,DeviceVendorId:0x8086,DriverVersion:{{(1|2),?.*}}|DeviceType:gpu"
needs_dpcpp = pytest.mark.skipif(not os.environ.get("URCHIN_DPCPP_ROOT"), reason="needs DPC++")


def program(machine, libsycl="libsycl.so.8", version="LIBUR_LOADER_0.12", call="urLoaderInit"):
    """One that leaves the file `ran` if its code or its libsycl's is run."""
    machine.add_device()
    loader = machine.library("sdk/libur_loader.so.0", f"void {call}() {{}}", version=version)
    mark = f"""#include <stdio.h>
        void {call}();
        __attribute__((constructor)) static void start() {{
          fopen("{machine.root}/ran", "w");
          {call}();
        }}"""
    sycl = machine.library(f"sdk/{libsycl}", mark, loader, "-Wl,-rpath,$ORIGIN")
    return machine.compile("a program", "int main() {}", sycl, "-Wl,-rpath,$ORIGIN/sdk")


def test_the_program_is_examined_and_not_run(machine):
    report = machine.doctor("--", program(machine), "--its-option")
    report.find("SYCL", "ok", "libsycl", machine.root / "sdk/libsycl.so.8")
    report.find("SYCL", "ok", "loader", machine.root / "sdk/libur_loader.so.0")
    assert report.working == ["opencl:0"]
    assert not (machine.root / "ran").exists()


def test_a_script_is_not_run(machine):
    script = machine.root / "script"
    script.write_text(f"#!/bin/sh\ntouch {machine.root}/ran\n")
    script.chmod(0o755)
    report = machine.doctor("--", "script", PATH=machine.root)
    report.find("SYCL", "warning", "program", script, "does not link libsycl")
    assert not (machine.root / "ran").exists()


def test_a_program_that_does_not_exist(machine):
    result = machine.run("doctor", "--", "absent")
    assert result.returncode == 127
    assert "'absent': not found on PATH" in result.stderr


@pytest.mark.parametrize(
    ("release", "words"),
    [
        ({"libsycl": "libsycl.so.10"}, "a newer DPC++"),
        ({"libsycl": "libsycl.so.7"}, "an older DPC++"),
        ({"version": "LIBUR_LOADER_0.11"}, "version `LIBUR_LOADER_0.11' not found"),
        ({"call": "urGone"}, "undefined symbol: urGone"),
    ],
)
def test_a_libsycl_from_another_release(machine, release, words):
    report = machine.doctor("--", program(machine, **release))
    report.broken("SYCL", "libsycl", "different releases", words, remedy="came with")
    assert report.working == []


def test_the_loader_warns_of_another_release(machine):
    newer = machine.library("lib/libsycl.so.10")
    report = machine.doctor(LD_LIBRARY_PATH=machine.lib)
    cause = (
        f"{newer} and Urchin's loader are from different releases: it is from a newer DPC++, and "
        "the loader serves DPC++ 2025.3"
    )
    report.find("SYCL", "warning", "libsycl", cause)
    log = machine.log("warning", LD_PRELOAD=newer)
    assert f"<LOADER>[WARNING]: there will be no device: {cause}" in log
    assert "<LOADER>" not in machine.log("warning", LD_PRELOAD=machine.library("lib/libsycl.so.8"))


def test_a_libsycl_that_is_missing(machine):
    path = program(machine)
    (machine.root / "sdk/libsycl.so.8").unlink()
    report = machine.doctor("--", path)
    report.broken("SYCL", "library", "libsycl.so.8 is missing", remedy="LD_LIBRARY_PATH")
    assert report.working == []


def test_the_icd_loader_beside_libsycl_is_the_one_probed(machine):
    path = program(machine)
    old = machine.library("sdk/libOpenCL.so.1", "void clGetPlatformIDs() {}", version="OPENCL_1.0")
    machine.doctor("--", path).broken("OpenCL", "adapter", old, remedy="upgrade")


def test_a_spelling_that_libsycl_rejects_stops_a_sycl_program(machine):
    report = machine.doctor("--", program(machine), ONEAPI_DEVICE_SELECTOR="opencl=cpu")
    report.broken("Filters", "selector", "libsycl rejects", remedy="opencl:cpu")
    assert report.working == []


def test_a_device_that_sycl_conf_hides(machine):
    path, conf = program(machine), machine.root / "sdk/sycl.conf"
    conf.write_text(f"# Intel's\nSYCL_DEVICE_ALLOWLIST={INTEL_ONLY}\n")
    for report in machine.doctor("--", path), machine.doctor(LD_LIBRARY_PATH=conf.parent):
        report.find("Filters", "warning", "allowlist", conf, "hides opencl:0", remedy="urchin run")
    assert not machine.doctor("--", path, SYCL_DEVICE_ALLOWLIST="").findings("Filters", "warning")


@pytest.mark.parametrize(
    ("allowlist", "words"),
    [
        (INTEL_ONLY, "hides opencl:0"),
        ("DeviceName:{{Fake}}", "hides opencl:0"),
        ("DeviceTyp:cpu", "did you mean 'DeviceType'"),
        ("DeviceType:CPU", "did you mean 'cpu'"),
        ("DriverVersion:1.0", "between {{ and }}"),
        ("DriverVersion:{{(}}", "not a regular expression"),
    ],
)
def test_an_allowlist_in_the_environment(machine, allowlist, words):
    machine.add_device()
    report = machine.doctor(SYCL_DEVICE_ALLOWLIST=allowlist)
    report.broken("Filters", "allowlist", words, remedy="SYCL_DEVICE_ALLOWLIST=")
    assert report.working == []


def test_the_suggested_entry_admits_the_device(machine):
    machine.add_device()
    (finding,) = machine.doctor(SYCL_DEVICE_ALLOWLIST=INTEL_ONLY).findings("Filters", "broken")
    entry = finding["remedy"].split("add ")[1].split()[0]
    assert machine.doctor(SYCL_DEVICE_ALLOWLIST=INTEL_ONLY + entry).working == ["opencl:0"]


@needs_dpcpp
def test_a_real_program_gets_its_own_driver(machine, dpcpp):
    report = machine.doctor("--timeout", "60", "--", dpcpp / "bin/sycl-ls", OCL_ICD_VENDORS=None)
    report.find("OpenCL", "ok", "vendor loader", dpcpp / "lib/libOpenCL.so.1")
    report.find("OpenCL", "ok", "job", "ran a kernel")
    report.find("Filters", "ok", "allowlist", dpcpp / "lib/sycl.conf", "hides nothing")
    assert not report.findings("SYCL", "broken")


@needs_dpcpp
def test_the_real_allowlist_hides_pocl(machine, dpcpp):
    words = ["--timeout", "60", "--", dpcpp / "bin/sycl-ls"]
    report = machine.doctor(*words, OCL_ICD_VENDORS="/etc/OpenCL/vendors/pocl.icd")
    report.find("Filters", "warning", "allowlist", "hides opencl:0")


@pytest.mark.parametrize(
    ("selector", "remedy"),
    [("!opencl:gpu;opencl:*", "opencl:*;!opencl:gpu"), ("opencl:cpu.*", "index"), ("*:0.0", "")],
)
def test_selectors_that_leave_a_sycl_program_no_device(machine, selector, remedy):
    report = machine.doctor("--", program(machine), ONEAPI_DEVICE_SELECTOR=selector)
    report.broken("Filters", "selector", selector, remedy=remedy)


def test_a_selector_in_sycl_conf(machine):
    path = program(machine)
    (machine.root / "sdk/sycl.conf").write_text("ONEAPI_DEVICE_SELECTOR=opencl:gpu\n")
    machine.doctor("--", path).broken("Filters", "selector", "opencl:gpu", remedy="")


def test_the_old_trace_variable_stops_libsycl(machine):
    report = machine.doctor("--", program(machine), SYCL_PI_TRACE="1")
    report.find("SYCL", "warning", "setting", "SYCL_PI_TRACE", remedy="SYCL_UR_TRACE")
