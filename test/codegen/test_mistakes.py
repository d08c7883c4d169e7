"""Each kind of mistake in the spec gives one line that starts with its file and line number."""

import re

import pytest

SAMPLER = "api/sampler.yaml"
PROFILE = "profiles/2025.3.yaml"
ADAPTER = "../../adapters/opencl/adapter.yaml"
HERE = "  # here"


def replacing(file, old, new, message):
    """A mistake on the line of `new` that ends in HERE, or else on its last line."""
    return pytest.param(file, old, new if HERE in new else new + HERE, message, id=message)


def adding(file, anchor, lines, message):
    return replacing(file, anchor, f"{anchor}\n{lines}", message)


def enumerator(line, message):
    return adding(SAMPLER, "LINEAR: 1", f"      {line}", message)


def field(line, message):
    return adding(SAMPLER, "- bool normalizedCoords", f"      - {line}", message)


def parameter(line, message):
    return adding(SAMPLER, "- const ur_sampler_desc_t *pDesc", f"      - {line}", message)


def function_key(line, message):
    return adding(SAMPLER, "calls: Sampler::create", f"    {line}", message)


MISTAKES = [
    # YAML and the schema
    enumerator("CUBIC: 2: 3", "mapping values are not allowed"),
    enumerator("LINEAR: 2", "'LINEAR' appears twice"),
    enumerator("CUBIC: two", "'two' is not of type"),
    enumerator("cubic: 2", "'cubic' does not match"),
    enumerator("CUBIC: {doc: Smooth.}", "'value' is a required property"),
    function_key("colour: red", "'colour' was unexpected"),
    replacing("settings.yaml", "type: switch", "type: toggle", "'toggle' is not one of"),
    # Types
    enumerator("CUBIC: 1", "has the value of 'UR_SAMPLER_FILTER_MODE_LINEAR'"),
    enumerator("CUBIC: {value: 2, feature: cubes}", "unknown feature 'cubes'"),
    replacing(SAMPLER, "{value: 0, type: uint32_t}", "0", "has no 'type'"),
    replacing("api/queue.yaml", "PROFILING_ENABLE: 1", "PROFILING_ENABLE: 31", "outside 0 to 30"),
    replacing(SAMPLER, "extends: ur_base_desc_t", "extends: ur_desc_t", "unknown base structure"),
    field("ur_sampler_native_properties_t later", "must be declared before"),
    adding(SAMPLER, "handles:", "  ur_context_handle_t: {}", "is also in"),
    adding(SAMPLER, "handles:", "  ur_result_t: {}", "is also in"),
    adding(SAMPLER, "structs:", "  ur_sampler_handle_t: {fields: [uint32_t x]}", "is also at"),
    # Declarations
    parameter("uint32 count", "unknown type 'uint32'; did you mean 'uint32_t'?"),
    parameter("int &count", "is not a declaration"),
    parameter("void *", "has no name"),
    parameter("int pDesc", "'pDesc' appears twice"),
    parameter("{int a: out, int b: out}", "expected one declaration"),
    parameter("wait_lsit", "unknown shorthand 'wait_lsit'; did you mean 'wait_list'?"),
    parameter("query: ur_nothing_t", "unknown type 'ur_nothing_t'"),
    parameter("int *pList: optinal", "unknown tag 'optinal'"),
    parameter("int *pList: count", "the tag 'count' takes 1"),
    parameter("int *pList: count(length)", "unknown name in 'count': 'length'"),
    # Functions
    function_key("checks: {INVALID_THING: {no desc: pDesc == NULL}}", "unknown result"),
    function_key("checks: {INVALID_VALUE: {no desc: pDescr == NULL}}", "unknown name 'pDescr'"),
    function_key("validation: {INVALID_VALUE: {no mode: pDesc->mode}}", "unknown field 'mode'"),
    function_key("checks: {INVALID_VALUE: pDesc == NULL}", "is not of type 'object'"),
    function_key("checks: {INVALID_VALUE: {pDesc == NULL: pDesc == NULL}}", "in words"),
    function_key("feature: samplers", "unknown feature 'samplers'"),
    function_key("command: UR_COMMAND_SAMPLE", "unknown command"),
    adding(SAMPLER, "functions:", "  urSamplerNew: {}", "no profile gives 'urSamplerNew' an id"),
    replacing(
        SAMPLER,
        "urSamplerCreate:\n    calls: Sampler::create",
        f"urSamplerCreate:{HERE}",
        "the opencl adapter needs 'urSamplerCreate', which has no 'calls'",
    ),
    replacing(
        SAMPLER,
        "urSamplerRetain:\n    params:\n      - ur_sampler_handle_t hSampler: retain",
        f"urSamplerRetain:{HERE}",
        "takes no handle",
    ),
    # Profiles and adapters
    replacing(PROFILE, "[common,", f"[commons,{HERE}\n  common,", "unknown subject"),
    adding(PROFILE, "\nids:", "  urSamplerNew: 999", "unknown function 'urSamplerNew'"),
    adding(PROFILE, "- urSamplerCreate", "    - urSamplerOld", "unknown function 'urSamplerOld'"),
    adding(PROFILE, "- urSamplerCreate", "    - urAdapterGet", "already has a slot in Adapter"),
    replacing(ADAPTER, "features: []", "features: [magic]", "unknown feature 'magic'"),
    replacing(ADAPTER, "UR_BACKEND_OPENCL", "UR_BACKEND_METAL", "unknown backend"),
]


def assert_reported(checkout, file, marker, message):
    path = (checkout.spec / file).resolve()
    line = path.read_text().partition(marker)[0].count("\n") + 1
    result = checkout.codegen("--out", checkout.out)
    assert result.returncode == 1
    assert re.fullmatch(f"{re.escape(str(path))}:{line}: .*{re.escape(message)}.*\n", result.stderr)
    assert not checkout.out.exists()


@pytest.mark.parametrize(("file", "old", "new", "message"), MISTAKES)
def test_mistake(checkout, file, old, new, message):
    checkout.edit(file, old, new)
    assert_reported(checkout, file, HERE, message)


def test_function_without_a_slot(checkout):
    checkout.edit(PROFILE, "- urSamplerRetain", "- null")
    assert_reported(checkout, SAMPLER, "urSamplerRetain:", "no table slot")


def test_two_structures_with_one_stype(checkout):
    checkout.edit(SAMPLER, "stype: 24", "stype: 13")
    message = "has the value of 'UR_STRUCTURE_TYPE_SAMPLER_DESC'"
    assert_reported(checkout, SAMPLER, "ur_sampler_native_properties_t:", message)


def test_subject_in_no_profile(checkout):
    (checkout.spec / "api/new.yaml").write_text("title: New\n")
    assert_reported(checkout, "api/new.yaml", "title", "no profile lists this subject")


def test_empty_file(checkout):
    (checkout.spec / SAMPLER).write_text("")
    assert_reported(checkout, SAMPLER, HERE, "the file is empty")


def test_a_renumbered_query_that_drops_its_answer(checkout):
    entry = "MAX_LANES_PER_HW_THREAD: {value: 138, type: uint32_t, "
    checkout.edit("profiles/2026.1.yaml", entry, entry + 'derived: "8U", ')
    result = checkout.codegen("--profile", "2026.2", "--out", checkout.out)
    assert result.returncode == 1
    assert re.search(
        r"2026.2.yaml:\d+: 'MAX_LANES_PER_HW_THREAD' drops the 'derived'", result.stderr
    )
