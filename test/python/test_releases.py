"""One installation under the stock wheels of each later release."""

import os
import subprocess
from pathlib import Path

import pytest

from interpreters import PACKAGES, attempt, output

RELEASES = ["2026.0", "2026.1", "2026.2"]
JOB = """
    import ctypes, dpctl, dpctl.memory, dpctl.program, numpy
    queue = dpctl.SyclQueue("opencl:cpu")
    source = "kernel void axpy(global int* y, int a) { y[get_global_id(0)] *= a; }"
    kernel = dpctl.program.create_program_from_source(queue, source).get_sycl_kernel("axpy")
    memory = dpctl.memory.MemoryUSMDevice(400, queue=queue)
    memory.copy_from_host(numpy.arange(100, dtype="i4").view("u1"))
    queue.submit(kernel, [memory, ctypes.c_int(3)], [100]).wait()
    print(memory.copy_to_host().view("i4").sum(), *mapped("libur_adapter_opencl"))
"""


def wheels(release):
    return Path(os.environ["URCHIN_WHEELS_ROOT"], f"wheels-{release}").resolve()


def folder(build, release):
    return build / "lib" if release == "2025.3" else build / "lib/urchin" / release


@pytest.fixture
def options(build, tmp_path):
    driver = Path(os.environ["URCHIN_DPCTL_ROOT"]) / "lib/libintelocl.so"
    (tmp_path / "intel.icd").write_text(f"{driver}\n")
    return {"PYTHONPATH": build / PACKAGES, "OCL_ICD_VENDORS": tmp_path}


def right_answer(build, release):
    return [f"14850 {folder(build, release)}/libur_adapter_opencl.so.0"]


@pytest.mark.parametrize("release", RELEASES)
def test_urchin_run_picks_the_release(build, options, release):
    command = [build / "bin/urchin", "run", "--", wheels(release) / "bin/python"]
    assert output(JOB, command=command, **options) == right_answer(build, release)


@pytest.mark.parametrize("release", RELEASES)
def test_activate_picks_the_release(build, options, release):
    command = [wheels(release) / "bin/python"]
    code = "\n    urchin.activate()" + JOB
    assert output(code, command=command, **options) == right_answer(build, release)


@pytest.mark.parametrize("release", RELEASES)
def test_a_slice_of_dpctls_own_tests(build, options, release, tmp_path):
    files = "sycl_event sycl_kernel_submit sycl_program sycl_queue_memcpy sycl_usm"
    modules = [f"dpctl.tests.test_{name}" for name in files.split()]
    command = [wheels(release) / "bin/pytest", "-q", "-p", "no:cacheprovider", "--pyargs", *modules]
    environment = {"PATH": os.environ["PATH"], "OCL_ICD_VENDORS": options["OCL_ICD_VENDORS"]}
    result = subprocess.run(
        [build / "bin/urchin", "run", "--", *command],
        env=environment,
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    # Without a device they are all skipped.
    assert int(result.stdout.rsplit(" passed", 1)[0].split()[-1]) > 50


def test_a_loader_for_another_release_finds_no_device_and_names_both(build, options):
    command = [
        build / "bin/urchin",
        "run",
        "--abi",
        "2026.1",
        "--",
        wheels("2026.0") / "bin/python",
    ]
    result = attempt("import dpctl; print(dpctl.get_num_devices())", command=command, **options)
    assert result.stdout == "0\n"
    assert "it is from DPC++ 2026.0, and the loader serves DPC++ 2026.1" in result.stderr


@pytest.mark.parametrize(("release", "adapters"), [("2026.0", "2025.3"), ("2026.2", "2026.0")])
def test_intels_loader_is_refused_by_an_adapter_for_another_release(
    build, options, release, adapters
):
    adapter = folder(build, adapters) / "libur_adapter_opencl.so.0"
    result = attempt(
        "import dpctl; print(dpctl.get_num_devices())",
        command=[wheels(release) / "bin/python"],
        UR_ADAPTERS_FORCE_LOAD=adapter,
        **options,
    )
    assert result.stdout == "0\n"
    assert f"is for DPC++ {release}, and {adapter} is for DPC++ {adapters}" in result.stderr


def test_our_loader_refuses_intels_adapter_of_another_release(build, options):
    adapter = Path(os.environ["URCHIN_DPCPP_ROOT"]) / "lib/libur_adapter_opencl.so.0"
    code = "urchin.activate(); import dpctl; print(dpctl.get_num_devices())"
    result = attempt(
        code, command=[wheels("2026.0") / "bin/python"], UR_ADAPTERS_FORCE_LOAD=adapter, **options
    )
    assert result.stdout == "0\n"
    assert "it is for DPC++ 2025.3, and this loader is for DPC++ 2026.0" in result.stderr


def test_abi_refuses_what_is_not_installed_or_not_linked(build):
    def refusal(release, program):
        command = [build / "bin/urchin", "run", "--abi", release, "--", program]
        libraries = {"LD_LIBRARY_PATH": f"{os.environ['URCHIN_DPCPP_ROOT']}/lib"}
        result = subprocess.run(command, env=libraries, capture_output=True, text=True)
        assert result.returncode != 0
        return result.stderr

    assert "they are 2025.3, 2026.0, 2026.1, 2026.2" in refusal("2024.1", "/bin/true")
    program = Path(os.environ["URCHIN_DPCPP_ROOT"]) / "bin/sycl-ls"
    assert "is for DPC++ 2025.3, and would crash on a loader for DPC++ 2026.0" in refusal(
        " 2026.0.1", program
    )


def test_with_a_loader_in_libsycl_late_activation_and_diagnostics_say_why_not(options):
    command = [wheels("2026.2") / "bin/python"]
    assert (
        "too late" in attempt("import dpctl; urchin.activate()", command=command, **options).stderr
    )
    error = attempt("urchin.diagnostics().__enter__()", command=command, **options).stderr
    assert "2026.2 has a loader linked in" in error


def test_with_a_loader_in_libsycl_trace_and_doctor_say_what_is_missing(build, options):
    environment = wheels("2026.2")
    command = [build / "bin/urchin", "trace", "--", environment / "bin/python"]
    result = attempt("print('ran')", command=command, **options)
    assert (result.returncode, result.stdout) == (125, "")
    assert "DPC++ 2026.2 has a loader linked in" in result.stderr

    [library] = environment.glob("lib/*/site-packages/dpctl/libDPCTLSyclInterface.so")
    command = [build / "bin/urchin", "doctor", "--", library]
    result = subprocess.run(command, env=options, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
    assert "warning loader: the libsycl of DPC++ 2026.2 has a loader linked in" in result.stdout


@pytest.mark.parametrize("release", ["2026.0", "2026.1"])
def test_urchin_trace_sees_the_calls_of_a_later_release(build, options, release):
    command = [build / "bin/urchin", "trace", "--", wheels(release) / "bin/python"]
    launches = [line for line in output(JOB, command=command, **options) if "KernelLaunch" in line]
    assert len(launches) == 1
    assert "urEnqueueKernelLaunchWithArgsExp(" in launches[0]
    assert "-> UR_RESULT_SUCCESS" in launches[0]
