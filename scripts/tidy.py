"""Runs clang-tidy for scripts/lint, on many files as one translation unit.

Nearly all of clang-tidy's time goes to the headers of the standard library, GoogleTest and SYCL.
Files that are compiled alike can share that cost.
"""

import argparse
import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Every unit pays for the headers again, so units are as large as still keeps all the jobs busy.
SMALLEST_BATCH_LIMIT = 24
BATCHES_PER_JOB = 4

Flags = tuple[str, ...]


def _run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True)


def compile_flags(build: Path) -> dict[Path, Flags]:
    """What bears on each file's meaning. A file that several targets compile is checked once."""
    flags: dict[Path, Flags] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        kept = [word for word in words[1 : words.index("-o")] if not word.startswith("-W")]
        flags.setdefault(Path(entry["file"]).resolve(), tuple(kept))
    return flags


def flags_outside_cmake(file: Path, build: Path) -> Flags:
    """For files that icpx or a test compiles."""
    if "sycl" in file.relative_to(ROOT).parts:
        cuda = f"-isystem{build}/test/sycl/cuda-toolkit/include"
        return ("-std=c++20", "-fsycl", "-fsycl-host-only", cuda)
    return ("-std=c99" if file.suffix == ".c" else "-std=c++20", f"-I{build}/generated/include")


def batches(files: list[Path], build: Path, jobs: int) -> list[tuple[list[Path], Flags]]:
    """A header is checked through the source files beside it."""
    sources = {file for file in files if file.suffix in (".c", ".cpp")}
    sources |= {file for header in set(files) - sources for file in header.parent.glob("*.cpp")}
    known = compile_flags(build)
    groups = defaultdict(list)
    for file in sorted(sources):
        groups[known.get(file) or flags_outside_cmake(file, build)].append(file)
    size = max(SMALLEST_BATCH_LIMIT, len(sources) // (jobs * BATCHES_PER_JOB))
    found = [
        (group[start : start + size], flags)
        for flags, group in groups.items()
        for start in range(0, len(group), size)
    ]
    return sorted(found, key=lambda batch: -len(batch[0]))


def tidy(tools: Path, files: list[Path], flags: Flags) -> str:
    """The findings. Files that clash with others, say over a local name, go in a later unit."""
    with tempfile.TemporaryDirectory() as folder:
        unit = Path(folder) / f"unit{files[0].suffix}"
        unit.write_text("".join(f'#include "{file}"  // NOLINT\n' for file in files))
        if len(files) > 1:
            parsed = _run(tools / "clang", "-fsyntax-only", "-w", "-ferror-limit=0", *flags, unit)
            if parsed.returncode != 0:
                blamed = re.findall(r"^(.+?):\d+:\d+: error", parsed.stderr, re.MULTILINE)
                later = [file for file in files[1:] if str(file) in blamed]
                later = later or files[len(files) // 2 :]
                first = [file for file in files if file not in later]
                return tidy(tools, first, flags) + tidy(tools, later, flags)
        config = f"--config-file={ROOT}/.clang-tidy"
        result = _run(tools / "clang-tidy", "--quiet", config, unit, "--", "-w", *flags)
    if result.returncode == 0:
        return ""
    return result.stdout or f"clang-tidy failed on {files[0]} or its batch:\n{result.stderr}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tools", type=Path, required=True, help="the folder of clang-tidy")
    parser.add_argument("--build", type=Path, required=True, help="a configured build folder")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("files", type=Path, nargs="+")
    args = parser.parse_args()

    work = batches([file.resolve() for file in args.files], args.build.resolve(), args.jobs)
    failed = False
    with ThreadPoolExecutor(args.jobs) as pool:
        for findings in pool.map(lambda batch: tidy(args.tools, *batch), work):
            print(findings, end="", flush=True)
            failed |= bool(findings)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
