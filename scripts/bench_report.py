"""Runs the same benchmark binaries on Urchin and on Intel's runtime, and prints Markdown tables."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product
from operator import truediv
from pathlib import Path
from statistics import median, quantiles

import intel_gpu
from debian_rig import RigError

BATCH = 100  # kBatch in test/benchmarks/batches.hpp
Environment = dict[str, str]
Figures = dict[str, float]
# Patterns for the object files in a callgrind profile: those that call a driver, and OpenCL's.
ABOVE_DRIVERS = "libur_|urchin-bench|libze_loader"
OPENCL = "libOpenCL|libintelocl"
PAIRS = 41  # How often each whole program runs on each runtime.

# Each table's row titles, by the name of the benchmark in test/benchmarks/calls.cpp.
CALLS = {
    "trivial": "Trivial call, with the caller's loop",
    "launch": "Set three pointers and launch, above raw OpenCL",
    "launch_event": "The same, with an event that is then released",
    "launch_group": "The same, with a work-group size and no event",
    "copy": "A 64-byte USM copy, above raw OpenCL",
    "allocate_4096": "Allocate and free 4 KiB",
    "allocate_1048576": "Allocate and free 1 MiB",
    "allocate_exposed": "Allocate and free 4 KiB, native context exported",
    "device_info": "`urDeviceGetInfo`",
    "alloc_info": "`urUSMGetMemAllocInfo`",
}
COMMANDS = {
    "launch": "Launch",
    "launch_group": "Launch with a work-group size",
    "launch_event": "Launch with an event",
    "copy": "Copy",
}
GROWTH = {
    "allocate": "Allocate and free, among allocations",
    "alloc_info": "`urUSMGetMemAllocInfo`, among allocations",
    "event": "Enqueue a marker and release its event, among events",
    "queued": "A launch with an event, behind unfinished launches",
}
# These rows also have the two numbers of queues or blocks among which they are measured.
CROWDS = {
    "free": ("Allocate and free, among busy queues", 100, 10_000),
    "held_free": ("Free a block that pending kernels may use, among busy queues", 100, 10_000),
    "release": ("Create, use and release a queue, among busy queues", 100, 10_000),
    "refusal": ("An allocation that a full pool refuses, among its blocks", 100, 100_000),
}
# Row titles, by the name of the operation in test/benchmarks/intel_gpu.cpp.
ON_INTEL_GPU = {
    "launch": "Launch",
    "launch_event": "Launch with an event",
    "out_of_order": "The same on an out-of-order queue",
    "profiled": "The same on a profiling queue",
    "copy": "Device copy of 1 KiB",
    "allocate": "Allocate and free 4 KiB",
    "graph": "Graph of 50 kernels",
    "launch_exposed": "Launch, native handles exported",
    "allocate_exposed": "Allocate and free 4 KiB, native handles exported",
}


@dataclass
class Machine:
    build: Path
    dpcpp: Path
    ze_loader: Path
    gpu_driver: Path
    keep: Path | None

    def program(self, name: str) -> str:
        return str(self.build / "test/benchmarks" / name)

    def runtime(self, ours: bool, adapter: str | None) -> Environment:
        """The environment for one runtime. It omits the caller's settings, so defaults apply."""
        lib = (self.build if ours else self.dpcpp) / "lib"
        chosen = {"UR_ADAPTERS_FORCE_LOAD": f"{lib}/libur_adapter_{adapter}.so.0"}
        return {
            "PATH": os.environ["PATH"],
            "LD_LIBRARY_PATH": f"{lib}:{self.dpcpp}/lib",
            "OCL_ICD_VENDORS": f"{self.dpcpp}/etc/OpenCL/vendors",
            **(chosen if adapter else {}),
        }

    def on_test_driver(self, ours: bool) -> Environment:
        environment = self.runtime(ours, "level_zero" if ours else "level_zero_v2")
        environment["LD_LIBRARY_PATH"] += f":{self.ze_loader}/lib"
        return environment | {
            "ZE_ENABLE_ALT_DRIVERS": f"{self.build}/test/drivers/level_zero/libze_test_driver.so",
            "UR_LOADER_USE_LEVEL_ZERO_V2": "1",
        }


def run(command: list[str], environment: Environment) -> str:
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"bench: {' '.join(command)} gave {done.returncode}:\n{done.stderr}")
    return done.stdout


def timed(machine: Machine, environment: Environment, pattern: str, field: str) -> Figures:
    command = [machine.program("urchin-bench-calls"), f"--benchmark_filter={pattern}"]
    rows = json.loads(run([*command, "--benchmark_format=json"], environment))["benchmarks"]
    return {
        "/".join(row["name"].split("/")[:2]): row[field]
        for row in rows
        if row["aggregate_name"] == "median"
    }


def read_profile(lines: Iterable[str], without: str | None) -> Figures:
    """Each benchmark's instructions per call in its median batch, from a callgrind profile.

    Instructions inside a library that matches `without` are left out, if the runtime, the benchmark
    or Level Zero's loader called that library.
    """
    batches: dict[str, list[int]] = defaultdict(list)
    name = caller = callee = ""
    inside = 0
    is_call = False
    for line in lines:
        if is_call:
            if without and re.search(without, callee) and re.search(ABOVE_DRIVERS, caller):
                inside += sum(map(int, line.split()[1:]))
            is_call, callee = False, ""
        elif line.startswith("desc: Trigger:"):
            name, inside = line.partition("Client Request:")[2].strip(), 0
        elif line.startswith("ob="):
            caller = line
        elif line.startswith("cob="):
            callee = line
        elif line.startswith("calls="):
            is_call = True
        elif line.startswith("totals:") and name:
            batches[name].append(int(line.split()[1]) - inside)
    return {name: median(totals) / BATCH for name, totals in batches.items()}


def counted(
    machine: Machine, environment: Environment, pattern: str, label: str, driver: str
) -> tuple[Figures, Figures]:
    """Runs benchmarks under callgrind. Returns the counts with the driver, then without it."""
    with tempfile.TemporaryDirectory() as folder:
        profile = (machine.keep or Path(folder)) / f"{label}.callgrind"
        options = ["--instr-atstart=no", "--collect-atstart=no", "--combine-dumps=yes"]
        options += ["--compress-strings=no", "--fair-sched=yes", f"--callgrind-out-file={profile}"]
        program = [machine.program("urchin-bench-calls"), f"--benchmark_filter={pattern}"]
        run(["valgrind", "--tool=callgrind", *options, *program], environment)
        lines = profile.read_text().splitlines()
        return read_profile(lines, None), read_profile(lines, driver)


def table(title: str, heads: list[str], rows: Iterable[list[str | float]]) -> None:
    def cell(value: str | float) -> str:
        if isinstance(value, str):
            return value
        return f"{value:,.0f}" if abs(value) >= 10 else f"{value:.2f}"

    print(f"| {' | '.join([title, *heads])} |\n|---{'|---' * len(heads)}|")
    for row in rows:
        print(f"| {' | '.join(map(cell, row))} |")
    print(flush=True)


def compared(ours: float, intels: float) -> list[str | float]:
    return [ours, intels, ours / intels]


COMPARED = ["Urchin", "Intel's", "Ratio"]


def report_instructions(machine: Machine) -> None:
    (ours, outside), (intels, _) = (
        counted(machine, machine.runtime(who == "urchin", "opencl"), "^(call|raw)/", who, OPENCL)
        for who in ("urchin", "intel")
    )

    def above_raw(figures: Figures, name: str) -> float:
        return figures[f"call/{name}"] - figures.get(f"raw/{name}", 0)

    rows = (
        [title, *compared(above_raw(ours, name), above_raw(intels, name)), above_raw(outside, name)]
        for name, title in CALLS.items()
    )
    table("Instructions per call", [*COMPARED, "Urchin's own code"], rows)


def report_times(machine: Machine) -> None:
    # Load on the host can double the times of a whole run, so the runtimes take turns.
    pairs = [
        [
            timed(machine, machine.runtime(who, "opencl"), "^(call|raw)/", "real_time")
            for who in (True, False)
        ]
        for _ in range(15)
    ]
    ours, intels = (
        {name: median(each[name] for each in runs) for name in runs[0]}
        for runs in zip(*pairs, strict=True)
    )
    rows = (
        [
            COMMANDS.get(name, title),
            *compared(ours[f"call/{name}"], intels[f"call/{name}"]),
            ours.get(f"raw/{name}", ""),
        ]
        for name, title in CALLS.items()
    )
    table("Nanoseconds per call", [*COMPARED, "Raw OpenCL"], rows)


def report_level_zero(machine: Machine) -> None:
    pattern = "^call/(launch|copy)"
    runtimes = {
        "urchin-ze": machine.on_test_driver(True),
        "intel-ze": machine.on_test_driver(False),
    }
    calls = [timed(machine, each, pattern, "driver_calls") for each in runtimes.values()]
    work = [
        counted(machine, each, pattern, label, "libze_test_driver")[1]
        for label, each in runtimes.items()
    ]
    rows: list[list[str | float]] = [
        [title, *(figures[f"call/{name}"] for figures in calls + work)]
        for name, title in COMMANDS.items()
    ]
    heads = ["Driver calls", "Intel's v2", "Instructions outside the driver", "Intel's v2"]
    table("On the Level Zero test driver", heads, rows)


def report_intel_gpu(machine: Machine) -> None:
    rig = intel_gpu.Rig(machine.gpu_driver, machine.build, machine.dpcpp)
    program = machine.program("urchin-bench-intel-gpu")

    def steps(gpu: str, root: Path) -> Figures:
        # Stepping is so slow that the driver would take the engine for idle, and stop its ring.
        launch = rig.launch(
            intel_gpu.Target(gpu), root / "lib", [program], intel_gpu.RING_NEVER_STOPS
        )
        lines = run(launch.command, launch.environment).splitlines()
        return {name: int(count) for name, count in map(str.split, lines)}

    try:
        intel_gpu.DRIVER.unpack(rig.folder)
        for gpu in ("bmg", "dg2"):
            ours, intels = steps(gpu, machine.build), steps(gpu, machine.dpcpp)
            rows = (
                [title, *compared(ours[name], intels[name])] for name, title in ON_INTEL_GPU.items()
            )
            table(f"Instructions on {gpu}, driver included", COMPARED, rows)
    except RigError as error:
        sys.exit(f"bench: {error}")


def report_growth(machine: Machine) -> None:
    both = counted(machine, machine.runtime(True, "opencl"), "^growth/", "growth", OPENCL)
    rows: list[list[str | float]] = [
        [title, *(each[f"growth/{name}_{live}"] for each in both for live in (10_000, 100_000))]
        for name, title in GROWTH.items()
    ]
    heads = ["Among 10,000", "Among 100,000", "Own code, among 10,000", "Own code, among 100,000"]
    table("Instructions per call", heads, rows)
    outside = counted(machine, machine.runtime(True, "opencl"), "^crowd/", "crowd", OPENCL)[1]
    rows = [
        [title, *(cell for count in counts for cell in (count, outside[f"crowd/{name}_{count}"]))]
        for name, (title, *counts) in CROWDS.items()
    ]
    table("Instructions in Urchin's own code", ["Among", "Per call", "Among", "Per call"], rows)


def report_programs(machine: Machine) -> None:
    times: dict[tuple[str, bool], list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as empty:
        for _ in range(PAIRS):
            for ours, root in ((True, machine.build), (False, machine.dpcpp)):
                environment = machine.runtime(ours, None) | {"OCL_ICD_VENDORS": empty}
                command = [machine.program("urchin-bench-start"), f"{root}/lib/libur_loader.so.0"]
                times["start with no driver", ours].append(float(run(command, environment)))
    one_core = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]
    for (suffix, prefix), pair in product((("", []), (", on one core", one_core)), range(PAIRS)):
        for ours in (pair % 2 == 0, pair % 2 != 0):
            command = [*prefix, f"{machine.build}/test/sycl/workloads"]
            for line in run(command, machine.runtime(ours, "opencl")).splitlines():
                name, took = line.split()
                times[name + suffix, ours].append(float(took))

    def row(name: str) -> list[str | float]:
        ours, intels = times[name, True], times[name, False]
        low, middle, high = quantiles(map(truediv, ours, intels))
        return [
            name.capitalize().replace("_", " "),
            median(ours),
            median(intels),
            middle,
            f"{low:.2f} to {high:.2f}",
        ]

    rows = [row(name) for name, ours in list(times) if ours]
    table("Microseconds", [*COMPARED, "Middle half of the ratios"], rows)
    with tempfile.NamedTemporaryFile() as stripped:
        loader = f"{machine.build}/lib/libur_loader.so.0"
        run(["strip", "-o", stripped.name, loader], dict(os.environ))
        print(f"The stripped loader has {Path(stripped.name).stat().st_size:,} bytes.\n")


PARTS: dict[str, Callable[[Machine], None]] = {
    "instructions": report_instructions,
    "times": report_times,
    "level-zero": report_level_zero,
    "intel-gpu": report_intel_gpu,
    "growth": report_growth,
    "programs": report_programs,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    for name in ("--build", "--dpcpp", "--ze-loader", "--gpu-driver"):
        parser.add_argument(name, type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--only", choices=PARTS, action="append", help="print just this table")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave callgrind's profiles there")
    given = parser.parse_args()
    if given.keep:
        given.keep.mkdir(parents=True, exist_ok=True)
    machine = Machine(given.build, given.dpcpp, given.ze_loader, given.gpu_driver, given.keep)
    for name in given.only or PARTS:
        PARTS[name](machine)


if __name__ == "__main__":
    main()
