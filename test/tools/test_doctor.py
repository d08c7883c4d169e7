"""`urchin doctor` on broken drivers, and the same reasons in the log."""

import os
import pty
import subprocess

import pytest

from machine import FAULTY, as_logged

ENTRY = "void* clGetExtensionFunctionAddress(const char* name)"


def test_a_sound_machine(machine):
    icd = machine.add_device()
    report = machine.doctor()
    assert report.working == ["opencl:0"]
    report.find("OpenCL", "ok", "adapter", machine.build / "lib/libur_adapter_opencl.so.0")
    report.find("OpenCL", "ok", "vendor loader", "/libOpenCL.so.1")
    report.find("OpenCL", "ok", "driver", icd, machine.lib / "good.so", "Fake OpenCL")
    report.find("OpenCL", "ok", "job", "opencl:0", "intact")
    assert not report.findings("OpenCL", "broken")
    assert {"Level Zero", "CUDA"} <= report.sections.keys()
    assert machine.log("warning") == ""


def test_a_kernel_runs_from_source_on_pocl(machine):
    report = machine.doctor(OCL_ICD_VENDORS="pocl.icd")
    report.find("OpenCL", "ok", "job", "ran a kernel")


def test_text_has_the_cause_the_remedy_and_no_control_codes(machine):
    machine.register("a\x1b[2Jb", "/gone/lib $(x) {}.so")
    result = machine.run("doctor")
    assert result.returncode == 1
    assert "a\\x1b[2Jb.icd names /gone/lib $(x) {}.so: the library is missing" in result.stdout
    assert "Remedy: reinstall the driver" in result.stdout
    assert "First broken link under OpenCL: driver\n" in result.stdout
    assert result.stdout.endswith("No device works.\n")
    assert "\x1b" not in result.stdout


@pytest.mark.parametrize(("variables", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_on_a_terminal(machine, variables, coloured):
    ours, theirs = pty.openpty()
    command = [machine.build / "bin/urchin", "doctor"]
    subprocess.run(command, env={**machine.variables, **variables}, stdout=theirs, timeout=120)
    assert (b"\x1b[" in os.read(ours, 4096)) == coloured


@pytest.mark.parametrize("words", [["--timeout", "0"], ["--timeout", "soon"], ["--jsno"], ["--"]])
def test_wrong_usage(machine, words):
    result = machine.run("doctor", *words)
    assert (result.returncode, result.stdout) == (2, "")


def test_no_icd_file(machine):
    (machine.vendors / "gpu.icd.bak").touch()
    words = ["no ICD file", machine.vendors, "gpu.icd.bak is ignored"]
    finding = machine.doctor().broken("OpenCL", "ICD file", *words, remedy="install an OpenCL")
    assert as_logged(finding) in machine.log("warning")


def test_no_folder_of_icd_files(machine):
    report = machine.doctor(OCL_ICD_VENDORS=machine.root / "gone")
    report.broken("OpenCL", "ICD file", "/gone", "No such file", remedy="unset OCL_ICD_VENDORS")


@pytest.mark.parametrize(("text", "words"), [("", "is empty"), ("libx.so\r\n", "'libx.so\\x0d'")])
def test_an_icd_file_that_names_nothing(machine, text, words):
    (machine.vendors / "bad.icd").write_bytes(text.encode())
    machine.doctor().broken("OpenCL", "ICD file", "bad.icd", words, remedy="path")


@pytest.mark.parametrize("given", ["vendors/good.icd", "lib/good.so"])
def test_vendors_variable_naming_one_file(machine, given):
    machine.add_device()
    machine.register("other", "/gone.so")
    report = machine.doctor(OCL_ICD_VENDORS=machine.root / given)
    assert (report.working, report.findings("OpenCL", "broken")) == (["opencl:0"], [])


def test_a_variable_that_the_icd_loader_ignores(machine):
    report = machine.doctor(OCL_ICD_FILENAMES=machine.double("good"))
    report.find("OpenCL", "broken", "ICD file", "OCL_ICD_FILENAMES", "ignored", remedy=".icd")


def test_an_icd_loader_that_takes_file_names(machine):
    source = 'const char *name = "OCL_ICD_FILENAMES"; void clGetPlatformIDs() {}'
    machine.library("lib/libOpenCL.so.1", source)
    report = machine.doctor(LD_LIBRARY_PATH=machine.lib, OCL_ICD_FILENAMES="/a.so:/b.so")
    report.find("OpenCL", "broken", "driver", "OCL_ICD_FILENAMES names /b.so", "No such file")


def test_a_missing_library(machine):
    icd = machine.register("gone", "/opt/gone/libgone.so")
    words = [icd, "/opt/gone/libgone.so: cannot open shared object file: No such file"]
    finding = machine.doctor().broken("OpenCL", "driver", *words, remedy=f"remove {icd}")
    assert f"<OPENCL>[WARNING]: {as_logged(finding)}" in machine.log("warning")
    assert machine.log(None) == ""

    machine.add_device()
    assert machine.doctor().working == ["opencl:0"]
    assert f"<OPENCL>[INFO]: {as_logged(finding)}" in machine.log()
    assert machine.log("warning") == ""


def test_a_missing_dependency(machine):
    needed = machine.library("lib/libigc.so.2")
    machine.register("gpu", machine.library("gpu.so", "", needed))
    words = ["dependency libigc.so.2", "libigc.so.2: cannot open shared object file"]
    finding = machine.doctor().broken("OpenCL", "driver", *words, remedy="provides libigc.so.2")
    assert as_logged(finding) in machine.log()


def test_a_missing_symbol_version(machine):
    needed = machine.library("lib/libigc.so.2", "void f() {}", version="IGC_2")
    machine.register("gpu", machine.library("gpu.so", "void f(); void g() { f(); }", needed))
    machine.library("lib/libigc.so.2", "void f() {}", version="IGC_1")
    machine.variables["LD_LIBRARY_PATH"] = machine.lib
    words = [needed, "version `IGC_2' not found"]
    finding = machine.doctor().broken("OpenCL", "driver", *words, remedy="upgrade libigc.so.2")
    assert as_logged(finding) in machine.log()


def test_a_driver_that_needs_a_newer_libstdcxx_than_the_process_has(machine):
    newer = machine.library("sdk/libstdc++.so.6", "void f() {}", version="GLIBCXX_9.9")
    source = f"void f(); {ENTRY} {{ f(); return 0; }}"
    machine.register("cpu", machine.library("sdk/cpu.so", source, newer, "-Wl,-rpath,$ORIGIN"))
    assert "GLIBCXX_9.9" not in machine.log()
    log = machine.log(LD_PRELOAD="libstdc++.so.6")
    assert "the libstdc++.so.6 that this process had already loaded is too old" in log
    assert f"LD_PRELOAD={newer}" in log


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("", "not an OpenCL driver"),
        ("void f(); void g() { f(); }", "undefined symbol: f"),
        (f"void* f(); {ENTRY} {{ return f(); }}", "undefined symbol: f"),
        (f"static int none() {{ return -1001; }} {ENTRY} {{ return none; }}", "has no platform"),
        (f"#include <stdlib.h>\n{ENTRY} {{ exit(0); }}", "exit status 0"),
        (
            '#include <assert.h>\n__attribute__((constructor)) void f() { assert(!"firmware"); }',
            "firmware",
        ),
        (f"{ENTRY} {{ return *(void* volatile*)8; }}", "crashed while loading"),
    ],
)
def test_a_bad_driver_does_not_hide_a_good_one(machine, source, words):
    machine.add_device()
    icd = machine.register("bad", machine.library("bad.so", source))
    report = machine.doctor(TMPDIR=machine.lib)
    assert report.broken("OpenCL", "driver", icd, words, remedy="")["remedy"]
    assert report.working == ["opencl:0"]
    assert [path.name for path in machine.lib.iterdir()] == ["good.so"]


def test_a_driver_that_is_no_library(machine):
    (machine.root / "bad.so").write_text("text\n" * 100)
    machine.register("bad", machine.root / "bad.so")
    machine.doctor().broken("OpenCL", "driver", "invalid ELF header", remedy="reinstall")


def test_a_driver_that_hangs(machine):
    machine.add_device()
    icd = machine.add_spoilt_device("clGetDeviceIDs", "for (;;) pause()")
    report = machine.doctor("--timeout", "3")
    report.broken("OpenCL", "driver", icd, "hangs while listing its devices", "3 s", remedy=icd)
    assert report.working == ["opencl:0"]


@pytest.mark.parametrize(
    ("slot", "fault", "words"),
    [
        ("clEnqueueReadBuffer", "return CL_SUCCESS", "wrong result: element 0 is 0, not 2"),
        ("clEnqueueReadBuffer", "return CL_OUT_OF_RESOURCES", "CL_OUT_OF_RESOURCES"),
        ("clCreateContext", "raise(SIGSEGV)", "Segmentation fault"),
    ],
)
def test_a_device_that_fails_the_job(machine, slot, fault, words):
    machine.add_spoilt_device(slot, fault)
    report = machine.doctor()
    report.broken("OpenCL", "job", "opencl:0", words, remedy="driver")
    assert report.working == []
    machine.add_device()
    assert len(machine.doctor().working) == 1


def test_drivers_that_clash(machine):
    machine.add_device()
    rival = f'dlopen("{machine.lib}/good.so", RTLD_LAZY | RTLD_NOLOAD)'
    machine.add_spoilt_device("clGetDeviceIDs", f"if ({rival}) return CL_DEVICE_NOT_FOUND")
    machine.doctor().find("OpenCL", "warning", "driver", "2 devices", "1 together")


def test_a_platform_without_a_device(machine):
    machine.add_spoilt_device("clGetDeviceIDs", "return CL_DEVICE_NOT_FOUND")
    machine.doctor().broken("OpenCL", "driver", "CL_DEVICE_NOT_FOUND", remedy="kernel module")


def test_a_vendor_loader_too_old_for_the_adapter(machine):
    old = machine.library("lib/libOpenCL.so.1", "void clGetPlatformIDs() {}", version="OPENCL_1.0")
    machine.variables["LD_LIBRARY_PATH"] = machine.lib
    report = machine.doctor()
    words = ["libOpenCL.so.1 is too old", f"{old}: version `OPENCL_"]
    finding = report.broken("OpenCL", "adapter", *words, remedy="upgrade libOpenCL.so.1")
    report.find("OpenCL", "ok", "vendor loader", old)
    assert as_logged(finding) in machine.log()


def test_a_forced_adapter(machine):
    machine.add_device()
    report = machine.doctor(UR_ADAPTERS_FORCE_LOAD="opencl")
    assert (report.working, report.findings("Urchin", "warning")) == (["opencl:0"], [])


def test_an_adapter_that_crashes(machine):
    source = "__attribute__((constructor)) void f() { __builtin_trap(); }"
    report = machine.doctor(UR_ADAPTERS_FORCE_LOAD=machine.library("adapter.so", source))
    report.broken("OpenCL", "adapter", "crashed while loading the adapter", remedy="unset")


def test_a_forced_adapter_that_is_missing(machine):
    machine.add_device()
    report = machine.doctor(UR_ADAPTERS_FORCE_LOAD="/gone/adapter.so")
    report.find("Urchin", "warning", "setting", "/gone/adapter.so", "No such file")
    report.broken("OpenCL", "adapter", "UR_ADAPTERS_FORCE_LOAD", remedy="unset")


@pytest.mark.parametrize(
    ("backend", "file", "source", "link", "words"),
    [
        ("CUDA", "libcuda.so.1", "int cuInit() { return 100; }", "driver", "cuInit gave 100"),
        ("CUDA", "libcuda.so.1", "int cuInit() { __builtin_trap(); }", "driver", "crashed"),
        ("Level Zero", "libze_loader.so.1", "", "vendor loader", "lacks zeInit"),
        ("Level Zero", "libze_loader.so.1", "int zeInit() { return 9; }", "driver", "gave 0x9"),
    ],
)
def test_other_backends(machine, backend, file, source, link, words):
    machine.add_device()
    machine.library(f"lib/{file}", source)
    report = machine.doctor(LD_LIBRARY_PATH=machine.lib)
    report.find(backend, "broken", link, words)
    assert report.working == ["opencl:0"]


def test_a_render_node_without_permission(machine):
    (machine.root / "dev/dri").mkdir(parents=True)
    (machine.root / "dev/dri/renderD128").touch(0o000)
    (machine.root / "dev/dri/renderD129").touch(0o600)
    shim = machine.library("shim.so", (FAULTY / "device_folder.c").read_text())
    machine.variables |= {"LD_PRELOAD": shim, "FAKE_DEV": machine.root / "dev"}
    report = machine.doctor()
    words = "/dev/dri/renderD128: Permission denied"
    finding = report.broken("Device files", "permission", words, remedy="usermod -aG render")
    report.find("Device files", "ok", "permission", "/dev/dri/renderD129")
    assert as_logged(finding) in machine.log()


@pytest.mark.parametrize(
    ("selector", "words"),
    [("opncl:cpu", "did you mean 'opencl'"), ("opencl:cpuu", "did you mean 'cpu'")],
)
def test_a_selector_with_a_typo(machine, selector, words):
    machine.add_device()
    report = machine.doctor(ONEAPI_DEVICE_SELECTOR=selector)
    report.broken("Filters", "selector", selector, words, remedy="ONEAPI_DEVICE_SELECTOR")
    assert report.working == []


@pytest.mark.parametrize("selector", ["opencl:gpu", "opencl:1", "hip:*", "*:*;!opencl:cpu"])
def test_a_selector_that_excludes_everything(machine, selector):
    machine.add_device()
    machine.variables["ONEAPI_DEVICE_SELECTOR"] = selector
    words = f"ONEAPI_DEVICE_SELECTOR='{selector}' excludes every device"
    report = machine.doctor()
    report.broken("Filters", "selector", words, "opencl:0", remedy="unset")
    assert report.working == []
    assert words in machine.log("warning")


def test_a_selector_counts_across_platforms(machine):
    machine.add_device("first")
    machine.add_device("second")
    machine.variables["ONEAPI_DEVICE_SELECTOR"] = "opencl:1"
    report = machine.doctor()
    report.find("Filters", "warning", "selector", "excludes opencl:0")
    assert report.working == ["opencl:1"]
    assert machine.log("warning") == ""


@pytest.mark.parametrize(
    ("selector", "remedy"),
    [
        ("opencl=cpu", "'opencl:cpu'"),
        ("opencl:cpu,gpu,cuda:*", "'opencl:cpu,gpu;cuda:*'"),
        ("opencl: cpu", "'opencl:cpu'"),
        ("", "unset"),
    ],
)
def test_a_spelling_that_libsycl_rejects(machine, selector, remedy):
    report = machine.doctor(ONEAPI_DEVICE_SELECTOR=selector)
    report.find("Filters", "warning", "selector", "libsycl rejects", remedy=remedy)
