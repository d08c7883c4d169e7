"""Each later profile against Intel's wheels, and against the first profile."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import c_header
from binaries import exports

RELEASES = ["2026.0", "2026.1", "2026.2"]


def wheels(release):
    return Path(os.environ["URCHIN_WHEELS_ROOT"], f"wheels-{release}")


def compared(build, dpcpp, profile, release):
    tool = Path(__file__).parents[2] / "scripts/release_facts/compare.py"
    options = ["--dpcpp", dpcpp, "--generated", build / f"generated-{profile}", wheels(release)]
    return subprocess.run([sys.executable, tool, *options], capture_output=True, text=True)


@pytest.mark.parametrize("release", RELEASES)
def test_no_symbol_value_or_layout_differs_from_intels(build, dpcpp, release):
    result = compared(build, dpcpp, release, release)
    assert result.returncode == 0, result.stdout + result.stderr
    ours = exports(build / f"lib/urchin/{release}/libur_loader.so.0")
    additions = {name for name in exports(build / "lib/libur_loader.so.0") if "@@URCHIN" in name}
    assert ours == exports(wheels(release) / "lib/libur_loader.so.0") | additions


def test_the_tool_reports_what_a_release_changed(build, dpcpp):
    result = compared(build, dpcpp, "2026.1", "2026.2")
    assert result.returncode == 1
    for line in (
        "UR_DEVICE_INFO_XE_STACK_COUNT is 134 in the release, and 133 in the profile",
        "exports: urKernelSetArgValue is absent in the release",
        "tables: EventExp is ['urEventCreateExp'] in the release",
        "adapter: Kernel is",
    ):
        assert line in result.stdout


def test_what_is_compiled_once_means_the_same_in_every_release(build, dpcpp, tmp_path):
    first = c_header.facts(dpcpp, build / "generated/include/ur_api.h", tmp_path)
    for release in RELEASES:
        later = c_header.facts(dpcpp, build / f"generated-{release}/include/ur_api.h", tmp_path)
        for topic in ("enums", "enumerators", "typedefs", "records"):
            common = first[topic].keys() & later[topic].keys()
            assert len(common) > 50
            assert [name for name in common if first[topic][name] != later[topic][name]] == []
