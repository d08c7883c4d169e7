"""The bundle for real GPUs, moved away from where it was made and run on the stand-in driver."""

import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

GPU_CHECK = Path(__file__).resolve().parents[2] / "scripts/gpu-check"
GLIBC = re.compile(r"(ld-linux-.*|lib(c|m|dl|rt|pthread))\.so\.\d")


def execute(*words, **options):
    return subprocess.run(words, capture_output=True, text=True, **options)


def gpu_check(build, folder):
    return execute(GPU_CHECK, "--from", build, "--bundle", folder)


@pytest.fixture(scope="module")
def bundle(build, tmp_path_factory):
    made = tmp_path_factory.mktemp("made") / "bundle"
    result = gpu_check(build, made)
    assert result.returncode == 0, result.stderr
    return made.rename(tmp_path_factory.mktemp("moved").resolve() / "elsewhere")


@pytest.fixture(scope="module")
def driver(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("driver").resolve()
    shutil.copy(build / "test/drivers/cuda/libcuda.so.1", folder)
    return folder


@pytest.fixture
def logs(tmp_path):
    return tmp_path / "logs"


@pytest.fixture
def run(bundle, driver, logs):
    def start(*options, script=bundle / "run", **variables):
        settings = [f"{name}={value}" for name, value in variables.items()]
        return execute("env", "-i", *settings, script, "--driver", driver, *options, logs, cwd="/")

    return start


@pytest.fixture
def run_with_programs(run, bundle, tmp_path):
    """Runs a copy of the bundle whose SYCL programs are the given shell commands."""

    def start(*options, **commands):
        copy = shutil.copytree(bundle, tmp_path / "copy", ignore=shutil.ignore_patterns("sycl"))
        (copy / "sycl").mkdir()
        for name, command in commands.items():
            (copy / "sycl" / name).write_text(f"#!/bin/sh\n{command}\n")
            (copy / "sycl" / name).chmod(0o755)
        return run("--only", "sycl.*", *options, script=copy / "run")

    return start


def outcomes(result):
    return dict(
        re.findall(r"^(\S+) +(ok|skipped|[A-Z]+(?: [A-Z]+)?)  ", result.stdout, re.MULTILINE)
    )


def test_everything_passes_on_libraries_of_its_own(run, build, bundle, driver, logs, tmp_path):
    # The system's OpenCL drivers are not the bundle's business.
    no_drivers = tmp_path / "vendors"
    no_drivers.mkdir()
    result = run(
        # The stand-in then aborts at a request for more managed memory than it has free.
        CUDA_STAND_IN_STRICT=1,
        URCHIN_TEST_HASH_STEPS=20000,
        OCL_ICD_VENDORS=no_drivers,
        LD_DEBUG="libs",
        LD_DEBUG_OUTPUT=tmp_path / "linker",
    )
    assert result.returncode == 0, result.stdout + result.stderr
    programs = [f"sycl.{file.name}" for file in (bundle / "sycl").iterdir()]
    later = [f"conformance.{folder.name}" for folder in bundle.glob("later/*")]
    assert len(later) == len(list((build / "lib").glob("urchin/20*")))
    skipped = ["sycl.cuda_blas", "sycl.two_backends", "conformance.opencl"]
    skipped += ["sanitizer.buffers", "sanitizer.graphs", "sanitizer.kernels"]
    expected = dict.fromkeys(["probe", "conformance", *programs, *later, "benchmark"], "ok")
    assert outcomes(result) == expected | dict.fromkeys(skipped, "skipped")
    partly = re.findall(r"^sycl\.(\S+) .* skipped", result.stdout, re.MULTILINE)
    assert partly == ["cuda_blas", "two_backends"]
    assert re.match(r"\[cuda:0\] .+ \[CUDA \d+\.\d+\]\n", result.stdout)
    assert f"{driver}/libcuda.so.1, not the system's" in result.stdout
    assert len(re.findall(r"^\w+ +\d+\.\d\d +\d+\.\d\d$", result.stdout, re.MULTILINE)) == 13
    assert "passed" in (logs / "conformance.log").read_text()
    with tarfile.open(f"{logs}.tar.gz") as archive:
        assert set(archive.getnames()) == {file.name for file in logs.iterdir()}
        assert archive.extractfile("table.txt").read().decode() == result.stdout

    loaded = set()
    for trace in tmp_path.glob("linker.*"):
        # The script's own tools come first in a process's trace, as they start the program.
        _, found, text = trace.read_text().partition(f"trying file={driver}/")
        if found:
            loaded |= {Path(path).resolve() for path in re.findall(r"calling init: (.+)", text)}
    assert bundle / "lib/libsycl.so.8" in loaded
    foreign = {file for file in loaded if bundle not in file.parents and file.parent != driver}
    assert {file for file in foreign if not GLIBC.fullmatch(file.name)} == set()


def test_an_oversized_managed_request_would_fail_its_item(run_with_programs, logs):
    ask = (
        "import ctypes as c; cu = c.CDLL('libcuda.so.1'); p = c.c_void_p(); cu.cuInit(0);"
        "cu.cuDevicePrimaryCtxRetain(c.byref(p), 0); cu.cuCtxSetCurrent(p);"
        "cu.cuMemAllocManaged(c.byref(p), c.c_size_t({}), 1)"
    )
    result = run_with_programs(
        all=f'CUDA_STAND_IN_STRICT=1 {sys.executable} -c "{ask.format(2 << 30)}"',
        more=f'CUDA_STAND_IN_STRICT=1 {sys.executable} -c "{ask.format((2 << 30) + 1)}"',
    )
    assert outcomes(result) == {"sycl.all": "ok", "sycl.more": "CRASHED"}
    assert "of managed memory exceed" in (logs / "sycl.more.err").read_text()


def test_nothing_runs_on_a_gpu_with_less_free_than_the_stand_in(run, bundle, tmp_path):
    copy = shutil.copytree(bundle, tmp_path / "copy")
    (copy / "bin/urchin-cuda-probe").write_text(
        '#!/bin/sh\necho "device.free_mib = $((2048 - CUDA_VISIBLE_DEVICES))"\n'
    )
    result = run(script=copy / "run")
    assert (result.returncode, outcomes(result)) == (1, {})
    assert result.stderr == "run: the tests need 2048 MiB free on GPU 1, and it has 2047\n"


def test_the_table_names_the_failed_cases(run_with_programs):
    result = run_with_programs(
        a=r"printf 'one: ok\ntwo: FAILED\nthree: '; kill -SEGV $$",
        b=r"printf 'Conformance: 1 passed, 1 failed\n  failed: Events.Wait/cuda_0\n'; exit 1",
    )
    assert "1 passed, 1 failed\n    failed: two\n    did not end: three\n" in result.stdout
    assert "1 passed, 1 failed\n    failed: Events.Wait/cuda_0\n" in result.stdout


def test_needs_no_variable(run):
    result = run("--only", "sycl.errors")
    assert (result.returncode, outcomes(result)) == (0, {"sycl.errors": "ok"})


def test_one_gpu_is_enough(run):
    result = run("--only", "sycl.cuda_memory", CUDA_STAND_IN_DEVICES=1)
    assert result.returncode == 0
    assert "3 passed, 4 skipped, as there is only one GPU" in result.stdout


def test_holds_plain_files_that_name_no_outside_folder(bundle):
    files = [file for file in bundle.rglob("*") if not file.is_dir() or file.is_symlink()]
    assert [file for file in files if file.is_symlink() or file.name.startswith("libcuda")] == []
    assert sum(file.stat().st_size for file in files) < 50 << 20
    binaries = [file for file in files if file.parent != bundle and file.suffix != ".gz"]
    dynamic = execute("readelf", "--dynamic", *binaries, check=True).stdout
    paths = re.findall(r"Library r(?:un)?path: \[(.*)\]", dynamic)
    folders = {folder for path in paths for folder in path.split(":")}
    assert folders <= {"$ORIGIN", "$ORIGIN/.", "$ORIGIN/../lib"}


def test_no_gpu_is_a_failure_with_the_doctors_report(run, logs):
    result = run(CUDA_STAND_IN_DEVICES=0)
    assert result.returncode == 1
    assert "found no CUDA device" in result.stderr
    assert "cuda" in result.stdout.lower()
    assert result.stdout == (logs / "doctor.log").read_text()


def test_failure_does_not_stop_the_rest(run_with_programs, logs):
    result = run_with_programs(a="echo why >&2; exit 1", b="kill -ABRT $$", c="true")
    assert result.returncode == 1
    assert outcomes(result) == {"sycl.a": "FAILED", "sycl.b": "CRASHED", "sycl.c": "ok"}
    assert (logs / "sycl.a.err").read_text() == "why\n"


def test_time_runs_out(run_with_programs):
    result = run_with_programs("--seconds", "4", a="exec sleep 100", b="true")
    assert result.returncode == 1
    assert outcomes(result) == {"sycl.a": "TIMED OUT", "sycl.b": "NOT RUN"}


def test_running_nothing_is_a_failure(run):
    result = run("--only", "nothing")
    assert (result.returncode, result.stderr) == (1, "run: no item matches 'nothing'\n")


def test_replaces_only_an_earlier_bundle(build, bundle, tmp_path):
    (tmp_path / "notes").write_text("mine")
    refused = gpu_check(build, tmp_path)
    assert refused.returncode == 1
    assert "neither an empty folder nor an earlier bundle" in refused.stderr
    assert [file.name for file in tmp_path.iterdir()] == ["notes"]

    shutil.copytree(bundle, tmp_path, dirs_exist_ok=True)
    (tmp_path / "sycl/stale").touch()
    assert gpu_check(build, tmp_path).returncode == 0
    assert not (tmp_path / "sycl/stale").exists()
    assert (tmp_path / "notes").read_text() == "mine"
