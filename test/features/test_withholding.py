"""SYCL programs get Mesa's rusticl only if they opt in. Here PoCL goes by its name."""

import json

import pytest

from machine import as_logged

pytestmark = pytest.mark.usefixtures("pocl")
OPT_IN = {"URCHIN_ALLOW_RUSTICL": "on"}


@pytest.fixture(autouse=True)
def renamed(machine):
    machine.variables["DENY_PLATFORM"] = "rusticl"


@pytest.fixture
def sycl(machine, programs):
    return lambda *cases, **variables: machine.run(
        "run", "--", programs / "sycl_cases", *cases, **variables
    )


@pytest.fixture
def doctor(machine):
    return lambda *words, **variables: machine.doctor("--timeout", "60", *words, **variables)


@pytest.mark.parametrize(
    "variables",
    [{}, {"ONEAPI_DEVICE_SELECTOR": "opencl:*"}, {"SYCL_DEVICE_ALLOWLIST": "DeviceType:cpu"}],
)
def test_a_program_with_no_other_device_is_told_why(sycl, variables):
    done = sycl("platforms", **variables)
    assert done.stdout == "platforms: \n"
    assert "gives wrong values" in done.stderr
    assert "URCHIN_ALLOW_RUSTICL=on" in done.stderr


def test_a_program_with_another_device_is_told_nothing(intel_cpu, sycl):
    done = sycl("platforms")
    assert (done.stdout, done.stderr) == ("platforms: [Intel(R) OpenCL]\n", "")


def test_opting_in_adds_it_after_the_others(intel_cpu, sycl):
    done = sycl("platforms", **OPT_IN)
    assert (done.stdout, done.stderr) == ("platforms: [Intel(R) OpenCL][rusticl]\n", "")


def test_the_config_file_can_opt_in(machine, sycl):
    (config := machine.root / "urchin.conf").write_text("URCHIN_ALLOW_RUSTICL=on\n")
    assert sycl("line", URCHIN_CONFIG=config).stdout == "line: right\n"


def test_a_program_without_sycl_gets_it(machine, programs):
    words = [programs / "urchin-feature-client", "build", programs / "groups.spv", "plain"]
    done = machine.run("run", "--", *words)
    assert (done.stdout, done.stderr) == ("plain 0 7\n", "")


def test_info_marks_it(machine):
    assert "SYCL programs do not get it" in machine.run("info").stdout
    assert '"ignored_by_sycl": true' in json.dumps(json.loads(machine.run("info", "--json").stdout))
    assert "SYCL programs" not in machine.run("info", **OPT_IN).stdout


def test_the_doctor_says_why_and_how_to_opt_in(doctor, programs):
    words = ["device", "SYCL programs do not get it", "wrong values"]
    report = doctor()
    report.find("OpenCL", "warning", *words, remedy="URCHIN_ALLOW_RUSTICL=on")
    assert report.working == ["opencl:0"]
    report = doctor("--", programs / "sycl_cases")
    report.broken("OpenCL", *words, remedy="URCHIN_ALLOW_RUSTICL=on")
    assert report.working == []


def test_the_doctor_still_warns_after_opting_in(doctor, programs):
    report = doctor("--", programs / "sycl_cases", **OPT_IN)
    report.find("OpenCL", "warning", "device", "wrong values", remedy="check the results")
    assert report.working == ["opencl:0"]


def test_the_doctor_knows_that_intels_adapter_withholds_nothing(doctor):
    report = doctor(URCHIN_KEEP_INTEL="opencl")
    report.find("OpenCL", "warning", "device", "wrong values", remedy="check the results")


@pytest.mark.parametrize(
    ("enabled", "words"),
    [(None, "RUSTICL_ENABLE is not set"), ("", "is not set"), ("iris", "RUSTICL_ENABLE='iris'")],
)
def test_it_lists_no_device_unless_one_is_enabled(machine, doctor, sycl, enabled, words):
    machine.variables |= {"DENY_LISTING": "1", "RUSTICL_ENABLE": enabled}
    finding = doctor().broken("OpenCL", "driver", words, remedy="radeonsi")
    assert as_logged(finding) in sycl("platforms").stderr
