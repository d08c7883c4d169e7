"""Given a program, `urchin doctor` builds its kernels before it says that a device works."""

import os
from pathlib import Path

import pytest

BUILT = "of the program's own kernels"


@pytest.fixture
def doctor(machine):
    return lambda program, **variables: machine.doctor(
        "--timeout", "120", "--", program, **variables
    )


@pytest.fixture
def sycl_test(build):
    def find(name):
        if not (build / "test/sycl" / name).exists():
            pytest.skip("it needs the SYCL programs for NVIDIA GPUs")
        return build / "test/sycl" / name

    return find


@pytest.fixture
def cuda(machine, build, dpcpp):
    machine.variables["LD_LIBRARY_PATH"] = f"{build}/test/drivers/cuda:{dpcpp}/lib"
    machine.variables["CUDA_STAND_IN_DEVICES"] = "1"


@pytest.mark.parametrize("name", ["sycl_cases", "compressed_library.so", "new_driver"])
def test_the_kernels_are_found_and_built(intel_cpu, doctor, programs, name):
    report = doctor(programs / name)
    report.find("OpenCL", "ok", "kernels", "opencl:0", BUILT)
    assert report.findings("OpenCL", "warning") == []
    assert report.working == ["opencl:0"]


def test_a_driver_that_builds_only_the_doctors_kernel_does_not_work(intel_cpu, doctor, programs):
    # Every SYCL kernel's symbol starts so.
    report = doctor(programs / "sycl_cases", DENY_BUILDS="_ZTS")
    report.find("OpenCL", "ok", "job", "ran a kernel")
    report.broken("OpenCL", "kernels", "does not build", "BUILD_FAILURE", remedy="driver")
    assert report.working == []


def test_one_that_refuses_most_kernels_does_not_work(intel_cpu, doctor, programs):
    report = doctor(programs / "sycl_cases", DENY_BUILDS="SPV_INTEL_memory_access_aliasing")
    report.find("OpenCL", "ok", "kernels", "built")
    report.broken("OpenCL", "kernels", "refusals", remedy="driver")
    assert report.working == []


def test_a_few_refused_kernels_are_a_warning(intel_cpu, doctor, programs):
    report = doctor(programs / "sycl_cases", DENY_QUERY="0x1068")
    report.find("OpenCL", "warning", "kernels", "2 refusals", "Sum' needs work-group collectives")
    assert report.working == ["opencl:0"]


def test_a_program_without_kernels(intel_cpu, doctor, dpcpp):
    report = doctor(dpcpp / "bin/sycl-ls")
    report.find("SYCL", "absent", "kernels", "holds no kernels", remedy="library")
    assert report.working == ["opencl:0"]


def test_each_backend_builds_its_own_image(intel_cpu, cuda, doctor, sycl_test):
    report = doctor(sycl_test("two_backends"))
    report.find("OpenCL", "ok", "kernels", "built")
    report.find("CUDA", "ok", "kernels", "built")
    assert report.working == ["opencl:0", "cuda:0"]


def test_a_device_for_which_the_program_has_no_image(intel_cpu, cuda, doctor, sycl_test):
    report = doctor(sycl_test("spir64_only"))
    report.broken("CUDA", "kernels", "no kernels for it", "-fsycl-targets=", remedy="build")
    assert report.working == ["opencl:0"]


def test_an_image_for_a_later_gpu(cuda, doctor, sycl_test):
    report = doctor(sycl_test("cuda_clusters"), CUDA_STAND_IN_CAPABILITY="75")
    report.broken("CUDA", "kernels", "nvptx64 image does not build", "sm_75", remedy="build")
    assert report.working == []


def test_level_zero(intel_cpu, machine, doctor, build, dpcpp, programs):
    driver = build / "test/drivers/level_zero/libze_test_driver.so"
    if not driver.exists() or not os.environ.get("URCHIN_ZE_LOADER_ROOT"):
        pytest.skip("it needs Level Zero's test driver and loader")
    loader = Path(os.environ["URCHIN_ZE_LOADER_ROOT"], "lib")
    machine.variables |= {
        "ZE_ENABLE_ALT_DRIVERS": driver,
        "LD_LIBRARY_PATH": f"{loader}:{dpcpp}/lib",
    }
    report = doctor(programs / "sycl_cases")
    report.find("Level Zero", "ok", "kernels", "level_zero:0", BUILT)
    assert "level_zero:0" in report.working
    report = doctor(programs / "sycl_cases", DENY_BUILDS="_ZTS")
    assert report.sections["Level Zero"]["first_broken_link"] == "kernels"
    assert report.working == []
