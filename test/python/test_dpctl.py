"""The package with stock wheels from PyPI."""

import os
from pathlib import Path

import pytest

from interpreters import LOADER, PACKAGES, attempt, output


@pytest.fixture
def wheels():
    return Path(os.environ["URCHIN_DPCTL_ROOT"]).resolve()


@pytest.fixture
def options(build, wheels, tmp_path):
    # The wheel's own ICD file names a folder that does not exist.
    (tmp_path / "intel.icd").write_text(f"{wheels}/lib/libintelocl.so\n")
    return {
        "command": [wheels / "bin/python"],
        "PYTHONPATH": build / PACKAGES,
        "OCL_ICD_VENDORS": tmp_path,
    }


def test_it_computes_on_urchin_and_tells_why_an_allocation_failed(build, options):
    code = """
        urchin.activate()
        import dpctl, dpctl.memory, dpctl.tensor
        urchin.activate()

        with urchin.diagnostics() as records:
            print(int(dpctl.tensor.sum(dpctl.tensor.arange(1000) * 2)), records)
            try:
                dpctl.memory.MemoryUSMDevice(1 << 50)
            except dpctl.memory.USMAllocationError:
                print(*records)
        print(*mapped("libur_"), sep="\\n")
    """
    total, reason, *libraries = output(code, **options)
    assert total == "999000 []"
    assert reason.startswith("<OPENCL>[ERROR]: urUSMDeviceAlloc failed")
    assert f"{1 << 50} bytes exceed the largest allocation" in reason
    assert {str(build / LOADER), str(build / "lib/libur_adapter_opencl.so.0")} <= set(libraries)
    assert {Path(library).parent for library in libraries} == {build / "lib"}


def test_it_keeps_the_adapter_of_the_wheels_when_asked(wheels, options):
    code = """
        os.environ["URCHIN_KEEP_INTEL"] = "opencl"
        urchin.activate()
        import dpctl
        print(dpctl.get_num_devices(), *mapped("libur_adapter_opencl"))
    """
    assert output(code, **options) == [f"1 {wheels}/lib/libur_adapter_opencl.so.0"]


def test_after_importing_dpctl_it_is_too_late(wheels, options):
    error = attempt("import dpctl; urchin.activate()", **options).stderr
    assert f"too late to activate Urchin: another loader, {wheels}/lib/libur_loader.so.0" in error


def test_under_urchin_run_it_is_never_too_late(build, options):
    options["command"] = [build / "bin/urchin", "run", "--", *options["command"]]
    code = (
        "import dpctl; urchin.activate(); print(dpctl.get_num_devices(), *mapped('libur_loader'))"
    )
    assert output(code, **options) == [f"1 {build / LOADER}"]


def test_it_takes_the_icd_loader_of_the_wheels(wheels, options, tmp_path):
    # Debian's ICD loader does not know this variable.
    (tmp_path / "intel.icd").unlink()
    options["OCL_ICD_FILENAMES"] = wheels / "lib/libintelocl.so"
    code = "urchin.activate(); import dpctl; print(dpctl.get_num_devices(), *mapped('libOpenCL'))"
    [line] = output(code, **options)
    assert line.startswith(f"1 {wheels}/lib/libOpenCL.so")


@pytest.mark.parametrize("before", ["dpctl.get_devices()", "total(5)"])
def test_multiprocessing_can_fork(options, before):
    code = f"""
        urchin.activate()
        import multiprocessing, dpctl, dpctl.memory

        def total(value):
            memory = dpctl.memory.MemoryUSMDevice(100)
            memory.memset(value)
            return int(memory.copy_to_host().sum())

        {before}
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map_async(total, [1, 2, 3]).get(120))
    """
    assert output(code, **options) == ["[100, 200, 300]"]


@pytest.mark.parametrize("name", ["a.icd", "b.icd", "z.icd"])
def test_a_driver_without_spirv_is_seen_only_on_request_and_last(options, tmp_path, name):
    (tmp_path / name).write_text(Path("/etc/OpenCL/vendors/pocl.icd").read_text())
    code = """
        urchin.activate()
        import dpctl
        print(*(device.sycl_platform.name[:5] for device in dpctl.get_devices()))
    """
    assert output(code, **options) == ["Intel"]
    assert output(code, **options, SYCL_DEVICE_ALLOWLIST="BackendName:opencl") == ["Intel Porta"]
    (tmp_path / "intel.icd").unlink()
    assert output(code, **options, ONEAPI_DEVICE_SELECTOR="opencl:*") == ["Porta"]


def test_a_child_keeps_intels_cpu_and_is_refused_pocl(options, tmp_path):
    options["SYCL_DEVICE_ALLOWLIST"] = "BackendName:opencl"
    (tmp_path / "pocl.icd").write_text(Path("/etc/OpenCL/vendors/pocl.icd").read_text())
    code = """
        urchin.activate()
        import dpctl, dpctl.memory, signal
        devices = {"Intel" in device.sycl_platform.name: device for device in dpctl.get_devices()}
        if os.fork() == 0:
            signal.alarm(120)
            context = dpctl.SyclContext(devices[True])
            queue = dpctl.SyclQueue(context, devices[True])
            dpctl.memory.MemoryUSMDevice(100, queue=queue).memset(1)
            with urchin.diagnostics() as records:
                try:
                    dpctl.SyclContext(devices[False])
                except dpctl.SyclContextCreationError:
                    print(records[0].message, flush=True)
            os._exit(0)
        print(os.wait()[1])
    """
    reason, status = output(code, **options)
    assert "does not survive a fork" in reason
    assert status == "0"
