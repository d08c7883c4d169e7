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


@pytest.mark.parametrize("has_device", [False, True])
def test_under_a_linked_in_loader_only_no_device_at_all_shows_every_reason(
    build, options, tmp_path, has_device
):
    if not has_device:
        (tmp_path / "intel.icd").unlink()
    command = [build / "bin/urchin", "run", "--", wheels("2026.2") / "bin/python"]
    result = attempt("import dpctl; print(dpctl.get_num_devices())", command=command, **options)
    assert result.stdout == f"{int(has_device)}\n"
    for adapter in "<OPENCL>", "<LEVEL_ZERO>":
        assert (adapter in result.stderr) != has_device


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


def test_a_stripped_library_keeps_its_release(build, options, tmp_path):
    name = "libur_adapter_opencl.so.0"
    strip = ["strip", "--remove-section=.comment", "--remove-section=.note", "-o", tmp_path / name]
    subprocess.run([*strip, folder(build, "2026.1") / name], check=True)
    command = [build / "bin/urchin", "info"]
    environment = options | {"UR_ADAPTERS_FORCE_LOAD": tmp_path / name}
    result = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert "it is for DPC++ 2026.1, and this loader is for DPC++ 2025.3" in result.stderr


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

    command = [build / "bin/urchin", "doctor", "--", environment / "bin/python"]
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


LIST = "import dpctl; print(dpctl.get_num_devices(), *mapped('libur_adapter_opencl'))"


def one_device(build, release):
    return [f"1 {folder(build, release)}/libur_adapter_opencl.so.0"]


def script(path, python):
    path.write_text(f'#!/bin/bash\nexec "{python}" "$@"\n')
    path.chmod(0o755)
    return path


@pytest.mark.parametrize("way", ["shim", "dot", "env", "launchers", "wrapper", "PYTHONPATH"])
def test_the_ways_in_which_people_start_python(build, options, tmp_path, way):
    programs = wheels("2026.0") / "bin"
    [packages] = wheels("2026.0").glob("lib/*/site-packages")
    words, variables = {
        "shim": ([script(tmp_path / "python", programs / "python")], {}),
        "dot": (["./python"], {"cwd": programs}),
        "env": (["/usr/bin/env", f"PATH={programs}", "python"], {}),
        "launchers": ([*["/usr/bin/nice"] * 5, programs / "python"], {}),
        "wrapper": ([script(tmp_path / "job.sh", "python")], {"PATH": str(programs)}),
        "PYTHONPATH": (
            [(programs / "python").resolve()],
            {"PYTHONPATH": f"{options['PYTHONPATH']}:{packages}"},
        ),
    }[way]
    command = [build / "bin/urchin", "run", "--", *words]
    assert output(LIST, command=command, **options | variables) == one_device(build, "2026.0")


@pytest.mark.parametrize("abi", ['" 2026.0.0"', "2026.0"])
def test_activate_takes_a_release_as_people_write_it(build, options, abi):
    command = [wheels("2026.0") / "bin/python"]
    code = f"urchin.activate(abi={abi}); {LIST}"
    assert output(code, command=command, **options) == one_device(build, "2026.0")


@pytest.mark.parametrize("abi", ["2025.3", "2026.2"])
def test_a_loader_that_lacks_libsycls_functions_still_names_both(build, options, abi):
    command = [build / "bin/urchin", "run", "--abi", abi, "--", wheels("2026.0") / "bin/python"]
    result = attempt(LIST, command=command, **options)
    assert result.stdout == "0\n"
    assert f"it is from DPC++ 2026.0, and the loader serves DPC++ {abi}" in result.stderr


def test_a_libsycl_that_passes_our_loader_by_is_reported(build, options, tmp_path):
    wrapper = script(tmp_path / "job.sh", wheels("2026.2") / "bin/python")
    command = [build / "bin/urchin", "run", "--", wrapper]
    error = attempt(LIST, command=command, **options).stderr
    assert "ran on Intel's adapters" in error
    assert "is from DPC++ 2026.2, and Urchin was started for DPC++ 2025.3" in error
    error = attempt("urchin.activate()", command=command, **options).stderr
    assert "active for DPC++ 2025.3, and this environment has 2026.2" in error


@pytest.mark.parametrize("forced", ["", "OpenCL", "cuda, libur_adapter_opencl.so.0"])
def test_a_libsycl_with_its_own_loader_gets_paths_for_names(build, options, forced):
    command = [build / "bin/urchin", "run", "--", wheels("2026.2") / "bin/python"]
    found = output(LIST, command=command, UR_ADAPTERS_FORCE_LOAD=forced, **options)
    assert found == one_device(build, "2026.2")


@pytest.mark.parametrize(("outer", "inner"), [("2026.2", "2026.0"), ("2026.0", "2026.2")])
def test_an_inner_run_replaces_the_outer_ones_release(build, options, outer, inner):
    run = [build / "bin/urchin", "run"]
    command = [*run, "--abi", outer, "--", *run, "--", wheels(inner) / "bin/python"]
    code = f"{LIST}; print(os.environ['LD_PRELOAD'].count('libur_loader'))"
    assert output(code, command=command, **options) == [*one_device(build, inner), "1"]


@pytest.mark.parametrize("release", ["2025.3", "2026.0"])
def test_a_c_program_gets_the_release_of_the_loader_that_it_links(build, tmp_path, release):
    libraries = folder(build, release)
    flags = ["-Wl,--no-as-needed", f"-L{libraries}", "-lur_loader", f"-Wl,-rpath,{libraries}"]
    source = b'#include <stdio.h>\n#include <stdlib.h>\nint main() { puts(getenv("LD_PRELOAD")); }'
    subprocess.run(
        [os.environ["CC"], "-xc", "-", *flags, "-o", tmp_path / "c"], input=source, check=True
    )
    command = [build / "bin/urchin", "run", "--", tmp_path / "c"]
    preloads = subprocess.check_output(command, env={"VIRTUAL_ENV": wheels("2026.1")}, text=True)
    assert preloads == f"{libraries}/libur_loader.so.0\n"


def test_a_rank_can_keep_the_adapter_of_the_wheels(build, options):
    run = [build / "bin/urchin", "run", "--device-per-rank", "--keep-intel", "opencl", "--"]
    command = [*run, wheels("2026.0") / "bin/python"]
    found = output(LIST, command=command, MPI_LOCALRANKID="0", **options)
    assert found == [f"1 {wheels('2026.0')}/lib/libur_adapter_opencl.so.0"]


@pytest.mark.parametrize("kept", ["", "opencl"])
@pytest.mark.parametrize("release", ["2026.0", "2026.1"])
def test_the_doctor_probes_the_release_of_a_python(build, options, release, kept):
    command = [build / "bin/urchin", "doctor", "--", wheels(release) / "bin/python"]
    environment = options | {"URCHIN_KEEP_INTEL": kept}
    report = subprocess.run(command, env=environment, capture_output=True, text=True).stdout
    adapters = wheels(release) / "lib" if kept else folder(build, release)
    assert f"adapter: {adapters}/libur_adapter_opencl.so.0" in report
    assert "1 device works" in report
    assert "ran a kernel" in report


@pytest.fixture
def two_tiles(build, options):
    return options | {
        "LD_LIBRARY_PATH": f"{os.environ['URCHIN_ZE_LOADER_ROOT']}/lib",
        "ZE_ENABLE_ALT_DRIVERS": build / "test/drivers/level_zero/libze_test_driver.so",
        "ZE_TEST_DRIVER_MODE": "multi",
        "ZE_FLAT_DEVICE_HIERARCHY": "COMPOSITE",
    }


def test_a_later_release_counts_the_parts_of_a_device(build, two_tiles):
    if not two_tiles["ZE_ENABLE_ALT_DRIVERS"].exists() or not os.environ["URCHIN_ZE_LOADER_ROOT"]:
        pytest.skip("it needs the Level Zero test driver")
    command = [build / "bin/urchin", "run", "--device-per-rank", wheels("2026.0") / "bin/python"]
    code = "import dpctl; print(dpctl.get_num_devices(), os.environ['ONEAPI_DEVICE_SELECTOR'])"
    variables = {"ONEAPI_DEVICE_SELECTOR": "level_zero:*.*", "MPI_LOCALRANKID": "1"}
    result = attempt(code, command=command, **two_tiles | variables)
    assert (result.stdout, result.stderr) == ("1 level_zero:0.1\n", "")
