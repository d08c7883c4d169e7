"""Runs programs on Intel's real GPU driver and compiler, over a stand-in for Linux's `xe` driver.

The packages come from Debian unstable and need its C library, so every program starts through the
dynamic linker that is unpacked with them. See docs/intel-gpu-testing.md.
"""

import argparse
import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

GPUS = ("dg2", "bmg", "pvc", "pvc2", "mtl", "lnl")
BACKENDS = ("level_zero", "opencl")
PACKAGE_LIST = Path(__file__).resolve().parents[1] / "third_party/packages/sid-intel-gpu.txt"
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
LIBRARIES = "usr/lib/x86_64-linux-gnu"

DRIVER_SETTINGS = {
    # The driver reads the rest only with this.
    "NEOReadDebugKeys": "1",
    # The stand-in does not play the scheduler that reorders submissions on the GPU.
    "DirectSubmissionRelaxedOrdering": "0",
    # Memory is shared within one process only, so the driver need not serve a socket.
    "EnableIpcSocketFallback": "0",
}
# The driver stops an idle engine's ring after a few milliseconds, and flushes as it does. That
# hides a missing flush from a wait that comes late.
RING_NEVER_STOPS = {"EnableDirectSubmissionController": "0"}


class RigError(Exception):
    """The rig cannot be set up, or cannot start a program."""


def _output(command: Sequence[str | Path], folder: Path | None = None) -> str:
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    except FileNotFoundError as error:
        raise RigError(f"the rig needs {command[0]}, which this system lacks") from error
    if done.returncode != 0:
        raise RigError(f"{' '.join(map(str, command))} gave {done.returncode}:\n{done.stderr}")
    return done.stdout


def _download(packages: Sequence[str], work: Path) -> list[Path]:
    """Takes them from this system's mirror, with package lists that apt keeps in `work`."""
    mirrors = _output(["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"])
    if not mirrors:
        raise RigError("apt knows no Debian mirror; on Debian, run apt-get update")
    (work / "lists/partial").mkdir(parents=True)
    (work / "list").write_text(f"deb [signed-by={KEYRING}] {mirrors.split()[0]} sid main\n")
    options = {
        "Dir::Etc::sourcelist": work / "list",
        "Dir::Etc::sourceparts": "-",
        "Dir::State::lists": work / "lists",
        "Dir::State::status": os.devnull,
        "Dir::Cache": work,
        "APT::Sandbox::User": work.owner(),
    }
    apt = ["apt-get", "-qq", *(f"-o{name}={value}" for name, value in options.items())]
    _output([*apt, "update"])
    _output([*apt, "download", *packages], work)
    return sorted(work.glob("*.deb"))


def unpack(folder: Path, *, refresh: bool = False) -> None:
    """Unpacks the packages into the folder, unless it holds them already. It installs nothing."""
    lines = PACKAGE_LIST.read_text().splitlines()
    packages = [line for line in lines if line and not line.startswith("#")]
    versions = folder / "versions.txt"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{folder}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not refresh and versions.exists() and {*packages} <= {*versions.read_text().split()}:
            return
        print(f"unpacking Intel's GPU driver from Debian unstable in {folder}", file=sys.stderr)
        with tempfile.TemporaryDirectory(dir=folder.parent) as name:
            work, staged = Path(name), Path(name) / "staged"
            archives = _download(packages, work)
            for part in ("root", "vendors", "cache"):
                (staged / part).mkdir(parents=True)
            for archive in archives:
                _output(["dpkg-deb", "--extract", archive, staged / "root"])
            driver = folder / "root" / LIBRARIES / "intel-opencl/libigdrcl.so"
            (staged / "vendors/intel-gpu.icd").write_text(f"{driver}\n")
            shown = (_output(["dpkg-deb", "--show", archive]) for archive in archives)
            (staged / versions.name).write_text("".join(shown))
            shutil.rmtree(folder, ignore_errors=True)
            staged.rename(folder)


@dataclass(frozen=True)
class Target:
    """What a program finds: which GPU, how many of it, and through which of the driver's APIs."""

    gpu: str
    backend: str = "level_zero"
    cards: int = 1

    def __str__(self) -> str:
        return f"{self.gpu}-{self.backend}" + (f"-{self.cards}cards" if self.cards > 1 else "")


@dataclass(frozen=True)
class Launch:
    command: list[str]
    environment: dict[str, str]

    def run(self, timeout: float = 300) -> subprocess.CompletedProcess[str]:
        """Captures the output, and leaves the status to the caller."""
        return subprocess.run(
            self.command,
            env=self.environment,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=timeout,
        )


@dataclass(frozen=True)
class Rig:
    folder: Path
    """Where `unpack` has put the packages."""
    build: Path
    """The build folder, which has libfake_xe.so."""
    dpcpp: Path
    """DPC++'s prefix, whose lib folder has libsycl and Intel's runtime."""

    @property
    def libraries(self) -> Path:
        return self.folder / "root" / LIBRARIES

    @property
    def linker(self) -> Path:
        return self.libraries / "ld-linux-x86-64.so.2"

    def launch(
        self,
        target: Target,
        runtime: Path,
        command: Sequence[str | Path],
        variables: Mapping[str, str] | None = None,
    ) -> Launch:
        """How to run the command on the libur_loader.so.0 of the folder `runtime`.

        The environment has nothing of the caller's but PATH, so every runtime has its defaults.
        """
        program, *arguments = map(str, command)
        preloaded = [self.build / "test/drivers/xe/libfake_xe.so", runtime / "libur_loader.so.0"]
        for needed in (self.linker, *preloaded, Path(program)):
            if not needed.is_file():
                raise RigError(f"there is no {needed}")
        preload = ":".join(map(str, preloaded))
        search = f"{self.libraries}:{runtime}:{self.dpcpp}/lib"
        environment = {
            "PATH": os.environ.get("PATH", os.defpath),
            "URCHIN_CONFIG": os.devnull,
            "FAKE_XE": target.gpu,
            "FAKE_XE_CARDS": str(target.cards),
            "ONEAPI_DEVICE_SELECTOR": f"{target.backend}:*",
            "ZE_ENABLE_ALT_DRIVERS": f"{self.libraries}/libze_intel_gpu.so.1",
            "OCL_ICD_VENDORS": f"{self.folder}/vendors",
            "NEO_CACHE_DIR": f"{self.folder}/cache",
            **DRIVER_SETTINGS,
        }
        # The linker's options, unlike variables, leave the program's children alone. But they make
        # /proc/self/exe name the linker.
        if b"/proc/self/exe" in Path(program).read_bytes():
            start = [str(self.copy_with_linker(Path(program)))]
            environment |= {"LD_LIBRARY_PATH": search, "LD_PRELOAD": preload}
        else:
            start = [str(self.linker), "--library-path", search, "--preload", preload, program]
        return Launch([*start, *arguments], environment | dict(variables or {}))

    def copy_with_linker(self, program: Path) -> Path:
        """A copy of the program that names the rig's linker as its own.

        It lies in a bin folder beside a link to the original's ../lib, where `urchin` looks.
        """
        program = program.resolve()
        key = hashlib.sha256(f"{program}:{self.linker}".encode()).hexdigest()[:16]
        copy = self.build / "test/drivers/xe/programs" / key / "bin" / program.name
        copy.parent.mkdir(parents=True, exist_ok=True)
        with open(copy.parents[1] / "lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            changed = program.stat().st_mtime_ns
            if copy.exists() and copy.stat().st_mtime_ns == changed:
                return copy
            if not (lib := copy.parents[1] / "lib").is_symlink():
                lib.symlink_to(program.parent.parent / "lib")
            copy.unlink(missing_ok=True)
            shutil.copy(program, copy)
            patchelf = self.folder / "root/usr/bin/patchelf"
            options = ["--set-interpreter", str(self.linker), str(copy)]
            _output([self.linker, "--library-path", self.libraries, patchelf, *options])
            os.utime(copy, ns=(changed, changed))
        return copy


def _run(given: argparse.Namespace) -> None:
    """Becomes the program, which also gets the caller's variables."""
    program = shutil.which(given.command[0]) or given.command[0]
    launch = Rig(given.folder, given.build, given.dpcpp).launch(
        Target(given.gpu, given.backend, given.cards),
        given.runtime,
        [Path(program).absolute(), *given.command[1:]],
    )
    os.execve(launch.command[0], launch.command, {**os.environ, **launch.environment})


def main() -> None:
    parser = argparse.ArgumentParser(description="The part of scripts/test-drivers in Python.")
    parser.add_argument("folder", type=Path)
    actions = parser.add_subparsers(dest="action", required=True)
    actions.add_parser("unpack").add_argument("--refresh", action="store_true")
    run = actions.add_parser("run")
    for name in ("--build", "--dpcpp", "--runtime"):
        run.add_argument(name, type=Path, required=True)
    run.add_argument("--gpu", choices=GPUS, required=True)
    run.add_argument("--backend", choices=BACKENDS, default=BACKENDS[0])
    run.add_argument("--cards", type=int, default=1)
    run.add_argument("command", nargs="+")
    given = parser.parse_args()
    try:
        if given.action == "unpack":
            unpack(given.folder, refresh=given.refresh)
        else:
            _run(given)
    except RigError as error:
        sys.exit(f"test-drivers: {error}")


if __name__ == "__main__":
    main()
