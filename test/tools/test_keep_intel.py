"""URCHIN_KEEP_INTEL, as `urchin info` and `urchin doctor` show it."""

import json
import os
import shutil
from pathlib import Path

import pytest

from machine import as_logged

needs_dpcpp = pytest.mark.skipif(not os.environ.get("URCHIN_DPCPP_ROOT"), reason="needs DPC++")


def file_of(name):
    return f"libur_adapter_{name}.so.0"


def install(machine, folder, *names, library="test/drivers/libfake_adapter.so"):
    """By default, doubles that stand for Intel's adapters."""
    (machine.root / folder).mkdir(exist_ok=True)
    return [
        Path(shutil.copy(machine.build / library, machine.root / folder / file_of(name)))
        for name in names
    ]


def loaded(machine, backend, **variables):
    lines = machine.log(**variables).splitlines()
    paths = [Path(line.split("loaded adapter ")[1]) for line in lines if "loaded adapter " in line]
    return [path for path in paths if backend in path.name]


def ours(machine, name):
    path = machine.build / "lib" / file_of(name)
    if not path.exists():
        pytest.skip(f"this build has no adapter for {name}")
    return [path]


def test_by_default_ours_is_the_only_level_zero_adapter(machine):
    install(machine, "lib", "level_zero", "level_zero_v2")
    machine.variables |= {"LD_LIBRARY_PATH": machine.lib, "SYCL_UR_USE_LEVEL_ZERO_V2": "1"}
    assert loaded(machine, "level_zero") == ours(machine, "level_zero")
    assert "unless URCHIN_KEEP_INTEL=level_zero" in machine.log()


@pytest.mark.parametrize("value", ["level_zero", "LEVEL_ZERO;", "'hip, Level_Zero'"])
def test_both_of_intels_are_kept_and_other_backends_stay_ours(machine, value):
    theirs = install(machine, "lib", "level_zero", "level_zero_v2")
    install(machine, "lib", "opencl", "hip")
    machine.variables |= {"LD_LIBRARY_PATH": machine.lib, "URCHIN_KEEP_INTEL": value}
    assert loaded(machine, "level_zero") == theirs
    assert loaded(machine, "opencl") == ours(machine, "opencl")
    assert "URCHIN_KEEP_INTEL" not in machine.log("warning")


def test_one_of_intels_two_is_enough(machine):
    theirs = install(machine, "lib", "level_zero_v2")
    machine.variables |= {"LD_LIBRARY_PATH": machine.lib, "URCHIN_KEEP_INTEL": "level_zero"}
    assert loaded(machine, "level_zero") == theirs
    assert "URCHIN_KEEP_INTEL" not in machine.log("warning")


def test_the_config_file_counts_unless_the_environment_overrides_it(machine):
    theirs = install(machine, "lib", "opencl")
    (machine.root / "config").write_text("URCHIN_KEEP_INTEL = opencl\n")
    machine.variables |= {"LD_LIBRARY_PATH": machine.lib, "URCHIN_CONFIG": machine.root / "config"}
    listed = json.loads(machine.run("info", "--json").stdout)["adapters"]
    assert str(theirs[0]) in [each["path"] for each in listed]
    assert loaded(machine, "opencl", URCHIN_KEEP_INTEL="") == ours(machine, "opencl")


def test_the_folder_of_libsycl_comes_after_the_search_path_and_before_the_library_path(machine):
    searched, beside, _ = (install(machine, each, "opencl") for each in ("searched", "sdk", "lib"))
    machine.variables |= {
        "LD_PRELOAD": machine.library("sdk/libsycl.so.8"),
        "LD_LIBRARY_PATH": machine.lib,
        "URCHIN_KEEP_INTEL": "opencl",
    }
    assert loaded(machine, "opencl") == beside
    assert loaded(machine, "opencl", UR_ADAPTERS_SEARCH_PATH=machine.root / "searched") == searched


def test_another_copy_of_ours_is_not_taken_for_intels(machine):
    install(machine, "other", "opencl", library=ours(machine, "opencl")[0])
    theirs = install(machine, "lib", "opencl")
    machine.variables["LD_LIBRARY_PATH"] = f"{machine.root}/other:{machine.lib}"
    assert loaded(machine, "opencl", URCHIN_KEEP_INTEL="opencl") == theirs


def test_a_forced_name_follows_the_setting_and_a_forced_path_does_not(machine):
    theirs = install(machine, "lib", "opencl")
    machine.variables |= {"LD_LIBRARY_PATH": machine.lib, "URCHIN_KEEP_INTEL": "opencl"}
    assert loaded(machine, "opencl", UR_ADAPTERS_FORCE_LOAD="opencl") == theirs
    own = ours(machine, "opencl")
    assert loaded(machine, "opencl", UR_ADAPTERS_FORCE_LOAD=own[0]) == own


@pytest.mark.parametrize("ours_is_on_the_path", [False, True])
def test_without_intels_it_says_so_and_does_not_use_ours(machine, ours_is_on_the_path):
    machine.add_device()
    machine.variables["URCHIN_KEEP_INTEL"] = "opencl"
    if ours_is_on_the_path:
        machine.variables["LD_LIBRARY_PATH"] = machine.build / "lib"
    assert loaded(machine, "opencl") == []
    report = machine.doctor()
    words = [f"no usable {file_of('opencl')} of Intel's", machine.build / "lib"]
    finding = report.broken("OpenCL", "adapter", *words, remedy="out of URCHIN_KEEP_INTEL")
    assert (report.working, report.findings("Urchin", "warning")) == ([], [])
    assert machine.log(None).count(as_logged(finding)) == 1


def test_a_backend_that_the_selector_excludes_is_not_missed(machine):
    machine.add_device()
    assert machine.log("warning", URCHIN_KEEP_INTEL="hip", ONEAPI_DEVICE_SELECTOR="opencl:*") == ""


def test_a_slip_is_pointed_out(machine):
    assert "did you mean 'LEVEL_ZERO'" in machine.log(None, URCHIN_KEEP_INTEL="level-zero")


@needs_dpcpp
def test_the_doctor_finds_intels_real_adapter_beside_a_programs_libsycl(machine, dpcpp):
    libsycl = dpcpp / "lib/libsycl.so.8"
    link = [libsycl, f"-Wl,--enable-new-dtags,-rpath,{dpcpp}/lib,--allow-shlib-undefined"]
    program = machine.compile("program", "int main() {}", *link)
    machine.variables["OCL_ICD_VENDORS"] = dpcpp / "etc/OpenCL/vendors"
    report = machine.doctor("--timeout", "60", "--", program, URCHIN_KEEP_INTEL="opencl")
    report.find("OpenCL", "ok", "adapter", dpcpp / "lib/libur_adapter_opencl.so")
    assert report.working == ["opencl:0"]
