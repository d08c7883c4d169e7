"""What `urchin run` says by default about a GPU that the program does not get."""

from pathlib import Path

import pytest

from machine import FAULTY

INTEL, NVIDIA, VIRTIO = "0x8086", "0x10de", "0x1af4"
NO_DRIVER = "int zeInit() { return 0x78000001; }"


@pytest.fixture(autouse=True)
def no_hardware(machine):
    (machine.root / "dev/dri").mkdir(parents=True)
    shims = FAULTY / "device_folder.c", Path(__file__).parent / "drm_folder.c"
    machine.library("lib/libze_loader.so.1", NO_DRIVER)
    machine.library("lib/libcuda.so.1", "int cuInit() { return 100; }")
    machine.variables |= {
        "LD_PRELOAD": ":".join(str(machine.library(f"{c.stem}.so", c.read_text())) for c in shims),
        "LD_LIBRARY_PATH": machine.lib,
        "FAKE_DEV": machine.root / "dev",
        "FAKE_DRM": machine.root / "sys",
    }


def add_gpu(machine, vendor=INTEL, mode=0o600, node="renderD128"):
    (machine.root / "dev/dri" / node).touch(mode)
    (machine.root / "sys" / node / "device").mkdir(parents=True)
    (machine.root / "sys" / node / "device/vendor").write_text(f"{vendor}\n")


def break_level_zero(machine):
    machine.library("lib/libze_loader.so.1", NO_DRIVER, machine.library("gone/libneeded.so"))


def warnings(machine, *options, **variables):
    result = machine.run("run", *options, machine.build / "bin/urchin", "info", **variables)
    assert result.returncode == 0, result.stderr
    return result.stderr.splitlines()


@pytest.mark.parametrize(("vendor", "mode"), [(None, 0), (VIRTIO, 0o600), (VIRTIO, 0), (NVIDIA, 0)])
def test_a_machine_that_loses_no_gpu_is_silent(machine, vendor, mode):
    machine.add_device()
    machine.register("gone", "/gone/libgone.so")
    break_level_zero(machine)
    if vendor:
        add_gpu(machine, vendor, mode)
    assert warnings(machine) == []


def test_a_level_zero_loader_that_does_not_load(machine):
    machine.add_device()
    add_gpu(machine)
    break_level_zero(machine)
    [line] = warnings(machine)
    assert "dependency libneeded.so is missing" in line
    assert "Remedy: install" in line
    assert warnings(machine, ONEAPI_DEVICE_SELECTOR="*:cpu") == []


def test_no_level_zero_driver_matters_only_without_the_opencl_one(machine):
    machine.add_device()
    add_gpu(machine)
    [line] = warnings(machine)
    assert "Remedy: for an Intel GPU, install" in line
    assert warnings(machine, ZE_AFFINITY_MASK="7") == []
    machine.add_device("libigdrcl")
    assert warnings(machine) == []


@pytest.mark.parametrize(
    ("selector", "component"),
    [(None, "<OPENCL>"), ("level_zero:*;opencl:cpu", "<LEVEL_ZERO>"), ("opencl:cpu", None)],
)
def test_render_nodes_without_access_get_one_warning(machine, selector, component):
    machine.add_device()
    add_gpu(machine, mode=0)
    add_gpu(machine, mode=0, node="renderD129")
    lines = warnings(machine, ONEAPI_DEVICE_SELECTOR=selector)
    start = f"{component}[WARNING]: cannot open /dev/dri/renderD128: Permission denied"
    assert [line[: len(start)] for line in lines] == ([start] if component else [])


def test_nvidias_files_without_access(machine):
    machine.add_device()
    for name in ("nvidia0", "nvidiactl"):
        (machine.root / "dev" / name).touch(0)
    [line] = warnings(machine)
    assert line.startswith("<CUDA>[WARNING]: cannot open /dev/nvidia0: Permission denied")


def test_one_broken_icd_file_of_two(machine):
    machine.add_device()
    add_gpu(machine, "0x1002")
    icd = machine.register("gone", "/gone/libgone.so")
    [line] = warnings(machine)
    assert f"{icd} names /gone/libgone.so: the library is missing" in line


def test_with_no_device_every_reason_is_shown(machine):
    machine.add_spoilt_device("clGetDeviceIDs", "return CL_DEVICE_NOT_FOUND")
    machine.register("gone", "/gone/libgone.so")
    lines = warnings(machine)
    reasons = "has no device", "libgone.so", "zeInit gave", "cuInit gave"
    assert [sum(reason in line for line in lines) for reason in reasons] == [1, 1, 1, 1]
    assert len(lines) == 4


def test_with_no_device_an_adapter_that_does_not_load_is_shown(machine):
    machine.library("lib/libOpenCL.so.1", "void clGetPlatformIDs() {}", version="OPENCL_1.0")
    assert any("libOpenCL.so.1 is too old" in line for line in warnings(machine))


def test_a_selector_that_leaves_nothing_shows_why_there_is_no_more(machine):
    machine.add_device()
    text = "\n".join(warnings(machine, ONEAPI_DEVICE_SELECTOR="*:gpu"))
    assert "excludes every device" in text
    assert "zeInit gave" in text


@pytest.mark.parametrize("selector", ["opencl = gpu", "opencl:7x", "!opencl:cpu;opencl:*"])
def test_a_warning_quotes_the_selector_as_it_was_written(machine, selector):
    machine.add_device()
    inner = machine.build / "bin/urchin", "run"
    lines = warnings(machine, *inner, ONEAPI_DEVICE_SELECTOR=selector)
    quoting = [line for line in lines if "ONEAPI_DEVICE_SELECTOR=" in line]
    assert any("excludes every device" in line for line in quoting)
    assert all(f"ONEAPI_DEVICE_SELECTOR='{selector}'" in line for line in quoting)


def test_a_warning_names_the_option_that_chose_a_ranks_device(machine):
    machine.add_device("first")
    machine.add_device("second")
    words = "--device-per-rank", "env", f"OCL_ICD_VENDORS={machine.vendors}/first.icd"
    [line] = warnings(machine, *words, MPI_LOCALRANKID="1")
    assert "the choice of opencl:1 by --device-per-rank excludes every device" in line
