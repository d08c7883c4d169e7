"""An edit to the spec reaches every output, and stale files are noticed."""

import os
import subprocess

import pytest

PROFILE = "profiles/2025.3.yaml"

NEW_FUNCTION = """functions:
  urSamplerSetBias:
    doc: Shifts the level of detail.
    calls: Sampler::setBias
    params:
      - ur_sampler_handle_t hSampler
      - uint32_t bias
    checks:
      INVALID_VALUE:
        the bias is more than 15: bias > 15
"""

OVERRIDES = """overrides:
  title: Changes
  functions:
    urSamplerGetNativeHandle:
      calls: Sampler::exportNative
      params:
        - ur_sampler_handle_t hSampler
        - uint32_t exportFlags
        - ur_native_handle_t *phNativeSampler: out
tables:
"""


def add_function(checkout, profile):
    checkout.edit("api/sampler.yaml", "functions:\n", NEW_FUNCTION)
    checkout.edit(profile, "\nids:\n", "\nids:\n  urSamplerSetBias: 900\n")
    checkout.edit(profile, "  Sampler:\n", "  Sampler:\n    - urSamplerSetBias\n")


def assert_compiles(checkout, source):
    compiler = [os.environ.get("CC", "cc"), "-std=c11", "-Werror", f"-I{checkout.out}/include"]
    source = f"#include <ur_ddi.h>\n#include <ur_print.h>\n{source}\n"
    subprocess.run([*compiler, "-fsyntax-only", "-xc", "-"], input=source, text=True, check=True)


def test_a_new_function_reaches_every_output(checkout):
    add_function(checkout, PROFILE)
    outputs = checkout.generate()
    for file, text in [
        ("docs/api.md", "Shifts the level of detail."),
        ("base/reflected.cpp", '"urSamplerSetBias"'),
        ("base/names.cpp", "UR_FUNCTION_SAMPLER_SET_BIAS"),
        ("loader/exports.cpp", "pfnSetBias"),
        ("loader/exports.map", "urSamplerSetBias;"),
        ("loader/exports.map", "urPrintSamplerSetBiasParams;"),
        ("loader/printers.cpp", "urPrintSamplerSetBiasParams("),
        ("adapters/opencl/boundary.cpp", "if (bias > 15)"),
        ("adapters/opencl/boundary.cpp", '"the bias is more than 15", {{"bias"'),
        ("layers/parameters.cpp", '"the bias is more than 15", {{"bias"'),
        ("adapters/opencl/boundary.cpp", "objectOf<Sampler>(hSampler)->setBias(bias)"),
        ("adapters/opencl/boundary.cpp", "opencl::entry::urSamplerSetBias,"),
    ]:
        assert text in outputs[file], file
    assert_compiles(
        checkout,
        """
        _Static_assert(UR_FUNCTION_SAMPLER_SET_BIAS == 900, "id");
        _Static_assert(offsetof(ur_sampler_dditable_t, pfnSetBias) == 0, "slot");
        ur_sampler_dditable_t table = {.pfnSetBias = urSamplerSetBias};
        ur_result_t print(uint32_t bias) {
          const ur_sampler_set_bias_params_t pack = {.pbias = &bias};
          return urPrintSamplerSetBiasParams(&pack, NULL, 0, NULL);
        }
        """,
    )


def test_an_adapter_without_the_feature_needs_no_code(checkout):
    add_function(checkout, PROFILE)
    checkout.edit("api/sampler.yaml", "calls: Sampler::setBias", "feature: peer_access")
    boundary = checkout.generate()["adapters/opencl/boundary.cpp"]
    assert 'refuseFeature("urSamplerSetBias", "peer access"' in boundary


def test_a_second_profile_leaves_the_first_alone(checkout):
    before = checkout.generate()
    second = "profiles/next.yaml"
    (checkout.spec / second).write_text((checkout.spec / PROFILE).read_text())
    checkout.edit(second, 'release: "2025.3"', "release: next")
    checkout.edit(second, "tables:\n", OVERRIDES)
    checkout.edit(second, "- urSamplerRetain", "- null")
    checkout.edit(second, "  urSamplerRetain:", "  # urSamplerRetain:")
    add_function(checkout, second)
    after = checkout.generate()
    # Only the lists of functions that other releases have, or have changed, grow.
    refusals = {"loader/absent.cpp", "loader/exports.map"}
    guard = "base/compiled_once.hpp"
    assert {name for name in before if before[name] != after[name]} == {*refusals, guard}
    assert "urSamplerGetNativeHandle" in after[guard]
    assert "urSamplerSetBias@LIBUR_LOADER" in after["loader/absent.cpp"]

    outputs = checkout.generate("--profile", "next")
    assert {file for file, text in outputs.items() if "urSamplerRetain" in text} == refusals
    assert "exportNative(exportFlags, " in outputs["adapters/opencl/boundary.cpp"]
    assert_compiles(
        checkout,
        """
        _Static_assert(offsetof(ur_sampler_dditable_t, pfnRelease) == 3 * sizeof(void *), "slot");
        ur_result_t (*changed)(ur_sampler_handle_t, uint32_t, ur_native_handle_t *) =
            urSamplerGetNativeHandle;
        ur_result_t (*added)(ur_sampler_handle_t, uint32_t) = urSamplerSetBias;
        """,
    )


def test_only_changed_outputs_are_rewritten(checkout):
    for file in checkout.generate():
        os.utime(checkout.out / file, (0, 0))
    checkout.edit("api/sampler.yaml", "Sampler::create", "Sampler::make")
    rewritten = [file for file in checkout.generate() if (checkout.out / file).stat().st_mtime]
    assert rewritten == ["adapters/opencl/boundary.cpp"]


@pytest.mark.parametrize("damage", ["edited spec", "missing file"])
def test_check_notices_a_stale_file_and_leaves_it(checkout, damage):
    header = checkout.root / "include/ur_api.h"
    assert checkout.codegen().returncode == 0
    assert checkout.codegen("--check").returncode == 0
    if damage == "edited spec":
        checkout.edit("api/sampler.yaml", "LINEAR: 1", "LINEAR: 2")
    else:
        header.unlink()
    for _ in range(2):
        result = checkout.codegen("--check")
        assert result.returncode == 1
        assert f"{header}: stale" in result.stderr


def test_the_committed_files_are_current(repository):
    result = repository.codegen("--check")
    assert (result.returncode, result.stderr) == (0, "")
