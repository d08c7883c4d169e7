"""A kernel that needs what its device says it lacks is refused, and no other kernel is."""

import pytest

COLLECTIVES = {"DENY_QUERY": "0x1068"}
# What each kernel of a module leaves in its first number.
RESULTS = {
    "groups": {
        "plain": 7,
        "group_sum": 64,
        "group_vote": 1,
        "through_calls": 64,
        "sub_group_sum": 1,
        "sub_group_place": 1,
        "sub_group_barriers": 1,
        "opencl_1_2": 144,
    },
    "atomics": {
        "relaxed": 64,
        "acquire_release": 64,
        "sequential": 64,
        "all_devices": 64,
        "ordered_store": 5,
    },
    "fence": {"fence": 3},
    "generic": {"global_only": 7, "local_or_global": 6},
    "variable": {"program_variable": 9},
}
# By feature: its query, the bits of the answer that stand for it, and the kernels that need it.
FEATURES = {
    "work-group collectives": (0x1068, 1, "group_sum group_vote through_calls"),
    "sub-groups": (0x105C, 0xFFFFFFFF, "sub_group_sum sub_group_place sub_group_barriers"),
    "the generic address space": (0x1069, 1, "local_or_global"),
    "program-scope variables": (0x104D, 0xFFFFFFFF, "program_variable"),
    "atomics that acquire or release": (0x1063, 2, "acquire_release ordered_store"),
    "sequentially consistent atomics": (0x1063, 4, "sequential"),
    "atomics over all devices": (0x1063, 64, "all_devices"),
}


@pytest.fixture
def client(machine, programs):
    def run(way, modules, *kernels, **variables):
        files = ",".join(f"{programs}/{name}.spv" for name in modules.split())
        words = [programs / "urchin-feature-client", way, files, *kernels]
        return machine.run("run", "--log", "quiet", "--", *words, **variables)

    return run


@pytest.fixture
def outcomes(client):
    """Each kernel's first number, or why it did not run, with one entry for each device."""

    def run(*words, **variables):
        done = client(*words, **variables)
        assert (done.returncode, done.stderr) == (0, "")
        return [line.split(" ", 2)[2] for line in done.stdout.splitlines()]

    return run


def refuses(outcome, kernel, feature, call="urKernelCreate"):
    start = (
        f"{call} failed with UR_RESULT_ERROR_ADAPTER_SPECIFIC: kernel '{kernel}' needs {feature},"
    )
    return outcome.startswith(start) and "says it lacks (CL_DEVICE_" in outcome


@pytest.mark.parametrize("driver", ["intel_cpu", "pocl"])
@pytest.mark.parametrize("module", RESULTS)
def test_a_device_that_has_the_features_runs_every_kernel(request, outcomes, driver, module):
    request.getfixturevalue(driver)
    assert outcomes("build", module, *RESULTS[module]) == [*map(str, RESULTS[module].values())]


@pytest.mark.parametrize("feature", FEATURES)
def test_only_the_kernels_that_need_a_feature_are_refused(intel_cpu, outcomes, feature):
    query, bits, needers = FEATURES[feature]
    for module, results in RESULTS.items():
        found = outcomes("build", module, *results, DENY_QUERY=str(query), DENY_BITS=str(bits))
        for (kernel, result), outcome in zip(results.items(), found, strict=True):
            if kernel in needers.split():
                assert refuses(outcome, kernel, feature), outcome
            else:
                assert outcome == str(result), kernel


@pytest.mark.parametrize(
    ("query", "kernel", "feature", "other"),
    [
        ("0x1071", "reads_a_pipe", "pipes", "enqueues"),
        ("0x1070", "enqueues", "device-side enqueue", "reads_a_pipe"),
    ],
)
def test_pipes_and_enqueue(intel_cpu, outcomes, query, kernel, feature, other):
    needing, not_needing = outcomes("create", "unusual", kernel, other, DENY_QUERY=query)
    assert refuses(needing, kernel, feature), needing
    assert not_needing == "created"


def test_a_need_is_followed_into_a_linked_module(intel_cpu, outcomes):
    words = ["link", "library_user library", "linked_sum", "linked_plain"]
    assert outcomes(*words) == ["64", "8"]
    needing, plain = outcomes(*words, **COLLECTIVES)
    assert refuses(needing, "linked_sum", "work-group collectives"), needing
    assert plain == "8"


def test_an_imported_program_is_checked(intel_cpu, outcomes):
    needing, plain = outcomes("import", "groups", "group_sum", "plain", **COLLECTIVES)
    assert refuses(needing, "group_sum", "work-group collectives"), needing
    assert plain == "7"


def test_only_the_device_that_lacks_it_is_refused(pocl, outcomes):
    variables = {**COLLECTIVES, "DENY_DEVICE": "0", "POCL_DEVICES": "cpu cpu"}
    lacking, *rest = outcomes("build", "groups", "group_sum", "plain", **variables)
    assert refuses(lacking, "group_sum", "work-group collectives", "urEnqueueKernelLaunch"), lacking
    assert rest == ["64", "7", "7"]


def test_a_device_from_before_opencl_3_says_nothing(intel_cpu, outcomes):
    variables = {**COLLECTIVES, "DENY_VERSION": "OpenCL 2.1 "}
    assert outcomes("build", "groups", "group_sum", **variables) == ["64"]


def test_a_failed_build_names_the_kernels_that_need_more(intel_cpu, client):
    done = client("build", "groups", DENY_BUILDS="plain", **COLLECTIVES)
    assert "UR_RESULT_ERROR_PROGRAM_BUILD_FAILURE" in done.stderr
    assert "kernel 'group_vote' needs work-group collectives" in done.stderr
    assert "'plain'" not in done.stderr
    assert "rusticl" not in done.stderr


def test_a_sycl_program_gets_the_reason_and_goes_on(intel_cpu, machine, programs):
    words = ["--log", "quiet", "--", programs / "sycl_cases", "usm_sum", "line"]
    output = machine.run("run", *words, **COLLECTIVES).stdout
    assert output.startswith("usm_sum: threw ")
    assert "kernel 'UsmSum' needs work-group collectives" in output
    assert output.endswith("line: right\n")


def test_a_sycl_program_is_told_what_rusticl_does_not_support(pocl, machine, programs):
    extension = "SPV_INTEL_memory_access_aliasing"
    words = ["run", "--", programs / "sycl_cases", "line"]
    variables = {"DENY_BUILDS": extension, "URCHIN_ALLOW_RUSTICL": "on"}
    output = machine.run(*words, **variables, DENY_PLATFORM="rusticl").stdout
    assert f"rusticl does not support {extension}" in output
    # Other drivers take extensions that they do not list.
    output = machine.run(*words, **variables).stdout
    assert output.startswith("line: threw ")
    assert extension not in output
