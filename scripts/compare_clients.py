#!/usr/bin/env python3
"""Runs a Python package's own tests on Intel's runtime and on Urchin, and lists what differs."""

import argparse
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

OUTCOMES = {"failure": "failed", "error": "failed", "skipped": "skipped"}
# Stands for the tests of a file whose process left no report.
WHOLE_FILE = "(whole file)"


def outcomes(command: list[str], file: Path, seconds: int) -> dict[str, str]:
    """By test. A file has a process of its own, so that a crash costs no other file's results."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.xml")
        pytest = ["-m", "pytest", "-p", "no:cacheprovider", f"--junit-xml={report}", str(file)]
        pytest += [f"-ofaulthandler_timeout={seconds}", "-ofaulthandler_exit_on_timeout=true"]
        try:
            status = subprocess.run(
                [*command, *pytest], cwd=folder, capture_output=True, timeout=30 * seconds
            ).returncode
        except subprocess.TimeoutExpired:
            status = -1
        if status < 0 or not report.exists():
            return {WHOLE_FILE: "crashed or hung"}
        return {
            f"{case.get('classname')}::{case.get('name')}": next(
                (OUTCOMES[child.tag] for child in case if child.tag in OUTCOMES), "passed"
            )
            for case in ElementTree.parse(report).iter("testcase")
        }


def reference_outcomes(command: list[str], file: Path, seconds: int) -> dict[str, str]:
    """Intel's adapter deadlocks on some runs, which would leave nothing to compare with."""
    for _ in range(2):
        if WHOLE_FILE not in (result := outcomes(command, file, seconds)):
            return result
        print(f"{file.name} crashed or hung on Intel's runtime, and runs again")
    return outcomes(command, file, seconds)


def tally(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {outcome}" for outcome, count in sorted(counts.items())) or "no test"


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="It fails if a test passes on Intel's runtime and not on Urchin, or if none passes.",
    )
    parser.add_argument("venv", type=Path, help="a virtual environment with pytest and the package")
    parser.add_argument("package", help="such as dpctl or dpnp")
    parser.add_argument("files", nargs="*", help="glob patterns in its tests folder (default: all)")
    parser.add_argument("--urchin", default="urchin", help="the urchin command")
    parser.add_argument("--timeout", type=int, default=60, help="seconds for one test")
    options = parser.parse_args()

    tests = next(options.venv.absolute().glob(f"lib/*/site-packages/{options.package}/tests"), None)
    if tests is None:
        parser.error(f"{options.venv} has no tests of {options.package}")
    files = sorted(
        {file for each in options.files or ["**/test_*.py"] for file in tests.glob(each)}
    )
    python = str(options.venv.absolute() / "bin/python")
    urchin = str(Path(options.urchin).absolute()) if "/" in options.urchin else options.urchin

    totals: dict[str, Counter[str]] = {"Intel": Counter(), "Urchin": Counter()}
    lost = 0
    for file in files:
        with ThreadPoolExecutor() as pool:
            runs = {
                "Intel": pool.submit(reference_outcomes, [python], file, options.timeout),
                "Urchin": pool.submit(
                    outcomes, [urchin, "run", "--", python], file, options.timeout
                ),
            }
        results = {runtime: run.result() for runtime, run in runs.items()}
        for runtime, result in results.items():
            totals[runtime].update(result.values())
            print(f"{file.relative_to(tests)} on {runtime}: {tally(Counter(result.values()))}")
        ours = results["Urchin"]
        for name, outcome in results["Intel"].items():
            if outcome == "passed" and ours.get(name) != "passed":
                lost += 1
                if WHOLE_FILE not in ours:
                    print(f"  only on Intel: {name} ({ours.get(name, 'absent')} on Urchin)")
        sys.stdout.flush()
    for runtime, counts in totals.items():
        print(f"{runtime}: {tally(counts)}")
    print(f"{lost} pass only on Intel's runtime")
    return 1 if lost or not totals["Urchin"]["passed"] else 0


if __name__ == "__main__":
    sys.exit(main())
