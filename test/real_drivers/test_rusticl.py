"""On Mesa's rusticl, a kernel is right or is refused with its reason. Kernels really run there."""

import json
from dataclasses import replace

import pytest

OPT_IN = {"URCHIN_ALLOW_RUSTICL": "on"}
NO_ALIASING = "rusticl does not support SPV_INTEL_memory_access_aliasing"
NO_COLLECTIVES = "needs work-group collectives, which llvmpipe"
SUM = "dpnp.asarray([1.0] * 1000, dtype='f4').sum()"


@pytest.fixture
def programs(mesa):
    return mesa.build / "test/features"


@pytest.fixture
def client(mesa, urchin, programs):
    def run(way, modules, kernel, runtime=urchin):
        files = ",".join(f"{programs}/{name}.spv" for name in modules.split())
        done = mesa.launch(runtime, [programs / "urchin-feature-client", way, files, kernel]).run()
        return done.stdout.removeprefix(f"{kernel} 0 ").strip() or done.stderr

    return run


@pytest.fixture
def sycl(mesa, urchin, programs):
    return lambda case, **variables: mesa.launch(
        urchin, [programs / "sycl_cases", case], variables
    ).run()


@pytest.fixture
def dpnp(mesa, urchin, wheels):
    def run(expression, **variables):
        environment = wheels / "wheels-2026.0"
        command = [environment / "bin/python", "-c", f"import dpnp; print({expression})"]
        rig = replace(mesa, dpcpp=environment)
        return rig.launch(urchin / "urchin/2026.0", command, variables).run()

    return run


@pytest.fixture
def doctor(mesa, urchin):
    def run(*words, **variables):
        command = [urchin.parent / "bin/urchin", "doctor", "--json", "--timeout", "60", *words]
        report = json.loads(mesa.launch(urchin, command, variables).run().stdout)
        (section,) = (each for each in report["sections"] if each["name"] == "OpenCL")
        faults = [each for each in section["findings"] if each["state"] == "broken"]
        return report["working_devices"], [f"{each['message']} {each['remedy']}" for each in faults]

    return run


@pytest.mark.parametrize(
    ("module", "kernel", "result"),
    [
        ("groups", "plain", 7),
        ("groups", "sub_group_sum", 1),
        ("groups", "opencl_1_2", 144),
        ("atomics", "relaxed", 64),
        ("generic", "global_only", 7),
    ],
)
def test_a_kernel_runs_beside_those_that_are_refused(client, module, kernel, result):
    assert client("build", module, kernel) == str(result)


@pytest.mark.parametrize(
    ("way", "modules", "kernel", "feature"),
    [
        ("build", "groups", "group_sum", "work-group collectives"),
        ("build", "groups", "through_calls", "work-group collectives"),
        ("binary", "groups", "group_sum", "work-group collectives"),
        ("import", "groups", "group_sum", "work-group collectives"),
        ("link", "library library_user", "linked_sum", "work-group collectives"),
        ("build", "generic", "local_or_global", "the generic address space"),
        ("build", "atomics", "sequential", "sequentially consistent atomics"),
        # The driver refuses to build these, and its log does not say why.
        ("build", "variable", "program_variable", "program-scope variables"),
        ("build", "unusual", "reads_a_pipe", "pipes"),
    ],
)
def test_a_kernel_that_needs_more_is_refused(client, way, modules, kernel, feature):
    assert f"kernel '{kernel}' needs {feature}, which llvmpipe" in client(way, modules, kernel)


def test_the_reason_to_withhold_it_still_holds(mesa, urchin, client):
    """The kernel needs only what the device says it has, and should leave 1.

    Once this fails, run dpnp's tests as in docs/rusticl.md: SYCL programs may then get the driver.
    """
    for runtime in (urchin, mesa.dpcpp / "lib"):
        assert client("build", "groups", "sub_group_barriers", runtime) == "0"


def test_a_sycl_program_does_not_get_it(sycl):
    done = sycl("pointer_in_memory")
    assert "threw No device" in done.stdout
    assert "URCHIN_ALLOW_RUSTICL=on" in done.stderr


@pytest.mark.parametrize(
    ("case", "outcome"),
    [
        ("line", NO_ALIASING),
        ("plane", NO_ALIASING),
        ("buffer_sum", NO_COLLECTIVES),
        ("usm_sum", NO_COLLECTIVES),
        ("pointer_in_memory", ": right"),
    ],
)
def test_sycl_after_opting_in(sycl, case, outcome):
    assert outcome in sycl(case, **OPT_IN).stdout


def test_dpnp_does_not_get_it(dpnp):
    done = dpnp(SUM)
    assert (done.returncode, done.stdout) == (1, "")
    assert "URCHIN_ALLOW_RUSTICL=on" in done.stderr


@pytest.mark.parametrize(
    ("expression", "reason"),
    [
        (SUM, NO_COLLECTIVES),
        (
            "dpnp.asarray([1] * 1000, dtype='i4') + dpnp.asarray([2] * 1000, dtype='i4')",
            NO_ALIASING,
        ),
    ],
    ids=["sum", "add"],
)
def test_dpnp_after_opting_in(dpnp, expression, reason):
    done = dpnp(expression, **OPT_IN)
    assert (done.returncode, done.stdout) == (1, "")
    assert reason in done.stderr.split("RuntimeError: ")[1]


def test_the_persistent_cache_does_not_let_a_kernel_through(dpnp, tmp_path):
    variables = {**OPT_IN, "SYCL_CACHE_PERSISTENT": "1", "SYCL_CACHE_DIR": str(tmp_path)}
    for _ in ("fills the cache", "reads it"):
        done = dpnp(SUM, **variables)
        assert NO_COLLECTIVES in done.stderr
        assert list(tmp_path.rglob("*.bin"))


@pytest.mark.parametrize(("enabled", "words"), [("", "is not set"), ("iris", "='iris'")])
def test_the_doctor_knows_rusticl_enable(doctor, enabled, words):
    working, (fault,) = doctor(RUSTICL_ENABLE=enabled)
    assert working == []
    assert "RUSTICL_ENABLE" in fault
    assert words in fault


def test_the_doctor_on_a_program(doctor, programs):
    assert doctor() == (["opencl:0"], [])
    for variables, words in (({}, "URCHIN_ALLOW_RUSTICL=on"), (OPT_IN, "refusals")):
        working, (fault,) = doctor("--", programs / "sycl_cases", **variables)
        assert working == []
        assert words in fault
