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
ABOVE_DRIVERS = "libur_|urchin-bench|libze_loader"
OPENCL = "libOpenCL|libintelocl"
PAIRS = 41

# By benchmark: the row's title, and the most instructions that Urchin aims to spend.
CALLS = {
    "trivial": ("Trivial call, with the caller's loop", 24),
    "launch": ("Three changed pointers and a launch, above raw OpenCL", 450),
    "launch_event": ("The same with an event and its release", 650),
    "launch_group": ("The same with no event, and a work-group given", 450),
    "copy": ("A 64-byte USM copy, above raw OpenCL", 450),
    "allocate_4096": ("Allocate and free 4 KiB", 700),
    "allocate_1048576": ("Allocate and free 1 MiB", 700),
    "allocate_exposed": ("Allocate and free 4 KiB, with the native context out", 8000),
    "device_info": ("`urDeviceGetInfo`", 150),
    "alloc_info": ("`urUSMGetMemAllocInfo`", 240),
}
COMMANDS = {
    "launch": "Launch",
    "launch_group": "Launch with a work-group",
    "launch_event": "Launch with an event",
    "copy": "Copy",
}
GROWTH = {
    "allocate": "Allocate and free, among allocations",
    "alloc_info": "`urUSMGetMemAllocInfo`, among allocations",
    "event": "A marker's event and its release, among events",
    "queued": "A launch with an event, behind unfinished launches",
}
# By benchmark: the row's title, and the two counts.
CROWDS = {
    "free": ("Allocate and free, among busy queues", 100, 10_000),
    "held_free": ("Free a block that kernels hold back, among busy queues", 100, 10_000),
    "release": ("Make, use and release a queue, among busy queues", 100, 10_000),
    "refusal": ("A full pool's refusal, among its blocks", 100, 100_000),
}
# By operation of test/benchmarks/intel_gpu.cpp.
ON_INTEL_GPU = {
    "launch": "Launch",
    "launch_event": "Launch with an event",
    "out_of_order": "The same on an out-of-order queue",
    "profiled": "The same on a profiling queue",
    "copy": "Device copy of 1 KiB",
    "allocate": "Allocate and free 4 KiB",
    "graph": "Graph of 50 kernels",
    "launch_exposed": "Launch, native handles out",
    "allocate_exposed": "Allocate and free 4 KiB, native handles out",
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
        """Nothing of the caller's settings, so that both runtimes have their defaults."""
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
    """The median batch's instructions a call.

    Those in calls to a library that matches `without` are left out, if the runtime, the benchmark
    or Level Zero's loader made the call.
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
    """With the driver's instructions, and without."""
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

    def own(figures: Figures, name: str) -> float:
        return figures[f"call/{name}"] - figures.get(f"raw/{name}", 0)

    rows = (
        [title, *compared(own(ours, name), own(intels, name)), own(outside, name), target]
        for name, (title, target) in CALLS.items()
    )
    table("Instructions a call", [*COMPARED, "Urchin, outside the driver", "Target"], rows)


def report_times(machine: Machine) -> None:
    # The host's load moves a whole run by a factor of two, so the runtimes take turns.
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
        for name, (title, _) in CALLS.items()
    )
    table("Nanoseconds a call", [*COMPARED, "Raw OpenCL"], rows)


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
    heads = ["Among 10,000", "Among 100,000", "Outside the driver, 10,000", "100,000"]
    table("Instructions a call", heads, rows)
    outside = counted(machine, machine.runtime(True, "opencl"), "^crowd/", "crowd", OPENCL)[1]
    rows = [
        [title, *(cell for count in counts for cell in (count, outside[f"crowd/{name}_{count}"]))]
        for name, (title, *counts) in CROWDS.items()
    ]
    table("Instructions outside the driver", ["Among", "A call", "Among", "A call"], rows)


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
