"""A quick slice of dpctl's and dpnp's own tests, and the script that compares all of them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2]


def environment_of(release):
    if release == "2025.3":
        return Path(os.environ["URCHIN_DPCTL_ROOT"]).resolve()
    return Path(os.environ["URCHIN_WHEELS_ROOT"], f"wheels-{release}").resolve()


@pytest.fixture
def on_urchin(build, tmp_path):
    def run(release, *words, **variables):
        # The other environments have no driver.
        driver = environment_of(release if release == "2026.0" else "2025.3") / "lib/libintelocl.so"
        (tmp_path / "intel.icd").write_text(f"{driver}\n")
        result = subprocess.run(
            [build / "bin/urchin", "run", "--", environment_of(release) / "bin/python", *words],
            env={"PATH": os.environ["PATH"], "OCL_ICD_VENDORS": tmp_path, **variables},
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result

    return run


def passes(on_urchin, release, package, files, *options):
    """The count matters, since without a device they are all skipped."""
    modules = [f"{package}.tests.test_{name}" for name in files.split()]
    pytest = ["-m", "pytest", "-q", "-p", "no:cacheprovider", *options, "--pyargs"]
    return int(on_urchin(release, *pytest, *modules).stdout.rsplit(" passed", 1)[0].split()[-1])


@pytest.mark.parametrize("release", ["2025.3", "2026.0", "2026.1", "2026.2"])
def test_dpctl(on_urchin, release):
    files = "sycl_event sycl_kernel_submit sycl_program sycl_queue_memcpy sycl_usm"
    assert passes(on_urchin, release, "dpctl", files) > 50


def test_dpnp(on_urchin):
    assert passes(on_urchin, "2026.0", "dpnp", "fft memory outer") > 2000


def test_the_manuals_job(build, on_urchin):
    result = on_urchin("2026.0", SOURCE / "docs/examples/python/job.py", UR_LOG_LOADER="info")
    assert result.stdout.count("Right:") == 4
    assert f"loaded adapter {build}/lib/urchin/2026.0/libur_adapter_opencl.so.0" in result.stderr


@pytest.mark.parametrize(
    ("on_ours", "status", "line"),
    [
        ("pass", 0, "Urchin: 2 passed"),
        ("assert False", 1, "::test_differs (failed on Urchin)"),
        ("os._exit(0)", 1, "Urchin: 1 crashed or hung"),
    ],
)
def test_the_comparison_finds_what_passes_only_without_us(build, tmp_path, on_ours, status, line):
    tests = tmp_path / "lib/python3/site-packages/client/tests"
    tests.mkdir(parents=True)
    (tests / "test_it.py").write_text(
        "import os\ndef test_same(): pass\n"
        f"def test_differs():\n if 'libur_loader' in os.getenv('LD_PRELOAD', ''): {on_ours}\n"
    )
    python = tmp_path / "bin/python"
    python.parent.mkdir()
    python.write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    command = [sys.executable, SOURCE / "scripts/compare_clients.py", tmp_path, "client"]
    result = subprocess.run(
        [*command, "--urchin", build / "bin/urchin"], capture_output=True, text=True
    )
    assert result.returncode == status
    assert line in result.stdout
